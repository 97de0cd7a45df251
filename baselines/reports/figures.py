"""The theses' kinds of figure."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from asc_data.plots.style import COLORS, GREY, drawing
from asc_data.tasks.metrics import Array

Line = tuple[Sequence[Any] | Array, Sequence[Any] | Array]


def _panels(
    figure: Figure, titles: Sequence[str], columns: int | None = None, **shared: Any
) -> list[Any]:
    columns = min(columns or len(titles), len(titles))
    axes = figure.subplots(-(-len(titles) // columns), columns, squeeze=False, **shared).ravel()
    for panel, title in zip(axes, titles, strict=False):
        panel.set_title(title)
    for spare in axes[len(titles) :]:
        spare.remove()
    return list(axes[: len(titles)])


def histograms(title: str, panels: Mapping[str, Array]) -> Figure:
    with drawing(title, 9, 3) as figure:
        for axes, losses in zip(_panels(figure, list(panels)), panels.values(), strict=True):
            axes.hist(losses.clip(0.1), np.geomspace(0.1, max(losses.max(), 1) * 1.01, 50))
            axes.set(xscale="log", xlabel="loss (bits)", ylabel="rows")
    return figure


def predicted_and_actual(
    title: str, unit: str, panels: Mapping[str, tuple[Array, Array]]
) -> Figure:
    with drawing(title, 9, 3.4) as figure:
        for axes, (predicted, actual) in zip(
            _panels(figure, list(panels)), panels.values(), strict=True
        ):
            every = max(len(actual) // 5000, 1)
            axes.plot(predicted[::every], actual[::every], ".", markersize=2, alpha=0.3)
            axes.axline((0, 0), slope=1, color=GREY, linewidth=0.8)
            axes.set(xlabel=f"predicted {unit}", ylabel=f"actual {unit}")
    return figure


def bars(title: str, unit: str, panels: Mapping[str, Mapping[str, float]]) -> Figure:
    height = 1.3 + 0.22 * max(map(len, panels.values()))
    with drawing(title, max(9, 3.7 * len(panels)), height) as figure:
        for axes, values in zip(_panels(figure, list(panels)), panels.values(), strict=True):
            colors = [COLORS[value < 0] for value in values.values()]
            drawn = axes.barh(list(values), list(values.values()), color=colors)
            axes.bar_label(drawn, fmt="%.3g", padding=2, size=8)
            axes.invert_yaxis()
            axes.margins(x=0.35)
            axes.use_sticky_edges = min(values.values()) >= 0
            axes.set(xlabel=unit)
    return figure


def lines(
    title: str, panels: Mapping[str, Mapping[str, Line]], columns: int, **labels: Any
) -> Figure:
    with drawing(title, 9, 0.6 + 2.5 * -(-len(panels) // columns)) as figure:
        for axes, curves in zip(
            _panels(figure, list(panels), columns), panels.values(), strict=True
        ):
            for name, (x, y) in curves.items():
                axes.plot(x, y, ".-", label=name, markersize=4)
            axes.set(**labels)
            axes.legend(fontsize=8)
    return figure
