"""What a loop or a function does, counted from its instructions."""

import math
from typing import NamedTuple

import iced_x86 as iced
import numpy as np

from asc_data.collectors.decode import describe
from asc_data.collectors.instruction import (
    INSTRUCTION,
    NO_REGISTER,
    RBP,
    RSP,
    Flow,
    Operation,
)
from asc_data.collectors.static.flow import Region

_SET_FRAME_POINTER = bytes.fromhex("4889e5")  # mov rbp, rsp
_WIDE_IMMEDIATES = (iced.OpKind.IMMEDIATE32, iced.OpKind.IMMEDIATE32TO64, iced.OpKind.IMMEDIATE64)


class Call(NamedTuple):
    target: int
    depth: int
    """Inner loops around it."""
    per_pass: float


class Contents(NamedTuple):
    counts: dict[str, int]
    per_pass: dict[str, float]
    """Guesses at what one pass does."""
    registers: int
    height: int
    """How deep its inner loops nest."""
    calls: list[Call]


def contents_of(region: Region) -> Contents:
    """Counts for the region alone, without what it calls."""
    flow, function = region.flow, region.flow.function
    blocks = {b: [i for i in flow.blocks[b] if not i.is_invalid] for b in sorted(region.blocks)}
    instructions = [instruction for block in blocks.values() for instruction in block]
    encodings = map(function.encoding, instructions)
    records = np.frombuffer(b"".join(map(describe, encodings)), INSTRUCTION)
    sizes = [len(block) for block in blocks.values()]
    depths = np.repeat([flow.innermost[block].depth - region.depth for block in blocks], sizes)
    runs = np.repeat([region.runs_per_pass(block) for block in blocks], sizes)
    operation, accesses = records["operation"], records["accesses"]

    frame = RBP if _SET_FRAME_POINTER in function.text[:24] else RSP
    base = accesses["base"]
    fixed = (accesses["index"] == NO_REGISTER) & (
        (base == NO_REGISTER) | (base == RSP) | (base == frame)
    )
    stores = accesses["writes"] & ~fixed
    slots = accesses[accesses["writes"] & fixed][["base", "displacement", "size"]].tolist()
    stored = (accesses["size"] * stores).sum(axis=1)
    from_vectors = operation >= Operation.VECTOR_MOVE
    counts = {
        "instructions": len(records),
        "loads": (accesses["reads"] & ~fixed).sum(),
        "stores": stores.sum(),
        "store_bytes": stored.sum(),
        "vector_store_bytes": stored[from_vectors].sum(),
        "wide_constants": sum(map(_has_wide_constant, instructions)),
        "slot_bytes": sum(size for *_, size in set(slots)),
        "branches": (records["flow"] == Flow.BRANCH).sum(),
        "library_calls": (records["flow"] == Flow.INDIRECT_CALL).sum(),
        "floats": (operation >= Operation.FLOAT_ADD).sum(),
        "multiplies": ((operation == Operation.MULTIPLY) | (operation == Operation.DIVIDE)).sum(),
        "scrambles": (operation == Operation.SCRAMBLE).sum(),
        "loops": sum(loop.blocks <= region.blocks and loop is not region for loop in flow.loops),
        "looped_stores": stores[depths > 0].sum(),
    }
    per_pass = {
        "work": runs,
        "traffic": runs * stored,
        "vector_traffic": runs * stored * from_vectors,
    }
    return Contents(
        {name: int(count) for name, count in counts.items()},
        {name: math.fsum(amounts) for name, amounts in per_pass.items()},
        int(np.bitwise_or.reduce(records["writes"])),
        int(depths.max(initial=0)),
        [
            Call(instructions[index].near_branch_target, int(depths[index]), float(runs[index]))
            for index in np.flatnonzero(records["flow"] == Flow.CALL)
        ],
    )


def _has_wide_constant(instruction: iced.Instruction) -> bool:
    """Hashes, random generators and divisions by a constant multiply by such numbers."""
    last = instruction.op_count - 1
    if last < 1 or instruction.op_kind(last) not in _WIDE_IMMEDIATES:
        return False
    return 2**24 < instruction.immediate(last) < 2**64 - 2**24
