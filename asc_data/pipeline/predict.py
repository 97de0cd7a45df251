"""The half of `predict` that runs a program: its IPs' features, without the learner or a store."""

import logging
from collections.abc import Sequence
from contextlib import closing
from os import PathLike

import pyarrow as pa

from asc_data.collectors.invocation import Limits
from asc_data.pipeline.collecting import Collection
from asc_data.pipeline.executors import run_jobs
from asc_data.pipeline.program import quoted
from asc_data.pipeline.programs import is_collection, load_programs
from asc_data.progress import Progress, report
from asc_data.schema.arrow import conform
from asc_data.schema.errors import AscDataError


def unlearned_features(
    path: str | PathLike[str],
    inputs: Sequence[str],
    *,
    cc: str | None,
    builds: Sequence[str],
    max_ips: int,
    limits: Limits,
) -> pa.Table:
    """One program's rows of ip_features, with null targets."""
    if is_collection(path):
        raise AscDataError(f"{path} has no program.toml. Name one program's file or folder.")
    [program] = load_programs(path, inputs=inputs, cc=cc, builds=builds)
    results = run_jobs(_features, [Collection(program, max_ips, limits)])
    with closing(results), Progress(f"Running {program.name}"):
        finished = next(results)
    if finished.result is None:
        raise AscDataError(f"{program.name}: {finished.error}")
    return finished.result


def _features(job: Collection) -> pa.Table:
    subjects = job.program.subjects()
    from asc_data.collectors.harvest import harvest  # numba is slow to load, so only now

    tables = []
    for subject in subjects:
        found = harvest(
            subject, max_ips=job.cap, limits=job.limits, learn=False, on_progress=report
        )
        tables.append(conform("ip_features", found.tables["ip_features"]))
        for number, outcome in enumerate(found.outcomes, 1):
            if outcome.exit_status:
                logging.getLogger("asc_data").warning(
                    "Input %s exited with status %s: %s",
                    number,
                    outcome.exit_status,
                    quoted(outcome.stderr),
                )
    return pa.concat_tables(tables)
