"""An executable or library, divided into functions, some of which are the program's own."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise

import iced_x86 as iced
import lief

from asc_data.collectors.elf import parsing, read_elf
from asc_data.collectors.static.lines import LineTable

lief.logging.disable()


@dataclass(frozen=True)
class Function:
    start: int
    text: bytes = field(repr=False, compare=False)
    name: str | None
    is_stub: bool
    """Part of a PLT, which only passes calls on to a library."""
    is_own: bool = True

    def instructions(self) -> Iterator[iced.Instruction]:
        return iter(iced.Decoder(64, self.text, ip=self.start))

    def encoding(self, instruction: iced.Instruction) -> bytes:
        return self.text[instruction.ip - self.start : instruction.next_ip - self.start]


class Image:
    def __init__(self, binary: bytes) -> None:
        self.elf = read_elf(binary)
        self.lines = LineTable(binary)
        with parsing("symbols"):
            functions = list(self._divide(binary))
        own = {f.start for f in functions if self.lines.opens_own_function(f.start)}
        names = {f.name for f in functions if f.start in own}
        own |= {f.start for f in functions if f.name and _hot_part(f.name) in names}
        self.functions = [replace(f, is_own=not own or f.start in own) for f in functions]
        self._starts = [function.start for function in self.functions]

    def function_at(self, address: int) -> Function | None:
        index = bisect_right(self._starts, address) - 1
        if index >= 0 and address - self._starts[index] < len(self.functions[index].text):
            return self.functions[index]
        return None

    def _divide(self, binary: bytes) -> Iterator[Function]:
        """Cut the code at every place where a symbol, an unwind entry or a section starts."""
        config = lief.ELF.ParserConfig()
        config.parse_relocations = config.parse_notes = config.parse_symbol_versions = False
        parsed = lief.ELF.parse(binary, config)
        assert parsed is not None
        symbols = {s.value: s for s in parsed.symbols if s.is_function and s.value}
        sections = [s for s in parsed.sections if s.has(lief.ELF.Section.FLAGS.EXECINSTR)]
        stubs = [
            range(s.virtual_address, s.virtual_address + s.size)
            for s in sections
            if "plt" in str(s.name)
        ]
        cuts = {*symbols, self.elf.entry, *(section.virtual_address for section in sections)}
        if not len(parsed.symtab_symbols):
            cuts |= {function.address for function in parsed.functions}
        for segment in self.elf.segments:
            if not segment.executable:
                continue
            first, last = segment.address, segment.address + len(segment.data)
            for start, end in pairwise(
                sorted({first, last, *(c for c in cuts if first < c < last)})
            ):
                symbol = symbols.get(start)
                name = symbol and (symbol.demangled_name or symbol.name)
                yield Function(
                    start,
                    bytes(segment.data[start - first : end - first]),
                    name if isinstance(name, str) else None,
                    any(start in stub for stub in stubs),
                )


def _hot_part(name: str) -> str:
    """The function that gcc split a cold part from."""
    return name.removesuffix(".cold").removesuffix(" (.cold)")
