"""Scores every baseline on every task, and writes the leaderboard."""

import time
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from statistics import mean, stdev

import numpy as np

from asc_data.baselines.catalog import baselines
from asc_data.baselines.explaining import explain, ridge_weights
from asc_data.baselines.reports import figures
from asc_data.baselines.reports.jobs import Setting, run_experiments
from asc_data.baselines.reports.page import Page, dataset_version, number
from asc_data.baselines.running import Baseline, Run, run
from asc_data.schema.model import TIERS
from asc_data.store import Store
from asc_data.tasks.catalog import TASKS
from asc_data.tasks.metrics import Score
from asc_data.tasks.posed import Task

# Outside ip-loss and the headline tier, only the strongest model and the trivial ones are run.
IN_EVERY_TIER = ("boosting", "excited-set", "mean", "majority")
SPLITS = ("cv", "validation", "test", "test_real")

SETTINGS = (
    *(Setting(name, tier) for name in TASKS if name.startswith("ip-") for tier in TIERS),
    *(Setting("round-loss", data=data) for data in ("reduced", "full")),
    *(
        Setting(name, protocol=protocol)
        for name in ("dipc-trend", "dipc-value")
        for protocol in ("standard", "later-epochs")
    ),
)
TITLES = {"standard": "unseen programs", "later-epochs": "later epochs"}


@dataclass(frozen=True)
class Entry:
    baseline: Baseline
    scores: dict[str, list[Score]]
    """By split, a score a seed."""
    seconds: float
    first: Run

    def values(self, split: str, metric: str) -> list[float]:
        return [score[metric] for score in self.scores.get(split, ()) if score[metric] is not None]


Board = dict[Setting, dict[str, Entry]]


def write_leaderboard(store: Store, path: Path, seeds: int = 5, jobs: int | None = None) -> None:
    page = Page(path)
    experiments = {setting: (setting, partial(_entries, seeds=seeds)) for setting in SETTINGS}
    experiments |= {
        _cv(setting): (_cv(setting), partial(_entries, seeds=1))
        for setting in SETTINGS
        if setting.protocol is None
    }
    board: Board = run_experiments(store, experiments, jobs)
    page.text(
        "# Leaderboard",
        f"Written by `asc-data leaderboard` on {dataset_version(store)}. "
        "[The benchmark](benchmark.md) defines the tasks and metrics.",
        f"Models are trained on `train`. A random one shows its mean ± standard deviation over "
        f"{seeds} seeds. `cv` is the protocol `family-cv`, with the first seed. The interval is "
        "95%, from resampling the test families, with the first seed: it is the one to compare "
        "models by. Seconds are CPU time to fit and score once, on one thread.",
    )
    for name in TASKS:
        if settings := [
            setting for setting in SETTINGS if setting.task == name and setting in board
        ]:
            _task_section(page, board, settings)
            _illustrate(page, board, name)
    page.write()


def _cv(setting: Setting) -> Setting:
    return setting._replace(protocol="family-cv")


def _entries(task: Task, seeds: int) -> dict[str, Entry]:
    task.split(task.held_out()[0])  # Loads the features, which no model's time should include.
    runs_all = task.name == "ip-loss" or task.tier == task.definition.tiers[0]
    entries = {}
    for name, baseline in baselines(task).items():
        if runs_all or name in IN_EVERY_TIER:
            start = time.process_time()
            runs = [run(task, baseline, seed) for seed in range(seeds if baseline.random else 1)]
            seconds = (time.process_time() - start) / len(runs)
            scores = {split: [each.scores[split] for each in runs] for split in runs[0].scores}
            entries[name] = Entry(baseline, scores, seconds, runs[0])
    return entries


def _task_section(page: Page, board: Board, settings: list[Setting]) -> None:
    definition = TASKS[settings[0].task]
    headline, *others = definition.scoring.metrics
    splits = [
        split
        for split in SPLITS
        if any(split in _scores(board, setting, "boosting") for setting in settings)
    ]
    rows, summaries = [], {}
    for setting in settings:
        for name, entry in board[setting].items():
            summaries[name] = entry.baseline.summary
            scores = _scores(board, setting, name)
            test = scores.get("test", [])
            rows.append(
                [
                    _title(setting),
                    name,
                    *(_spread(scores.get(split, []), headline) for split in splits),
                    _interval(test[0], headline) if test else "–",
                    *(_spread(test, metric) for metric in others),
                    f"{entry.seconds:.1f}",
                ]
            )
    page.text(
        f"## {definition.name}", f"Predict {definition.predicts}. The splits show `{headline}`."
    )
    header = ["Setting", "Model", *splits, "test interval", *(f"test {name}" for name in others)]
    page.table([*header, "Seconds"], rows)
    page.text("\n".join(f"- `{name}`: {summary}" for name, summary in summaries.items()))


def _title(setting: Setting) -> str:
    return setting.tier or setting.data or TITLES[str(setting.protocol)]


def _scores(board: Board, setting: Setting, model: str) -> dict[str, list[Score]]:
    folded = board.get(_cv(setting)) if setting.protocol is None else None
    return board[setting][model].scores | (folded[model].scores if folded else {})


def _spread(scores: list[Score], metric: str) -> str:
    values = [score[metric] for score in scores if score[metric] is not None]
    if len(values) < 2:
        return number(values[0] if values else None)
    return f"{number(mean(values))} ± {number(stdev(values))}"


def _interval(score: Score, metric: str) -> str:
    low, high = score[f"{metric}_low"], score[f"{metric}_high"]
    return "–" if low is None else f"{number(low)} to {number(high)}"


def _illustrate(page: Page, board: Board, name: str) -> None:
    profile = board.get(Setting(name, "profile"))
    if name == "ip-loss" and profile:
        _illustrate_loss(page, board)
    elif name == "ip-class" and profile:
        rules = explain(profile["rules"].first.estimator)
        page.text("The rule list of the `profile` tier:", f"```text\n{rules}\n```")
    elif name.startswith("dipc-"):
        _illustrate_dipc(page, board, name)


def _illustrate_loss(page: Page, board: Board) -> None:
    best: dict[str, Entry] = {tier: board[Setting("ip-loss", tier)]["boosting"] for tier in TIERS}
    losses = {split: np.expm1(values) for split, values in best["profile"].first.actual.items()}
    page.figure("loss-histogram", figures.histograms("final_loss in the held-out splits", losses))
    split = "test" if "test" in losses else next(iter(losses))
    pairs = {
        tier: (entry.first.predictions[split], entry.first.actual[split])
        for tier, entry in best.items()
    }
    title = f"Boosted trees on unseen families ({split})"
    page.figure("loss-predicted", figures.predicted_and_actual(title, "log(1 + loss)", pairs))
    weights: dict[str, dict[str, float]] = {
        tier: ridge_weights(board[Setting("ip-loss", tier)]["ridge"].first.estimator, 12)
        for tier in TIERS
    }
    page.figure(
        "loss-weights", figures.bars("Ridge's largest weights", "per standard deviation", weights)
    )


def _illustrate_dipc(page: Page, board: Board, name: str) -> None:
    metric = TASKS[name].scoring.metrics[0]
    panels = {
        _title(setting): {
            model: mean(entry.values("test", metric)) for model, entry in entries.items()
        }
        for setting, entries in board.items()
        if setting.task == name and entries["boosting"].values("test", metric)
    }
    if panels:
        page.figure(name, figures.bars(f"{name} on test, from simulated counters", metric, panels))
