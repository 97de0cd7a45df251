"""The command line: a thin skin on the library. Commands import what they need when they run."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from io import TextIOWrapper

import typer

from asc_data.cli import benchmark, collect, importing, plot, publish, query, simulate, versions
from asc_data.extras import explaining_missing_extras
from asc_data.schema.errors import AscDataError

app = typer.Typer(
    help="Collect, query and predict how programs behave at run time.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for group in (query, collect, simulate, importing, plot, benchmark, versions, publish):
    app.add_typer(group.app)
    for info in group.app.registered_commands:
        # Left to itself, the list of commands cuts these off in mid-sentence.
        info.short_help = (info.callback.__doc__ or "").partition("\n")[0]


def main() -> None:
    messages = logging.getLogger("asc_data")
    messages.addHandler(logging.StreamHandler())
    messages.setLevel(logging.INFO)
    if isinstance(sys.stdout, TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="surrogateescape")
    command = query.run_sql if sys.argv[1:2] == ["sql"] else app
    try:
        with explaining_missing_extras(), _flushing_output():
            command()
    except BrokenPipeError:
        sys.exit(1)
    except (AscDataError, OSError) as error:
        sys.exit(f"Error: {error}")
    except RuntimeError as error:
        if str(error) != "Query interrupted":  # DuckDB's word for Ctrl-C
            raise
        sys.exit(130)


@contextmanager
def _flushing_output() -> Iterator[None]:
    """Left until Python exits, a closed pipe or a full disk is reported as its own failure."""
    try:
        yield
    finally:
        try:
            sys.stdout.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            raise
