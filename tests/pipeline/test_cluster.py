"""A real scheduler and two real workers on loopback, each in a folder of its own."""

import json
import subprocess
from contextlib import ExitStack

import psutil
import pytest
from distributed import Client

import asc_data
from asc_data.pipeline.executors import run_jobs
from support.pipeline import ROOT, SCRIPTS, act, all_rows, wait_until, write_folder

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture
def cluster(tmp_path, monkeypatch):
    monkeypatch.setenv("PYTHONPATH", str(ROOT / "tests"))
    with ExitStack() as cleanup:

        def start(name, *arguments):
            (tmp_path / name).mkdir()
            command = [SCRIPTS / "dask", *arguments, *LOOPBACK]
            process = cleanup.enter_context(subprocess.Popen(command, cwd=tmp_path / name))
            cleanup.callback(process.kill)
            return process

        note = tmp_path / "scheduler.json"
        start("scheduler", "scheduler", "--port", "0", "--scheduler-file", note)
        wait_until(lambda: note.exists() and note.read_text().endswith("}"))
        address = json.loads(note.read_text())["address"]
        options = ["--nthreads", "1", "--no-nanny"]
        workers = [start(name, "worker", address, *options) for name in ("first", "second")]
        with Client(address, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
        yield address, workers


def test_a_cluster_gives_the_local_rows_though_a_job_crashes_and_a_worker_dies(cluster, tmp_path):
    address, (victim, _) = cluster
    for number in range(6):
        write_folder(tmp_path / f"many/sum_{number}", inputs=[10 + number, 300])
    local = asc_data.init(tmp_path / "local", empty=True)
    local.add(tmp_path / "many", jobs=1)

    remote = asc_data.init(tmp_path / "remote", empty=True)
    command = [SCRIPTS / "asc-data", "add", "many", "--store", "remote", "--scheduler", address]
    with subprocess.Popen(command, cwd=tmp_path) as adding:
        wait_until(psutil.Process(victim.pid).children)  # it is now inside its first job
        victim.kill()
        assert adding.wait(timeout=300) == 0
    assert len(local.fingerprints("program")) == 6
    assert all_rows(asc_data.open(remote.path)) == all_rows(local)

    errors = {done.job: done.error for done in run_jobs(act, ["crash", 1, 2], scheduler=address)}
    assert "Segmentation fault" in errors.pop("crash")
    assert errors == {1: None, 2: None}


def test_a_worker_without_a_library_gives_the_install_command(cluster):
    address, _ = cluster
    with pytest.raises(asc_data.AscDataError, match=r"cluster extra.*needs numba.*pip install"):
        list(run_jobs(act, ["lack numba"], scheduler=address))
