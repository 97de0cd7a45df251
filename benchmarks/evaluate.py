"""Times `evaluate` on made-up predictions, beside a join in pandas scored by scikit-learn.

python benchmarks/evaluate.py [ROWS ...]
"""

import json
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import polars as pl
from timing import CLI, print_header, print_row

import asc_data
from asc_data.store import RowSet

TRACES = 20
# The peer checks nothing and gives no intervals, and is handed the answers in a file.
PEER = """
import sys, pandas, sklearn.metrics
read = pandas.read_csv if sys.argv[1].endswith("csv") else pandas.read_parquet
rows = pandas.read_parquet(sys.argv[2]).merge(read(sys.argv[1]), on=["trace", "epoch"])
print(sklearn.metrics.r2_score(rows.dipc, rows.prediction))
"""


def prepare(folder: Path, rows: int) -> None:
    random = np.random.default_rng(0)
    length = rows // TRACES + 2  # A trace's first and last epochs are not predicted.
    row_sets, answers = [], []
    for name in (f"trace_{number}" for number in range(TRACES)):
        dipc = random.uniform(0.5, 3, length)
        epochs = pl.DataFrame({"trace": name, "epoch": np.arange(length), "dipc": dipc})
        tables = {"traces": epochs[:1, ["trace"]].to_arrow(), "epochs": epochs.to_arrow()}
        row_sets.append(RowSet("trace", name, "test", name, 1, tables))
        answers.append(epochs[1:-1])
    asc_data.init(folder / "store", empty=True).commit("Add made-up epochs", row_sets)
    truth = pl.concat(answers)
    truth.write_parquet(folder / "answers")
    guesses = truth.select(
        "trace", "epoch", prediction=truth["dipc"] + random.normal(0, 0.3, len(truth))
    )
    shuffled = guesses.sample(fraction=1, shuffle=True, seed=0)
    shuffled.write_csv(folder / "predictions.csv")
    shuffled.write_parquet(folder / "predictions.parquet")


def timings(folder: Path, path: Path) -> list[float]:
    store = folder / "store"
    command = [CLI, "evaluate", "dipc-value", path, "--store", store, "--format", "json"]
    peer = [sys.executable, "-c", PEER, path, folder / "answers"]
    seconds, r2s = [], []
    for score in (
        lambda: json.loads(subprocess.check_output(command))[0]["r2"],
        lambda: asc_data.open(store).task("dipc-value").evaluate(path, "test")["r2"],
        lambda: float(subprocess.check_output(peer)),
    ):
        start = time.perf_counter()
        r2s.append(score())
        seconds.append(time.perf_counter() - start)
    assert np.allclose(r2s, r2s[0]), r2s
    return seconds


def main() -> None:
    print_header("Rows", "File", "CLI, s", "Python, s", "pandas and scikit-learn, s")
    for rows in map(int, sys.argv[1:] or (10_000, 1_000_000)):
        with TemporaryDirectory() as scratch:
            prepare(Path(scratch), rows)
            for format in ("csv", "parquet"):
                path = Path(scratch, f"predictions.{format}")
                best = np.min([timings(Path(scratch), path) for _ in range(3)], axis=0)
                print_row(f"{rows:,}", format, *best)


if __name__ == "__main__":
    main()
