"""An IP's loss curves."""

from contextlib import suppress
from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import MaxNLocator

from asc_data.plots.names import listed, require
from asc_data.plots.style import COLORS, GREY, drawing, shortened
from asc_data.schema.errors import AscDataError
from asc_data.store import Store

_SERIES = {1: "each input once", 2: "two inputs, twice each", 3: "every 32nd visit"}
_CURVES: dict[str, dict[str, Any]] = {
    "loss_unseen": {
        "color": COLORS[4],
        "linewidth": 1,
        "label": "loss_unseen: each round, before training",
    },
    "loss": {"color": COLORS[0], "linewidth": 2, "label": "loss: the run's mean, after training"},
}


def plot_loss(
    store: Store, program: str, ip: int | str | None = None, build: str | None = None
) -> Figure:
    """Loss by round, a panel a series and a line a run.

    `ip` may be text, in hex or decimal. By default it is the one with the lowest final loss.
    """
    about = _find(store, program, ip, build)
    rounds = store.sql(
        "select * from rounds where program = ? and build = ? and ip = ? "
        "order by series, overall_round",
        [program, about["build"], about["ip"]],
    ).pl()
    if rounds.is_empty():
        raise AscDataError(f"{program} has no rounds at {about['ip']:#x}.")
    curves = [name for name in _CURVES if rounds[name].is_not_null().any()]
    by_series = rounds.partition_by("series")
    with drawing(_title(program, about), 11, 4) as figure:
        panels = figure.subplots(1, len(by_series), sharey=True, squeeze=False)[0]
        for axes, series in zip(panels, by_series, strict=True):
            _draw(axes, series, curves)
        panels[0].set_ylim(bottom=0)
        panels[0].set_ylabel("cross-entropy (bits)")
        keys = [Line2D([], [], **_CURVES[name]) for name in curves]
        keys.append(Line2D([], [], color=GREY, linestyle=":", label="a new run starts"))
        figure.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return figure


def _find(store: Store, program: str, ip: int | str | None, build: str | None) -> dict[str, Any]:
    require("program", program, store.fingerprints("program"))
    traced = store.sql(
        "select build, ip, function, mnemonic, final_loss, label from ip_features "
        "where program = ? order by build, ip",
        [program],
    ).pl()
    if traced.is_empty():
        raise AscDataError(f"{program} has no traced IPs.")
    if build is not None:
        require(f"build of {program} named", build, set(traced["build"]))
        traced = traced.filter(pl.col("build") == build)
    if ip is None:
        best_first = traced.sort("final_loss", nulls_last=True, maintain_order=True)
        return dict(best_first.row(0, named=True))
    meant = _readings(ip)
    found = [row for row in traced.iter_rows(named=True) if row["ip"] in meant]
    if not found:
        near = sorted(set(traced["ip"]), key=lambda other: min(abs(other - one) for one in meant))
        raise AscDataError(
            f"{program} has no traced IP {ip}. The nearest are {listed([*map(hex, near[:5])])}."
        )
    if len({row["ip"] for row in found}) > 1:
        raise AscDataError(f"{ip} may be hex or decimal. Write {' or '.join(map(hex, meant))}.")
    if len(found) > 1:
        builds = listed([row["build"] for row in found])
        raise AscDataError(f"Several builds of {program} have that IP. Name the build: {builds}.")
    return dict(found[0])


def _readings(ip: int | str) -> list[int]:
    """The addresses that `ip` may mean: objdump prints hex without 0x, and SQL prints decimal."""
    if not isinstance(ip, str):
        return [int(ip)]
    readings = []
    for base in (16, 10):
        with suppress(ValueError):
            readings.append(int(ip, base))
    if not readings:
        raise AscDataError(f"{ip!r} is not an address. Write one like 0x401136 or 4198710.")
    return readings


def _title(program: str, about: dict[str, Any]) -> str:
    title = f"{shortened(program, 24)} ({shortened(about['build'], 12)}) at {about['ip']:#x}"
    if place := " in ".join(filter(None, (about["mnemonic"], about["function"]))):
        title += f", {shortened(place, 28)}"
    if about["final_loss"] is not None:
        return f"{title}: final loss {about['final_loss']:,.1f}, {about['label']}"
    return f"{title}: {about['label']}" if about["label"] else title


def _draw(axes: Axes, series: pl.DataFrame, curves: list[str]) -> None:
    starts = pl.col("overall_round") - pl.col("round")
    for place, ((start,), run) in enumerate(series.group_by(starts, maintain_order=True)):
        if place:
            axes.axvline(start + 1, color=GREY, linestyle=":", linewidth=1)
        for name in curves:
            axes.plot(run["overall_round"].to_numpy(), run[name].to_numpy(), **_CURVES[name])
    number = series["series"][0]
    axes.set_title(f"series {number}: {_SERIES[number]}")
    axes.set_xlabel("round, across runs")
    axes.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5]))
