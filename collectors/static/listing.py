"""A row for each instruction, and the features of a whole binary and its source."""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any

import iced_x86 as iced
import numpy as np

from asc_data.collectors.decode import describe
from asc_data.collectors.elf import Elf
from asc_data.collectors.instruction import INSTRUCTION
from asc_data.collectors.static.image import Function
from asc_data.collectors.static.structure import Structure
from asc_data.schema.instructions import OPCODE_GROUPS
from asc_data.schema.programs import BYTE_COUNTS

_GROUPS = {
    "jmp": r"j.*",
    "call": r"call",
    "mov": r"c?mov.*",
    "lea": r"lea",
    "cmp": r"p?cmp.*|u?comis.",
    "inc": r"inc",
    "mul": r"(i|p|f|fi)?mul.*",
    "add": r"(p|f|fi)?add.*",
    "or": r"p?x?or.*",
    "push": r"push.*",
}
_FORMATTER = iced.Formatter(iced.FormatterSyntax.INTEL)
_FORMATTER.hex_prefix, _FORMATTER.hex_suffix, _FORMATTER.uppercase_hex = "0x", "", False
_FORMATTER.branch_leading_zeros = _FORMATTER.show_branch_size = False
_FORMATTER.space_after_operand_separator = True


def instruction_rows(
    structure: Structure, function: Function, executed: set[int]
) -> Iterator[dict[str, Any]]:
    """The static columns of `ips` for a function's executed instructions."""
    flow, since_target = structure.flow(function), -1
    missed = set(executed)
    for start, block in flow.blocks.items():
        loops = flow.loops_around(start)
        for instruction in block:
            is_target = instruction.ip in structure.jump_targets
            since_target = 0 if is_target else since_target + 1
            if instruction.ip in executed:
                missed.remove(instruction.ip)
                yield _described(structure, function, instruction) | {
                    "block": start,
                    "is_jump_target": int(is_target),
                    "since_jump_target": since_target,
                    "block_instructions": len(block),
                    "loop_depth": len(loops),
                    "is_loop_header": int(any(loop.header == start for loop in loops)),
                    "is_loop_latch": int(any(loop.header in flow.graph[start] for loop in loops)),
                }
    # Data amid the code, or a jump past a prefix, hides these from a sweep from the start.
    for address in sorted(missed):
        text = function.text[address - function.start :]
        instruction = iced.Decoder(64, text, ip=address).decode()
        yield _described(structure, function, instruction) | {"block": address}


def _described(
    structure: Structure, function: Function, instruction: iced.Instruction
) -> dict[str, Any]:
    encoding = function.encoding(instruction)
    accesses = np.frombuffer(describe(encoding), INSTRUCTION)["accesses"]
    mnemonic = _FORMATTER.format_mnemonic(instruction, iced.FormatMnemonicOptions.NO_PREFIXES)
    line = structure.image.lines.at(instruction.ip)
    return {
        "ip": instruction.ip,
        "function": function.name,
        "source_file": line.file,
        "source_line": line.number,
        "mnemonic": mnemonic,
        "operands": _FORMATTER.format_all_operands(instruction),
        "bytes": encoding,
        "length": len(encoding),
        "reads_memory": int(any(accesses["reads"].flat)),
        "writes_memory": int(any(accesses["writes"].flat)),
        **_group_flags(mnemonic),
    }


@cache
def _group_flags(mnemonic: str) -> dict[str, int]:
    return {
        f"is_{name}": int(bool(re.fullmatch(_GROUPS[name], mnemonic))) for name in OPCODE_GROUPS
    }


def byte_counts(elf: Elf) -> dict[str, int]:
    loaded = np.frombuffer(b"".join(segment.data for segment in elf.segments), np.uint8)
    counts = np.bincount(loaded, minlength=256).tolist()
    return {column.name: count for column, count in zip(BYTE_COUNTS, counts, strict=True)}


def source_size(sources: Mapping[str, bytes]) -> dict[str, int]:
    if not sources:
        return {}
    return {
        "source_lines": sum(text.count(b"\n") for text in sources.values()),
        "source_words": sum(len(text.split()) for text in sources.values()),
        "source_bytes": sum(map(len, sources.values())),
    }
