"""What the core does for each instruction of the code, worked out once."""

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.core.calendars import Unit
from asc_data.collectors.core.config import Core
from asc_data.collectors.instruction import (
    GENERAL_MASK,
    RCX,
    REGISTERS,
    RSP,
    VECTOR_MASK,
    Flow,
    Operation,
)

# Unused places in a plan's register lists point at these two, which saves testing for them.
NEVER_WRITTEN, NEVER_READ = REGISTERS, REGISTERS + 1

PLAN = np.dtype(
    [
        ("address", np.int64),
        ("reads", np.int64),
        ("writes", np.int64),
        ("units", np.int64),  # what its computing micro-op books; 0 if it only loads or stores
        ("latency", np.int16),
        ("blocks", np.bool_),  # it holds its unit until done
        ("length", np.uint8),
        ("flow", np.uint8),
        ("address_registers", np.uint8, (2,)),
        ("sources", np.uint8, (3,)),
        ("destinations", np.uint8, (3,)),
        ("access_count", np.uint8),
        ("loads", np.uint8),  # its first accesses
        ("stores", np.bool_),  # its last access
        ("is_fp", np.uint8),
        ("alus", np.uint8),  # this and the rest: how many it takes, 0 or 1
        ("lsq_entries", np.uint8),
        ("int_registers", np.uint8),
        ("fp_registers", np.uint8),
    ],
    align=True,
)

# Each operation's unit and its latency's name in a core file.
_EXECUTION = {
    Operation.NOTHING: (Unit.ALU, "alu"),
    Operation.MOVE: (Unit.ALU, "alu"),
    Operation.INTEGER: (Unit.ALU, "alu"),
    Operation.SCRAMBLE: (Unit.ALU, "alu"),
    Operation.MULTIPLY: (Unit.MULTIPLIER, "multiply"),
    Operation.DIVIDE: (Unit.MULTIPLIER, "divide"),
    Operation.VECTOR_MOVE: (Unit.FP_ADDER, "vector"),
    Operation.VECTOR: (Unit.FP_ADDER, "vector"),
    Operation.FLOAT_ADD: (Unit.FP_ADDER, "fp_add"),
    Operation.FLOAT_MULTIPLY: (Unit.FP_MULTIPLIER, "fp_multiply"),
    Operation.FLOAT_DIVIDE: (Unit.FP_MULTIPLIER, "fp_divide"),
    Operation.FLOAT_ROOT: (Unit.FP_MULTIPLIER, "fp_root"),
}
_BLOCKING = (Operation.DIVIDE, Operation.FLOAT_DIVIDE, Operation.FLOAT_ROOT)
_COPYING = (Operation.NOTHING, Operation.MOVE, Operation.VECTOR_MOVE)


def lowest_registers(masks: NDArray[np.int64], count: int, filler: int) -> NDArray[np.uint8]:
    """A row for each mask: the numbers of its first `count` registers, padded with `filler`."""
    numbers = np.empty((len(masks), count), np.uint8)
    for place in range(count):
        lowest = masks & -masks
        numbers[:, place] = np.where(masks, np.bitwise_count(lowest - 1), filler)
        masks = masks ^ lowest
    return numbers


def awaited_writes(code: NDArray[np.void]) -> NDArray[np.int64]:
    """The registers that later instructions wait for.

    The front end itself steps the stack pointer, and a repeated string instruction's registers.
    """
    stepped = np.where(code["stack_step"], 1 << RSP, 0)
    stepped |= np.where(code["repeats"], code["address_reads"] | 1 << RCX, 0)
    writes: NDArray[np.int64] = code["writes"] & ~stepped
    return writes


def make_plans(code: NDArray[np.void], core: Core) -> NDArray[np.void]:
    plans = np.zeros(len(code), PLAN)
    for name in ("address", "length", "flow", "access_count"):
        plans[name] = code[name]

    writes = awaited_writes(code)
    plans["reads"] = code["reads"] | code["address_reads"]
    plans["writes"] = writes
    plans["address_registers"] = lowest_registers(code["address_reads"], 2, NEVER_WRITTEN)
    plans["sources"] = lowest_registers(code["reads"], 3, NEVER_WRITTEN)
    plans["destinations"] = lowest_registers(writes, 3, NEVER_READ)
    plans["int_registers"] = writes & GENERAL_MASK != 0
    plans["fp_registers"] = writes & VECTOR_MASK != 0

    accesses = code["accesses"]
    made = np.arange(accesses.shape[1]) < code["access_count"][:, None]
    plans["loads"] = (accesses["reads"] & made).sum(axis=1)
    plans["stores"] = (accesses["writes"] & made).any(axis=1)
    uses_memory = (plans["loads"] > 0) | plans["stores"]
    plans["lsq_entries"] = uses_memory

    operation = code["operation"]
    unit = np.array([_EXECUTION[each][0] for each in Operation])[operation]
    latencies = np.array([getattr(core.latencies, _EXECUTION[each][1]) for each in Operation])
    computes = ~(uses_memory & np.isin(operation, _COPYING) & (code["flow"] == Flow.NEXT))
    plans["units"] = np.where(computes, unit + Unit.ISSUE_SLOT, 0)
    plans["latency"] = latencies[operation]
    plans["blocks"] = np.isin(operation, _BLOCKING)
    plans["alus"] = computes & (unit == Unit.ALU)
    plans["is_fp"] = np.isin(unit, (Unit.FP_ADDER, Unit.FP_MULTIPLIER))
    return plans
