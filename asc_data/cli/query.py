"""Commands that read rows."""

import os
import re
import signal
import sys
import threading
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from asc_data.cli.options import Format, FormatOption, StoreOption, VersionOption
from asc_data.schema.errors import AscDataError

app = typer.Typer()


class _TextOnlyCommand(TyperCommand):
    """Skips Typer's conversion of values, which imports pydantic: a fifth of a query's time."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # A query that opens with a comment line is no option.
        args = [f" {word}" if re.match(r"--[^=]*\s", word) else word for word in args]
        values, extra, _ = self.make_parser(ctx).parse_args(list(args))
        given = {name: value for name, value in values.items() if isinstance(value, str)}
        if extra or "query" not in given or "--help" in args:
            return super().parse_args(ctx, args)
        ctx.params = {parameter.name: given.get(str(parameter.name)) for parameter in self.params}
        return []


@app.command(cls=_TextOnlyCommand)
def sql(
    query: Annotated[str, typer.Argument(metavar="QUERY", help="One query, in DuckDB's SQL.")],
    format: Annotated[
        str | None,
        typer.Option(metavar="|".join(Format), help="Default: by --out's suffix, or else table."),
    ] = None,
    out: Annotated[
        str | None, typer.Option(metavar="FILE", help="Write to a .csv, .json or .parquet file.")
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

    if format not in (None, *Format):
        raise typer.BadParameter(f"--format is one of {', '.join(Format)}, not {format}.")
    opened = Store(store, version)
    if out and Path(out).resolve().is_relative_to(opened.path.resolve()):
        raise AscDataError(f"{out} is inside the store. Write the result somewhere else.")
    suffix = Path(out).suffix.lower().removeprefix(".") if out else ""
    if out and suffix == "parquet" and format is None:
        write_parquet(opened.sql(query), Path(out))
    else:
        print_rows(opened.sql(query), format or Format.__members__.get(suffix, Format.table), out)


def run_sql() -> None:
    """Run `asc-data sql ...` without the root command, whose own parsing imports pydantic."""
    alone = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    alone.command(cls=_TextOnlyCommand)(sql)
    signal.signal(signal.SIGINT, _interrupt)
    alone(sys.argv[2:], prog_name="asc-data sql")


def _interrupt(*_: object) -> None:
    """DuckDB sometimes swallows Ctrl-C and runs on, so a query gets a second to unwind."""
    deadline = threading.Timer(1, os._exit, [130])
    deadline.daemon = True
    deadline.start()
    raise KeyboardInterrupt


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
