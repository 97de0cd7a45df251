"""A trace's DIPC and counters over time."""

import math
from collections.abc import Sequence

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, MaxNLocator

from asc_data.plots.names import listed, require
from asc_data.plots.style import COLORS, GREY, drawing, shortened
from asc_data.schema.epochs import COUNTERS, EPOCHS
from asc_data.schema.errors import AscDataError
from asc_data.store import Store

_PROVENANCE = {
    "simulated": "simulated counters",
    "gem5": "counters simulated by gem5",
    "champsim": "counters simulated by ChampSim",
    "perf": "counters measured by perf",
}
# Where a source lacks a rate, the count behind it is drawn.
_STAND_INS = {
    "l1d_miss_rate": "l1d_misses",
    "l2_miss_rate": "l2_misses",
    "branch_miss_rate": "branch_misses",
}
_PANELS_IN_A_ROW = 3


def plot_trace(store: Store, trace: str, counters: Sequence[str] | None = None) -> Figure:
    """DIPC by epoch, above a panel for each of `counters`: by default, all that the trace has."""
    about = {
        row[0]: row[1:] for row in store.sql("select trace, source, core from traces").fetchall()
    }
    if trace not in about and trace in store.fingerprints("program"):
        raise AscDataError(
            f"{trace!r} is a program, not a trace. It has loss curves, and no counters."
        )
    require("trace", trace, about)
    source, core = about[trace]
    epochs = store.sql("select * from epochs where trace = ? order by epoch", [trace]).pl()
    panels = _panels(epochs, counters)
    columns = min(len(panels), _PANELS_IN_A_ROW) or 1
    rows = math.ceil(len(panels) / columns)
    title = f"{shortened(trace)}: {_PROVENANCE.get(source, 'counters')}"
    with drawing(title, 11, 3.3 + 1.4 * rows) as figure:
        grid = figure.add_gridspec(1 + rows, columns, height_ratios=[2.4, *[1] * rows])
        top = figure.add_subplot(grid[0, :])
        _draw(top, epochs, "dipc", COLORS[0])
        top.set_xlabel("epoch, of a million cycles" if source == "simulated" else "epoch")
        if core:
            top.set_title(f"core {shortened(core)}", loc="right", color=GREY, parse_math=False)
        for place, name in enumerate(panels):
            axes = figure.add_subplot(grid[1 + place // columns, place % columns])
            _draw(axes, epochs, name, COLORS[2])
            if place >= len(panels) - columns:
                axes.set_xlabel("epoch")
    return figure


def _panels(epochs: pl.DataFrame, chosen: Sequence[str] | None) -> list[str]:
    features = EPOCHS.names("feature")
    present = [name for name in features if epochs[name].is_not_null().any()]
    if chosen is None:
        names = (c.name if c.name in present else _STAND_INS.get(c.name) for c in COUNTERS)
        return [name for name in names if name and name in present and name != "dipc"]
    for name in chosen:
        require("counter", name, features)
        if name not in present:
            raise AscDataError(f"This trace has no {name}. It has {listed(present)}.")
    return [name for name in dict.fromkeys(chosen) if name != "dipc"]


def _draw(axes: Axes, epochs: pl.DataFrame, name: str, color: str) -> None:
    values, is_top = epochs[name], name == "dipc"
    # A line can't show a value whose neighbours are unknown.
    lone = values.is_not_null() & values.shift(1).is_null() & values.shift(-1).is_null()
    axes.plot(
        epochs["epoch"].to_numpy(),
        values.to_numpy(),
        color=color,
        linewidth=1.3 if len(epochs) <= 300 else 0.8 if is_top else 0.45,
        marker=".",
        markevery=None if len(epochs) <= 60 else lone.to_numpy(),
    )
    unit = EPOCHS.by_name[name].unit
    axes.set_title(name if name.endswith(unit) else f"{name} ({unit})", size=11 if is_top else 9)
    highest = max(values.drop_nulls(), default=0)
    axes.set_ylim(0, 1.08 * highest or 1)
    axes.set_xlim(-0.5, max(epochs["epoch"].tail(1), default=0) + 0.5)
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5], min_n_ticks=1))
    axes.yaxis.set_major_formatter(EngFormatter(sep="") if highest >= 1000 else "{x:g}")
    axes.yaxis.set_major_locator(MaxNLocator(6 if is_top else 4, steps=[1, 2, 5]))
