"""What must hold for any program on any core."""

import random
import tracemalloc

import polars as pl
import pytest

from asc_data.collectors.core.config import Core, load_core
from asc_data.collectors.core.model import Model
from asc_data.collectors.core.run import fast_forward, simulate_run
from asc_data.collectors.core.stream import Stream
from asc_data.collectors.invocation import Invocation, Limits
from asc_data.collectors.machine import Machine, run
from asc_data.schema.epochs import COUNTERS
from support.core import assemble, loop, modelled, random_program


def random_core(seed):
    choose = random.Random(seed)
    fields = load_core().model_dump()
    for name in ("width", "issue_width", "front_end_depth"):
        fields[name] = choose.choice((1, 2, 7, 31))
    for name in ("fetch_queue", "issue_queue", "reorder_buffer", "load_store_queue"):
        fields[name] = choose.choice((1, 3, 40, 1024))
    for name in ("int_registers", "fp_registers"):
        fields[name] = choose.choice((17, 24, 1024))
    fields["fetch_ahead"] = choose.choice((False, True))
    fields["units"] = {name: choose.choice((1, 2, 31)) for name in fields["units"]}
    fields["latencies"] = {name: choose.choice((1, 5, 90)) for name in fields["latencies"]}
    return Core.model_validate(fields)


@pytest.mark.parametrize("seed", range(24))
def test_no_occupancy_passes_its_capacity_in_any_cycle(tmp_path, seed):
    core = (load_core("msim4"), load_core("wide8"))[seed] if seed < 2 else random_core(seed)
    model, _ = modelled(assemble(tmp_path, random_program(seed, passes=8)), core, epoch_cycles=1)
    cycles = pl.from_arrow(model.epochs())
    capacities = {
        "dipc": core.width,
        "fetch_queue_occupancy": core.fetch_queue,
        "issue_queue_occupancy": core.issue_queue,
        "rob_occupancy": core.reorder_buffer,
        "lsq_occupancy": core.load_store_queue,
        "alu_occupancy": min(core.units.alu, core.issue_width),
        "allocated_int_registers": core.int_registers,
        "allocated_fp_registers": core.fp_registers,
        "written_int_registers": pl.col("allocated_int_registers"),
        "written_fp_registers": pl.col("allocated_fp_registers"),
        "ready_int": pl.col("issue_queue_occupancy") - pl.col("ready_fp"),
    }
    for name, capacity in capacities.items():
        assert cycles.filter(~pl.col(name).is_between(0, capacity)).is_empty(), name


@pytest.mark.parametrize("seed", range(4))
def test_short_epochs_add_up_to_the_whole_run(tmp_path, seed):
    binary = assemble(tmp_path, random_program(seed))
    whole = pl.from_arrow(modelled(binary, epoch_cycles=10**9)[0].epochs()).row(0, named=True)
    parts = pl.from_arrow(modelled(binary, epoch_cycles=1000)[0].epochs())
    assert whole["instructions"] == run(Invocation(binary.read_bytes())).instructions
    assert (parts["cycles"][:-1] == 1000).all()
    for name in ("cycles", "instructions", "l1d_misses", "l2_accesses", "branch_misses"):
        assert parts[name].sum() == whole[name]
    for counter in COUNTERS:
        if counter.unit != "share" and counter.name != "ilp":
            mean = (parts[counter.name] * parts["cycles"]).sum() / whole["cycles"]
            assert mean == pytest.approx(whole[counter.name], abs=2e-6), counter.name


def test_where_the_events_are_cut_changes_nothing(tmp_path):
    binary = assemble(tmp_path, random_program(1))
    model = Model(load_core(), 1000)
    stream = Stream(Machine(Invocation(binary.read_bytes())).events())
    for length in (1, 2, 3, 500, 1, 7777, None):
        for events in stream.take(length):
            model.run(events)
    assert model.epochs().equals(modelled(binary, epoch_cycles=1000)[0].epochs())


@pytest.mark.parametrize("skip", [0, 1, 4097, 20_001])
def test_skipping_is_exact(tmp_path, skip):
    invocation = Invocation(assemble(tmp_path, random_program(2)).read_bytes())
    rest = run(invocation).instructions - skip
    stream = fast_forward(Machine(invocation), skip)
    assert sum(len(events.executed) for events in stream.take()) == rest
    epochs = simulate_run(invocation, load_core(), Limits(), skip=skip).epochs
    assert sum(epochs["instructions"].to_pylist()) == rest


def test_skipping_warms_the_caches_and_the_predictor(tmp_path):
    body = "mov edx, [data + rax]\nadd eax, 64\nand eax, 16383\njmp 1f\n1:"
    invocation = Invocation(assemble(tmp_path, loop(body, 256, 4)).read_bytes())
    cold, warm = (
        simulate_run(invocation, load_core(), Limits(), skip=skip).epochs.to_pylist()[0]
        for skip in (0, 2060)
    )
    assert (cold["l1d_misses"], warm["l1d_misses"]) == (256, 0)
    assert (cold["branch_misses"], warm["branch_misses"]) == (2, 1)  # the loop's start and end


def test_stopping_early_gives_the_same_epochs(tmp_path):
    invocation = Invocation(assemble(tmp_path, random_program(3, passes=12_000)).read_bytes())
    whole = simulate_run(invocation, load_core(), Limits()).epochs
    assert len(whole) > 2
    assert simulate_run(invocation, load_core(), Limits(), epochs=2).epochs.equals(whole[:2])


def test_memory_does_not_grow_with_the_instructions(tmp_path):
    invocation = Invocation(assemble(tmp_path, random_program(4, passes=10**9)).read_bytes())
    peaks = []
    for epochs in (1, 1, 20):
        tracemalloc.start()
        simulate_run(invocation, load_core(), Limits(), epochs=epochs)
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < peaks[1] + 100_000
