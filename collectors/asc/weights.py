"""A random weight matrix that is never built.

Dense weights cost k² a round. But a network lives for only t steps, so its matrix is seen along
few directions, and can be drawn along just those. With orthonormal right-hand directions Q and
left-hand directions P, the part drawn so far is W = AᵀQ + PᵀB. The rest is Gaussian, confined to
what lies outside both, so a new direction's answer is noise with its part along the other side's
directions removed. Training adds to A. A product then costs k·t.
"""

import numpy as np
from numpy import float32 as f32
from numpy.typing import NDArray

from asc_data.collectors.asc.arithmetic import (
    Rows,
    add_scaled,
    clear,
    combine,
    dot,
    fill_noise,
    project,
    scramble,
)
from asc_data.collectors.jit import Record, routine, step

SIDE = np.dtype(
    [(name, np.int64) for name in ("directions", "answers", "count", "capacity", "length", "seed")]
)
"""Q with A, or P with B: where their rows start, how many there are, and an answer's length."""

_DEVIATION = 0.1 / 3**0.5  # that of weights uniform in ±0.1
# A part under 0.3% of a vector's length moves a product far less than one run's own luck does.
_NEGLIGIBLE = 1e-5
RESIDUAL = 0
"""The row that `multiply` uses as scratch."""


@step
def lay_out(side: Record, first_row: int, queries: int, size: int, length: int) -> int:
    """Start a side afresh with room for that many queries of that size. Return the next row."""
    capacity = min(queries, size)
    side.count, side.capacity, side.length = 0, capacity, length
    side.directions, side.answers = first_row, first_row + capacity
    return first_row + 2 * capacity


@routine
def multiply(
    rows: Rows,
    side: Record,
    other: Record,
    vector: int,
    into: int,
    parts: NDArray[np.float32],
    scratch: NDArray[np.float32],
) -> None:
    """rows[into] = W·v from the right-hand side, or Wᵀ·v from the left.

    `parts` gets v's coordinates along the side's directions.
    """
    project(rows, side.directions, side.count, vector, parts)
    if side.count < side.capacity:
        _extend(rows, side, other, vector, parts, scratch)
    clear(rows, into)
    combine(rows, side.answers, side.count, parts, 1, into)
    project(rows, other.answers, other.count, vector, scratch)
    combine(rows, other.directions, other.count, scratch, 1, into)


@step
def add_outer(rows: Rows, side: Record, rate: float, left: int, parts: NDArray[np.float32]) -> None:
    """W += rate · rows[left] ⊗ v, where `parts` are v's coordinates on the right-hand side."""
    for i in range(side.count):
        add_scaled(rows, side.answers + i, f32(rate) * parts[i], left)


@step
def _remove_part_along(rows: Rows, side: Record, row: int, scratch: NDArray[np.float32]) -> None:
    project(rows, side.directions, side.count, row, scratch)
    combine(rows, side.directions, side.count, scratch, -1, row)


@step
def _extend(
    rows: Rows,
    side: Record,
    other: Record,
    vector: int,
    parts: NDArray[np.float32],
    scratch: NDArray[np.float32],
) -> None:
    """Add the vector's part outside the known directions, if any, and draw its answer."""
    clear(rows, RESIDUAL)
    add_scaled(rows, RESIDUAL, f32(1), vector)
    combine(rows, side.directions, side.count, parts, -1, RESIDUAL)
    whole, outside = dot(rows, vector, vector), dot(rows, RESIDUAL, RESIDUAL)
    if outside <= f32(_NEGLIGIBLE) * whole:
        return
    if outside < f32(0.25) * whole:  # cancellation has left it short of orthogonal
        _remove_part_along(rows, side, RESIDUAL, scratch)
        outside = dot(rows, RESIDUAL, RESIDUAL)
    new = side.count
    clear(rows, side.directions + new)
    parts[new] = np.sqrt(outside)
    add_scaled(rows, side.directions + new, f32(1) / parts[new], RESIDUAL)
    side.seed += 0x9E3779B9
    fill_noise(rows, side.answers + new, side.length, _DEVIATION, scramble(np.uint32(side.seed)))
    _remove_part_along(rows, other, side.answers + new, scratch)
    side.count += 1
