"""What the collectors know about a decoded instruction, and the stream of executed ones."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray


class Operation(IntEnum):
    """The work that an instruction does, apart from its memory accesses."""

    NOTHING = 0
    MOVE = 1
    INTEGER = 2
    SCRAMBLE = 3  # shifts, rotations and exclusive ors
    MULTIPLY = 4
    DIVIDE = 5
    VECTOR_MOVE = 6
    VECTOR = 7  # integer, logic and shuffle work on vector registers
    FLOAT_ADD = 8  # also comparisons and conversions
    FLOAT_MULTIPLY = 9
    FLOAT_DIVIDE = 10
    FLOAT_ROOT = 11  # also x87's transcendental functions


class Flow(IntEnum):
    NEXT = 0
    BRANCH = 1
    JUMP = 2
    INDIRECT_JUMP = 3
    CALL = 4
    INDIRECT_CALL = 5
    RETURN = 6


class Quirk(IntEnum):
    """Bits for the ways in which an address isn't just displacement + base + index × scale."""

    IP_RELATIVE = 1
    THREAD_LOCAL = 2
    SHORT_ADDRESS = 4
    REPEATED = 8


# Bit numbers in register masks: rax rcx rdx rbx rsp rbp rsi rdi r8..r15, xmm0..15, flags, x87.
RCX, RSP, RBP = 1, 4, 5
FIRST_VECTOR, FLAGS, X87 = 16, 32, 33
REGISTERS = 34
GENERAL_MASK = 0xFFFF
VECTOR_MASK = 0xFFFF << FIRST_VECTOR | 1 << X87
NO_REGISTER = -1

MAX_ACCESSES = 2
ACCESS = np.dtype(
    [
        ("displacement", np.int64),
        ("size", np.int16),
        ("base", np.int8),
        ("index", np.int8),
        ("scale", np.int8),
        ("reads", np.bool_),
        ("writes", np.bool_),
        ("quirks", np.uint8),
    ],
    align=True,
)
FLAG_EFFECTS = np.dtype([(name, np.uint16) for name in ("written", "undefined", "kept", "set")])
"""RFLAGS masks. Of the undefined flags, real processors keep some, set some and clear the rest."""
INSTRUCTION = np.dtype(
    [
        ("address", np.int64),
        ("reads", np.int64),  # registers whose values are operands
        ("address_reads", np.int64),  # registers that form its addresses
        ("writes", np.int64),
        ("length", np.uint8),
        ("operation", np.uint8),
        ("flow", np.uint8),
        ("access_count", np.uint8),
        ("stack_step", np.int8),  # what a push, pop, call or return adds to rsp
        ("repeats", np.bool_),  # a rep prefix: each pass is an event, as is the last test
        ("flags", FLAG_EFFECTS),
        ("accesses", ACCESS, (MAX_ACCESSES,)),  # reads come first
    ],
    align=True,
)


class Events(NamedTuple):
    """A stretch of a run. Its arrays are reused for the next stretch."""

    code: NDArray[np.void]
    """Every INSTRUCTION decoded so far. It only grows, so an index keeps its meaning."""
    executed: NDArray[np.int32]
    """Indexes into `code`, in the order run."""
    addresses: NDArray[np.int64]
    """`access_count` addresses for each executed instruction; 0 for an access that wasn't made."""
