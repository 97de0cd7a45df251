import pytest

from asc_data import AscDataError
from support.importers import CHAMPSIM, column, heartbeat, read_text, truncated

HEADER = "*** ChampSim Multicore Out-of-Order Simulator ***\nWarmup Instructions: 100000\n"


@pytest.mark.parametrize("finished", ["Finished", "Simulation finished"])
def test_epochs_add_up_to_the_measured_run(tmp_path, finished):
    imported = read_text(
        tmp_path,
        HEADER
        + "CPU 0 runs traces/mcf.xz\n"
        + heartbeat(0, 100_000, 30_000, "Warmup complete")
        + heartbeat(0, 100_004, 30_002)
        + heartbeat(0, 200_005, 230_000)
        + heartbeat(0, 150_000, 300_000, finished)
        + "ChampSim completed all CPUs\n",
    )
    assert column(imported, "instructions") == {"": [100_005, 49_995]}
    assert column(imported, "cycles") == {"": [200_000, 100_000]}
    trace = imported.parts[0].tables["traces"]
    assert (trace["program"], trace["skipped_instructions"]) == (["mcf.xz"], [100_000])
    assert not truncated(imported)


def test_cores_interleave(tmp_path):
    marks = [(1, 100, 50), (0, 100, 80), (1, 200, 90), (0, 200, 200)]
    text = "".join(heartbeat(*mark).replace(" 1", "   1") for mark in marks)
    assert column(read_text(tmp_path, text), "cycles") == {"cpu0": [80, 120], "cpu1": [50, 40]}


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (HEADER + heartbeat(0, 50_000, 20_000), "no heartbeat after warm-up: it is cut off"),
        (CHAMPSIM * 2, "several runs"),
        (CHAMPSIM.replace("cycles: 4600", ""), "damaged"),
    ],
    ids=lambda value: value[:20],
)
def test_refusals(tmp_path, text, reason):
    with pytest.raises(AscDataError, match=reason):
        read_text(tmp_path, text)
