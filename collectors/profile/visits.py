"""What a run does between the visits at which ASC would have a round. No value is looked at."""

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.instruction import FIRST_VECTOR, FLAGS, REGISTERS, Events, Operation
from asc_data.collectors.jit import Record, step
from asc_data.collectors.machine.code import CAPACITY
from asc_data.collectors.machine.memory import MAPPINGS_TOP, offset_of, untouched_zeros
from asc_data.collectors.profile.footprint import (
    ALL,
    FLOAT,
    STACK,
    Footprint,
    bytes_since,
    enlarged,
    is_full,
    new_footprint,
    note_write,
)
from asc_data.collectors.protocol import PERIODS, UNWATCHED, round_at, watch_of

RUNNING_TOTALS = ("time", "floats", "multiplies", "scrambles", "loads", "stores")
_SINCE_PREVIOUS = ("written", "registers", "vectors")
_SINCE_FIRST = ("footprint", "stack_bytes", "float_bytes", "registers_ever", "vectors_ever")
SAMPLE = np.dtype(
    [
        (name, np.int64)
        for name in ("watch", "window", "round", *RUNNING_TOTALS, *_SINCE_PREVIOUS, *_SINCE_FIRST)
    ]
)
_HISTORY = np.dtype(
    [
        *((name, np.int64) for name in ("first_time", "last_time", "first_era")),
        ("last_era", np.int64, (len(PERIODS),)),
    ]
)
_PROGRESS = np.dtype(
    [
        *((name, np.int64) for name in ("time", "loads", "stores", "era", "samples")),
        ("event", np.int64),
        ("position", np.int64),
        ("registers_written", np.int64),
        ("register_eras", np.int64, (REGISTERS,)),
        ("operations", np.int64, (len(Operation),)),
    ]
)


class VisitProfile:
    def __init__(self, watches: NDArray[np.void], windows: Record) -> None:
        self._watches, self._windows = watches.copy(), windows
        self._known = untouched_zeros(CAPACITY * 4).view(np.int32)
        self._progress = np.zeros(1, _PROGRESS)[0]
        self._history = np.zeros(len(watches), _HISTORY)
        self.samples = np.zeros(watches["rounds"].sum(), SAMPLE)
        self._footprint = new_footprint(int(windows["size"]), eras=len(self.samples))

    def consume(self, events: Events) -> None:
        self._progress["event"] = self._progress["position"] = 0
        watching = self._known, self._watches, self._history, self.samples
        while not _follow(events, self._windows, self._progress, self._footprint, *watching):
            self._footprint = enlarged(self._footprint)

    @property
    def spans(self) -> NDArray[np.int64]:
        """Instructions from each watch's first visit to its last."""
        return np.asarray(self._history["last_time"] - self._history["first_time"])


@step
def _registers_since(progress: Record, era: int) -> tuple[int, int]:
    general = vectors = 0
    for register in range(REGISTERS):
        if progress.register_eras[register] >= era and register != FLAGS:
            general += register < FIRST_VECTOR
            vectors += register >= FIRST_VECTOR
    return general, vectors


@step
def _fill(sample: Record, progress: Record, footprint: Footprint, first: int, last: int) -> None:
    operations = progress.operations
    sample.time, sample.loads, sample.stores = progress.time, progress.loads, progress.stores
    sample.scrambles = operations[Operation.SCRAMBLE.value]
    sample.multiplies = operations[Operation.MULTIPLY.value] + operations[Operation.DIVIDE.value]
    for operation in range(Operation.FLOAT_ADD.value, len(operations)):
        sample.floats += operations[operation]
    sample.written = bytes_since(footprint, last, ALL)
    sample.footprint = bytes_since(footprint, first, ALL)
    sample.stack_bytes = bytes_since(footprint, first, STACK)
    sample.float_bytes = bytes_since(footprint, first, FLOAT)
    sample.registers, sample.vectors = _registers_since(progress, last)
    sample.registers_ever, sample.vectors_ever = _registers_since(progress, first)


@step
def _begin_era(progress: Record) -> None:
    for register in range(REGISTERS):
        if progress.registers_written >> register & 1:
            progress.register_eras[register] = progress.era
    progress.registers_written = 0
    progress.era += 1


@step
def _visit(
    number: int,
    watch: Record,
    history: Record,
    progress: Record,
    footprint: Footprint,
    samples: NDArray[np.void],
) -> None:
    if watch.visits == 0:
        history.first_time = progress.time
    history.last_time = progress.time
    for window in range(len(PERIODS)):
        due = round_at(watch, window)
        if due:
            _begin_era(progress)
            if due == 1:
                history.first_era = history.last_era[window] = progress.era
            sample = samples[progress.samples]
            progress.samples += 1
            sample.watch, sample.window, sample.round = number, window, due
            _fill(sample, progress, footprint, history.first_era, history.last_era[window])
            history.last_era[window] = progress.era
    watch.visits += 1


@step
def _follow(
    events: Events,
    windows: Record,
    progress: Record,
    footprint: Footprint,
    known: NDArray[np.int32],
    watches: NDArray[np.void],
    history: NDArray[np.void],
    samples: NDArray[np.void],
) -> bool:
    """Consume the events from `progress.event` on. False if the footprint must grow first."""
    code, executed, addresses = events
    position = progress.position
    for event in range(progress.event, len(executed)):
        index = executed[event]
        instruction = code[index]
        watch = watch_of(known, index, instruction.address, watches)
        if watch != UNWATCHED:
            _visit(watch, watches[watch], history[watch], progress, footprint, samples)
        progress.time += 1
        if progress.samples == len(samples):
            continue
        progress.operations[instruction.operation] += 1
        progress.registers_written |= instruction.writes
        for number in range(instruction.access_count):
            access, address = instruction.accesses[number], addresses[position]
            position += 1
            on_stack = address >= MAPPINGS_TOP
            progress.loads += access.reads and not on_stack
            offset = offset_of(windows, address) if access.writes else -1
            if offset >= 0:
                progress.stores += not on_stack
                from_vector = instruction.operation >= Operation.VECTOR_MOVE.value
                note_write(footprint, offset, access.size, 2 * progress.era + from_vector, on_stack)
                if number == instruction.access_count - 1 and is_full(footprint):
                    progress.event, progress.position = event + 1, position
                    return False
    return True
