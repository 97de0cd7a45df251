"""The job of `add`: one program in, its rows out."""

from dataclasses import dataclass
from functools import partial
from typing import Any

import pyarrow as pa

from asc_data.collectors.invocation import Limits
from asc_data.collectors.subject import COLLECTOR_VERSION
from asc_data.pipeline.program import Program
from asc_data.progress import report
from asc_data.schema.arrow import conform
from asc_data.store import RowSet


@dataclass(frozen=True)
class Collection:
    program: Program
    max_ips: int
    limits: Limits

    @property
    def name(self) -> str:
        return self.program.name

    @property
    def cap(self) -> int:
        workload = self.program.workload
        return min(self.max_ips, workload.max_ips) if workload else self.max_ips

    @property
    def fingerprint(self) -> str:
        return f"{self.program.fingerprint}:{COLLECTOR_VERSION}:{self.cap}"


def cap_in(fingerprint: str) -> int:
    """The --max-ips that a stored program was collected with."""
    return int(fingerprint.rpartition(":")[2])


def collect(job: Collection) -> RowSet:
    program = job.program
    report(f"building {program.name}")
    subjects = program.subjects()
    # Only now, so that a compile error doesn't wait for numba to load.
    from asc_data.collectors.harvest import harvest

    parts: dict[str, list[pa.Table]] = {"programs": [_program_row(program)]}
    for subject in subjects:
        on_progress = partial(_report_stage, f"{program.name} {subject.build}")
        found = harvest(subject, max_ips=job.cap, limits=job.limits, on_progress=on_progress)
        program.check_outcomes(subject.build, found.outcomes)
        if program.origin != "corpus":  # whose manifest states each exit status
            for number, outcome in enumerate(found.outcomes, 1):
                program.note_exit(f"Input {number}", outcome)
        for name, table in found.tables.items():
            parts.setdefault(name, []).append(table)
    tables = {
        name: _placed(pa.concat_tables(conform(name, part) for part in pieces), program)
        for name, pieces in parts.items()
    }
    return RowSet(
        "program", program.name, program.split, job.fingerprint, COLLECTOR_VERSION, tables
    )


def _report_stage(build: str, stage: str) -> None:
    report(f"{build}, {stage}")


def _program_row(program: Program) -> pa.Table:
    row: dict[str, Any] = {
        "program": program.name,
        "origin": program.origin,
        "description": program.description,
        "language": program.recipe and program.recipe.language,
        "license": program.license,
        "authorship": program.authorship,
        "source": program.source,
        "package": program.package,
        "package_version": program.workload.package_version()
        if program.workload
        else program.package_version,
    }
    return pa.Table.from_pylist([row])


def _placed(table: pa.Table, program: Program) -> pa.Table:
    for name, value in (
        ("family", program.family),
        ("split", program.split),
        ("fold", program.fold),
    ):
        if name in table.column_names:
            column = table.schema.field(name)
            values = pa.repeat(pa.scalar(value, column.type), len(table))
            table = table.set_column(table.column_names.index(name), column, values)
    return table
