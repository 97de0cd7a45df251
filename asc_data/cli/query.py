"""Commands that read rows."""

from pathlib import Path
from typing import Annotated

import typer

from asc_data.cli.options import Format, FormatOption, StoreOption, VersionOption
from asc_data.schema.errors import AscDataError

app = typer.Typer()


@app.command()
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One query, in DuckDB's SQL.")],
    format: Annotated[
        Format | None, typer.Option(help="Default: by the suffix of --out, or else table.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to a .csv, .json or .parquet file.")
    ] = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Query the store. A query can read your CSV and Parquet files too, and can write nothing.

    \b
    Example:
      asc-data sql "select label, count(*) from ip_features group by label"
    """
    from asc_data.cli.output import print_rows, write_parquet
    from asc_data.store import Store

    opened = Store(store, version)
    if out and out.resolve().is_relative_to(opened.path.resolve()):
        raise AscDataError(f"{out} is inside the store. Write the result somewhere else.")
    suffix = out.suffix.lower().removeprefix(".") if out else ""
    if out and suffix == "parquet" and format is None:
        write_parquet(opened.sql(query), out)
    else:
        print_rows(opened.sql(query), format or Format.__members__.get(suffix, Format.table), out)


@app.command()
def describe(
    table: Annotated[str | None, typer.Argument(metavar="[TABLE]")] = None,
    format: FormatOption = Format.table,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """List the tables, or explain one table's columns.

    \b
    Example:
      asc-data describe rounds
    """
    from asc_data.cli.output import print_rows
    from asc_data.store import Store

    opened = Store(store, version)
    if table is None:
        typer.echo(f"{opened.path}, version {opened.release_name or opened.version}", err=True)
    print_rows(opened.describe(table), format)
