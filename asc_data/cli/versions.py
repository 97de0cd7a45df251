"""Commands that make a store and look after its versions."""

from pathlib import Path
from typing import Annotated, Literal

import typer

from asc_data.cli.options import Format, FormatOption, StoreOption, VersionOption
from asc_data.schema.errors import AscDataError

app = typer.Typer()


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.")],
    empty: Annotated[bool, typer.Option("--empty", help="Start with no rows.")] = False,
    store: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="The store to copy. Default: the shipped release."),
    ] = None,
) -> None:
    """Start a store, as a copy of the shipped release or empty.

    \b
    Example:
      asc-data init scratch --empty
    """
    from asc_data.store import Store

    created = Store.create(folder, empty=empty, source=store)
    typer.echo(f"Created a store at {created.path}.", err=True)


@app.command()
def log(
    last: Annotated[int | None, typer.Option(min=1, metavar="N", help="Only the newest N.")] = None,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """List the store's versions, newest first.

    \b
    Example:
      asc-data log --last 5
    """
    from asc_data.cli.output import print_rows
    from asc_data.store import Store

    print_rows(Store(store, version).log(last), format)


@app.command()
def diff(
    old: Annotated[
        str | None, typer.Argument(metavar="[OLD]", help="Default: the version before NEW.")
    ] = None,
    new: Annotated[
        str | None, typer.Argument(metavar="[NEW]", help="Default: --version, or the newest.")
    ] = None,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Show whose rows differ between two versions.

    \b
    Example:
      asc-data diff 1.0.0
    """
    from asc_data.cli.output import print_rows
    from asc_data.store import Store

    print_rows(Store(store, new or version).diff(old), format)


@app.command()
def remove(
    names: Annotated[list[str], typer.Argument(metavar="NAME...")],
    unit: Annotated[
        Literal["program", "trace"] | None, typer.Option(help="For a name that both have.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Write a version without some programs or traces. Earlier versions keep them.

    \b
    Example:
      asc-data remove collatz
    """
    from asc_data.store import Store

    version = Store(store).remove(*names, unit=unit)
    typer.echo(f"Removed {', '.join(names)} in version {version}.", err=True)


@app.command()
def prune(
    keep: Annotated[int, typer.Option(min=1, metavar="N", help="Keep the newest N.")] = 1,
    release: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Also delete this release.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Delete old versions for good, and the files that only they use. Releases stay.

    \b
    Example:
      asc-data prune --keep 10
    """
    from asc_data.store import Store

    pruned = Store(store).prune(keep=keep, releases=release or ())
    typer.echo(
        f"Versions pruned: {len(pruned.versions)}. Freed {pruned.bytes / 1e6:.1f} MB.", err=True
    )


@app.command()
def verify(store: StoreOption = None, version: VersionOption = None) -> None:
    """Check the store's hashes, keys, references and splits.

    \b
    Example:
      asc-data verify
    """
    from asc_data.store import Store

    opened = Store(store, version)
    if problems := opened.verify():
        typer.echo("\n".join(problems))
        raise AscDataError(f"{opened.path} failed verification.")
    typer.echo(f"{opened.path}, version {opened.release_name or opened.version}: no problems.")


@app.command()
def release(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Such as 1.1.0.")],
    to: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Also copy the releases, alone, to DIR.")
    ] = None,
    store: StoreOption = None,
) -> None:
    """Check and compact the newest version, and give it a name.

    \b
    Example:
      asc-data release 1.1.0 --to asc-ip
    """
    from asc_data.store import Store

    opened = Store(store)
    version = opened.release(name, to=to)
    size = f"{opened.manifest.size() / 1e6:.1f} MB in {len(opened.manifest.files())} files"
    typer.echo(f"Release {name} is version {version}: {size}.", err=True)
