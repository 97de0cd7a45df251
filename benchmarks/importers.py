"""Times `import` on generated gem5 files, beside grep and a Python loop that find the same lines.

Usage: python benchmarks/importers.py [MEGABYTES]
"""

import gzip
import random
import shutil
import sys
import tempfile
from functools import partial
from pathlib import Path

from timing import CLI, print_header, print_row, process, seconds

import asc_data

WANTED = ("simTicks", "finalTick", "numCycles", "numInsts", "Misses::total", "Accesses::total")
OTHER_STATISTICS = 2000  # about as many as one out-of-order core with two cache levels has


def write_stats(path: Path, megabytes: float) -> int:
    """Write a stats.txt of about that size, and return its number of dumps."""
    chance = random.Random(0)

    def lines(statistics: dict[str, int]) -> str:
        return "".join(
            f"{name:60} {value:12}   # Number of events of this kind (Count)\n"
            for name, value in statistics.items()
        )

    groups = ("cpu.fetch", "cpu.commit", "cpu.dcache.tags", "l2.prefetcher", "mem_ctrl.dram")
    kinds = ("numOps", "overallHits", "blockedCycles", "demandMissLatency", "squashedInsts")
    others = [
        f"system.{chance.choice(groups)}.{chance.choice(kinds)}::{number}"
        for number in range(OTHER_STATISTICS)
    ]
    read = ["system.cpu.numCycles", "system.cpu.commitStats0.numInsts"] + [
        f"system.{cache}.overall{count}::total"
        for cache in ("cpu.dcache", "l2")
        for count in ("Accesses", "Misses")
    ]
    dumps = 0
    with path.open("w") as file:
        while file.tell() < megabytes * 1e6:
            dumps += 1
            file.write("\n---------- Begin Simulation Statistics ----------\n")
            file.write(lines({"simTicks": 10**9, "finalTick": dumps * 10**9}))
            file.write(lines({name: 1 + chance.getrandbits(20) for name in read + others}))
            file.write("\n---------- End Simulation Statistics   ----------\n")
    return dumps


def line_loop(path: Path) -> None:
    with gzip.open(path, "rt") if path.suffix == ".gz" else path.open() as lines:
        assert sum(line.partition(" ")[0].endswith(WANTED) for line in lines)


def by_api(path: Path, store: Path, dumps: int) -> float:
    opened = asc_data.init(store, empty=True)
    taken = seconds(lambda: opened.import_path(path))
    assert opened.sql("select count(*) from epochs").fetchall() == [(dumps,)]
    return taken


def main(megabytes: float) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        small, large, packed = (Path(scratch, name) for name in ("a.txt", "b.txt", "c.txt.gz"))
        dumps = {small: write_stats(small, 1), large: write_stats(large, megabytes)}
        dumps[packed] = dumps[large]
        with large.open("rb") as source, gzip.open(packed, "wb", compresslevel=1) as target:
            shutil.copyfileobj(source, target)
        # The commands go first: a child's peak memory counts its parent's.
        by_cli = {}
        for path in dumps:
            process(CLI, "init", f"{path}.cli", "--empty")
            by_cli[path] = process(CLI, "import", path, "--store", f"{path}.cli")
        by_api(small, Path(scratch, "warm-up"), dumps[small])
        print_header("File", "Dumps", "CLI, s", "Peak MiB", "Python, s", "grep, s", "Line loop, s")
        labels = ("1 MB", f"{megabytes:g} MB", f"{megabytes:g} MB, gzipped")
        for label, (path, count) in zip(labels, dumps.items(), strict=True):
            cli, peak = by_cli[path]
            api = by_api(path, Path(f"{path}.api"), count)
            grep, _ = process("zgrep" if path == packed else "grep", "-E", "|".join(WANTED), path)
            loop = seconds(partial(line_loop, path))
            print_row(label, f"{count:,}", cli, round(peak), api, grep, loop)


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 500)
