"""Times `add` beside compiling with gcc and profiling with callgrind, which traces nothing.

Usage: python benchmarks/collecting.py [NUMBER_OF_PROGRAMS]
"""

import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import asc_data
from asc_data.pipeline.programs import load_programs

CORPUS = Path(__file__).parents[1] / "programs"
MAX_IPS = 120


def seconds(work: Callable[..., object], *arguments: object) -> str:
    started = time.perf_counter()
    work(*arguments)
    return f"{time.perf_counter() - started:.1f}"


def add_by_cli(programs: Path, store: Path) -> None:
    command = ["asc-data", "add", programs, "--store", store, "--max-ips", str(MAX_IPS)]
    subprocess.run(command, check=True, capture_output=True)


def add_by_api(programs: Path, store: Path) -> None:
    assert not asc_data.open(store).add(programs, max_ips=MAX_IPS).failed


def callgrind(programs: Path, binary: Path) -> None:
    tool = ["valgrind", "--tool=callgrind", "--cache-sim=yes", f"--callgrind-out-file={binary}.out"]
    for program in load_programs(programs):
        for subject in program.subjects():
            binary.write_bytes(subject.runs[0].binary)
            binary.chmod(0o755)
            for run in subject.runs:
                command = [*tool, binary, *run.arguments]
                subprocess.run(command, input=run.stdin, check=True, capture_output=True)


def main(count: int) -> None:
    names = [program.name for program in load_programs(CORPUS) if program.recipe]
    print("| Programs | CLI, s | Python, s | CLI, unchanged, s | gcc and callgrind, one core, s |")
    print("|---|---|---|---|---|")
    for size in (1, min(count, len(names))):
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            programs = folder / "programs"
            for name in names[:: len(names) // size][:size]:
                shutil.copytree(CORPUS / name, programs / name)
            warm, cli, api = (asc_data.init(folder / name, empty=True).path for name in "abc")
            add_by_cli(programs / names[0], warm)
            times = [
                seconds(add_by_cli, programs, cli),
                seconds(add_by_api, programs, api),
                seconds(add_by_cli, programs, cli),
                seconds(callgrind, programs, folder / "binary"),
            ]
        print(f"| {size} | {' | '.join(times)} |")


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 20)
