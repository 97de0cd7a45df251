"""Real files, against the totals that their tools or their authors report."""

import pytest

import asc_data
from asc_data.collectors import importers
from support.importers import column, samples, truncated


@pytest.mark.parametrize(
    ("file", "traces", "instructions", "cycles"),
    [
        ("gem5/new_o3_2dumps.txt", 1, 2_000_002, 1_748_950),
        ("gem5/v19_o3_mcf_1dump.txt", 1, 157_988_547, 131_442_990),
        ("perf/10ms_not_counted.csv", 1, 10_921_681_734, 11_202_940_254),
        ("perf/percpu_multiplexed.csv", 160, 1_768_424_483, 23_267_802_083),
        ("champsim/old_mcf.txt", 1, 50_000_000, 181_173_548),
    ],
)
def test_totals(file, traces, instructions, cycles):
    imported = importers.read(samples() / file)
    totals = [
        sum(count or 0 for counts in column(imported, name).values() for count in counts)
        for name in ("instructions", "cycles")
    ]
    assert (len(imported.parts), *totals) == (traces, instructions, cycles)
    assert not truncated(imported)


def test_a_cut_multicore_log_runs_from_warm_up_to_its_last_whole_heartbeat():
    imported = importers.read(samples() / "champsim/multicore_truncated.txt")
    assert truncated(imported)
    assert len(imported.parts) == 4
    assert sum(column(imported, "cycles")["cpu2"]) == 586_681_122 - 23_051_951


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        ("gem5/new_4core_3dumps_filtered.txt", "numCycles"),
        *(
            (f"perf/local_vm{locale}.{form}", "<not supported>")
            for locale in ("", "_de_DE")
            for form in ("csv", "json")
        ),
    ],
)
def test_refusals(file, reason):
    with pytest.raises(asc_data.AscDataError, match=reason):
        importers.read(samples() / file)


def test_the_2016_data_gives_the_thesis_sets(tmp_path):
    store = asc_data.init(tmp_path / "store", empty=True)
    store.import_path(samples() / "asc-2016")
    query = "select count(*), round(avg(loss), 2) from {}"
    assert store.sql(query.format("thesis_full")).fetchall() == [(65_717, 2989.27)]
    assert store.sql(query.format("thesis_reduced")).fetchall() == [(5_984, 31.23)]
    by_program = store.sql(
        "select round(avg(loss), 2) from thesis_full group by program order by program"
    )
    means = [4608.04, 125.40, 98.44, 6547.66, 113.58, 6.18, 297.18]
    assert by_program.fetchall() == [(mean,) for mean in means]
