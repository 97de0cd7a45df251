"""Commands that time a program on a simulated core: ours, or ChampSim."""

from pathlib import Path
from typing import Annotated

import typer

import asc_data
from asc_data.cli.options import (
    CcOption,
    JobsOption,
    MaxInstructionsOption,
    MibOption,
    SchedulerOption,
    TargetStoreOption,
)
from asc_data.collectors.core import DEFAULT_CORE, MAX_INSTRUCTIONS
from asc_data.collectors.invocation import MIB, Limits

app = typer.Typer()

InputOption = Annotated[
    list[str] | None, typer.Option("--input", metavar="ARGS", help="The run's command line.")
]
SkipOption = Annotated[
    int | None,
    typer.Option(metavar="N", help="Instructions to run first. Default: a workload's own, or 0."),
]
BuildOption = Annotated[
    str | None,
    typer.Option(
        metavar="B", help="O0, O1, O2, O3, Os or diet. Default: the manifest's first, or O0."
    ),
]


@app.command()
def simulate(
    path: Annotated[
        Path, typer.Argument(help="A C or C++ file, ELF file, program folder, or folder of them.")
    ],
    inputs: InputOption = None,
    name: Annotated[
        str | None, typer.Option(metavar="N", help="The trace's name. Default: the program's.")
    ] = None,
    epochs: Annotated[
        int | None,
        typer.Option(metavar="N", help="Stop after this many. Default: a workload's own, or all."),
    ] = None,
    skip: SkipOption = None,
    core: Annotated[
        str, typer.Option(metavar="NAME|FILE", help="msim4, wide8 or a TOML file.")
    ] = DEFAULT_CORE,
    cc: CcOption = None,
    build: BuildOption = None,
    max_instructions: MaxInstructionsOption = MAX_INSTRUCTIONS,
    max_memory: MibOption = Limits.memory // MIB,
    max_output: MibOption = Limits.output // MIB,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    store: TargetStoreOption = None,
) -> None:
    """Store a simulated core's counters for each million cycles of a program's run.

    Example: asc-data simulate /usr/bin/bzip2 --input "-9 -c big.txt" --epochs 100
    """
    from asc_data.api import Dataset

    report = Dataset(store, create=True).simulate(
        path,
        _only(inputs),
        name=name,
        epochs=epochs,
        skip=skip,
        core=core,
        cc=cc,
        build=build,
        max_instructions=max_instructions,
        max_memory=max_memory,
        max_output=max_output,
        jobs=jobs,
        scheduler=scheduler,
    )
    print(report)
    if report.failed:
        raise asc_data.AscDataError(f"These were not simulated: {', '.join(report.failed)}.")


@app.command()
def export_champsim(
    path: Annotated[Path, typer.Argument(help="A C or C++ file, ELF file or program folder.")],
    out: Annotated[Path, typer.Argument(help="The trace to write: plain, .gz or .xz.")],
    inputs: InputOption = None,
    skip: SkipOption = None,
    instructions: Annotated[
        int | None, typer.Option(metavar="N", help="Stop after this many. Default: all.")
    ] = None,
    cc: CcOption = None,
    build: BuildOption = None,
    max_instructions: MaxInstructionsOption = MAX_INSTRUCTIONS,
    max_memory: MibOption = Limits.memory // MIB,
    max_output: MibOption = Limits.output // MIB,
) -> None:
    """Write a program's run as a trace for ChampSim.

    Example: asc-data export-champsim programs/bzip2 bzip2.champsimtrace.xz --instructions 5000000
    """
    from asc_data.pipeline.simulate import export_champsim

    written = export_champsim(
        path,
        out,
        _only(inputs),
        skip=skip,
        instructions=instructions,
        cc=cc,
        build=build,
        max_instructions=max_instructions,
        max_memory=max_memory,
        max_output=max_output,
    )
    print(f"Wrote {written:,} instructions to {out}.")


def _only(inputs: list[str] | None) -> str | None:
    """`add` takes many inputs, so a second one here must not be dropped in silence."""
    if inputs and len(inputs) > 1:
        raise asc_data.AscDataError("A trace is one run. Give --input once, with all arguments.")
    return inputs[0] if inputs else None
