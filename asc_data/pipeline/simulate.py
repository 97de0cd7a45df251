"""Simulates programs into a store, and exports their instructions for other simulators."""

import logging
from dataclasses import replace
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory

from asc_data.collectors.core import DEFAULT_CORE, MAX_INSTRUCTIONS
from asc_data.collectors.core.config import load_core
from asc_data.pipeline.add import check_range, limits_from
from asc_data.pipeline.intake import Intake, Report
from asc_data.pipeline.programs import is_collection, load_programs
from asc_data.pipeline.simulation import Simulation, collect_trace, invocation_of, plan_simulation
from asc_data.progress import Progress, report
from asc_data.schema.errors import AscDataError
from asc_data.store import RowSet, Store

_log = logging.getLogger("asc_data")


def simulate(
    store: Store,
    path: str | PathLike[str],
    input: str | None = None,
    *,
    name: str | None = None,
    epochs: int | None = None,
    skip: int | None = None,
    core: str | PathLike[str] = DEFAULT_CORE,
    cc: str | None = None,
    build: str | None = None,
    max_instructions: int = MAX_INSTRUCTIONS,
    max_memory: int | None = None,
    max_output: int | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
) -> Report:
    """Simulate a C or C++ file, an ELF file, a program folder or a folder's workloads.

    `input` is one command line, and `skip` counts instructions. One program's failure is raised;
    in a folder of folders it is listed in the report, and the other traces are kept.
    """
    limits = limits_from(max_instructions, max_memory, max_output)
    check_range("--epochs", epochs)
    check_range("--skip", skip, least=0)
    parameters = load_core(core)
    intake = Intake[Simulation](store, "trace", of_many=is_collection(path))
    builds = [build] if build else []
    programs = load_programs(
        path, inputs=input or (), name=name, cc=cc, builds=builds, on_error=intake.fail
    )
    if is_collection(path):
        programs = [each for each in programs if each.workload and each.workload.simulated]
        if not programs and not intake.report.failed:
            raise AscDataError(f"{path} has no workload to simulate. Name one program's folder.")

    splits = dict(store.sql("select trace, split from traces").fetchall())
    for program in programs:
        job = plan_simulation(program, parameters, skip=skip, epochs=epochs, limits=limits)
        job = replace(job, name=name, split="user") if name else _under_free_name(job, splits)
        if splits.get(job.name, job.split) == job.split:
            intake.offer(job)
        else:
            intake.refuse_namesake(job.name, f"in split {splits[job.name]}")
    return intake.run(collect_trace, _describe, jobs, scheduler)


def export_champsim(
    path: str | PathLike[str],
    out: str | PathLike[str],
    input: str | None = None,
    *,
    skip: int | None = None,
    instructions: int | None = None,
    cc: str | None = None,
    build: str | None = None,
    max_instructions: int = MAX_INSTRUCTIONS,
    max_memory: int | None = None,
    max_output: int | None = None,
) -> int:
    """Write a program's run as a ChampSim trace, and return how many instructions it holds.

    `out` is compressed if it ends in .gz or .xz, and appears only once it is complete.
    """
    limits = limits_from(max_instructions, max_memory, max_output)
    check_range("--instructions", instructions)
    check_range("--skip", skip, least=0)
    out = Path(out)
    if is_collection(path):
        raise AscDataError(f"A trace holds one program, and {path} is not a program's folder.")
    if not out.parent.is_dir():
        raise AscDataError(f"There is no folder {out.parent} to write {out.name} in.")
    if out.exists():
        raise AscDataError(f"{out} exists already. Remove it, or choose another name.")
    (program,) = load_programs(path, inputs=input or (), cc=cc, builds=[build] if build else [])
    if skip is None:
        skip = program.workload.skip if program.workload else 0
    invocation = invocation_of(program)

    from asc_data.collectors.core.champsim import open_trace, records
    from asc_data.collectors.core.run import ended_early, fast_forward
    from asc_data.collectors.machine import Machine

    machine, written = Machine(invocation, limits), 0
    with TemporaryDirectory(dir=out.parent, prefix=".export-") as scratch, Progress("Exporting"):
        partial = Path(scratch, out.name)
        with open_trace(partial) as file:
            for batch in records(fast_forward(machine, skip).take(instructions)):
                file.write(batch.tobytes())
                written += len(batch)
                report(f"{written:,} instructions")
        if not written:
            raise ended_early(machine, skip)
        partial.replace(out)
    return written


def _under_free_name(job: Simulation, splits: dict[str, str]) -> Simulation:
    """A user's program never displaces a workload's or an imported trace that shares its name."""
    if job.split != "user" or splits.get(job.name, "user") == "user":
        return job
    trace = f"{job.name}_user"
    _log.warning("The store has another %s, so yours is %s. --name chooses.", job.name, trace)
    return replace(job, name=trace)


def _describe(rows: RowSet) -> str:
    epochs = rows.tables["epochs"]
    instructions, cycles = (sum(epochs[name].to_pylist()) for name in ("instructions", "cycles"))
    return (
        f"{rows.name}: {len(epochs):,} epoch{'s' * (len(epochs) > 1)}, {instructions:,} "
        f"instructions, simulated IPC {instructions / cycles:.2f}, in split {rows.split}."
    )
