"""How many distinct bytes have been written since any earlier moment of a run.

Time is cut into eras at the watched visits. Each byte bears the era of its last write, and a
Fenwick tree counts the bytes of each era, so a question costs a logarithm whatever its span.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.jit import step
from asc_data.collectors.machine.memory import PAGE, untouched_zeros

ALL, STACK, FLOAT = range(3)


class Footprint(NamedTuple):
    page_rows: NDArray[np.int32]
    """For each page of the guest, its row in `stamps`, or 0. The last entry counts the rows."""
    stamps: NDArray[np.int32]
    """Twice the era of a byte's last write, plus 1 if that came from a vector register."""
    tree: NDArray[np.int64]


def new_footprint(memory_size: int, eras: int) -> Footprint:
    page_rows = untouched_zeros((memory_size // PAGE + 2) * 4).view(np.int32)
    return Footprint(page_rows, _stamp_rows(256), np.zeros((eras + 2, 3), np.int64))


def enlarged(footprint: Footprint) -> Footprint:
    stamps = _stamp_rows(2 * len(footprint.stamps))
    stamps[: len(footprint.stamps)] = footprint.stamps
    return footprint._replace(stamps=stamps)


def _stamp_rows(count: int) -> NDArray[np.int32]:
    return untouched_zeros(count * PAGE * 4).view(np.int32).reshape(count, PAGE)


@step
def is_full(footprint: Footprint) -> bool:
    return bool(footprint.page_rows[-1] + 5 > len(footprint.stamps))


@step
def _count(tree: NDArray[np.int64], stamp: int, on_stack: bool, change: int) -> None:
    era = stamp >> 1
    while era > 0:
        tree[era, ALL] += change
        tree[era, STACK] += change * on_stack
        tree[era, FLOAT] += change * (stamp & 1)
        era &= era - 1


@step
def bytes_since(footprint: Footprint, era: int, kind: int) -> int:
    total = 0
    while era < len(footprint.tree):
        total += footprint.tree[era, kind]
        era += era & -era
    return total


@step
def note_write(footprint: Footprint, offset: int, size: int, stamp: int, on_stack: bool) -> None:
    page_rows, stamps, tree = footprint
    taken, taken_from = 0, stamp
    for byte in range(offset, offset + size):
        page = byte // PAGE
        if page_rows[page] == 0:
            page_rows[-1] += 1
            page_rows[page] = page_rows[-1]
        old = stamps[page_rows[page], byte % PAGE]
        if old != stamp:
            stamps[page_rows[page], byte % PAGE] = stamp
            if old != taken_from and taken:
                _count(tree, taken_from, on_stack, -taken)
                _count(tree, stamp, on_stack, taken)
                taken = 0
            taken, taken_from = taken + 1, old
    if taken:
        _count(tree, taken_from, on_stack, -taken)
        _count(tree, stamp, on_stack, taken)
