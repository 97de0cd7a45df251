"""One set-associative LRU cache model, for the profile and for the core."""

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.jit import step

Cache = NDArray[np.int64]
"""Line numbers: a row a set, the most recently used first."""


def new_cache(lines: int, ways: int) -> Cache:
    """An empty cache. Its number of sets must be a power of two."""
    return np.full((lines // ways, ways), -1, np.int64)


@step
def misses(cache: Cache, line: int) -> bool:
    """Use a line, and say whether it had to be brought in."""
    sets, ways = cache.shape
    row = line & (sets - 1)
    displaced = line
    for way in range(ways):
        cache[row, way], displaced = displaced, cache[row, way]
        if displaced == line:
            return False
    return True
