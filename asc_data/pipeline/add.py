"""Collects programs into a store."""

import logging
import time
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from os import PathLike

from asc_data.collectors.invocation import MIB, Limits
from asc_data.collectors.subject import DEFAULT_MAX_IPS
from asc_data.pipeline.collecting import Collection, collect
from asc_data.pipeline.executors import run_jobs
from asc_data.pipeline.programs import Program, is_collection, load_programs
from asc_data.progress import Progress
from asc_data.schema.errors import AscDataError
from asc_data.store import RowSet, Store

_SECONDS_BETWEEN_COMMITS = 10

_log = logging.getLogger("asc_data")


@dataclass
class AddReport:
    """Programs by what became of them, under their names in the store."""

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


def add(
    store: Store,
    path: str | PathLike[str],
    inputs: Sequence[str] = (),
    *,
    name: str | None = None,
    family: str | None = None,
    cc: str | None = None,
    builds: Sequence[str] = (),
    max_ips: int = DEFAULT_MAX_IPS,
    max_instructions: int | None = None,
    max_memory: int | None = None,
    max_output: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> AddReport:
    """Collect a C or C++ file, an ELF file, a program folder or a folder of program folders.

    Each input is one command line. Memory and output limits are in MiB. One program's failure
    is raised; in a folder of folders it is listed in the report, and the others are kept.
    """
    limits = limits_from(max_instructions, max_memory, max_output)
    if max_ips < 1:
        raise AscDataError(f"--max-ips must be at least 1, not {max_ips}.")
    report = AddReport(store.version)

    def fail(program: str, error: str) -> None:
        if not is_collection(path):
            raise AscDataError(f"{program}: {error}")
        report.failed[program] = error
        _log.error("%s failed: %s", program, error)

    programs = load_programs(
        path, inputs=inputs, name=name, family=family, cc=cc, builds=builds, on_error=fail
    )
    fingerprints = store.fingerprints("program")
    origins = dict(store.sql("select program, origin from programs").fetchall())
    due = []
    for loaded in _traced(programs):
        program = loaded if name else _under_free_name(loaded, origins)
        job = Collection(program, max_ips, limits)
        if not _may_replace(program, origins):
            fail(
                program.name,
                f"The store has a program of this name, with origin {origins[program.name]}. "
                "Choose another --name, or `asc-data remove` that one first.",
            )
        elif fingerprints.get(program.name) == job.fingerprint:
            report.unchanged.append(program.name)
        else:
            due.append(job)

    results = run_jobs(collect, due, workers=jobs, scheduler=scheduler)
    batch = _Batch(store)
    try:
        with closing(results), Progress("Collecting", len(due)) as progress:
            for finished in results:
                stored_as = finished.job.program.name
                if finished.result is None:
                    fail(stored_as, str(finished.error))
                    progress.advance()
                    continue
                replacing = stored_as in fingerprints
                (report.replaced if replacing else report.added).append(stored_as)
                progress.advance(_summary(finished.result, report.version if replacing else None))
                batch.take(finished.result)
    finally:
        batch.commit()
    report.version = store.version
    return report


def limits_from(instructions: int | None, memory_mib: int | None, output_mib: int | None) -> Limits:
    """The limits that the --max- options ask for."""
    for option, value in (
        ("instructions", instructions),
        ("memory", memory_mib),
        ("output", output_mib),
    ):
        if value is not None and not 1 <= value < 1 << 42:
            raise AscDataError(f"--max-{option} must be between 1 and 2^42, not {value}.")
    return Limits(
        instructions or Limits.instructions,
        memory_mib * MIB if memory_mib else Limits.memory,
        output_mib * MIB if output_mib else Limits.output,
    )


def _traced(programs: list[Program]) -> list[Program]:
    left_out = [each.name for each in programs if each.workload and not each.workload.traced]
    if left_out:
        _log.info("Left out, with inputs for `asc-data simulate` only: %s.", ", ".join(left_out))
    return [program for program in programs if program.name not in left_out]


def _may_replace(program: Program, origins: dict[str, str]) -> bool:
    return origins.get(program.name, "user") in ("user", program.origin)


def _under_free_name(program: Program, origins: dict[str, str]) -> Program:
    """A user's file never displaces one of the benchmark's programs that shares its name."""
    if program.origin != "user" or _may_replace(program, origins):
        return program
    name = f"{program.name}_user"
    _log.warning(
        "The store already has %s, with origin %s, so yours is %s. --name chooses another name.",
        program.name,
        origins[program.name],
        name,
    )
    return replace(program, name=name)


def _summary(rows: RowSet, replaced_in: int | None) -> str:
    traced, rounds = (len(rows.tables.get(table, ())) for table in ("ip_features", "rounds"))
    line = f"{rows.name}: {traced:,} traced IPs and {rounds:,} rounds, in split {rows.split}."
    if not traced:
        line += " None of its instructions ran often enough to be traced."
    if replaced_in is not None:
        line += f" This replaces the earlier {rows.name}, which version {replaced_in} still holds."
    return line


class _Batch:
    """Commits often enough that a kill loses little, and seldom enough to keep the log short."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._waiting: list[RowSet] = []
        self._due = time.monotonic()

    def take(self, rows: RowSet) -> None:
        self._waiting.append(rows)
        if time.monotonic() >= self._due:
            self.commit()

    def commit(self) -> None:
        batch, self._waiting = self._waiting, []
        if batch:
            what = batch[0].name if len(batch) == 1 else f"{len(batch)} programs"
            self._store.commit(f"Add {what}", batch)
            self._due = time.monotonic() + _SECONDS_BETWEEN_COMMITS
