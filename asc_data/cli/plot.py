"""The `plot` command."""

import re
from pathlib import Path
from typing import Annotated

import typer

import asc_data
from asc_data.cli.options import StoreOption, VersionOption

app = typer.Typer()


@app.command()
def plot(
    name: Annotated[str, typer.Argument(metavar="NAME", help="A trace or a program.")],
    ip: Annotated[
        str | None,
        typer.Option(
            "--ip", metavar="IP", help="The program's IP, in hex or decimal. Default: its best."
        ),
    ] = None,
    build: Annotated[
        str | None,
        typer.Option("--build", metavar="B", help="The IP's build, if several have that IP."),
    ] = None,
    counters: Annotated[
        list[str] | None,
        typer.Option("--counter", metavar="C", help="A counter to draw; repeatable. Default: all."),
    ] = None,
    out: Annotated[
        Path | None,
        typer.Option("--out", metavar="FILE", help="A .png, .svg or .pdf. Default: NAME.png."),
    ] = None,
    store: StoreOption = None,
    version: VersionOption = None,
) -> None:
    """Draw a trace's DIPC and counters, or an IP's loss curves.

    Prints the name of the file that it wrote.

    \b
    Examples:
      asc-data plot bzip2 --counter l2_miss_rate
      asc-data plot collatz --build O0 --out loss.svg
    """
    if counters and (ip or build):
        raise typer.BadParameter("--counter is for a trace; --ip and --build are for a program.")
    from asc_data import plots

    opened = asc_data.open(store, version)
    only_a_program = name in opened.fingerprints("program").keys() - opened.fingerprints("trace")
    if ip or build or (only_a_program and not counters):
        figure = plots.plot_loss(opened, name, ip, build)
    else:
        figure = plots.plot_trace(opened, name, counters or None)
    out = out or _default_file(name, build, ip)
    plots.save(figure, out)
    typer.echo(out)


def _default_file(*names: str | None) -> Path:
    """A plain name in the current folder, whatever the names hold."""
    stem = re.sub(r"[^\w.-]+", "_", "-".join(filter(None, names))).lstrip("._-")
    return Path(f"{stem.encode()[:200].decode(errors='ignore') or 'plot'}.png")
