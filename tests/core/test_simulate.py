import json
import shutil
from pathlib import Path

import pytest
from typer.testing import CliRunner

import asc_data
from asc_data import AscDataError
from asc_data.cli import app
from asc_data.collectors.invocation import Invocation
from asc_data.collectors.machine import run
from asc_data.schema.epochs import COUNTERS
from asc_data.splits import place_trace
from support.core import assemble, loop

PROGRAMS = Path(__file__).parents[2] / "programs"


@pytest.fixture
def store(tmp_path):
    return asc_data.init(tmp_path / "store", empty=True)


def test_a_short_program_gives_one_short_epoch_and_is_simulated_once(store, tmp_path):
    binary = assemble(tmp_path, loop("nop", 10, 100))
    assert store.simulate(binary).added == ["kernel"]
    (epoch,) = store.sql("select * from epochs join traces using (trace)").pl().to_dicts()
    assert epoch["instructions"] == run(Invocation(binary.read_bytes())).instructions
    assert epoch["dipc"] == round(epoch["instructions"] / epoch["cycles"], 6)
    assert None not in [epoch[counter.name] for counter in COUNTERS]
    assert (epoch["split"], epoch["source"], epoch["epochs"]) == ("user", "simulated", 1)
    assert json.loads(epoch["core_config"])["reorder_buffer"] == 128
    assert store.simulate(binary).unchanged == ["kernel"]
    assert store.simulate(binary, skip=5).replaced == ["kernel"]
    assert store.simulate(binary, core="wide8").added == ["kernel@wide8"]


def test_the_command_compiles_a_c_file_and_passes_its_input(store, tmp_path):
    source = tmp_path / "spin.c"
    source.write_text(
        "#include <stdlib.h>\n"
        "int main(int n, char **v) { for (long i = atol(v[1]); i; i--); return 0; }"
    )
    arguments = [source, "--input", "9000000000", "--epochs", 3, "--name", "it's"]
    result = CliRunner().invoke(app, ["simulate", *map(str, arguments), "--store", str(store.path)])
    assert result.exit_code == 0, result.output
    rows = asc_data.open(store.path).sql("select trace, epoch, cycles from epochs order by 2")
    assert rows.fetchall() == [("it's", epoch, 1_000_000) for epoch in range(3)]


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("mov eax, [0]", {}, "segmentation fault"),
        ("1: jmp 1b", {"max_instructions": 100_000}, "--max-instructions"),
        ("nop", {"skip": 4}, "ended after 4 instructions"),
        ("nop", {"epochs": 0}, "--epochs must be"),
        ("nop", {"skip": -1}, "--skip must be"),
    ],
)
def test_a_failure_names_its_cause_and_changes_nothing(store, tmp_path, text, options, message):
    version = store.version
    with pytest.raises(AscDataError, match=message):
        store.simulate(assemble(tmp_path, text), **options)
    assert asc_data.open(store.path).version == version


@pytest.mark.skipif(not shutil.which("perl"), reason="needs Debian's perl")
def test_a_folder_gives_its_workloads_traces_despite_a_failure(store, tmp_path):
    folder = tmp_path / "programs"
    for name in ("perl", "collatz"):
        shutil.copytree(PROGRAMS / name, folder / name)
    (folder / "broken").mkdir()
    (folder / "broken" / "program.toml").write_text("[workload]")
    report = store.simulate(folder, epochs=8, skip=0)
    assert (report.added, list(report.failed)) == (["perl"], ["broken"])
    assert store.sql("select split from traces").fetchall() == [(place_trace("perl"),)]
    epochs = store.sql("select * from epochs").pl()
    assert [counter.name for counter in COUNTERS if epochs[counter.name].n_unique() == 1] == []

    namesake = assemble(tmp_path, "nop").rename(tmp_path / "perl")
    assert store.simulate(namesake).added == ["perl_user"]
    with pytest.raises(AscDataError, match="has a trace of this name"):
        store.simulate(namesake, name="perl")
