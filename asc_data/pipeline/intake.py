"""What `add` and `simulate` share: skip what is unchanged, run the rest, commit as it comes."""

import logging
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Generic, Protocol, TypeVar

from asc_data.pipeline.executors import run_jobs
from asc_data.progress import Progress
from asc_data.schema.errors import AscDataError
from asc_data.schema.model import Unit
from asc_data.store import RowSet, Store

# Often enough that a kill loses little, and seldom enough to keep the log short.
_SECONDS_BETWEEN_COMMITS = {"program": 10, "trace": 0}
_VERBS = {"program": ("Collecting", "Add"), "trace": ("Simulating", "Simulate")}


@dataclass
class Report:
    """Programs or traces by what became of them, under their names in the store."""

    version: int
    added: list[str] = field(default_factory=list)
    replaced: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    failed: dict[str, str] = field(default_factory=dict)

    def __str__(self) -> str:
        outcomes = ("added", "replaced", "unchanged", "failed")
        counts = [f"{len(getattr(self, word))} {word}" for word in outcomes if getattr(self, word)]
        return (
            f"{', '.join(counts) or 'Nothing to collect'}. The store is at version {self.version}."
        )


class _Job(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def fingerprint(self) -> str: ...


Job = TypeVar("Job", bound=_Job)


class Intake(Generic[Job]):
    def __init__(self, store: Store, unit: Unit, *, of_many: bool) -> None:
        """A failure is raised, unless it is one `of_many`: then the others go on."""
        self._store, self._unit, self._of_many = store, unit, of_many
        self._stored = store.fingerprints(unit)
        self._due: list[Job] = []
        self.report = Report(store.version)

    def fail(self, name: str, error: str) -> None:
        if not self._of_many:
            raise AscDataError(f"{name}: {error}")
        self.report.failed[name] = error
        logging.getLogger("asc_data").error("%s failed: %s", name, error)

    def refuse_namesake(self, name: str, theirs: str) -> None:
        self.fail(
            name,
            f"The store has a {self._unit} of this name, {theirs}. "
            "Choose another --name, or `asc-data remove` that one first.",
        )

    def offer(self, job: Job) -> None:
        if self._stored.get(job.name) == job.fingerprint:
            self.report.unchanged.append(job.name)
        else:
            self._due.append(job)

    def run(
        self,
        collect: Callable[[Job], RowSet],
        describe: Callable[[RowSet], str],
        workers: int | None,
        scheduler: str | None,
    ) -> Report:
        results = run_jobs(collect, self._due, workers=workers, scheduler=scheduler)
        waiting: list[RowSet] = []
        next_commit = time.monotonic()
        try:
            with closing(results), Progress(_VERBS[self._unit][0], len(self._due)) as progress:
                for finished in results:
                    if finished.result is None:
                        self.fail(finished.job.name, str(finished.error))
                        progress.advance()
                        continue
                    waiting.append(finished.result)
                    progress.advance(describe(finished.result) + self._count(finished.job.name))
                    if time.monotonic() >= next_commit:
                        batch, waiting = waiting, []
                        self._commit(batch)
                        next_commit = time.monotonic() + _SECONDS_BETWEEN_COMMITS[self._unit]
        finally:
            self._commit(waiting)
        self.report.version = self._store.version
        return self.report

    def _count(self, name: str) -> str:
        """Enter a success in the report, and return what to tell the user of a replacement."""
        if name not in self._stored:
            self.report.added.append(name)
            return ""
        self.report.replaced.append(name)
        return (
            f" This replaces the earlier {name}, which version {self.report.version} still holds."
        )

    def _commit(self, batch: list[RowSet]) -> None:
        if batch:
            what = batch[0].name if len(batch) == 1 else f"{len(batch)} {self._unit}s"
            self._store.commit(f"{_VERBS[self._unit][1]} {what}", batch)
