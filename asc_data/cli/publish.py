"""The command that uploads a release."""

from typing import Annotated

import typer

from asc_data.cli.options import Format, FormatOption, StoreOption, VersionOption

app = typer.Typer()


@app.command()
def publish(
    repository: Annotated[str, typer.Argument(metavar="OWNER/NAME")],
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List the files, and send nothing.")
    ] = False,
    include: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME", help="Agree to publish this own or imported program or trace."
        ),
    ] = None,
    private: Annotated[bool, typer.Option("--private", help="Make a new dataset private.")] = False,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Upload a release to the Hugging Face Hub, and tag it. Safe to run again after a failure.

    \b
    Example:
      asc-data publish OWNER/asc-ip --version 1.0.0 --dry-run
    """
    from asc_data.cli.output import print_rows
    from asc_data.publishing import publish
    from asc_data.store import Store

    opened = Store(store, version)
    files = publish(opened, repository, include=include or (), private=private, dry_run=dry_run)
    print_rows(files, format)
