import pytest

from asc_data import AscDataError
from support.importers import GEM5, column, gem5_core, gem5_dump, read_text


def cache(name, accesses, misses):
    return {f"{name}.overallAccesses::total": accesses, f"{name}.overallMisses::total": misses}


def test_dumps_may_reset_or_accumulate_in_turn(tmp_path):
    dumps = [(10, 10, 100), (25, 25, 250), (25, 25, 250), (5, 40, 70), (15, 50, 100)]
    text = "".join(gem5_dump(t, final, gem5_core("cpu", n, 2 * n)) for t, final, n in dumps)
    imported = read_text(tmp_path, text)
    assert column(imported, "cycles") == {"": [100, 150, 70, 30]}
    assert column(imported, "dipc") == {"": [2.0] * 4}


@pytest.mark.parametrize(
    "instructions",
    [
        {"committedInsts": 30, "commit.committedInsts": 33, "numInsts": 99},
        {"committedInsts::0": 10, "committedInsts::total": 30},
        {"exec_context.thread_0.numInsts": 30, "thread_0.numInsts": 0},
        {"commitStats0.numInsts": 10, "commitStats1.numInsts": 20, "fetchStats0.numInsts": 99},
        {"num_insts": 30},
    ],
)
def test_each_generation_of_names(tmp_path, instructions):
    statistics = {f"system.cpu.{name}": value for name, value in instructions.items()}
    text = gem5_dump(1, 1, statistics | {"system.cpu.numCycles": 20})
    assert column(read_text(tmp_path, text), "dipc") == {"": [1.5]}


@pytest.mark.parametrize(
    "l1d", ["system.cpu{}.dcache", "board.caches.l1d-cache-{}", "system.ruby.l1_cntrl{}.L1Dcache"]
)
def test_each_core_gets_its_own_cache_but_not_a_shared_one(tmp_path, l1d):
    statistics = gem5_core("system.cpu0", 10, 5) | gem5_core("system.cpu1", 10, 20)
    statistics |= cache(l1d.format(0), 8, 2) | cache(l1d.format(1), 8, 4) | cache("system.l2", 6, 3)
    imported = read_text(tmp_path, gem5_dump(1, 1, statistics))
    assert column(imported, "l1d_miss_rate") == {"cpu0": [0.25], "cpu1": [0.5]}
    assert column(imported, "l2_misses") == {"cpu0": [None], "cpu1": [None]}


def test_a_switched_in_core_takes_over_the_caches(tmp_path):
    def dump(final, fast, detailed):
        cores = gem5_core("system.cpu", fast, fast) | gem5_core("system.switch_cpus", detailed, 7)
        return gem5_dump(1, final, cores | cache("system.cpu.dcache", 10, final))

    imported = read_text(tmp_path, dump(1, 9, 0) + dump(2, 9, 9) + dump(3, 0, 9))
    assert column(imported, "l1d_misses") == {
        "cpu": [1, None, None],
        "switch_cpus": [None, None, 3],
    }


def test_an_omitted_statistic_is_zero_only_if_another_dump_has_it(tmp_path):
    core = gem5_core("cpu", 10, 10) | {"cpu.dcache.overall_accesses::total": 4}
    text = gem5_dump(1, 1, core | {"cpu.dcache.overall_misses::total": 1}) + gem5_dump(1, 2, core)
    imported = read_text(tmp_path, text)
    assert column(imported, "l1d_miss_rate") == {"": [0.25, 0.0]}
    assert column(imported, "branches") == {"": [None, None]}


def test_joined_runs_are_reported(tmp_path):
    imported = read_text(tmp_path, GEM5 * 2)
    assert column(imported, "cycles") == {"": [1200, 3400, 5600] * 2}
    assert "joins 2 runs" in imported.warnings[0]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (GEM5.replace("numCycles", "ipc"), "numCycles"),
        (GEM5.replace("numInsts", "numOps"), "committed instructions"),
        (GEM5.replace("finalTick", "other"), "finalTick"),
        (GEM5.replace("3400", "nan"), "'nan' is not a count"),
        (GEM5.replace("End", "", 1), "lacks its End line"),
        (GEM5[:200], "cut off before its first dump"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tmp_path, text, reason):
    with pytest.raises(AscDataError, match=reason):
        read_text(tmp_path, text)
