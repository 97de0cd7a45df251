"""Random integers that no library release can change: they are SHAKE-128 of a seed and a count."""

import hashlib
from collections.abc import Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Item = TypeVar("Item")


class Dice:
    def __init__(self, seed: str) -> None:
        self._seed = seed
        self._draws = 0
        self._spare: list[int] = []

    def array(self, bound: int, count: int) -> Integers:
        """`count` integers from 0 up to, but without, `bound`."""
        self._draws += 1
        stream = hashlib.shake_128(f"{self._seed} {self._draws}".encode()).digest(4 * count)
        return np.frombuffer(stream, "<u4").astype(np.int64) * bound >> 32

    def ranks(self, bound: int, count: int) -> Integers:
        """Like `array`, but rank r comes about 1/r as often as the first, as words do (Zipf)."""
        cumulative = np.cumsum((1 << 26) // np.arange(2, bound + 2, dtype=np.int64))
        return np.searchsorted(cumulative, self.array(int(cumulative[-1]), count), side="right")

    def between(self, low: int, high: int) -> int:
        """One integer; both ends are possible."""
        if not self._spare:
            self._spare = self.array(1 << 30, 4096).tolist()
        return low + self._spare.pop() % (high - low + 1)

    def choice(self, items: Sequence[Item]) -> Item:
        return items[self.between(0, len(items) - 1)]
