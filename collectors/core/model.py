"""One simulated core, fed a run's events."""

import numpy as np
import pyarrow as pa

from asc_data.collectors.core import EPOCH_CYCLES
from asc_data.collectors.core.branches import new_predictor
from asc_data.collectors.core.calendars import new_calendars
from asc_data.collectors.core.config import ARCHITECTURAL_REGISTERS, Core
from asc_data.collectors.core.counters import TOTALS, epoch_table
from asc_data.collectors.core.memory import new_memory
from asc_data.collectors.core.plans import PLAN, make_plans
from asc_data.collectors.core.timing import PIPELINE, Shape, advance
from asc_data.collectors.instruction import Events

_STAGES = 8  # more than the cycles that an instruction spends between its latencies


class Model:
    """Times the instructions given to `run`, and sums them up by epoch."""

    def __init__(self, core: Core, epoch_cycles: int = EPOCH_CYCLES) -> None:
        self._core = core
        self._shape = Shape(
            width=core.width,
            front_end_depth=core.front_end_depth,
            fetch_ahead=core.fetch_ahead,
            forward=core.latencies.forward,
            redirect=core.branches.redirect,
            fetch_queue=core.fetch_queue,
            reorder_buffer=core.reorder_buffer,
            load_store_queue=core.load_store_queue,
            spare_int_registers=core.int_registers - ARCHITECTURAL_REGISTERS,
            spare_fp_registers=core.fp_registers - ARCHITECTURAL_REGISTERS,
            epoch_cycles=epoch_cycles,
        )
        self._memory = new_memory(core)
        self._predictor = new_predictor(core.branches)
        # The most that one instruction can take: a fetch and a load that miss, then a division.
        self._slowest = (
            core.branches.redirect
            + core.front_end_depth
            + max(self._memory.hit_latency, core.latencies.forward)
            + 2 * self._memory.memory_delay
            + max(core.latencies.model_dump(exclude={"memory"}).values())
            + _STAGES
        )
        longest_stay = self._slowest * (core.reorder_buffer + core.fetch_queue + 1)
        self._calendars = new_calendars(core, longest_stay)
        self._pipe = np.zeros(1, PIPELINE)[0]
        self._plans = np.zeros(0, PLAN)
        self._planned = 0
        # Rows before the first epoch take what instructions did before counting began.
        self._first = longest_stay // epoch_cycles + 1
        self.start_counting()

    def start_counting(self) -> None:
        """Begin epoch 0 now, with the caches, predictor and pipeline as they are."""
        self._origin = int(self._pipe["commit"])
        self._pipe["epoch"], self._pipe["epoch_start"] = self._first, self._origin
        self._totals = np.zeros(0, TOTALS)

    def run(self, events: Events) -> None:
        if len(events.code) > self._planned:
            self._plans = _with_room(self._plans, len(events.code))
            fresh = slice(self._planned, len(events.code))
            self._plans[fresh] = make_plans(events.code[fresh], self._core)
            self._planned = len(events.code)
        most_epochs = len(events.executed) * self._slowest // self._shape.epoch_cycles + 2
        self._totals = _with_room(self._totals, int(self._pipe["epoch"]) + most_epochs)
        advance(
            self._shape,
            self._pipe,
            self._calendars,
            self._predictor,
            self._memory,
            self._plans,
            events.executed,
            events.addresses,
            self._totals,
        )

    @property
    def cycles(self) -> int:
        """From the start of counting to the latest commit, both included."""
        return int(self._pipe["commit"]) - self._origin + 1

    @property
    def finished_epochs(self) -> int:
        """The epochs that no further instruction can change."""
        return max(int(self._pipe["fetch"]) - self._origin, 0) // self._shape.epoch_cycles

    def epochs(self) -> pa.Table:
        """The epochs so far. The last ends with the latest commit, so it is usually short."""
        totals = self._totals[self._first : int(self._pipe["epoch"]) + 1]
        length = self._shape.epoch_cycles
        return epoch_table(
            totals, np.minimum(self.cycles - length * np.arange(len(totals)), length)
        )


def _with_room(array: np.ndarray, length: int) -> np.ndarray:
    """`array`, or a longer copy padded with zeros. Doubling keeps all the copying linear."""
    if length <= len(array):
        return array
    grown = np.zeros(2 * length, array.dtype)
    grown[: len(array)] = array
    return grown
