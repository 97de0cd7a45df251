"""Accesses and misses in callgrind's cache model, with a fixed geometry."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.cache import Cache, misses, new_cache
from asc_data.collectors.instruction import Events
from asc_data.collectors.jit import step

LINE_BITS = 6
L1_BYTES, L1_WAYS = 32 << 10, 8
LAST_BYTES, LAST_WAYS = 8 << 20, 16

_KINDS = ("instruction", "read", "write")
_INSTRUCTION, _READ, _WRITE = range(3)
_ACCESSES, _L1_MISSES, _LAST_MISSES = range(3)


class CacheProfile:
    def __init__(self) -> None:
        self._caches = (
            new_cache(L1_BYTES >> LINE_BITS, L1_WAYS),
            new_cache(L1_BYTES >> LINE_BITS, L1_WAYS),
            new_cache(LAST_BYTES >> LINE_BITS, LAST_WAYS),
        )
        self.counts = np.zeros((len(_KINDS), 3), np.int64)

    def consume(self, events: Events) -> None:
        _simulate(*events, *self._caches, self.counts)


def cache_features(runs: Iterable[NDArray[np.int64]]) -> dict[str, float | None]:
    accesses, l1_misses, last_misses = np.sum(list(runs), axis=0).T.tolist()
    features = dict(zip(("instructions", "data_reads", "data_writes"), accesses, strict=True))
    for kind, made, l1, last in zip(_KINDS, accesses, l1_misses, last_misses, strict=True):
        features[f"l1_{kind}_misses"], features[f"ll_{kind}_misses"] = l1, last
        features[f"l1_{kind}_miss_rate"] = l1 / made if made else None
    return features | {"ll_miss_rate": sum(last_misses) / sum(l1_misses)}


@step
def _span_misses(cache: Cache, first: int, last: int) -> bool:
    """An access across two lines is one access, and one miss if either line misses."""
    missed = misses(cache, first)
    if last != first:
        missed |= misses(cache, first + 1)
    return missed


@step
def _access(
    l1: Cache, last_level: Cache, first: int, last: int, counts: NDArray[np.int64], kind: int
) -> None:
    if _span_misses(l1, first, last):
        counts[kind, _L1_MISSES] += 1
        counts[kind, _LAST_MISSES] += _span_misses(last_level, first, last)


@step
def _simulate(
    code: NDArray[np.void],
    executed: NDArray[np.int32],
    addresses: NDArray[np.int64],
    instruction_cache: Cache,
    data_cache: Cache,
    last_level: Cache,
    counts: NDArray[np.int64],
) -> None:
    position, fetched = 0, -1
    counts[_INSTRUCTION, _ACCESSES] += len(executed)
    for index in executed:
        instruction = code[index]
        first = instruction.address >> LINE_BITS
        last = (instruction.address + instruction.length - 1) >> LINE_BITS
        if first != fetched or last != fetched:
            _access(instruction_cache, last_level, first, last, counts, _INSTRUCTION)
            fetched = last
        for number in range(instruction.access_count):
            access, address = instruction.accesses[number], addresses[position]
            position += 1
            if address:
                # Like callgrind, count a read-modify-write once, as a write.
                kind = _WRITE if access.writes else _READ
                counts[kind, _ACCESSES] += 1
                last = (address + access.size - 1) >> LINE_BITS
                _access(data_cache, last_level, address >> LINE_BITS, last, counts, kind)
