"""Small made-up row sets, and ways to look at a store from outside."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pyarrow as pa

from asc_data.store import RowSet, Store

OFFLINE = {"HF_HUB_OFFLINE": "1", "HF_HUB_DISABLE_TELEMETRY": "1"}
READ_CROISSANT = """
import json, sys, mlcroissant
dataset = mlcroissant.Dataset(sys.argv[1])
assert not dataset.metadata.issues.errors
records = {name: list(dataset.records(name)) for name in sys.argv[2:]}
print(json.dumps(records, default=lambda v: v.decode() if isinstance(v, bytes) else str(v)))
"""


def program(name, split="train", *, loss=1.5, rounds=3, origin="corpus", family=None):
    """A program with one build, one traced IP and `rounds` rounds, all with the same loss."""
    placed = {"program": name, "family": family or f"{split} family"}
    build = {"program": name, "build": "O2"}
    ip = {**build, "ip": 0x401000}
    rows = {
        "programs": [{**placed, "origin": origin}],
        "builds": [build],
        "ips": [ip],
        "ip_features": [{**ip, **placed, "final_loss": loss, "label": "good"}],
        "rounds": [
            {**ip, "series": 1, "overall_round": n + 1, "loss": loss} for n in range(rounds)
        ],
    }
    tables = {table: pa.Table.from_pylist(values) for table, values in rows.items()}
    return RowSet("program", name, split, f"{name}:{loss}", 1, tables)


def trace(name, split="train", *, source="simulated", of=None):
    tables = {
        "traces": pa.table({"trace": [name], "program": [of or name], "source": [source]}),
        "epochs": pa.table({"trace": [name] * 2, "epoch": [0, 1], "dipc": [1.25, 0.5]}),
    }
    return RowSet("trace", name, split, name, 1, tables)


def new_store(path, *row_sets):
    store = Store.create(path, empty=True)
    store.commit("Add", row_sets)
    return store


def losses(store):
    return dict(store.sql("select program, final_loss from ip_features").fetchall())


def contents(folder):
    """Every file under `folder`, to compare before and after."""
    files = (path for path in Path(folder).rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def run_python(code, *arguments, cwd=None, **environment):
    command = [sys.executable, "-c", code, *map(str, arguments)]
    env = {**os.environ, **environment}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True, timeout=300)


def run_cli(*arguments, **options):
    return run_python("from asc_data.cli import main; main()", *arguments, **options)


def output_of(code, *arguments, cwd):
    """The JSON that `code` prints, offline and with a cache of its own."""
    result = run_python(code, *arguments, cwd=cwd, HF_HOME=str(cwd / "cache"), **OFFLINE)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


def croissant_records(store, *tables, cwd):
    return output_of(READ_CROISSANT, store.path / "croissant.json", *tables, cwd=cwd)


def write_forever(path, pipe):
    """Raise two programs' loss together, and report each finished commit. Tidy now and then."""
    store = Store(path)
    loss = losses(store)["left"]
    while True:
        loss += 1
        store.commit("Both", [program("left", loss=loss), program("right", "test", loss=loss)])
        pipe.send(loss)
        if loss % 2:
            store.prune(keep=2)


def write_some(path, writer, commits):
    store = Store(path)
    for number in range(commits):
        store.commit("Add", [program(f"{writer}-{number}")])
