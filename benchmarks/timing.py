"""Clocks and Markdown tables for the benchmarks."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

CLI = Path(sys.executable).with_name("asc-data")


def times(job: Callable[[], object], repeats: int) -> list[float]:
    taken = []
    for _ in range(repeats):
        started = time.perf_counter()
        job()
        taken.append(time.perf_counter() - started)
    return taken


def seconds(job: Callable[[], object], repeats: int = 1) -> float:
    """The best of that many runs."""
    return min(times(job, repeats))


def process(*command: str | Path) -> tuple[float, float]:
    """A command's seconds and peak MiB. A child's peak is at least its parent's size."""
    started = time.perf_counter()
    # Not /dev/null: grep notices that, and stops at its first match.
    with tempfile.TemporaryFile() as output:
        child = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(child.pid, 0)
        if status:
            output.seek(0)
            sys.exit(f"{command} failed: {output.read().decode()}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def print_row(*cells: object) -> None:
    shown = (f"{cell:.3g}" if isinstance(cell, float) else str(cell) for cell in cells)
    print(f"| {' | '.join(shown)} |", flush=True)


def print_header(*names: str) -> None:
    print()
    print_row(*names)
    print("|---" + "|--:" * (len(names) - 1) + "|")
