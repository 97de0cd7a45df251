"""The DWARF line table: which source line each address was compiled from."""

import posixpath
from bisect import bisect_left, bisect_right
from io import BytesIO
from typing import Any, NamedTuple

from elftools.elf.elffile import ELFFile

from asc_data.collectors.elf import parsing
from asc_data.collectors.invocation import GuestError

_ASSEMBLER = 0x8001  # DW_LANG_Mips_Assembler, which all assemblers use
_MAX_COMPRESSION = 32
_UNREADABLE_FORMS = " If that is zstd-compressed or 64-bit DWARF, use plain -g or strip it."


class Line(NamedTuple):
    address: int
    file: str | None
    number: int | None
    in_own_source: bool


_NOWHERE = Line(0, None, None, False)


class LineTable:
    def __init__(self, binary: bytes) -> None:
        with parsing("debug data", _UNREADABLE_FORMS):
            # Where one sequence ends and another starts, the start must come last.
            self._lines = sorted(_read(binary), key=lambda line: (line.address, bool(line.file)))
        self._addresses = [line.address for line in self._lines]

    def at(self, address: int) -> Line:
        index = bisect_right(self._addresses, address)
        return self._lines[index - 1] if index else _NOWHERE

    def opens_own_function(self, address: int) -> bool:
        """Code inlined from a header may start there too, so any of the address's rows counts."""
        rows = slice(bisect_left(self._addresses, address), bisect_right(self._addresses, address))
        return any(line.in_own_source for line in self._lines[rows])


def _read(binary: bytes) -> list[Line]:
    file = ELFFile(BytesIO(binary))
    if not file.has_dwarf_info(strict=True):
        return []
    # pyelftools allocates whatever size these sections claim.
    for section in file.iter_sections():
        is_read = section.name.startswith((".debug", ".eh_frame", ".gnu_debug"))
        if is_read and section.data_size > _MAX_COMPRESSION * len(binary):
            raise GuestError("The ELF file is damaged: a debug section has an impossible size.")
    dwarf = file.get_dwarf_info(relocate_dwarf_sections=False, follow_links=False)
    units = list(dwarf.iter_CUs())
    # Beside compiled code, an assembled unit is a C library's start-up file.
    compiled = [unit for unit in units if _language(unit) != _ASSEMBLER]
    lines = []
    for unit in compiled or units:
        if (program := dwarf.line_program_for_CU(unit)) is None:
            continue
        files = _files(program.header)
        for entry in program.get_entries():
            if (state := entry.state) is None:
                continue
            if state.end_sequence:
                lines.append(_NOWHERE._replace(address=state.address))
            else:
                name, own = files[state.file]
                lines.append(Line(state.address, name, state.line or None, own))
    return lines


def _language(unit: Any) -> int | None:
    attribute = unit.get_top_DIE().attributes.get("DW_AT_language")
    return attribute and attribute.value  # type: ignore[no-any-return]


def _files(header: Any) -> dict[int, tuple[str, bool]]:
    first = 0 if header.version >= 5 else 1
    folders = dict(enumerate(header.include_directory, first))
    files = {}
    for number, entry in enumerate(header.file_entry, first):
        path = posixpath.join(folders.get(entry.dir_index, b""), entry.name).decode(
            errors="replace"
        )
        in_system_header = path.startswith("/usr/") and "/include/" in path
        files[number] = posixpath.basename(path), not in_system_header
    return files
