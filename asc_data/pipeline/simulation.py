"""The job of `simulate`: one program in, one trace's rows out."""

import hashlib
import shlex
from dataclasses import dataclass, replace

import pyarrow as pa

from asc_data.collectors.core import CORE_VERSION, EPOCH_CYCLES, MAX_INSTRUCTIONS
from asc_data.collectors.core.config import Core, load_core
from asc_data.collectors.invocation import Invocation, Limits
from asc_data.pipeline.program import Program
from asc_data.progress import report
from asc_data.splits import place_trace
from asc_data.store import RowSet


@dataclass(frozen=True)
class Simulation:
    name: str
    """The trace's."""
    split: str
    program: Program
    core: Core
    skip: int
    epochs: int | None
    limits: Limits

    @property
    def fingerprint(self) -> str:
        settings = f"{self.core.model_dump_json()}:{self.skip}:{self.epochs}:{self.split}"
        digest = hashlib.sha256(settings.encode()).hexdigest()[:16]
        return f"{self.program.fingerprint}:{CORE_VERSION}:{digest}"


def plan_simulation(
    program: Program,
    core: Core,
    *,
    skip: int | None = None,
    epochs: int | None = None,
    limits: Limits | None = None,
) -> Simulation:
    """A program's job. What isn't given comes from its manifest, if it is a workload."""
    workload = program.workload
    if workload:
        skip = workload.skip if skip is None else skip
        epochs = epochs or workload.epochs
    return Simulation(
        name=program.name if core == load_core() else f"{program.name}@{core.name}",
        split=place_trace(program.name) if workload else "user",
        program=program,
        core=core,
        skip=skip or 0,
        epochs=epochs,
        limits=limits or Limits(instructions=MAX_INSTRUCTIONS),
    )


def invocation_of(program: Program) -> Invocation:
    """A workload's long input, or another program's first build on its first input."""
    if program.workload:
        return program.workload.simulation()
    if program.recipe:
        program = replace(program, recipe=replace(program.recipe, builds=program.recipe.builds[:1]))
    return program.subjects()[0].runs[0]


def collect_trace(job: Simulation) -> RowSet:
    """Simulate one trace. Nothing is committed."""
    program = job.program
    report(f"preparing {job.name}")
    invocation = invocation_of(program)
    # Only now, so that a compile error doesn't wait for numba to load.
    from asc_data.collectors.core.run import simulate_run

    simulated = simulate_run(
        invocation,
        job.core,
        job.limits,
        skip=job.skip,
        epochs=job.epochs,
        on_progress=lambda stage: report(f"{job.name}, {stage}"),
    )
    if simulated.outcome:
        program.note_exit("The run", simulated.outcome)
    epochs = simulated.epochs
    trace = {
        "trace": job.name,
        "program": program.name,
        "source": "simulated",
        "split": job.split,
        "core": job.core.name,
        "core_config": job.core.model_dump_json(exclude_none=True),
        "boundaries": f"every {EPOCH_CYCLES:,} cycles, or the program's end",
        "arguments": shlex.join([invocation.command, *invocation.arguments]),
        "package": program.package,
        "package_version": program.package_version,
        "sha256": hashlib.sha256(invocation.binary).hexdigest(),
        "skipped_instructions": job.skip,
        "epochs": len(epochs),
    }
    tables = {
        "traces": pa.Table.from_pylist([trace]),
        "epochs": epochs.add_column(0, "trace", pa.repeat(job.name, len(epochs))),
    }
    return RowSet("trace", job.name, job.split, job.fingerprint, CORE_VERSION, tables)
