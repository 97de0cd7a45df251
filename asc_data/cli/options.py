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
