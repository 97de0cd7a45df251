"""A program's run on a simulated core, from its start to its epochs."""

from collections.abc import Callable
from dataclasses import dataclass

import pyarrow as pa

from asc_data.collectors.core.config import Core
from asc_data.collectors.core.model import Model
from asc_data.collectors.core.stream import Stream
from asc_data.collectors.invocation import Invocation, Limits, Outcome
from asc_data.collectors.machine import Machine
from asc_data.schema.errors import AscDataError

WARM_UP = 50_000_000
"""The last of the skipped instructions go through the core, to fill its caches and predictor."""
_LONGEST_OVERSHOOT = 4096  # of a fast-forward: a block ends with its page at the latest


@dataclass(frozen=True)
class Simulated:
    epochs: pa.Table
    outcome: Outcome | None
    """None if the program was stopped before its end."""


def fast_forward(machine: Machine, instructions: int) -> Stream:
    """The events from exactly that many instructions into a run that hasn't begun."""
    machine.skip(max(instructions - _LONGEST_OVERSHOOT, 0))
    remaining = instructions - machine.instructions
    stream = Stream(machine.events())
    for _ in stream.take(remaining):
        pass
    return stream


def ended_early(machine: Machine, skip: int) -> AscDataError:
    return AscDataError(
        f"The program ended after {machine.instructions:,} instructions, with status "
        f"{machine.outcome().exit_status}, so --skip {skip} leaves nothing."
    )


def simulate_run(
    invocation: Invocation,
    core: Core,
    limits: Limits,
    *,
    skip: int = 0,
    epochs: int | None = None,
    on_progress: Callable[[str], None] = lambda _: None,
) -> Simulated:
    """Count from instruction `skip` on, for that many `epochs` or to the program's end."""
    machine, model = Machine(invocation, limits), Model(core)
    if skip:
        on_progress(f"skipping {skip:,} instructions")
    warm_up = min(skip, WARM_UP)
    stream = fast_forward(machine, skip - warm_up)
    for events in stream.take(warm_up):
        model.run(events)
    model.start_counting()

    reported = 0
    for events in stream.take():
        model.run(events)
        finished = model.finished_epochs
        if epochs is not None and finished >= epochs:
            break
        if finished >= reported + 10:
            reported = finished
            on_progress(f"epoch {finished:,}" + (f" of {epochs:,}" if epochs else ""))
    if machine.instructions <= skip:
        raise ended_early(machine, skip)
    return Simulated(model.epochs()[:epochs], machine.outcome() if machine.finished else None)
