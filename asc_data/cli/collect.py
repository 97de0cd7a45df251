"""Commands that collect programs, and that help to contribute one."""

import shlex
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

import asc_data
from asc_data.cli.options import (
    BuildsOption,
    CcOption,
    InputsOption,
    JobsOption,
    MaxInstructionsOption,
    MaxIpsOption,
    MibOption,
    SchedulerOption,
    StoreOption,
    TargetStoreOption,
    VersionOption,
)
from asc_data.collectors.invocation import MIB, Limits
from asc_data.collectors.subject import DEFAULT_MAX_IPS

app = typer.Typer()


@app.command()
def add(
    paths: Annotated[
        list[Path],
        typer.Argument(metavar="PATH...", help="A C or C++ file, ELF file, or program folder(s)."),
    ],
    inputs: InputsOption = None,
    name: Annotated[
        str | None, typer.Option(metavar="N", help="Its name in the store. Default: the file's.")
    ] = None,
    family: Annotated[str | None, typer.Option(metavar="F", help="Its family.")] = None,
    cc: CcOption = None,
    builds: BuildsOption = None,
    max_ips: MaxIpsOption = DEFAULT_MAX_IPS,
    max_instructions: MaxInstructionsOption = Limits.instructions,
    max_memory: MibOption = Limits.memory // MIB,
    max_output: MibOption = Limits.output // MIB,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    store: TargetStoreOption = None,
) -> None:
    """Collect programs' features and ASC traces into the store.

    Example: asc-data add collatz.c --input 27 --input 97
    """
    from asc_data.api import Dataset

    report = Dataset(store, create=True).add(
        paths,
        inputs or (),
        name=name,
        family=family,
        cc=cc,
        builds=builds or (),
        max_ips=max_ips,
        max_instructions=max_instructions,
        max_memory=max_memory,
        max_output=max_output,
        jobs=jobs,
        scheduler=scheduler,
    )
    print(report)
    if report.failed:
        raise asc_data.AscDataError(f"These were not collected: {', '.join(report.failed)}.")


@app.command()
def new(
    path: Annotated[Path, typer.Argument(metavar="NAME", help="The folder to create.")],
    family: Annotated[
        str | None, typer.Option(metavar="F", help="Its family. Default: its name.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Write a program folder that works as it stands, for you to edit.

    Example: asc-data new programs/shell_sort --family sorting
    """
    from asc_data.pipeline.scaffold import new_program

    folder = shlex.quote(str(new_program(path, family)))
    with suppress(asc_data.AscDataError):  # writing a program needs no store
        if path.name in asc_data.open(store).fingerprints("program"):
            typer.echo(f"The store has a {path.name} already, which `add` may replace.", err=True)
    print(f"Wrote {folder}. Put your program in it, then run: asc-data check {folder}")


@app.command()
def check(
    path: Annotated[Path, typer.Argument(help="A program folder, or a folder of them.")],
    quick: Annotated[
        bool,
        typer.Option("--quick", help="Leave out determinism, input dependence and traceable IPs."),
    ] = False,
    max_instructions: MaxInstructionsOption = Limits.instructions,
    max_memory: MibOption = Limits.memory // MIB,
    max_output: MibOption = Limits.output // MIB,
    jobs: JobsOption = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Say of a program what a reviewer would. For many programs, only failures are listed.

    Example: asc-data check programs/collatz
    """
    from asc_data.pipeline.add import limits_from
    from asc_data.pipeline.check import check

    try:
        reference = asc_data.open(store, version)
    except asc_data.AscDataError:
        if store or version:
            raise
        reference = None
    limits = limits_from(max_instructions, max_memory, max_output)
    findings = check(path, reference, quick=quick, limits=limits, jobs=jobs)
    programs = {finding.program for finding in findings}
    failing = {finding.program for finding in findings if not finding.passed}
    for program, question, passed, detail in findings:
        if len(programs) == 1:
            print(f"{'ok' if passed else 'FAIL':4} {question}: {detail}".replace("\n", "\n     "))
        elif not passed:
            print(f"FAIL {program}, {question}: {detail}")
    if failing:
        raise asc_data.AscDataError(f"These did not pass: {', '.join(sorted(failing))}.")
    print("It passes." if len(programs) == 1 else f"All {len(programs)} programs pass.")


@app.command()
def recollect(
    path: Annotated[Path, typer.Argument(help="The program folder(s) that were collected.")],
    sample: Annotated[
        int, typer.Option(metavar="N", help="How many programs, and how many traces.")
    ] = 3,
    seed: Annotated[int, typer.Option(metavar="N", help="Chooses the sample.")] = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Collect a sample of the store again, and compare every row. Nothing is written.

    Example: asc-data recollect programs/ --sample 5
    """
    from asc_data.pipeline.recollect import recollect

    stored = asc_data.open(store, version)
    comparisons = recollect(stored, path, sample=sample, seed=seed, jobs=jobs, scheduler=scheduler)
    for unit, name, difference in comparisons:
        print(f"{unit} {name}: {difference or 'identical'}")
    if any(comparison.difference for comparison in comparisons):
        raise asc_data.AscDataError(
            "The sample does not match. Compare this machine's compiler and packages with those "
            "that the builds and programs tables record."
        )
