"""Times queries beside bare DuckDB, load_dataset, and growth with rows and with commits.

Usage: python benchmarks/store.py [STORE] [--scale 10] [--commits 2000]
"""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

import pyarrow as pa
from timing import CLI, print_header, print_row, process, times

from asc_data.schema import TABLES
from asc_data.store import RowSet, Store

QUERIES = {
    "all rounds, grouped": "select program, avg(loss), max(hamming) from {rounds} group by all",
    "five best IPs": "select ip, final_loss from {ip_features} order by final_loss limit 5",
}
BARE = "import duckdb, sys; print(duckdb.sql(sys.argv[1]).fetchall())"
LOAD = """
import datasets, sys, time
datasets.disable_progress_bars()
started = time.perf_counter()
datasets.load_dataset(*sys.argv[1:])
print(time.perf_counter() - started)
"""


def median(action: Callable[[], object]) -> float:
    return statistics.median(times(action, 7))


def whole_process(*command: str | Path) -> float:
    return median(lambda: process(*command))


def time_queries(store: Store, label: str) -> None:
    files = {t: [str(store.path / f.path) for f in store.manifest.files(t)] for t in TABLES}
    for name, query in QUERIES.items():
        ours = query.format_map({table: table for table in TABLES})
        theirs = query.format_map({t: f"read_parquet({paths})" for t, paths in files.items()})
        command = whole_process(CLI, "sql", ours, "--store", store.path)
        bare = whole_process(sys.executable, "-c", BARE, theirs)
        call = median(lambda ours=ours: Store(store.path).sql(ours).fetchall())
        print_row(f"{name}, {label}", command, bare, f"{command / bare:.2f}", call)


def time_loading(store: Store, scratch: Path) -> None:
    environment = {**os.environ, "HF_HOME": str(scratch / "cache"), "HF_HUB_OFFLINE": "1"}
    print_header("load_dataset, after import", "cold (s)", "warm (s)")
    for config in ("ip_features", "rounds"):
        command = sys.executable, "-c", LOAD, str(store.path), config
        runs = [subprocess.check_output(command, env=environment) for _ in range(2)]
        print_row(config, *map(float, runs))


def programs_of(store: Store) -> Iterator[RowSet]:
    for (unit, name), split in store.manifest.splits(store.path).items():
        if unit == "program":
            tables = {
                t.name: store.sql(f"from {t.name} where program = ?", [name]).to_arrow_table()
                for t in TABLES.values()
                if t.belongs_to == unit
            }
            yield RowSet(unit, name, split, "", 0, tables)


def renamed(row_set: RowSet, name: str, rows: int | None = None) -> RowSet:
    tables = {
        table: values.set_column(0, "program", pa.repeat(name, len(values)))[:rows]
        for table, values in row_set.tables.items()
    }
    return replace(row_set, name=name, tables=tables)


def multiplied(store: Store, path: Path, copies: int) -> Store:
    larger = Store.create(path, empty=True)
    for row_set in programs_of(store):
        larger.commit("Copy", [renamed(row_set, f"{row_set.name}-{n}") for n in range(copies)])
    larger.prune()
    return larger


def time_upkeep(store: Store, label: str, row_set: RowSet) -> None:
    """Adding is a mean over enough commits to include their share of the merges."""
    names = (f"{label} {number}" for number in count())
    opening = median(lambda: Store(store.path))
    query = median(lambda: Store(store.path).sql("select avg(loss) from rounds").fetchall())
    rounds, files = store.manifest.rows("rounds"), len(store.manifest.files())
    adding = times(lambda: store.commit("Add", [renamed(row_set, next(names))]), 16)
    print_row(label, f"{rounds:,}", files, opening, query, statistics.mean(adding))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("store", nargs="?")
    parser.add_argument("--scale", type=int, default=10)
    parser.add_argument("--commits", type=int, default=2000)
    options = parser.parse_args()
    store = Store(options.store)
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        larger = multiplied(store, scratch / "larger", options.scale)

        print_header("Query", "asc-data sql (s)", "bare DuckDB (s)", "ratio", "Python call (s)")
        print_row("--help", whole_process(CLI, "--help"), "", "", "")
        time_queries(store, "1× rows")
        time_queries(larger, f"{options.scale}× rows")
        time_loading(store, scratch)

        print_header("Store", "rounds", "files", "open (s)", "query (s)", "add (s)")
        sample = next(programs_of(store))
        time_upkeep(Store.create(scratch / "same", source=store.path), "1× rows", sample)
        time_upkeep(larger, f"{options.scale}× rows", sample)
        busy, small = Store.create(scratch / "busy", empty=True), renamed(sample, "small", 100)
        for commits in (options.commits // 100, options.commits // 10, options.commits):
            while busy.version < commits:
                busy.commit("Add", [renamed(small, f"program {busy.version}")])
            time_upkeep(busy, f"{busy.version:,} small commits", small)


if __name__ == "__main__":
    main()
