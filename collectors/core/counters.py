"""Each epoch's running totals, and the 18 counters that follow from them."""

from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from asc_data.collectors.core.config import ARCHITECTURAL_REGISTERS
from asc_data.collectors.jit import Record, step

_COUNTS = (
    "instructions",
    "l1d_accesses",
    "l1d_misses",
    "l2_accesses",
    "l2_misses",
    "branches",
    "branch_misses",
    "decode_groups",
    "independent_instructions",
)
_REGISTERS = (
    "allocated_int_registers",
    "allocated_fp_registers",
    "written_int_registers",
    "written_fp_registers",
)
# Summed over an epoch's cycles, so that dividing by its length gives the counter of that name.
_PER_CYCLE = (
    "fetch_queue_occupancy",
    "issue_queue_occupancy",
    "rob_occupancy",
    "lsq_occupancy",
    "alu_occupancy",
    "ready_int",
    "ready_fp",
    *_REGISTERS,
    "squashed_int",
    "squashed_fp",
)
_RATIOS = {
    "l1d_miss_rate": ("l1d_misses", "l1d_accesses"),
    "l2_miss_rate": ("l2_misses", "l2_accesses"),
    "ilp": ("independent_instructions", "decode_groups"),
    "branch_miss_rate": ("branch_misses", "branches"),
}
TOTALS = np.dtype([(name, np.int64) for name in _COUNTS + _PER_CYCLE])
_DECIMALS = 6  # a whole epoch's mean is a count of millionths


class Passage(NamedTuple):
    """The cycles in which an instruction passes each stage."""

    fetch: int
    dispatch: int
    ready: int
    """The cycle before its last micro-op could first issue."""
    issue: int
    takes_unit: int
    leaves_unit: int
    complete: int
    commit: int


@step
def add_residence(totals: Record, plan: Record, passage: Passage) -> None:
    """Add the cycles that an instruction spends in each structure."""
    in_flight = passage.commit - passage.dispatch
    ready = passage.issue - passage.ready
    written = passage.commit - passage.complete
    totals.fetch_queue_occupancy += passage.dispatch - passage.fetch
    totals.issue_queue_occupancy += passage.issue - passage.dispatch
    totals.rob_occupancy += in_flight
    totals.lsq_occupancy += in_flight * plan.lsq_entries
    totals.alu_occupancy += (passage.leaves_unit - passage.takes_unit) * plan.alus
    totals.ready_int += ready * (1 - plan.is_fp)
    totals.ready_fp += ready * plan.is_fp
    totals.allocated_int_registers += in_flight * plan.int_registers
    totals.allocated_fp_registers += in_flight * plan.fp_registers
    totals.written_int_registers += written * plan.int_registers
    totals.written_fp_registers += written * plan.fp_registers


@step
def within(passage: Passage, start: int, end: int) -> Passage:
    """The part of a passage that lies between two cycles."""
    return Passage(
        min(max(passage.fetch, start), end),
        min(max(passage.dispatch, start), end),
        min(max(passage.ready, start), end),
        min(max(passage.issue, start), end),
        min(max(passage.takes_unit, start), end),
        min(max(passage.leaves_unit, start), end),
        min(max(passage.complete, start), end),
        min(max(passage.commit, start), end),
    )


def epoch_table(totals: NDArray[np.void], cycles: NDArray[np.int64]) -> pa.Table:
    """Rows of `epochs`, without their trace, from each epoch's totals and length."""
    counters = {name: totals[name] / cycles for name in _PER_CYCLE}
    counters["dipc"] = totals["instructions"] / cycles
    for name in _REGISTERS:
        counters[name] += ARCHITECTURAL_REGISTERS
    for name, (part, whole) in _RATIOS.items():
        counters[name] = totals[part] / np.maximum(totals[whole], 1)
    return pa.table(
        {
            "epoch": np.arange(len(totals)),
            "cycles": cycles,
            **{name: values.round(_DECIMALS) for name, values in counters.items()},
            **{name: totals[name] for name in _COUNTS},
        }
    )
