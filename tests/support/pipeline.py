"""Folders, stores and jobs for the pipeline's tests."""

import json
import logging
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

from asc_data.schema import TABLES
from asc_data.schema.errors import AscDataError

ROOT = Path(__file__).parents[2]
SCRIPTS = Path(sys.executable).parent

SUM = """#include <stdio.h>
#include <stdlib.h>
int main(int argc, char **argv) {
    long total = 0;
    for (long i = atol(argv[1]); i > 0; i--)
        total += i;
    printf("%ld\\n", total);
}
"""


def write_folder(folder, source=SUM, *, files=(), inputs=(10, 20, 30), **keys):
    """A program folder. An input that is a number N expects the sum up to N."""
    keys = {
        "family": "sorting",
        "description": "Sums.",
        "license": "MIT",
        "sources": ["main.c"],
        "builds": ["O0"],
        **keys,
    }
    lines = [f"{key} = {json.dumps(value)}" for key, value in keys.items() if value is not None]
    for given in inputs:
        if isinstance(given, int):
            given = {"args": str(given), "stdout": f"{given * (given + 1) // 2}\n"}
        lines += ["[[inputs]]", *(f"{key} = {json.dumps(value)}" for key, value in given.items())]
    for name, text in {"program.toml": "\n".join(lines), "main.c": source, **dict(files)}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    return folder


def cli(*arguments, cwd=None):
    command = [SCRIPTS / "asc-data", *map(str, arguments)]
    return subprocess.run(command, cwd=cwd, capture_output=True, text=True, timeout=600)


def all_rows(store):
    return {name: store.sql(f"select * from {name} order by all").fetchall() for name in TABLES}


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.02)


def act(job):
    """A job that does as it is told, and otherwise returns its process id."""
    if job == "crash":
        os.kill(os.getpid(), signal.SIGSEGV)
    if job == "refuse":
        raise AscDataError("refused")
    if job == "fault":
        raise KeyError("oops")
    if job == "lack numba":
        raise ModuleNotFoundError("No module named 'numba'", name="numba")
    if job == "log":
        logging.getLogger("asc_data").warning("from the worker")
    if isinstance(job, Path):
        job.write_text(str(os.getpid()))
        time.sleep(60)
    return os.getpid()
