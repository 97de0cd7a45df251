"""When data arrives: from the caches, from a line still on its way, or from an earlier store."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.cache import Cache, misses, new_cache
from asc_data.collectors.core.config import Core, Geometry
from asc_data.collectors.jit import Record, step

# Recent stores and fills are kept in hash tables, where a collision forgets the older one.
_TABLE_BITS = 11
_STORE = np.dtype([("address", np.int64), ("issue", np.int64), ("commit", np.int64)])
_FILL = np.dtype([("line", np.int64), ("arrival", np.int64), ("delay", np.int64)])


class Memory(NamedTuple):
    l1i: Cache
    l1d: Cache
    l2: Cache
    l3: Cache
    """Empty if the core has none."""
    line_bits: int
    hit_latency: int
    """From a load's issue to its data. The three delays are what an L1 miss adds to that."""
    l2_delay: int
    l3_delay: int
    memory_delay: int
    stores: NDArray[np.void]
    fills: NDArray[np.void]


def new_memory(core: Core) -> Memory:
    caches = core.caches

    def build(cache: Geometry | None) -> Cache:
        return new_cache(cache.lines(caches.line_bytes), cache.ways) if cache else new_cache(0, 1)

    l3_delay = caches.l2.latency + (caches.l3.latency if caches.l3 else 0)
    return Memory(
        l1i=build(caches.l1i),
        l1d=build(caches.l1d),
        l2=build(caches.l2),
        l3=build(caches.l3),
        line_bits=caches.line_bytes.bit_length() - 1,
        hit_latency=core.latencies.address + caches.l1d.latency,
        l2_delay=caches.l2.latency,
        l3_delay=l3_delay,
        memory_delay=l3_delay + core.latencies.memory,
        stores=np.zeros(1 << _TABLE_BITS, _STORE),
        fills=np.zeros(1 << _TABLE_BITS, _FILL),
    )


@step
def fetch_delay(memory: Memory, address: int, totals: Record) -> int:
    line = address >> memory.line_bits
    return _miss_delay(memory, line, totals) if misses(memory.l1i, line) else 0


@step
def forwarding_cycle(memory: Memory, address: int, dispatch: int) -> int:
    """When a store that is still in flight can hand a load its data; 0 if there is none."""
    store = _entry(memory.stores, address)
    return store.issue + 1 if (store.address == address) & (store.commit >= dispatch) else 0


@step
def access(memory: Memory, address: int, cycle: int, totals: Record) -> int:
    """Ask the data cache in `cycle`, and return when the line is there."""
    line = address >> memory.line_bits
    fill = _entry(memory.fills, line)
    totals.l1d_accesses += 1
    if misses(memory.l1d, line):
        totals.l1d_misses += 1
        fill.line = line
        fill.delay = _miss_delay(memory, line, totals)
        fill.arrival = cycle + fill.delay
    # A later instruction may ask sooner than the one that missed, and then starts the fill itself.
    arrival: int = min(fill.arrival, cycle + fill.delay)
    return max(cycle, arrival if fill.line == line else 0)


@step
def write(memory: Memory, address: int, issue: int, commit: int, totals: Record) -> None:
    """A store goes to the cache as it commits, and nothing waits for that but the line's loads."""
    store = _entry(memory.stores, address)
    store.address, store.issue, store.commit = address, issue, commit
    access(memory, address, commit, totals)


@step
def _miss_delay(memory: Memory, line: int, totals: Record) -> int:
    totals.l2_accesses += 1
    if not misses(memory.l2, line):
        return memory.l2_delay
    totals.l2_misses += 1
    if len(memory.l3) and not misses(memory.l3, line):
        return memory.l3_delay
    return memory.memory_delay


@step
def _entry(table: NDArray[np.void], key: int) -> Record:
    return table[(key ^ key >> _TABLE_BITS) & ((1 << _TABLE_BITS) - 1)]
