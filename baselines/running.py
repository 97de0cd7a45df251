"""Fits a baseline under a task's protocol and scores it."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
from sklearn.base import clone
from sklearn.exceptions import ConvergenceWarning
from threadpoolctl import threadpool_limits

from asc_data.tasks.examples import NoExamplesError
from asc_data.tasks.metrics import Array, Score
from asc_data.tasks.posed import Task
from asc_data.tasks.protocols import Mask

FEWEST_ROWS = 4


@dataclass(frozen=True)
class Baseline:
    name: str
    summary: str
    estimator: Any
    random: bool = False
    learns_value: bool = False
    """It is trained on the quantity behind a class: the loss, or the next DIPC."""

    def seeded(self, seed: int) -> Any:
        estimator = clone(self.estimator)
        names = [name for name in estimator.get_params() if name.endswith("random_state")]
        return estimator.set_params(**dict.fromkeys(names, seed))


@dataclass(frozen=True)
class Run:
    predictions: dict[str, Array]
    actual: dict[str, Array]
    scores: dict[str, Score]
    estimator: Any
    """As fitted in the protocol's last trial."""


@contextmanager
def repeatably() -> Iterator[None]:
    """One thread, so that sums keep their order. Iteration caps are settings, not accidents."""
    with threadpool_limits(1), warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        yield


def run(task: Task, baseline: Baseline, seed: int = 0, splits: Sequence[str] = ()) -> Run:
    """Score `baseline` on `splits`, or else on all that the task's protocol holds out."""
    wanted = task.held_out(splits)
    parts: dict[str, list[tuple[Array, Array]]] = {name: [] for name in wanted}
    with repeatably():
        for trial in task.trials:
            scored = {name: rows for name, rows in trial.scored.items() if name in wanted}
            if scored:
                estimator = _fitted(task, baseline, seed, trial.train)
            for name, rows in scored.items():
                parts[name].append((np.flatnonzero(rows), estimator.predict(task.select(rows)[0])))
    predictions = {name: _in_key_order(pieces) for name, pieces in parts.items()}
    actual = {name: task.targets(task.splits[name]) for name in wanted}
    scores = {name: task.evaluate(predictions[name], name) for name in wanted}
    return Run(predictions, actual, scores, estimator)


def _fitted(task: Task, baseline: Baseline, seed: int, rows: Mask) -> Any:
    if rows.sum() < FEWEST_ROWS:
        raise NoExamplesError(
            f"Under the protocol {task.protocol}, this store leaves {task.name} with "
            f"{rows.sum()} rows to train on. It needs more programs."
        )
    X, y = task.select(rows)
    return baseline.seeded(seed).fit(X, task.values(rows) if baseline.learns_value else y)


def _in_key_order(pieces: list[tuple[Array, Array]]) -> Array:
    places, values = (np.concatenate(column) for column in zip(*pieces, strict=True))
    return np.asarray(values[np.argsort(places)])
