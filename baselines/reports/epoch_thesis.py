"""The epoch thesis's experiments, on our simulated counters."""

from functools import partial
from itertools import product
from typing import Any

import numpy as np
import polars as pl

from asc_data.baselines.catalog import DEGREES, baselines
from asc_data.baselines.dipc import Polynomial, SigmoidNetwork, TrendOfValue
from asc_data.baselines.reports import figures
from asc_data.baselines.reports.jobs import Experiment, Setting
from asc_data.baselines.reports.page import Page, number
from asc_data.baselines.running import Baseline, run
from asc_data.tasks.metrics import TOLERANCES, Score
from asc_data.tasks.posed import Task

ENDS = ("first-20", "last-20")
HIDDEN = {4: (1, 2, 4, 6), 10: (5, 9, 10, 12), 18: (9, 13, 18, 20)}
PENALTIES = (0, 0.1, 0.5, 1)
ITERATIONS = (100, 300, 500, 1000, 1500)
THESIS_TRAINING_ROWS = 2500
SCALINGS = {"raw": False, "standardised": True}
SOLVERS: dict[str, dict[str, Any]] = {
    "normal equation": {},
    **{
        f"descent, α {rate}, {scaling}": {"rate": rate, "standardised": standardised}
        for scaling, standardised in SCALINGS.items()
        for rate in (0.1, 0.01, 0.001)
    },
}
FITS = list(product(SOLVERS, DEGREES, (3, 4)))
# Trend accuracy as printed in the thesis, on SPEC CPU2006 in M-Sim.
REPORTED = {"history-2": "0.54", "history-5": "0.59", "quadratic": "0.62", "network": "0.70"}

Results = dict[tuple[str, ...], Any]


def experiments() -> dict[tuple[str, ...], Experiment]:
    listed: dict[tuple[str, ...], Experiment] = {}
    for features in HIDDEN:
        listed["networks", str(features)] = (
            Setting("dipc-trend", protocol="last-20"),
            partial(_network_sweep, features),
        )
    for end in ENDS:
        listed["trends", end] = Setting("dipc-trend", protocol=end), _models
        for name in ("dipc-trend", "dipc-value"):
            listed["fits", end, name] = Setting(name, protocol=end), _regression_sweep
    return listed


def _score(task: Task, model: Baseline) -> Score:
    [score] = run(task, model).scores.values()
    return score


def _models(task: Task) -> dict[str, Score]:
    return {name: _score(task, model) for name, model in baselines(task).items()}


def _regression_sweep(task: Task) -> dict[tuple[str, str, int], Score]:
    scores = {}
    for solver, degree, features in FITS:
        fit = Polynomial(DEGREES[degree], features, **SOLVERS[solver])
        model = Baseline(
            degree, "", TrendOfValue(fit) if task.name == "dipc-trend" else fit, learns_value=True
        )
        scores[solver, degree, features] = _score(task, model)
    return scores


def _network_sweep(features: int, task: Task) -> pl.DataFrame:
    [split] = task.held_out()
    (X, y), (held_out, actual) = task.split("train"), task.split(split)
    sample = np.random.RandomState(0).permutation(len(y))[:THESIS_TRAINING_ROWS]
    rows = []
    for scaling, hidden, penalty in product(SCALINGS, HIDDEN[features], PENALTIES):
        network = SigmoidNetwork(features, hidden, penalty, max(ITERATIONS), SCALINGS[scaling])
        network.fit(X[sample], y[sample])
        rows += [
            (features, scaling, hidden, penalty, n, np.mean(network.predict(held_out, n) == actual))
            for n in ITERATIONS
        ]
    names = ["features", "scaling", "hidden", "λ", "iterations", "accuracy"]
    return pl.DataFrame(rows, names, orient="row")


def describe(page: Page, results: Results) -> None:
    if not all(name in results for name in experiments()):
        return
    page.text(
        "## Predicting the next epoch's DIPC (Göktuğ İnal, 2018)",
        "The thesis ran SPEC CPU2006 in M-Sim. Our counters are simulated by another model, on "
        "other programs, so its figures are context and not a target. Each trace's first or last "
        "20% is scored, which puts every program on both sides. Cells are trend accuracy.",
    )
    page.table(
        ["Model", "The thesis", "First 20%", "Last 20%", "Last 20%, moves above 1%"],
        (
            [
                name,
                REPORTED.get(name, "–"),
                *(number(results["trends", end][name]["accuracy"]) for end in ENDS),
                number(score["accuracy_large_moves"]),
            ]
            for name, score in results["trends", "last-20"].items()
        ),
    )
    _describe_regression(page, results)
    _describe_networks(page, pl.concat(results["networks", str(features)] for features in HIDDEN))


def _describe_regression(page: Page, results: Results) -> None:
    measures = {"trend": ("dipc-trend", "accuracy")} | {
        f"within {n}%": ("dipc-value", f"within_{n}") for n in TOLERANCES
    }
    page.text("### Regression", "Cells are the share right on the first 20% / on the last 20%.")
    page.table(
        ["Solver", "Model", "Features", *measures],
        (
            [*map(str, fit)]
            + [
                " / ".join(number(results["fits", end, name][fit][metric]) for end in ENDS)
                for name, metric in measures.values()
            ]
            for fit in FITS
        ),
    )
    panels = {
        title: {
            f"{fit[1]}, {fit[2]}": score[metric]
            for fit, score in results["fits", "last-20", name].items()
            if fit[0] == "normal equation"
        }
        for title, (name, metric) in measures.items()
    }
    page.figure(
        "thesis-regression",
        figures.bars("The normal equation, by model and features", "share right, last 20%", panels),
    )


def _describe_networks(page: Page, sweep: pl.DataFrame) -> None:
    page.text(
        "### Networks",
        f"Each is trained on {THESIS_TRAINING_ROWS:,} sampled epochs, as in the thesis, and "
        "scored on the last 20%. The table gives the best setting of each kind, chosen on those "
        "same epochs as the thesis does, which flatters it.",
    )
    kinds = sweep.partition_by("features", "scaling")
    best = [kind.sort("accuracy", descending=True, maintain_order=True).row(0) for kind in kinds]
    page.table(sweep.columns, ([*map(str, row[:-1]), number(row[-1])] for row in best))
    for varied, name in (("iterations", "iterations"), ("hidden", "hidden"), ("λ", "penalty")):
        panels: dict[str, dict[str, figures.Line]] = {}
        for kind in kinds:
            means = kind.group_by(varied).agg(pl.mean("accuracy")).sort(varied)
            curves = panels.setdefault(f"{kind['features'][0]} features", {})
            curves[kind["scaling"][0]] = means[varied].to_list(), means["accuracy"].to_list()
        title = f"Trend accuracy by {varied}, averaged over the other settings"
        page.figure(
            f"thesis-network-{name}",
            figures.lines(title, panels, 3, xlabel=varied, ylabel="accuracy"),
        )
