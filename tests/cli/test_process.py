"""How the command behaves as a process: its pipes, its signals and its missing libraries."""

import os
import signal
import subprocess

import psutil
import pytest

from asc_data.store import Store
from support.importers import PERF
from support.pipeline import SCRIPTS, SUM, cli, wait_until, write_folder
from support.store import new_store, program, run_cli, trace

HIDING = """
import sys

class Hider:
    def find_spec(self, name, *_):
        if name in {names}:
            raise ModuleNotFoundError(f"No module named {{name!r}}", name=name)

sys.meta_path.insert(0, Hider())
"""


@pytest.fixture(autouse=True)
def store(tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    monkeypatch.chdir(tmp_path)
    return new_store(tmp_path / "asc-ip", program("one"), trace("long"))


@pytest.fixture
def no_extras(tmp_path, monkeypatch):
    names = {"numpy", "numba", "unicorn", "matplotlib", "sklearn", "huggingface_hub", "distributed"}
    (tmp_path / "sitecustomize.py").write_text(HIDING.format(names=names))
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))


@pytest.mark.parametrize("arguments", [["log"], ["sql", "from range(100000)"]])
def test_a_closed_pipe_ends_quietly(arguments):
    reading, writing = os.pipe()
    os.close(reading)
    with os.fdopen(writing) as closed:
        ended = subprocess.run(
            [SCRIPTS / "asc-data", *arguments], stdout=closed, stderr=subprocess.PIPE
        )
    assert (ended.returncode, ended.stderr) == (1, b"")


def test_ctrl_c_ends_a_query_quietly():
    command = [SCRIPTS / "asc-data", "sql", "select min(hash(range)) from range(1e13::bigint)"]
    with subprocess.Popen(command, stderr=subprocess.PIPE) as process:
        try:
            wait_until(lambda: psutil.Process(process.pid).cpu_times().user > 1.5)
            process.send_signal(signal.SIGINT)
            assert (process.communicate(timeout=30)[1], process.returncode) == (b"", 130)
        finally:
            process.kill()


def test_results_are_utf_8_in_any_locale():
    assert run_cli("sql", "select chr(304) as a", PYTHONIOENCODING="ascii").stdout == "a\n-\nİ\n"


def test_a_query_may_open_with_a_comment():
    assert cli("sql", "-- mine\nselect 1 as a", "--format=csv").stdout == "a\n1\n"


def test_a_write_starts_a_store_and_a_read_does_not(tmp_path):
    (tmp_path / "log.csv").write_text(PERF)
    assert "There is no store" in cli("log", "--store", "mine").stderr
    assert "no such file" in cli("import", "absent.csv", "--store", "mine").stderr
    assert not (tmp_path / "mine").exists()
    assert "Started a new store" in cli("import", "log.csv", "--store", "mine").stderr
    assert Store("mine").sql("select trace from traces").fetchall() == [("log",)]


def test_new_warns_of_a_name_that_the_store_has():
    assert "has a one already" in cli("new", "one", "--store", "asc-ip").stderr
    assert cli("new", "two").stderr == ""


@pytest.mark.parametrize(
    "command",
    ["add many", "check many", "simulate sum.c", "plot long", "log --store hf://a/b"],
)
def test_a_missing_extra_gives_its_install_command_once(tmp_path, no_extras, command):
    (tmp_path / "sum.c").write_text(SUM)
    for name in ("first", "second"):
        write_folder(tmp_path / "many" / name)
    failed = cli(*command.split())
    assert failed.returncode == 1
    (message,) = (failed.stdout + failed.stderr).splitlines()
    assert "pip install" in message
