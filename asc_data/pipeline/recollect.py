"""Collects a sample of a store's programs and traces again, and compares the rows."""

import logging
import random
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from asc_data.collectors.core.config import Core
from asc_data.collectors.invocation import Limits
from asc_data.pipeline.collecting import Collection, cap_in, collect
from asc_data.pipeline.executors import run_jobs
from asc_data.pipeline.programs import Program, load_programs
from asc_data.pipeline.simulation import Simulation, collect_trace, plan_simulation
from asc_data.progress import Progress
from asc_data.schema import TABLES
from asc_data.schema.errors import AscDataError
from asc_data.schema.model import Table, Unit
from asc_data.store import RowSet, Store


class Comparison(NamedTuple):
    unit: Unit
    name: str
    difference: str | None
    """None when every row is the same."""


def recollect(
    store: Store,
    path: str | PathLike[str],
    *,
    sample: int = 3,
    seed: int = 0,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> list[Comparison]:
    """Compare `sample` programs and `sample` traces, of those whose folders are under `path`."""
    if sample < 1:
        raise AscDataError(f"--sample must be at least 1, not {sample}.")
    programs = _comparable(store, load_programs(path))
    chosen = [
        job
        for candidates in (_simulations(store, programs), _collections(store, programs))
        for job in random.Random(seed).sample(candidates, min(sample, len(candidates)))
    ]
    if not chosen:
        raise AscDataError(f"The store holds nothing that can be collected again from {path}.")
    comparisons = []
    results = run_jobs(_collect, chosen, workers=jobs, scheduler=scheduler)
    with closing(results), Progress("Collecting again", len(chosen)) as progress:
        for finished in results:
            job = finished.job
            difference = _compare(store, finished.result) if finished.result else finished.error
            unit: Unit = "trace" if isinstance(job, Simulation) else "program"
            comparisons.append(Comparison(unit, job.name, difference))
            progress.advance()
    return sorted(comparisons)


def _comparable(store: Store, programs: list[Program]) -> dict[str, Program]:
    """Another version of a package is another program, whose rows can't match."""
    by_name = {program.name: program for program in programs}
    recorded = store.sql(
        "select program, package_version from programs where origin = 'package' union "
        "select program, package_version from traces where split not in ('user', 'imported') "
        "order by all"
    )
    for name, version in recorded.fetchall():
        program = by_name.get(name)
        if program and program.workload and program.package_version != version:
            del by_name[name]
            logging.getLogger("asc_data").warning(
                "%s is left out: it was collected with %s %s, and this machine has %s.",
                name,
                program.package,
                version,
                program.package_version or "none",
            )
    return by_name


def _collections(store: Store, programs: dict[str, Program]) -> list[Collection | Simulation]:
    fingerprints = store.fingerprints("program")
    query = "select program from programs where origin in ('corpus', 'package') order by program"
    return [
        Collection(programs[name], cap_in(fingerprints[name]), Limits())
        for (name,) in store.sql(query).fetchall()
        if name in programs
    ]


def _simulations(store: Store, programs: dict[str, Program]) -> list[Collection | Simulation]:
    traces = store.sql(
        "select trace, program, core_config, skipped_instructions, epochs from traces "
        "where source = 'simulated' and split <> 'user' order by trace"
    )
    return [
        replace(
            plan_simulation(
                programs[name], Core.model_validate_json(core), skip=skip, epochs=epochs
            ),
            name=trace,
        )
        for trace, name, core, skip, epochs in traces.fetchall()
        if name in programs
    ]


def _collect(job: Collection | Simulation) -> RowSet:
    return collect_trace(job) if isinstance(job, Simulation) else collect(job)


def _compare(store: Store, rows: RowSet) -> str | None:
    # Through a store of their own, the new rows undergo all that the old ones did.
    with TemporaryDirectory(prefix="asc-data-") as scratch:
        fresh = Store.create(Path(scratch, "store"), empty=True)
        fresh.commit("Collect again", [rows])
        tables = (table for table in TABLES.values() if table.belongs_to == rows.unit)
        differences = [_difference(table, rows.name, store, fresh) for table in tables]
    return "; ".join(filter(None, differences)) or None


def _difference(table: Table, owner: str, *stores: Store) -> str | None:
    query = f"from {table.name} where {table.belongs_to} = ? order by {', '.join(table.key)}"
    old, new = (store.sql(query, [owner]).to_arrow_table() for store in stores)
    if len(old) != len(new):
        return f"{table.name} has {len(new):,} rows, not {len(old):,}"
    changed = [name for name in old.column_names if not old[name].equals(new[name])]
    if not changed:
        return None
    more = f" and {len(changed) - 3} more columns" if len(changed) > 3 else ""
    return f"{table.name} differs in {', '.join(changed[:3])}{more}"
