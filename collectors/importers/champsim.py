"""ChampSim's standard output: an epoch a heartbeat, a trace a core."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from asc_data.collectors.importers.log import Log, count_in, excerpt
from asc_data.collectors.importers.result import UnreadableError
from asc_data.collectors.importers.traces import Core, Format, Reading, check_core_count

_EVENTS = "Heartbeat|Warmup complete|Finished|Simulation finished"
_WANTED = (
    rf"(?:Warmup finished|{_EVENTS}) +CPU .*|CPU +\d+ runs .*"
    r"|Warmup[ _]Instructions:? +\d+|ChampSim completed all CPUs"
)
# Something must follow the cycles, or the line may have been cut inside them.
_PROGRESS = re.compile(
    rf"({_EVENTS}) +CPU +(\d+) +instructions: +(\S+) +cycles: +(\S+)\s", re.IGNORECASE
)


class _Mark(NamedTuple):
    instructions: int
    cycles: int


@dataclass
class _Cpu:
    program: str | None = None
    heartbeats: list[_Mark] = field(default_factory=list)
    warm: _Mark | None = None
    measured: _Mark | None = None
    """The totals from the end of warm-up to the core's finish."""


def _read(log: Log) -> Reading:
    cpus: dict[int, _Cpu] = defaultdict(_Cpu)
    warmup = 0
    completed = False
    for line in log.find(_WANTED):
        words = line.lower().split()
        if progress := _PROGRESS.match(line):
            number, instructions, cycles = (count_in(text, line) for text in progress.groups()[1:])
            _record(cpus[number], progress[1].lower(), _Mark(instructions, cycles), line)
            check_core_count(len(cpus))
        elif words[0] == "cpu":
            cpus[count_in(words[1], line)].program = PurePosixPath(line.split()[-1]).name
        elif words[0] == "champsim":
            completed = True
        elif "cpu" not in words:
            warmup = count_in(words[-1], line)
        elif words[:2] != ["warmup", "finished"] and not log.open_line.endswith(line):
            raise UnreadableError(f"The line {excerpt(line)} is damaged.")
    _assume_warm(list(cpus.values()), warmup)
    cores = [core for number in sorted(cpus) if (core := _core(number, cpus[number])).ran]
    if not cores:
        raise UnreadableError(
            "It has no heartbeat after warm-up" + ("." if completed else ": it is cut off.")
        )
    warnings = []
    if any(core.skipped_instructions for core in cores):
        warnings.append("Warm-up, which ChampSim runs without its latencies, is left out.")
    return Reading(cores, not completed, warnings)


def _record(cpu: _Cpu, event: str, mark: _Mark, line: str) -> None:
    if event == "heartbeat":
        repeats = bool(cpu.heartbeats) and not _precedes(cpu.heartbeats[-1], mark)
        cpu.heartbeats.append(mark)
    elif event == "warmup complete":
        repeats, cpu.warm = cpu.warm is not None, mark
    else:
        repeats, cpu.measured = cpu.measured is not None, mark
    if repeats:
        raise UnreadableError(
            f"The line {excerpt(line)} doesn't follow from the ones before. "
            "If the file joins several runs, import each on its own."
        )


def _precedes(earlier: _Mark, later: _Mark) -> bool:
    return earlier.instructions < later.instructions and earlier.cycles < later.cycles


def _assume_warm(cpus: list[_Cpu], warmup: int) -> None:
    """In a log without the lines that end warm-up, it has ended once every core is past it."""
    if any(cpu.warm for cpu in cpus):
        return
    marks = [
        next((mark for mark in (_Mark(0, 0), *cpu.heartbeats) if mark.instructions >= warmup), None)
        for cpu in cpus
    ]
    if all(marks):
        for cpu, mark in zip(cpus, marks, strict=True):
            cpu.warm = mark


def _core(number: int, cpu: _Cpu) -> Core:
    core = Core(f"cpu{number}", cpu.program)
    if cpu.warm is None:
        return core
    core.skipped_instructions = cpu.warm.instructions
    # Heartbeats drift by a few instructions: one that close to an end marks no epoch of its own.
    sliver = cpu.heartbeats[0].instructions // 1000 if cpu.heartbeats else 0
    marks = [cpu.warm]
    marks += [
        mark
        for mark in cpu.heartbeats
        if _precedes(cpu.warm, mark) and mark.instructions - cpu.warm.instructions > sliver
    ]
    if cpu.measured:
        finish = _Mark(*map(sum, zip(cpu.warm, cpu.measured, strict=True)))
        if len(marks) > 1 and abs(finish.instructions - marks[-1].instructions) <= sliver:
            marks.pop()
        if _precedes(marks[-1], finish):
            marks.append(finish)
    for epoch, (start, end) in enumerate(pairwise(marks)):
        core.add(
            epoch,
            {
                "instructions": end.instructions - start.instructions,
                "cycles": end.cycles - start.cycles,
            },
        )
    return core


FORMAT = Format(
    "champsim",
    "ChampSim log",
    "a ChampSim heartbeat, or the end of the measured run",
    re.compile(r"ChampSim Multicore|Heartbeat +CPU +\d+ +instructions", re.IGNORECASE).search,
    _read,
)
