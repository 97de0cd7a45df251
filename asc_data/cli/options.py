"""Options that several commands share."""

from enum import StrEnum
from typing import Annotated

import typer


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


StoreOption = Annotated[
    str | None,
    typer.Option(
        "--store",
        metavar="DIR",
        help="The store. Default: $ASC_DATA_STORE, ./asc-ip-local, ./asc-ip, the shipped release.",
    ),
]
TargetStoreOption = Annotated[
    str | None,
    typer.Option(
        "--store",
        metavar="DIR",
        help="The store; a new or empty folder starts an empty one. "
        "Default: $ASC_DATA_STORE, ./asc-ip-local, ./asc-ip, a copy of the shipped release.",
    ),
]
VersionOption = Annotated[
    str | None,
    typer.Option("--version", metavar="V", help="A version's number or a release's name."),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to print the result.")]
JobsOption = Annotated[
    int | None, typer.Option(metavar="N", min=1, help="Cores to use. Default: all.")
]
SchedulerOption = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Run the jobs on this Dask cluster.")
]
InputsOption = Annotated[
    list[str] | None,
    typer.Option("--input", metavar="ARGS", help="One run's command line. Repeat for more."),
]
CcOption = Annotated[
    str | None, typer.Option("--cc", metavar="CC", help='The compiler, such as "diet gcc".')
]
BuildsOption = Annotated[
    list[str] | None,
    typer.Option(
        "--build",
        metavar="B",
        help="O0, O1, O2, O3, Os or diet. Repeat for more. Default: the manifest's, or O0.",
    ),
]
MaxIpsOption = Annotated[
    int, typer.Option(metavar="N", min=1, help="Past this many IPs in a build, take a sample.")
]
MaxInstructionsOption = Annotated[int, typer.Option(metavar="N", help="The limit for each run.")]
MibOption = Annotated[int, typer.Option(metavar="MIB", help="The limit for each run.")]
