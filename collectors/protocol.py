"""At which visits of an IP ASC has a round."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.jit import Record, step

MIN_ROUNDS = 5
MAX_EXCITED = 65_536

# A window is a choice of visits. Series 2 uses the start of series 1's.
EVERY_VISIT, STRIDED = 0, 1
PERIODS = (1, 32)
WINDOW_ROUNDS = (50, 30)


class Series(NamedTuple):
    number: int
    window: int
    rounds_allowed: int

    def runs(self, inputs: int) -> list[tuple[int, int]]:
        """Each run's input, from 0, and its number among the runs on that input."""
        if self.number == 2:
            return [(index, run) for index in range(min(inputs, 2)) for run in (1, 2)]
        return [(index, 1) for index in range(inputs)]


SERIES = (
    Series(1, EVERY_VISIT, WINDOW_ROUNDS[EVERY_VISIT]),
    Series(2, EVERY_VISIT, 20),
    Series(3, STRIDED, WINDOW_ROUNDS[STRIDED]),
)

WATCH = np.dtype([("address", np.int64), ("visits", np.int64), ("rounds", np.int64, (2,))])
"""A traced IP in one run: where it is mapped, its visits so far, and each window's rounds."""
UNWATCHED = -1


def plan_watches(addresses: NDArray[np.int64], executions: NDArray[np.int64]) -> NDArray[np.void]:
    watches = np.zeros(len(addresses), WATCH)
    watches["address"] = addresses
    rounds = np.minimum(-(-executions[:, None] // PERIODS), WINDOW_ROUNDS)
    watches["rounds"] = np.where(rounds >= MIN_ROUNDS, rounds, 0)
    return watches


@step
def watch_of(known: NDArray[np.int32], index: int, address: int, watches: NDArray[np.void]) -> int:
    """Which watch a decoded instruction has. `known` starts as zeros and remembers the answers."""
    if known[index] == 0:
        known[index] = UNWATCHED
        for number in range(len(watches)):
            if watches[number].address == address:
                known[index] = number + 1
    return UNWATCHED if known[index] == UNWATCHED else int(known[index]) - 1


@step
def round_at(watch: Record, window: int) -> int:
    """The window's round at the current visit, from 1, or 0 if it has none there."""
    period = PERIODS[STRIDED] if window == STRIDED else 1
    if watch.visits >= watch.rounds[window] * period or watch.visits % period:
        return 0
    return int(watch.visits // period + 1)
