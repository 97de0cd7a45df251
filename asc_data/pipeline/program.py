"""A program with all that it needs, so that it can be collected on any machine."""

import hashlib
import json
import logging
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, is_dataclass, replace
from functools import cached_property
from typing import Any

from pydantic import BaseModel

from asc_data.collectors.build import Recipe, compile_program
from asc_data.collectors.invocation import Invocation, Outcome
from asc_data.collectors.subject import Subject
from asc_data.collectors.workloads import Workload
from asc_data.schema.errors import AscDataError


@dataclass(frozen=True)
class Run:
    """One input, and what it should give. Its invocation has no binary yet."""

    invocation: Invocation
    stdout: bytes | None = None
    exit_status: int | None = None


@dataclass(frozen=True)
class Program:
    """It has one of `recipe`, `binary` and `workload`."""

    name: str
    origin: str = "user"
    family: str | None = None
    split: str = "user"
    fold: int | None = None
    description: str | None = None
    license: str | None = None
    authorship: str | None = None
    package: str | None = None
    package_version: str | None = None
    recipe: Recipe | None = None
    binary: bytes = field(default=b"", repr=False)
    workload: Workload | None = None
    workload_files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    runs: tuple[Run, ...] = ()
    third_party: bool = False
    repeat_series: bool = False

    @cached_property
    def fingerprint(self) -> str:
        """Changes with anything here, and with nothing else: not the folder, nor the host."""
        return hashlib.sha256(json.dumps(self, default=_plain).encode()).hexdigest()[:32]

    @property
    def source(self) -> str | None:
        if self.recipe is None:
            return None
        return "\n".join(text.decode(errors="replace") for text in self.recipe.files.values())

    def subjects(self) -> list[Subject]:
        """One a build. This compiles."""
        if self.workload is not None:
            return [self.workload.subject(self.name)]
        if self.recipe is None:
            runs = self._invocations(self.binary)
            return [Subject(self.name, "binary", runs, third_party=self.third_party)]
        subjects = []
        for build in self.recipe.builds:
            made = compile_program(self.recipe, build)
            subjects.append(
                Subject(
                    self.name,
                    build,
                    self._invocations(made.binary),
                    sources=self.recipe.files,
                    compiler=made.compiler,
                    libc=made.libc,
                    flags=made.flags,
                    repeat_series=self.repeat_series,
                )
            )
        return subjects

    def check_outcomes(self, build: str, outcomes: Sequence[Outcome]) -> None:
        """Raise unless each run gave what the manifest expects."""
        for number, (run, outcome) in enumerate(zip(self.runs, outcomes, strict=False), 1):
            where = f"Input {number} of build {build}"
            if run.exit_status not in (None, outcome.exit_status):
                raise AscDataError(
                    f"{where} exited with status {outcome.exit_status}, but the manifest expects "
                    f"{run.exit_status}. Its standard error: {quoted(outcome.stderr)}"
                )
            if run.stdout is not None and run.stdout != outcome.stdout:
                start = _start_of_difference(run.stdout, outcome.stdout)
                raise AscDataError(
                    f"{where} printed {quoted(outcome.stdout, start)}, but the manifest expects "
                    f"{quoted(run.stdout, start)}."
                )

    def note_exit(self, which_run: str, outcome: Outcome) -> None:
        """A failing exit status is a workload's failure, and a warning for any other program."""
        if outcome.exit_status:
            complaint = (
                f"{which_run} exited with status {outcome.exit_status}. "
                f"Its standard error: {quoted(outcome.stderr)}"
            )
            if self.workload:
                raise AscDataError(complaint)
            logging.getLogger("asc_data").warning("%s: %s", self.name, complaint)

    def _invocations(self, binary: bytes) -> tuple[Invocation, ...]:
        return tuple(replace(run.invocation, binary=binary) for run in self.runs)


def quoted(output: bytes, start: int = 0, length: int = 300) -> str:
    """Part of a program's output, as a TOML string that is safe on a terminal."""
    shown = json.dumps(output[start : start + length].decode(errors="replace"))
    return "..." * (start > 0) + shown + "..." * (len(output) > start + length)


def _start_of_difference(expected: bytes, actual: bytes) -> int:
    pairs = enumerate(zip(expected, actual, strict=False))
    first = next((at for at, (a, b) in pairs if a != b), min(len(expected), len(actual)))
    return max(0, first - 150)


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return hashlib.sha256(value).hexdigest()
    if isinstance(value, BaseModel):
        return value.model_dump(exclude_defaults=True)
    if is_dataclass(value):
        # Without the empty fields, so that a new one leaves old fingerprints as they are.
        values = {part.name: getattr(value, part.name) for part in fields(value)}
        return {name: part for name, part in values.items() if part not in (None, (), {}, set())}
    raise TypeError(f"{type(value).__name__} has no fingerprint.")
