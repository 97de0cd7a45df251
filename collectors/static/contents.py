"""What a loop or a function does, counted from its instructions."""

from collections import Counter
from dataclasses import dataclass, field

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


@dataclass
class Contents:
    counts: Counter[str] = field(default_factory=Counter)
    registers: int = 0
    targets: list[int] = field(default_factory=list)
    """Where its direct calls lead."""
    looped_targets: list[int] = field(default_factory=list)
    """Those of them that are made from an inner loop."""


def contents_of(region: Region) -> Contents:
    """Counts for the region alone, without what it calls."""
    flow, function = region.flow, region.flow.function
    placed = [
        (instruction, flow.innermost[block] is not region)
        for block in sorted(region.blocks)
        for instruction in flow.blocks[block]
        if not instruction.is_invalid
    ]
    records = np.frombuffer(
        b"".join(describe(function.encoding(i)) for i, _ in placed), INSTRUCTION
    )
    looped = np.array([in_inner_loop for _, in_inner_loop in placed], bool)
    operation, accesses = records["operation"], records["accesses"]

    frame = RBP if _SET_FRAME_POINTER in function.text[:24] else RSP
    base = accesses["base"]
    fixed = (accesses["index"] == NO_REGISTER) & (
        (base == NO_REGISTER) | (base == RSP) | (base == frame)
    )
    stores = accesses["writes"] & ~fixed
    slots = accesses[accesses["writes"] & fixed][["base", "displacement", "size"]].tolist()
    counts = {
        "instructions": len(records),
        "loads": (accesses["reads"] & ~fixed).sum(),
        "stores": stores.sum(),
        "store_bytes": accesses["size"][stores].sum(),
        "slot_bytes": sum(size for *_, size in set(slots)),
        "branches": (records["flow"] == Flow.BRANCH).sum(),
        "library_calls": (records["flow"] == Flow.INDIRECT_CALL).sum(),
        "floats": (operation >= Operation.FLOAT_ADD).sum(),
        "multiplies": ((operation == Operation.MULTIPLY) | (operation == Operation.DIVIDE)).sum(),
        "scrambles": (operation == Operation.SCRAMBLE).sum(),
        "loops": sum(loop.blocks <= region.blocks and loop is not region for loop in flow.loops),
        "looped_stores": stores[looped].sum(),
    }
    calls = [placed[index] for index in np.flatnonzero(records["flow"] == Flow.CALL)]
    return Contents(
        Counter({name: int(count) for name, count in counts.items()}),
        int(np.bitwise_or.reduce(records["writes"])),
        [call.near_branch_target for call, _ in calls],
        [call.near_branch_target for call, in_inner_loop in calls if in_inner_loop],
    )
