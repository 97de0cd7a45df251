"""Resources that are taken and given back out of program order, booked cycle by cycle.

Both calendars are rings, longer than any instruction can stay in the reorder buffer.
"""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.core.config import MAX_UNITS, Core
from asc_data.collectors.jit import step

# A cycle's bookings are one integer: a counter for each kind of unit and, above those, the
# cycle's lap of the ring. Counters start so high that one booking too many sets their top bit.
_COUNTER_BITS = MAX_UNITS.bit_length() + 1


class Unit(IntEnum):
    """What a booking adds to a cycle's integer."""

    ISSUE_SLOT = 1
    ALU = 1 << _COUNTER_BITS
    MULTIPLIER = 1 << 2 * _COUNTER_BITS
    MEMORY_PORT = 1 << 3 * _COUNTER_BITS
    FP_ADDER = 1 << 4 * _COUNTER_BITS
    FP_MULTIPLIER = 1 << 5 * _COUNTER_BITS


_OVERBOOKED = sum(Unit) * (MAX_UNITS + 1)
_LAP_SHIFT = len(Unit) * _COUNTER_BITS
_SHORTEST_RING_BITS = 14


class Calendars(NamedTuple):
    bookings: NDArray[np.int64]
    unbooked: int
    """The counters of a cycle with every unit free."""
    departures: NDArray[np.int16]
    """For each cycle, the issue queue's entries that fall free then and have no next taker yet."""


def new_calendars(core: Core, longest_stay: int) -> Calendars:
    cycles = 1 << max(longest_stay.bit_length(), _SHORTEST_RING_BITS)
    counts = {"issue_slot": core.issue_width, **core.units.model_dump()}
    unbooked = sum(unit * (MAX_UNITS - counts[unit.name.lower()]) for unit in Unit)
    departures = np.zeros(cycles, np.int16)
    departures[0] = core.issue_queue
    return Calendars(np.zeros(cycles, np.int64), unbooked, departures)


@step
def book(calendars: Calendars, units: int, cycle: int) -> int:
    """Take `units` in the first cycle, from `cycle` on, that has them free, and return it."""
    bookings = calendars.bookings
    while True:
        place = np.uint64(cycle & (len(bookings) - 1))
        fresh = (cycle >> _SHORTEST_RING_BITS) << _LAP_SHIFT | calendars.unbooked
        booked = max(bookings[place], fresh) + units  # an earlier lap's bookings are smaller
        if not booked & _OVERBOOKED:
            bookings[place] = booked
            return cycle
        cycle += 1


@step
def take_queue_entry(calendars: Calendars, cycle: int) -> int:
    """Take the issue queue's entry that falls free first. `cycle` is the previous answer."""
    departures = calendars.departures
    mask = len(departures) - 1
    while not departures[np.uint64(cycle & mask)]:
        cycle += 1
    departures[np.uint64(cycle & mask)] -= 1
    return cycle


@step
def return_queue_entry(calendars: Calendars, cycle: int) -> None:
    departures = calendars.departures
    departures[np.uint64(cycle & (len(departures) - 1))] += 1
