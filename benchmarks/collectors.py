"""Times the ASC collectors on one core: whole jobs, the learner beside libfann, and the profile
beside callgrind. Needs Debian's libfann2, valgrind, bzip2 and perl.

Usage: python benchmarks/collectors.py
"""

import ctypes
import os
import random
import shutil
import subprocess
import tempfile
from pathlib import Path

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})

import numpy as np
from timing import CLI, print_header, print_row, process, seconds

import asc_data
from asc_data.collectors.asc.flips import Flips
from asc_data.collectors.asc.series import RESULT, run_series
from asc_data.collectors.census import Census
from asc_data.collectors.invocation import Invocation, Limits
from asc_data.collectors.machine import Machine, run
from asc_data.collectors.profile.profiler import profile
from asc_data.collectors.protocol import plan_watches
from asc_data.collectors.subject import DEFAULT_MAX_IPS, Subject
from asc_data.pipeline.collecting import Collection, collect
from asc_data.pipeline.programs import load_programs

REFERENCE = Path(__file__).parents[1] / "tests" / "asc" / "reference"
WIDE_STATE = """
unsigned long words[1563], state = 88172645463325252;
int main(void) {
    for (int pass = 0; pass < 60; pass++)
        for (int i = 0; i < 1563; i++) {
            state ^= state << 13, state ^= state >> 7, state ^= state << 17;
            words[i] = state & 0xffffffff;
        }
}
"""


def whole_jobs(scratch: Path) -> None:
    programs = [
        program
        for path in sorted(REFERENCE.glob("*.elf"))
        for program in load_programs(path, inputs=["22098", "9137"])
    ]
    store = asc_data.init(scratch / "store", empty=True)

    def job() -> None:
        store.commit("", [collect(Collection(p, DEFAULT_MAX_IPS, Limits())) for p in programs])

    taken = seconds(job, 5)
    [(rounds,)] = store.sql("select count(*) from rounds").fetchall()
    print_header("Job", "Result")
    print_row("Six reference programs, collected and committed", f"{rounds / taken:,.0f} rounds/s")

    (scratch / "wide.c").write_text(WIDE_STATE)
    taken, peak = process(CLI, "add", scratch / "wide.c", "--store", store.path)
    [(bits,)] = asc_data.open(store.path).sql("select max(excited) from rounds").fetchall()
    print_row(f"`asc-data add`, {bits:,} excited bits", f"{taken:.1f} s, {peak:.0f} MiB")


def libfann_series(states: np.ndarray) -> None:
    """One network trained and scored once a round, as ASC does it."""
    fann, k = ctypes.CDLL("libfloatfann.so.2"), states.shape[1]
    fann.fann_create_standard.restype = ctypes.c_void_p
    network = ctypes.c_void_p(fann.fann_create_standard(3, k, k, k))
    fann.fann_set_training_algorithm(network, 0)  # FANN_TRAIN_INCREMENTAL
    fann.fann_set_activation_function_hidden(network, 5)  # FANN_SIGMOID_SYMMETRIC
    fann.fann_set_activation_function_output(network, 3)  # FANN_SIGMOID
    inputs, targets = states.astype(np.float32), (states[1:] ^ states[:-1]).astype(np.float32)
    for x, z in zip(inputs, targets, strict=False):
        fann.fann_train(network, x.ctypes, z.ctypes)
        fann.fann_run(network, x.ctypes)
    fann.fann_destroy(network)


def our_series(states: np.ndarray) -> None:
    changes = np.diff(states, axis=0, prepend=states[:1]) != 0
    excited = np.r_[0, np.full(len(states) - 1, states.shape[1])]
    bits = np.nonzero(changes)[1].astype(np.int32)
    flips = Flips(excited, np.cumsum(changes.sum(axis=1)), bits, states[:1].copy())
    run_series(flips, np.arange(1, len(states) + 1), 0, True, np.zeros(len(states), RESULT))


def learners() -> None:
    print_header("Excited bits", "Rounds without a restart", "Ours, rounds/s", "libfann", "Ratio")
    for k, rounds in ((30, 50), (200, 50), (1000, 50), (1000, 150), (4000, 50)):
        flips = np.random.default_rng(k).random((rounds + 1, k)) < 0.2
        states = np.bitwise_xor.accumulate(flips).astype(np.uint8)
        ours, theirs = (
            rounds / seconds(lambda f=series, s=states: f(s), 3)
            for series in (our_series, libfann_series)
        )
        print_row(f"{k:,}", rounds, f"{ours:,.0f}", f"{theirs:,.0f}", ours / theirs)


def time_profile(name: str, command: list[str], stdin: bytes, scratch: Path) -> None:
    binary = Path(shutil.which(command[0]) or command[0]).read_bytes()
    invocation = Invocation(binary, tuple(command[1:]), command[0], stdin)
    limits = Limits(instructions=10**10)
    census = Census(Subject(name, "", (invocation,)), limits)
    census.take(invocation)
    [counted] = census.runs
    ips = sorted(counted.executions, key=counted.executions.__getitem__)[-120:]
    watches = plan_watches(
        np.array([counted.address_of(ip) for ip in ips]),
        np.array([counted.executions[ip] for ip in ips]),
    )
    callgrind = ("valgrind", "--tool=callgrind", "--cache-sim=yes", "--dump-instr=yes")
    callgrind += (f"--callgrind-out-file={scratch}/out", *command)
    jobs = (
        lambda: run(invocation, limits),
        lambda: sum(1 for _ in Machine(invocation, limits, counted.code).events()),
        lambda: profile(counted, watches, limits),
        lambda: subprocess.run(callgrind, input=stdin, capture_output=True, check=True),
    )
    millions = counted.outcome.instructions / 1e6
    rates = [millions / seconds(job, 2) for job in jobs]
    print_row(name, *map(round, (millions, *rates)), f"{rates[2] / rates[3]:.2f}")


def profiles(scratch: Path) -> None:
    chance = random.Random(0)
    words = [bytes(chance.choices(b"etaoinshrdlu", k=chance.randint(2, 8))) for _ in range(5000)]
    text = b" ".join(chance.choices(words, k=150_000))
    count_words = ["perl", "-ne", r"$n{$_}++ for /\w+/g; END { print scalar keys %n }"]
    print_header("Run", "M instructions", "Plain run", "Events", "Profile", "callgrind", "Ratio")
    for name, command in (("bzip2", ["bzip2", "-9", "-c"]), ("perl", count_words)):
        for size, stdin in (("small", text[:20_000]), ("large", text)):
            time_profile(f"{name}, {size}", command, stdin, scratch)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        whole_jobs(Path(folder))
        learners()
        profiles(Path(folder))
