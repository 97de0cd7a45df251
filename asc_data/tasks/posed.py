"""A task as a model's author meets it: rows to learn from, and a judge of predictions."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import polars as pl

from asc_data.schema.errors import AscDataError
from asc_data.schema.model import Tier
from asc_data.store import Store
from asc_data.tasks.choices import chosen
from asc_data.tasks.examples import Examples, NoExamplesError
from asc_data.tasks.metrics import Array, Score, Scoring
from asc_data.tasks.predictions import Form, KeyedPredictions, in_order, is_keyed
from asc_data.tasks.protocols import PROTOCOLS, Mask, Trial


@dataclass(frozen=True)
class Definition:
    name: str
    predicts: str
    horizon: str
    examples: Callable[[Store, Tier, str], Examples]
    scoring: Scoring
    tiers: tuple[Tier, ...]
    protocols: Mapping[str, tuple[str, ...]]
    """By the data that they apply to. Here and in `tiers`, the first is the default."""


@dataclass(frozen=True, repr=False)
class Task:
    definition: Definition
    examples: Examples
    tier: Tier
    protocol: str
    data: str

    @property
    def name(self) -> str:
        return self.definition.name

    @property
    def metrics(self) -> tuple[str, ...]:
        return self.definition.scoring.metrics

    @property
    def feature_names(self) -> tuple[str, ...]:
        return self.examples.feature_names

    @cached_property
    def trials(self) -> list[Trial]:
        return list(PROTOCOLS[self.protocol].trials(self.examples.rows))

    @cached_property
    def splits(self) -> dict[str, Mask]:
        """Which of the task's rows each split holds. Splits without rows are left out."""
        masks = {"train": self.trials[0].train} if len(self.trials) == 1 else {}
        for trial in self.trials:
            for name, mask in trial.scored.items():
                masks[name] = masks.get(name, mask) | mask
        return {name: mask for name, mask in masks.items() if mask.any()}

    def split(self, name: str, *, missing: float | None = 0.0) -> tuple[pl.DataFrame, Array]:
        """X, a frame of floats with `missing` for unknown values, and y, both in key order."""
        return self.select(self._mask(name), missing=missing)

    def select(self, rows: Mask, *, missing: float | None = 0.0) -> tuple[pl.DataFrame, Array]:
        """X and y for the rows that a trial marks."""
        features = self._features.filter(rows)
        return features if missing is None else features.fill_null(missing), self.targets(rows)

    def targets(self, rows: Mask) -> Array:
        return self.examples.rows["target"].filter(rows).to_numpy(writable=True)

    def values(self, rows: Mask) -> Array:
        """The quantity behind a target that is a class: log(1 + loss), or the DIPC."""
        return self.examples.rows["value"].filter(rows).to_numpy()

    def held_out(self, names: Sequence[str] = ()) -> list[str]:
        """The splits that the protocol scores, or those of them that are named."""
        scored = [name for name in self.splits if name != "train"]
        if not scored:
            raise NoExamplesError(f"{self._setting} has no rows to score.")
        return [
            chosen(name, scored, "held-out split", self._setting)
            for name in dict.fromkeys(names or scored)
        ]

    def keys(self, split: str) -> pl.DataFrame:
        """The keys of the split's rows, in the order of `split`."""
        return self.examples.rows.select(self.examples.keys).filter(self._mask(split))

    def frame(self, *splits: str) -> pl.DataFrame:
        """The splits' keys, features and target side by side, with null for unknown values."""
        rows = np.any([self._mask(name) for name in splits], axis=0)
        names = [name.replace("prediction", "target") for name in self._form.columns]
        targets = self.examples.rows["target"].filter(rows)
        columns = [targets.arr.get(n) for n in range(len(names))] if len(names) > 1 else [targets]
        keys = self.examples.rows.select(self.examples.keys).filter(rows)
        features = self._features.filter(rows).drop(keys.columns, strict=False)
        return keys.hstack(features).with_columns(**dict(zip(names, columns, strict=True)))

    def folds(self) -> list[tuple[Array, Array]]:
        """The rows of `split("cv")` to train on and to predict, as scikit-learn's `cv=`."""
        rows = self._mask("cv")
        return [
            (np.flatnonzero(trial.train[rows]), np.flatnonzero(trial.scored["cv"][rows]))
            for trial in self.trials
        ]

    def evaluate(self, predictions: Any, split: str) -> Score:
        """Score an array in the split's order, or a frame or file that has the keys."""
        if is_keyed(predictions):
            return self.evaluate_by_key(predictions, [split])[0]
        return self._score(in_order(predictions, self._form, self.keys(split), split), split)

    def evaluate_by_key(self, predictions: Any, splits: list[str] | None = None) -> list[Score]:
        """Score `splits`, or else every held-out split that the frame or file has a row of."""
        keyed = KeyedPredictions(predictions, self._form, self.examples)
        covered = [name for name in self.held_out() if keyed.touches(self.splits[name])]
        if not (splits := splits or covered):
            raise AscDataError(
                f"{keyed.source} has no row of the splits that {self.name} scores "
                f"({', '.join(self.held_out())}). `asc-data task` gives their keys."
                + keyed.about_unknown_keys()
            )
        scores = [self._score(keyed.of(self._mask(name), name), name) for name in splits]
        keyed.report_unused(np.any([self._mask(name) for name in splits], axis=0))
        return scores

    def __repr__(self) -> str:
        protocol = PROTOCOLS[self.protocol]
        sides = " It puts a program on both sides." if protocol.program_on_both_sides else ""
        sizes = ", ".join(f"{name} ({mask.sum():,} rows)" for name, mask in self.splits.items())
        return (
            f"{self.name}: predict {self.definition.predicts}.\n"
            f"Features: {len(self.feature_names)}, in the {self.tier} tier, on {self.data} data.\n"
            f"Horizon: {self.definition.horizon}\n"
            f"Protocol: {self.protocol}. {protocol.summary}{sides}\n"
            f"Splits: {sizes}.\n"
            f"Metrics: {', '.join(self.metrics)}.\n"
            f"Expects: an array in the split's order, or a frame, CSV or Parquet file with the "
            f"columns {', '.join([*self.examples.keys, *self._form.columns])}."
        )

    @cached_property
    def _features(self) -> pl.DataFrame:
        return self.examples.load_features().cast(pl.Float64)

    @property
    def _form(self) -> Form:
        outputs = getattr(self.examples.rows["target"].dtype, "size", 1)
        return Form(self.definition.scoring.answer, outputs)

    @property
    def _setting(self) -> str:
        return f"In this store, {self.name} under the protocol {self.protocol}"

    def _mask(self, split: str) -> Mask:
        return self.splits[chosen(split, self.splits, "split", self._setting)]

    def _score(self, predicted: Array, split: str) -> Score:
        rows = self.examples.rows.filter(self._mask(split))
        return {"split": split, "rows": len(rows), **self.definition.scoring.score(rows, predicted)}
