"""Counts every transfer of control: every jump, call and return, and every branch taken."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.instruction import Events, Flow
from asc_data.collectors.jit import Record, step
from asc_data.collectors.machine.code import CAPACITY, UNKNOWN
from asc_data.collectors.machine.hooks import BATCH
from asc_data.collectors.machine.memory import untouched_zeros

_STREAK = np.dtype([("source", np.int32), ("target", np.int32), ("count", np.int64)])
"""Transfers in a row from one instruction to the same target, both as indexes into the code."""
_ENDED_CAPACITY = 16 * BATCH


class TransferProfile:
    def __init__(self) -> None:
        self._streaks = untouched_zeros(CAPACITY * _STREAK.itemsize).view(_STREAK)
        self._ended = untouched_zeros(_ENDED_CAPACITY * _STREAK.itemsize).view(_STREAK)
        self._ended_count = 0
        self._previous = UNKNOWN
        self._totals: Counter[int] = Counter()

    def consume(self, events: Events) -> None:
        if self._ended_count + BATCH > _ENDED_CAPACITY:
            self._add(self._ended[: self._ended_count])
            self._ended_count = 0
        self._ended_count, self._previous = _follow(
            events.code,
            events.executed,
            self._streaks,
            self._ended,
            self._ended_count,
            self._previous,
        )

    def finish(self, code: NDArray[np.void]) -> list[tuple[int, int, int]]:
        """The source's and the target's index, and the count, of each kind of transfer."""
        self._add(np.concatenate([self._ended[: self._ended_count], self._streaks[: len(code)]]))
        return [(*divmod(pair, CAPACITY), count) for pair, count in self._totals.items()]

    def _add(self, streaks: NDArray[np.void]) -> None:
        streaks = streaks[streaks["source"] != UNKNOWN]
        keys = streaks["source"].astype(np.int64) * CAPACITY + streaks["target"]
        pairs, places = np.unique(keys, return_inverse=True)
        counts = np.bincount(places, streaks["count"]).astype(np.int64)
        self._totals.update(dict(zip(pairs.tolist(), counts.tolist(), strict=True)))


@step
def _fall_address(instruction: Record) -> int:
    """Where control goes without a transfer. A jump or call to the very next address is one."""
    if instruction.flow > Flow.BRANCH.value:
        return -1
    return int(instruction.address + instruction.length)


@step
def _follow(
    code: NDArray[np.void],
    executed: NDArray[np.int32],
    streaks: NDArray[np.void],
    ended: NDArray[np.void],
    ended_count: int,
    previous: int,
) -> tuple[int, int]:
    expected = _fall_address(code[previous])
    for index in executed:
        instruction = code[index]
        if instruction.address != expected:
            streak = streaks[previous]
            if streak.target != index:
                ended[ended_count] = streak
                ended_count += 1
                streak.source, streak.target, streak.count = previous, index, 0
            streak.count += 1
        previous, expected = index, _fall_address(instruction)
    return ended_count, previous
