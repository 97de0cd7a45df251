import os
import subprocess
import sys

import psutil
import pytest

from asc_data import AscDataError
from asc_data.pipeline.executors import run_jobs
from support.pipeline import ROOT, act, wait_until

PRELUDE = (
    f"import sys; sys.path.append({str(ROOT / 'tests')!r}); from pathlib import Path; "
    "from support.pipeline import act; from asc_data.pipeline.executors import run_jobs; "
)


def test_a_crash_or_an_error_costs_one_job(caplog):
    jobs = ["first", "refuse", "fault", "log", "crash", "last"]
    done = {finished.job: finished for finished in run_jobs(act, jobs, workers=1)}
    assert done["refuse"].error == "refused"
    assert "KeyError('oops')" in done["fault"].error
    assert "crashed (Segmentation fault)" in done["crash"].error
    assert done["first"].result == done["log"].result != os.getpid()
    assert done["last"].result not in (None, done["first"].result)
    assert "from the worker" in caplog.text


def test_jobs_are_spread_over_workers_which_end_afterwards():
    workers = {finished.result for finished in run_jobs(act, range(6), workers=2)}
    assert len(workers) == 2
    assert not any(map(psutil.pid_exists, workers))


def test_a_script_needs_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(PRELUDE + "print([f.result for f in run_jobs(abs, [-3])])")
    assert subprocess.check_output([sys.executable, script], text=True) == "[3]\n"


def test_a_busy_worker_dies_with_its_parent(tmp_path):
    note = tmp_path / "pid"
    code = PRELUDE + f"list(run_jobs(act, [Path({str(note)!r})]))"
    with subprocess.Popen([sys.executable, "-c", code]) as parent:
        wait_until(lambda: note.exists() and note.read_text())
        worker = psutil.Process(int(note.read_text()))
        parent.kill()

    def ended():
        try:
            return worker.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(ended, seconds=20)


def test_no_workers_is_refused():
    with pytest.raises(AscDataError, match="--jobs"):
        list(run_jobs(act, [1], workers=0))


def test_a_malformed_scheduler_address_is_refused():
    with pytest.raises(AscDataError, match="No Dask scheduler"):
        list(run_jobs(act, [1], scheduler="nonsense://127.0.0.1"))
