"""The `import` command."""

from pathlib import Path
from typing import Annotated

import typer

from asc_data.cli.options import TargetStoreOption

app = typer.Typer()


@app.command("import")
def import_(
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="A log, or the 2016 ASC data's folder.")
    ],
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="N", help="What to call it. Default: from the path."),
    ] = None,
    store: TargetStoreOption = None,
) -> None:
    """Import gem5, perf or ChampSim output, or the 2016 ASC data.

    The format is recognised from the contents. Prints the names of the traces or programs.

    \b
    Example:
      asc-data import m5out/stats.txt --name mcf
    """
    from asc_data.api import Dataset

    for imported in Dataset(store, create=True).import_path(path, name):
        typer.echo(imported)
