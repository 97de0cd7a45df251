"""Compare the core model with ChampSim on the same instructions: IPC per window, and speed.

    python benchmarks/champsim.py /path/to/champsim

docs/epochs.md says how to configure ChampSim. A window is what lies between two of its heartbeats.
"""

import argparse
import json
import re
import subprocess
import sys
import tempfile
import time
from itertools import pairwise
from pathlib import Path

import numpy as np
from scipy.stats import spearmanr
from timing import CLI, print_header, print_row, process

import asc_data
from asc_data.collectors.core import MAX_INSTRUCTIONS
from asc_data.collectors.core.config import Core, load_core
from asc_data.collectors.core.model import Model
from asc_data.collectors.core.run import fast_forward
from asc_data.collectors.invocation import Limits
from asc_data.collectors.machine import Machine
from asc_data.pipeline.programs import load_programs
from asc_data.pipeline.simulate import export_champsim

PROGRAMS = Path(__file__).parents[1] / "programs"
INTEGER_HEAVY = ("bzip2", "xz", "perl", "cc1", "gnugo", "sjeng", "xalan", "lua", "sqlite", "gzip")
TIMED = ("bzip2", "perl")
READ_AHEAD = 10_000  # ChampSim starts its trace again if fetching reaches the end


def like_champsim(core: Core) -> Core:
    """`core` with ChampSim's front end, its shortest load and its store forwarding."""
    latencies = core.latencies.model_copy(update={"address": 5, "forward": 1})
    front_end = {"front_end_depth": 7, "fetch_queue": 48, "fetch_ahead": True}
    return core.model_copy(update={"latencies": latencies, **front_end})


def run_champsim(binary: Path, program: str, skip: int, warm_up: int, length: int) -> dict:
    """ChampSim's log for a stretch of a program, and the time that it took."""
    with tempfile.TemporaryDirectory() as scratch:
        trace = Path(scratch, "stretch.champsimtrace")
        instructions = warm_up + length + READ_AHEAD
        export_champsim(PROGRAMS / program, trace, skip=skip, instructions=instructions)
        # Its own warm-up ignores dependences and latencies, so we leave out early windows instead.
        command = [binary, "--warmup-instructions", "0"]
        command += ["--simulation-instructions", str(warm_up + length), trace]
        start = time.perf_counter()
        log = subprocess.run(command, capture_output=True, text=True, check=True).stdout
        return {"log": log, "seconds": time.perf_counter() - start}


def heartbeats(log: str, warm_up: int) -> list[tuple[int, int]]:
    """Instructions and cycles so far, at each heartbeat after the warm-up."""
    found = re.findall(r"Heartbeat CPU 0 instructions: (\d+) cycles: (\d+)", log)
    marks = [(int(count), int(cycles)) for count, cycles in found if int(count) >= warm_up]
    if len(marks) < 2:
        sys.exit("ChampSim gave under two heartbeats. Shorten their period, or raise --length.")
    return marks


def our_marks(program: str, skip: int, cores: list[Core], counts: list[int]) -> list[list]:
    """For each core, the same pairs from our model."""
    (loaded,) = load_programs(PROGRAMS / program)
    machine = Machine(loaded.workload.simulation(), Limits(instructions=MAX_INSTRUCTIONS))
    stream, models = fast_forward(machine, skip), [Model(core) for core in cores]
    marks = [[] for _ in cores]
    for previous, count in pairwise([0, *counts]):
        for events in stream.take(count - previous):
            for model in models:
                model.run(events)
        for model, own in zip(models, marks, strict=True):
            own.append((count, model.cycles))
    return marks


def window_ipc(marks: list[tuple[int, int]]) -> np.ndarray:
    instructions, cycles = np.diff(marks, axis=0).T
    return instructions / cycles


def agreement(name: str, theirs: np.ndarray, *ours: np.ndarray) -> list[str]:
    cells = [name, str(len(theirs)), f"{np.median(theirs):.2f}"]
    for ipc in ours:
        error = np.median(abs(ipc / theirs - 1))
        cells += [f"{np.median(ipc):.2f}", f"{spearmanr(ipc, theirs)[0]:.3f}", f"{error:.1%}"]
    return cells


def speed(program: str, epochs: int, champsim_rate: float) -> list[str]:
    """The whole command: start-up, making the input, skipping, simulating and committing."""
    with tempfile.TemporaryDirectory() as scratch:
        store = asc_data.init(Path(scratch, "store"), empty=True).path
        simulate = CLI, "simulate", PROGRAMS / program, "--epochs", str(epochs)
        seconds, peak = process(*simulate, "--store", store)
        [(counted,)] = asc_data.open(store).sql("select sum(instructions) from epochs").fetchall()
    rate = counted / seconds
    rates = f"{rate / 1e6:.1f}", f"{champsim_rate / 1e6:.3f}", f"{rate / champsim_rate:.0f}"
    return [program, f"{counted / 1e6:,.0f}", *rates, f"{peak:.0f}"]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("champsim", type=Path, help="a ChampSim binary, configured like msim4")
    parser.add_argument("--programs", nargs="+", default=INTEGER_HEAVY)
    parser.add_argument("--offset", type=int, default=500_000_000, help="past a workload's skip")
    parser.add_argument("--warm-up", type=int, default=500_000, help="instructions left out")
    parser.add_argument("--length", type=int, default=1_500_000, help="instructions compared")
    parser.add_argument("--epochs", type=int, default=300, help="in a timed run; 0 for none")
    parser.add_argument("--logs", type=Path, help="keep ChampSim's logs here, and reuse them")
    options = parser.parse_args()
    if not options.champsim.is_file():
        parser.error(f"there is no file {options.champsim}")

    cores = [like_champsim(load_core()), load_core()]
    print_header(
        "Program", "Windows", "ChampSim IPC", "Alike: IPC", "ρ", "Error", "msim4: IPC", "ρ", "Error"
    )
    windows, rates = [], {}
    for program in options.programs:
        skip = load_programs(PROGRAMS / program)[0].workload.skip + options.offset
        stretch = (program, skip, options.warm_up, options.length)
        kept = options.logs and options.logs / ("-".join(map(str, stretch)) + ".json")
        if kept and kept.exists():
            result = json.loads(kept.read_text())
        else:
            result = run_champsim(options.champsim.resolve(), *stretch)
            if kept:
                kept.parent.mkdir(parents=True, exist_ok=True)
                kept.write_text(json.dumps(result))
        rates[program] = (options.warm_up + options.length) / result["seconds"]
        theirs = heartbeats(result["log"], options.warm_up)
        ours = our_marks(program, skip, cores, [count for count, _ in theirs])
        windows.append(np.array([window_ipc(marks) for marks in (theirs, *ours)]))
        print_row(*agreement(program, *windows[-1]))
    print_row(*agreement("**all**", *np.hstack(windows)))

    if options.epochs:
        print_header("Program", "M instructions", "Ours, M/s", "ChampSim, M/s", "Times", "Peak MiB")
        for program in TIMED:
            if program in rates:
                print_row(*speed(program, options.epochs, rates[program]))


if __name__ == "__main__":
    main()
