"""The ASC thesis's experiments, on its own data and on the corpus."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

from asc_data.baselines.catalog import baseline, lasso
from asc_data.baselines.explaining import ridge_weights
from asc_data.baselines.inputs import on_thesis_features
from asc_data.baselines.reports import figures
from asc_data.baselines.reports.jobs import Experiment, Setting
from asc_data.baselines.reports.page import Page, number
from asc_data.baselines.running import Run, run
from asc_data.tasks.metrics import Array, Score
from asc_data.tasks.posed import Task

DATA = ("2016-reduced", "2016-full", "reduced", "full")
MODELS = {
    "ridge": "round-loss",
    "gaussian-process": "round-loss",
    "lasso": "ip-curve",
    "boosting": "round-loss",
}
RIDGE_PENALTIES = 10.0 ** np.arange(7)
LASSO_PENALTIES = 10.0 ** np.arange(17)
TRAININGS = ("everything", "own_program", "other_programs")
# RMSE / r² as printed in the thesis.
REPORTED = {
    ("2016-reduced", "ridge"): "18.11 / 0.37",
    ("2016-full", "ridge"): "6,864 / 0.35",
    ("2016-reduced", "gaussian-process"): "20.39 / 0.12",
    ("2016-full", "gaussian-process"): "did not converge",
    ("2016-reduced", "lasso"): "16.65 / 0.43",
    ("2016-full", "lasso"): "2,161 / -0.012",
}

Results = dict[tuple[str, ...], Any]


def experiments() -> dict[tuple[str, ...], Experiment]:
    listed: dict[tuple[str, ...], Experiment] = {}
    for data in DATA:
        unseen = "leave-one-program-out" if data.startswith("2016") else "family-cv"
        protocols = {"random": "random-10-fold", "unseen": unseen, "one-ip": "one-ip"}
        for name in dict.fromkeys(MODELS.values()):
            models = [model for model in MODELS if MODELS[model] == name]
            for kind, protocol in protocols.items():
                listed[kind, data, name] = (
                    Setting(name, None, protocol, data),
                    partial(_runs, models),
                )
        for model, sweep in (("ridge", _ridge_sweep), ("lasso", _lasso_sweep)):
            listed["sweep", data, model] = (
                Setting(MODELS[model], None, "random-10-fold", data),
                sweep,
            )
    return listed


def _runs(models: list[str], task: Task) -> dict[str, Run]:
    return {model: run(task, baseline(task, model)) for model in models}


def _ridge_sweep(task: Task) -> dict[float, Score]:
    # One fit serves every penalty, each given its own copy of the target.
    X, y = task.split("cv")
    copies = np.tile(y[:, None], len(RIDGE_PENALTIES))
    predicted = cross_val_predict(
        on_thesis_features(Ridge(RIDGE_PENALTIES)), X, copies, cv=task.folds()
    )
    return {
        penalty: task.evaluate(column, "cv")
        for penalty, column in zip(RIDGE_PENALTIES, predicted.T, strict=True)
    }


def _lasso_sweep(task: Task) -> dict[float, Score]:
    model = baseline(task, "lasso")
    return {
        penalty: run(task, replace(model, estimator=lasso(penalty))).scores["cv"]
        for penalty in LASSO_PENALTIES
    }


def describe(page: Page, results: Results) -> None:
    present = [data for data in DATA if ("random", data, "round-loss") in results]
    if not present:
        return
    page.text(
        "## Predicting ASC's loss (Serena Wang, 2016)",
        "`2016-reduced` and `2016-full` are the thesis's own data, through `asc-data import`. "
        "`reduced` and `full` are samples of the same views of the corpus. Cells are RMSE / r². "
        "Random folds put every program on both sides. Unseen means each program left out in "
        "turn on the 2016 data, and `family-cv` on the corpus.",
    )
    page.table(
        ["Data", "Model", "The thesis, 10-fold", "Here, 10-fold", "Here, unseen"],
        (
            [data, model, REPORTED.get((data, model), "–")]
            + [_cell(_run(results, kind, data, model), "cv") for kind in ("random", "unseen")]
            for data in present
            for model in MODELS
        ),
    )
    page.text(
        "Only ridge is expected to match: the thesis's scripts fit the other two once, not once a "
        "fold, and name no kernel. Lasso predicts an IP's first ten losses at once. `boosting` is "
        "ours, and sees only the round counters and the states' history."
    )
    _describe_sweeps(page, results, present)
    _describe_one_ip(page, results, present)
    _show_rows(page, results, [data for data in present if not data.startswith("2016")])


def _run(results: Results, kind: str, data: str, model: str) -> Run | None:
    found: Run | None = results.get((kind, data, MODELS[model]), {}).get(model)
    return found


def _cell(found: Run | None, split: str) -> str:
    if found is None or split not in found.scores:
        return "–"
    return f"{number(found.scores[split]['rmse'])} / {number(found.scores[split]['r2'])}"


def _describe_sweeps(page: Page, results: Results, present: list[str]) -> None:
    page.text("### Penalties and weights")
    panels = {
        model: {
            data: (list(sweep), [score["r2"] for score in sweep.values()])
            for data in present
            if (sweep := results.get(("sweep", data, model)))
        }
        for model in ("ridge", "lasso")
    }
    drawn = {model: curves for model, curves in panels.items() if curves}
    page.figure(
        "thesis-penalties",
        figures.lines("10-fold r² by penalty", drawn, 2, xscale="log", xlabel="λ", ylabel="r²"),
    )
    weights = {
        data: ridge_weights(results["random", data, "round-loss"]["ridge"].estimator, 15)
        for data in present
        if data.endswith("reduced")
    }
    if weights:
        title = "Ridge's largest weights at λ = 10, in the last fold"
        page.figure("thesis-weights", figures.bars(title, "bits per standard deviation", weights))


def _describe_one_ip(page: Page, results: Results, present: list[str]) -> None:
    page.text(
        "### Three training sets for one IP",
        "For each label, the IP of median loss is predicted by a model trained on every other IP, "
        "on the other IPs of its program, and on the other programs. Cells are RMSE.",
    )
    page.table(
        ["Data", "Model", "IP", "Everything else", "Own program", "Other programs"],
        (
            [
                data,
                model,
                label,
                *(number(found.scores[f"{label}/{how}"]["rmse"]) for how in TRAININGS),
            ]
            for data in present
            for model in MODELS
            for label in ("good", "bad", "super_bad")
            if (found := _run(results, "one-ip", data, model))
            and f"{label}/everything" in found.scores
        ),
    )


def _show_rows(page: Page, results: Results, corpus: list[str]) -> None:
    """Figures of single rows are drawn from the corpus only: the 2016 data has no licence."""
    if not corpus:
        return
    random = {data: results["random", data, "round-loss"] for data in corpus}
    if curves := _one_ip_curves(results.get(("one-ip", corpus[-1], "round-loss"), {})):
        title = f"One IP's loss, predicted three ways ({corpus[-1]})"
        page.figure(
            "thesis-one-ip",
            figures.lines(title, curves, 3, xlabel="round", ylabel="loss (bits)"),
        )
    page.text("### The corpus's losses")
    losses = {data: runs["ridge"].actual["cv"] for data, runs in random.items()}
    page.figure("thesis-losses", figures.histograms("Loss of a round", losses))
    pairs = {
        model: (found.predictions["cv"], found.actual["cv"])
        for model, found in random[corpus[0]].items()
    }
    title = f"Random 10-fold predictions ({corpus[0]})"
    page.figure("thesis-predicted", figures.predicted_and_actual(title, "loss", pairs))


def _one_ip_curves(runs: dict[str, Run]) -> dict[str, dict[str, figures.Line]]:
    def by_round(losses: Array) -> figures.Line:
        return np.arange(len(losses)) + 1, losses

    return {
        f"{model}, {label} IP": {
            "actual": by_round(found.actual[f"{label}/everything"]),
            **{how: by_round(found.predictions[f"{label}/{how}"]) for how in TRAININGS},
        }
        for model, found in runs.items()
        for label in ("good", "bad", "super_bad")
        if f"{label}/everything" in found.actual
    }
