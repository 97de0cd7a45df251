"""Gives each instruction, in program order, the cycles in which it passes the core's stages."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.core.branches import Prediction, Predictor, predict
from asc_data.collectors.core.calendars import (
    Calendars,
    Unit,
    book,
    return_queue_entry,
    take_queue_entry,
)
from asc_data.collectors.core.config import MAX_ENTRIES
from asc_data.collectors.core.counters import Passage, add_residence, within
from asc_data.collectors.core.memory import Memory, access, fetch_delay, forwarding_cycle, write
from asc_data.collectors.core.plans import NEVER_READ
from asc_data.collectors.instruction import Flow
from asc_data.collectors.jit import Record, routine, step

_RING = 2 * MAX_ENTRIES
_WRAP = _RING - 1
_MEMORY_UNITS = Unit.MEMORY_PORT + Unit.ISSUE_SLOT
_ISSUE_SLOT = int(Unit.ISSUE_SLOT)
_MIX_BITS, _MIX_DECAY_BITS = 16, 5


class Shape(NamedTuple):
    """The core's parameters that the pipeline needs, and the length of an epoch."""

    width: int
    front_end_depth: int
    fetch_ahead: bool
    forward: int
    redirect: int
    fetch_queue: int
    reorder_buffer: int
    load_store_queue: int
    spare_int_registers: int
    spare_fp_registers: int
    epoch_cycles: int


PIPELINE = np.dtype(
    [
        ("instructions", np.int64),
        # The latest instruction: its index in the code, and its cycles.
        ("latest", np.int64),
        ("fetch", np.int64),
        ("dispatch", np.int64),
        ("complete", np.int64),
        ("commit", np.int64),
        ("epoch", np.int64),
        ("epoch_start", np.int64),
        ("queue_entry_free", np.int64),
        ("group_writes", np.int64),  # registers written by the latest decode group
        ("fp_mix", np.int64),  # the recent share of FP instructions, in _MIX_BITS binary places
        ("lsq_entries", np.int64),  # these three: how many were ever taken
        ("int_registers", np.int64),
        ("fp_registers", np.int64),
        ("register_ready", np.int64, (NEVER_READ + 1,)),
        # Rings of cycles. What is given back in order is free once its n-th last taker is done.
        ("fetches", np.int64, (_RING,)),
        ("dispatches", np.int64, (_RING,)),
        ("commits", np.int64, (_RING,)),
        ("lsq_releases", np.int64, (_RING,)),
        ("int_releases", np.int64, (_RING,)),
        ("fp_releases", np.int64, (_RING,)),
    ]
)


@routine
def advance(
    shape: Shape,
    pipe: Record,
    calendars: Calendars,
    predictor: Predictor,
    memory: Memory,
    plans: NDArray[np.void],
    executed: NDArray[np.int32],
    addresses: NDArray[np.int64],
    epochs: NDArray[np.void],
) -> None:
    """Time a stretch of a run, and add it to the totals in `epochs`."""
    cursor = 0
    for position in range(len(executed)):
        index = executed[position]
        plan: Record = plans[np.uint64(index)]
        totals: Record = epochs[np.uint64(pipe.epoch)]

        # Only now is it known where the previous instruction led.
        previous: Record = plans[np.uint64(pipe.latest)]
        earliest = pipe.fetch
        if previous.flow != Flow.NEXT and pipe.instructions:
            earliest = _follow_branch(shape, pipe, predictor, previous, plan.address, totals)
        fetch = fetched = _fetch(shape, pipe, earliest)
        if (plan.address ^ previous.address) >> memory.line_bits or not pipe.instructions:
            fetched += fetch_delay(memory, plan.address, totals)
            if not shape.fetch_ahead:
                fetch = fetched
        dispatch = _dispatch(shape, pipe, calendars, plan, fetched)
        _count_independence(pipe, plan, dispatch, totals)

        # Up to three kinds of micro-op follow one another: loads, the computation, a store.
        known = pipe.register_ready
        address_ready = max(
            dispatch + 1, known[plan.address_registers[0]], known[plan.address_registers[1]]
        )
        complete = max(
            dispatch + 1, known[plan.sources[0]], known[plan.sources[1]], known[plan.sources[2]]
        )
        ready = issue = address_ready
        for load in range(np.int64(plan.loads)):
            address = addresses[np.uint64(cursor + load)]
            forwarded = forwarding_cycle(memory, address, dispatch)
            ready = max(address_ready, forwarded)
            issue = book(calendars, _MEMORY_UNITS, ready)
            arrival = access(memory, address, issue, totals) if address else issue
            loaded = issue + shape.forward if forwarded else arrival + memory.hit_latency
            complete = max(complete, loaded)
        if plan.units:
            ready = max(complete, address_ready)
            issue = book(calendars, plan.units, ready)
            complete = _hold_unit(calendars, plan, issue) if plan.blocks else issue + plan.latency
        computes = issue
        for place in range(len(plan.destinations)):
            known[plan.destinations[place]] = complete
        cursor += plan.access_count
        if plan.stores:
            ready = max(complete, address_ready)
            issue = book(calendars, _MEMORY_UNITS, ready)
            commit = _commit(shape, pipe, issue + 1)
            stored_at = addresses[np.uint64(cursor - 1)]
            if stored_at:
                write(memory, stored_at, issue, commit, totals)
        else:
            commit = _commit(shape, pipe, complete)

        passage = Passage(
            fetch, dispatch, ready - 1, issue, computes, computes + 1, complete, commit
        )
        return_queue_entry(calendars, issue)
        _remember(pipe, plan, passage)
        pipe.latest = index
        if fetch >= pipe.epoch_start and commit < pipe.epoch_start + shape.epoch_cycles:
            add_residence(totals, plan, passage)
            totals.instructions += 1
        else:
            _count_across_epochs(shape, pipe, epochs, plan, passage)


@step
def _follow_branch(
    shape: Shape, pipe: Record, predictor: Predictor, branch: Record, target: int, totals: Record
) -> int:
    """The first cycle in which the instruction after a branch can be fetched."""
    totals.branches += 1
    prediction = predict(predictor, branch, target)
    if prediction == Prediction.WRONG:
        totals.branch_misses += 1
        _count_squashed(shape, pipe, totals)
        cycle: int = pipe.complete + shape.redirect
    elif prediction == Prediction.LATE_TARGET:
        cycle = pipe.fetch + shape.front_end_depth
    else:
        cycle = pipe.fetch + (prediction == Prediction.TAKEN)
    return cycle


@step
def _count_squashed(shape: Shape, pipe: Record, totals: Record) -> None:
    """Estimate the wrong path: full width until the branch resolves or the window is full."""
    squashed = min(shape.width * (pipe.complete - pipe.dispatch - 1), shape.reorder_buffer - 1)
    # The last of them needs the entry of an older instruction, which must have committed.
    while squashed and (
        pipe.commits[(pipe.instructions + squashed - 1 - shape.reorder_buffer) & _WRAP]
        >= pipe.complete
    ):
        squashed -= 1
    fp = (squashed * pipe.fp_mix + (1 << _MIX_BITS - 1)) >> _MIX_BITS
    totals.squashed_fp += fp
    totals.squashed_int += squashed - fp


@step
def _fetch(shape: Shape, pipe: Record, earliest: int) -> int:
    number = pipe.instructions
    cycle: int = max(
        earliest,
        pipe.fetches[(number - shape.width) & _WRAP] + 1,
        pipe.dispatches[(number - shape.fetch_queue) & _WRAP],
    )
    return cycle


@step
def _dispatch(shape: Shape, pipe: Record, calendars: Calendars, plan: Record, fetched: int) -> int:
    """Dispatch is in order, and waits for room in every structure that the instruction needs."""
    number = pipe.instructions
    pipe.queue_entry_free = take_queue_entry(calendars, pipe.queue_entry_free)
    lsq_entry = pipe.lsq_entries + plan.lsq_entries - 1
    int_register = pipe.int_registers + plan.int_registers - 1
    fp_register = pipe.fp_registers + plan.fp_registers - 1
    cycle: int = max(
        pipe.dispatches[(number - shape.width) & _WRAP] + 1,
        pipe.commits[(number - shape.reorder_buffer) & _WRAP],
        pipe.lsq_releases[(lsq_entry - shape.load_store_queue) & _WRAP],
        pipe.int_releases[(int_register - shape.spare_int_registers) & _WRAP],
        pipe.fp_releases[(fp_register - shape.spare_fp_registers) & _WRAP],
        fetched + shape.front_end_depth,
        pipe.dispatch,
        pipe.queue_entry_free,
    )
    return cycle


@step
def _count_independence(pipe: Record, plan: Record, dispatch: int, totals: Record) -> None:
    starts_group = dispatch != pipe.dispatch
    written = 0 if starts_group else pipe.group_writes
    totals.decode_groups += starts_group
    totals.independent_instructions += not plan.reads & written
    pipe.group_writes = written | plan.writes


@step
def _hold_unit(calendars: Calendars, plan: Record, issue: int) -> int:
    """Book a unit for every further cycle of a division or root, and return when that is done."""
    cycle = issue
    for _ in range(1, plan.latency):
        cycle = book(calendars, plan.units - _ISSUE_SLOT, cycle + 1)
    return cycle + 1


@step
def _commit(shape: Shape, pipe: Record, complete: int) -> int:
    width_ago = pipe.commits[(pipe.instructions - shape.width) & _WRAP]
    cycle: int = max(complete + 1, pipe.commit, width_ago + 1)
    return cycle


@step
def _remember(pipe: Record, plan: Record, passage: Passage) -> None:
    place = pipe.instructions & _WRAP
    pipe.instructions += 1
    pipe.fetch = pipe.fetches[place] = passage.fetch
    pipe.dispatch = pipe.dispatches[place] = passage.dispatch
    pipe.commit = pipe.commits[place] = passage.commit
    pipe.complete = passage.complete
    # Each ring's next place is written in any case, and kept only if the instruction took one.
    pipe.lsq_releases[pipe.lsq_entries & _WRAP] = passage.commit
    pipe.int_releases[pipe.int_registers & _WRAP] = passage.commit
    pipe.fp_releases[pipe.fp_registers & _WRAP] = passage.commit
    pipe.lsq_entries += plan.lsq_entries
    pipe.int_registers += plan.int_registers
    pipe.fp_registers += plan.fp_registers
    pipe.fp_mix += ((np.int64(plan.is_fp) << _MIX_BITS) - pipe.fp_mix) >> _MIX_DECAY_BITS


@step
def _count_across_epochs(
    shape: Shape, pipe: Record, epochs: NDArray[np.void], plan: Record, passage: Passage
) -> None:
    """Share an instruction's residence among the epochs it spans; it counts where it commits."""
    while passage.commit >= pipe.epoch_start + shape.epoch_cycles:
        pipe.epoch += 1
        pipe.epoch_start += shape.epoch_cycles
    epoch, start = pipe.epoch, pipe.epoch_start
    totals: Record = epochs[epoch]
    totals.instructions += 1
    while start + shape.epoch_cycles > passage.fetch:
        add_residence(epochs[epoch], plan, within(passage, start, start + shape.epoch_cycles))
        epoch -= 1
        start -= shape.epoch_cycles
