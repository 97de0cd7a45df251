"""Times `add` and `predict` on random corpus programs, beside gcc and callgrind.

Usage: python benchmarks/collecting.py [NUMBER_OF_PROGRAMS]
"""

import random
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
from timing import CLI, print_header, print_row, process, seconds

import asc_data
from asc_data.pipeline.programs import load_programs

CORPUS = Path(__file__).parents[1] / "programs"


def callgrind(folder: Path, binary: Path) -> None:
    tool = ["valgrind", "--tool=callgrind", "--cache-sim=yes", f"--callgrind-out-file={binary}.out"]
    [program] = load_programs(folder)
    for subject in program.subjects():
        binary.write_bytes(subject.runs[0].binary)
        binary.chmod(0o755)
        for run in subject.runs:
            command = [*tool, binary, *run.arguments]
            subprocess.run(command, input=run.stdin, check=True, capture_output=True)


def time_program(folder: Path) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        cli, api = (asc_data.init(Path(scratch, name), empty=True) for name in ("cli", "api"))
        add = CLI, "add", folder, "--store", cli.path
        return {
            "`asc-data add`": process(*add)[0],
            "`store.add`": seconds(lambda: api.add(folder)),
            "`asc-data add`, unchanged": process(*add)[0],
            "`asc-data predict`": process(CLI, "predict", folder)[0],
            "gcc and callgrind": seconds(lambda: callgrind(folder, Path(scratch, "binary"))),
        }


def main(count: int) -> None:
    folders = [CORPUS / program.name for program in load_programs(CORPUS) if program.recipe]
    time_program(CORPUS / "collatz")  # warms numba's cache and predict's model
    rows = [time_program(folder) for folder in random.Random(0).sample(folders, count)]
    print_header(f"{count} programs, one at a time", "Shortest, s", "Median, s", "Longest, s")
    for job in rows[0]:
        print_row(job, *np.quantile([row[job] for row in rows], (0, 0.5, 1)))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 11)
