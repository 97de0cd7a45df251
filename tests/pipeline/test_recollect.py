import shutil

import pytest

import asc_data
from asc_data.pipeline.recollect import recollect
from support.pipeline import SUM, cli, write_folder

WORKLOAD = """
[workload]
package = "coreutils"
binary = "/usr/bin/seq"
long = { args = "1 3 900000", skip = 1000, epochs = 50 }
"""


@pytest.mark.skipif(not shutil.which("dpkg"), reason="needs Debian")
def test_a_sample_matches_under_its_stored_settings_until_a_program_changes(
    tmp_path, monkeypatch, caplog
):
    store = asc_data.init(tmp_path / "asc-ip", empty=True)
    write_folder(tmp_path / "many/sum")
    (tmp_path / "many/seq").mkdir()
    (tmp_path / "many/seq/program.toml").write_text(WORKLOAD)
    store.add(tmp_path / "many", max_ips=3)
    store.simulate(tmp_path / "many", epochs=2, skip=5000, core="wide8")

    same = cli("recollect", "many", "--jobs", "1", cwd=tmp_path)
    assert same.stdout == "program sum: identical\ntrace seq@wide8: identical\n", same.stderr
    assert same.returncode == 0

    monkeypatch.setattr("asc_data.collectors.workloads.packages.version", lambda package: "99")
    assert recollect(store, tmp_path / "many") == [("program", "sum", None)]
    assert "seq is left out: it was collected with coreutils" in caplog.text

    write_folder(tmp_path / "many/sum", SUM.replace("long total", "int unused = 0; long total"))
    changed = cli("recollect", "many/sum", cwd=tmp_path)
    assert changed.returncode == 1
    assert "programs differs in source; builds differs in sha256" in changed.stdout
    assert asc_data.open(store.path).version == store.version
