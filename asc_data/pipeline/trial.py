"""The job of `check`: the questions that take building and running a program."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import groupby
from pathlib import PurePath
from typing import NamedTuple

from asc_data.collectors.invocation import Limits, Outcome
from asc_data.collectors.subject import Subject
from asc_data.pipeline.program import Program, quoted
from asc_data.pipeline.similarity import tokens
from asc_data.progress import report
from asc_data.schema.errors import AscDataError

_EVERY_IP = 1 << 30
# The machine gives these fixed values, so no second run would reveal them.
_UNREPEATABLE_CALLS = {"time", "clock", "clock_gettime", "gettimeofday", "getpid", "getrandom"}
_UNREPEATABLE_NAMES = {
    *("random_device", "system_clock", "steady_clock", "high_resolution_clock", "__rdtsc"),
    *('"/dev/random"', '"/dev/urandom"'),
}


class Finding(NamedTuple):
    program: str
    check: str
    passed: bool
    detail: str


@dataclass(frozen=True)
class Trial:
    program: Program
    limits: Limits
    quick: bool


def try_out(job: Trial) -> list[Finding]:
    return [Finding(job.program.name, *answer) for answer in _answers(job)]


def _answers(job: Trial) -> Iterator[tuple[str, bool, str]]:
    program, limits = job.program, job.limits
    report(program.name)
    try:
        subjects = program.subjects()
    except AscDataError as error:
        yield "builds", False, str(error)
        return
    yield "builds", True, ", ".join(subject.build for subject in subjects)

    from asc_data.collectors.machine import run

    try:
        outcomes = {s.build: [run(invocation, limits) for invocation in s.runs] for s in subjects}
    except AscDataError as error:
        yield "ends", False, str(error)
        return
    longest = max(outcome.instructions for results in outcomes.values() for outcome in results)
    yield "ends", True, f"The longest run takes {longest:,} instructions."
    yield "output", *_expected_output(program, outcomes)
    if not job.quick:
        yield "deterministic", *_deterministic(job, subjects[0], outcomes)
        yield "depends on input", *_depends_on_input(outcomes[subjects[0].build])
        for subject in subjects:
            yield f"traceable at {subject.build}", *_traceable(subject, limits)


def _expected_output(program: Program, outcomes: dict[str, list[Outcome]]) -> tuple[bool, str]:
    try:
        for build, results in outcomes.items():
            program.check_outcomes(build, results)
    except AscDataError as error:
        return False, str(error)
    first_build = next(iter(outcomes.values()))
    unstated = [
        f"For input {number}, add: stdout = {quoted(outcome.stdout)}"
        for number, (run, outcome) in enumerate(zip(program.runs, first_build, strict=False), 1)
        if run.stdout is None
    ]
    if unstated:
        return False, "\n  ".join(["The manifest must state each input's output.", *unstated])
    return True, "Every run gives what the manifest expects."


def _deterministic(
    job: Trial, subject: Subject, outcomes: dict[str, list[Outcome]]
) -> tuple[bool, str]:
    from asc_data.collectors.machine import run

    words = [text for _, text in tokens(job.program.source or "")]
    for before, word, after in zip(["", *words], words, words[1:], strict=False):
        called = word in _UNREPEATABLE_CALLS and after == "(" and before != "."
        if called or word in _UNREPEATABLE_NAMES:
            return False, f"It uses {word}, which differs from run to run. Take a seed as input."
    for number, invocation in enumerate(subject.runs):
        moved = replace(invocation, environment={**invocation.environment, "PADDING": "x" * 999})
        outputs = {results[number].stdout for results in outcomes.values()}
        if len(outputs | {run(moved, job.limits).stdout}) > 1:
            return False, (
                f"Input {number + 1} gives another output in another build, or when the stack "
                "moves. Look for a printed address, an unset variable or undefined behaviour."
            )
    return True, "Its output is the same in each build and when the stack moves."


def _depends_on_input(outcomes: list[Outcome]) -> tuple[bool, str]:
    outputs = len({outcome.stdout for outcome in outcomes})
    lengths = len({outcome.instructions for outcome in outcomes})
    detail = (
        f"Inputs: {len(outcomes)}. Different outputs: {outputs}. Different run lengths: {lengths}."
    )
    return outputs > 1 and lengths > 1, detail


def _traceable(subject: Subject, limits: Limits) -> tuple[bool, str]:
    from asc_data.collectors.harvest import harvest

    found = harvest(subject, max_ips=_EVERY_IP, limits=limits, learn=False).tables["ip_features"]
    if not len(found):
        return False, "None of its own instructions runs often enough. Give it a loop."
    rows = found.select(["ip", "function", "source_file", "source_line"]).sort_by("ip").to_pylist()
    own_files = {PurePath(name).name for name in subject.sources}  # not inlined library headers
    lines = [f"{len(rows):,} IPs"]
    for function, group in groupby(rows, key=lambda row: row["function"]):
        members = list(group)
        own = (row for row in members if row["source_file"] in own_files)
        numbers = [row["source_line"] for row in own if row["source_line"]]
        lines.append(
            f"{members[0]['ip']:#x} to {members[-1]['ip']:#x}: {len(members):,} in "
            + (ascii(function)[1:-1][:60] if function else "unnamed code")
            + (f", lines {min(numbers)} to {max(numbers)}" if numbers else "")
        )
    return True, "\n  ".join(lines)
