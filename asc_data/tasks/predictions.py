"""Checks predictions and lines them up with a task's rows."""

import logging
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from asc_data.schema.asc import LABELS
from asc_data.schema.errors import AscDataError
from asc_data.tasks.examples import Examples
from asc_data.tasks.keys import typed_key
from asc_data.tasks.metrics import Array
from asc_data.tasks.prediction_files import column_name, read_predictions
from asc_data.tasks.protocols import Mask

LARGEST = 1e150  # Its square is still a float.
SHOWN = 3
_WANTED = {
    "number": "finite numbers",
    "probability": "finite numbers from 0 to 1",
    "label": f"one of {', '.join(LABELS)}",
}


@dataclass(frozen=True)
class Form:
    """What a task takes as one row's prediction."""

    answer: str
    outputs: int

    @property
    def columns(self) -> list[str]:
        if self.outputs == 1:
            return ["prediction"]
        return [f"prediction_{number + 1}" for number in range(self.outputs)]

    def read(self, given: pl.DataFrame, keys: pl.DataFrame, source: str) -> Array:
        """The values of `given`, a row for each of `keys`, or an error that names bad rows."""
        columns = []
        for column in given:
            if column.dtype.is_nested() or column.dtype in (pl.Binary, pl.Object):
                raise AscDataError(f"{source}: {column.name} holds {column.dtype} values.")
            values = self._values(column)
            if values.has_nulls():
                bad = values.is_null()
                first = column.filter(bad)[0]
                raise AscDataError(
                    f"{source}: predictions must be {_WANTED[self.answer]}, but {column.name} has "
                    f"other values in {_named(keys.filter(bad))}. The first is "
                    f"{'empty' if first is None else repr(first)[:40]}."
                )
            columns.append(values.to_numpy())
        return columns[0] if self.outputs == 1 else np.column_stack(columns)

    def _values(self, column: pl.Series) -> pl.Series:
        """The column in the answer's type, with null where it holds no valid answer."""
        if self.answer == "label":
            labels = column.cast(pl.String).str.to_lowercase().str.replace_all("[ -]", "_")
            return labels.set(~labels.is_in(LABELS).fill_null(False), None)
        if self.answer == "probability" and column.dtype == pl.String:
            column = column.str.to_lowercase().replace({"true": "1", "false": "0"})
        numbers = column.cast(pl.Float64, strict=False)
        low, high = (0, 1) if self.answer == "probability" else (-LARGEST, LARGEST)
        return numbers.set(~numbers.is_between(low, high).fill_null(False), None)


def is_keyed(predictions: Any) -> bool:
    """Whether `predictions` is a file or has named columns, and so is no plain array."""
    return isinstance(predictions, str | PathLike | dict) or hasattr(predictions, "columns")


def in_order(predictions: Any, form: Form, keys: pl.DataFrame, split: str) -> Array:
    values = np.asarray(predictions)
    shape = (len(keys), form.outputs)
    if values.shape != shape and (form.outputs, values.shape) != (1, shape[:1]):
        raise AscDataError(
            f"The predictions have the shape {values.shape}, but {split} needs "
            f"{shape if form.outputs > 1 else shape[:1]}. Give them in the order of "
            f"task.split({split!r}), or as a frame with the keys."
        )
    columns = {
        name: column.tolist() if column.dtype == object else column
        for name, column in zip(form.columns, values.reshape(shape).T, strict=True)
    }
    return form.read(pl.DataFrame(columns, strict=False), keys, "The array")


class KeyedPredictions:
    """A frame or file of predictions, in any order."""

    def __init__(self, predictions: Any, form: Form, examples: Examples) -> None:
        self._form = form
        self._keys = examples.rows.select(examples.keys)
        if isinstance(predictions, str | PathLike):
            self.source = str(Path(predictions))
            frame = read_predictions(Path(predictions), examples.keys)
        else:
            self.source = "The frame"
            frame = pl.DataFrame(predictions)
        given_keys, self._answers = self._columns(frame)
        self._given = self._typed(given_keys)
        self._row_of = self._match(self._given)

    def touches(self, rows: Mask) -> bool:
        return self._row_of.filter(rows).count() > 0

    def of(self, rows: Mask, split: str) -> Array:
        keys, row_of = self._keys.filter(rows), self._row_of.filter(rows)
        if row_of.has_nulls():
            raise AscDataError(
                f"{self.source}: of the {len(keys):,} rows of {split}, a prediction is missing for "
                f"{_named(keys.filter(row_of.is_null()))}.{self.about_unknown_keys()}"
            )
        return self._form.read(self._answers[row_of], keys, self.source)

    def about_unknown_keys(self) -> str:
        """A sentence on the given keys that the task lacks: often the missing ones, misspelt."""
        unknown = self._given.join(self._keys, self._keys.columns, "anti", maintain_order="left")
        return f" The task lacks the keys given in {_named(unknown)}." if len(unknown) else ""

    def report_unused(self, scored: Mask) -> None:
        if unused := len(self._answers) - scored.sum():
            logging.getLogger("asc_data").info(
                "%s: %s of its rows lie outside the scored splits.", self.source, f"{unused:,}"
            )

    def _columns(self, frame: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        names = [column_name(name) for name in frame.columns]
        answers = self._form.columns
        # One column that plainly holds predictions will do under another name.
        likely = [name for name in names if name.startswith(("pred", "y_pred"))]
        others = [name for name in names if name and name not in self._keys]
        if len(answers) == 1 and answers[0] not in names:
            answers = next((found for found in (likely, others) if len(found) == 1), answers)
        needed = [*self._keys.columns, *answers]
        for name in needed:
            if names.count(name) != 1:
                raise AscDataError(
                    f"{self.source} has {names.count(name) or 'no'} columns named {name!r}. "
                    f"It needs one each of {', '.join(needed)}."
                )
        named = pl.DataFrame({name: frame.to_series(names.index(name)) for name in needed})
        return named.select(self._keys.columns), named.select(answers)

    def _typed(self, given: pl.DataFrame) -> pl.DataFrame:
        return pl.DataFrame(
            self._spelled_as(known, given[known.name])
            if known.dtype == pl.String
            else typed_key(given[known.name], "int64", self.source)
            for known in self._keys
        )

    def _match(self, given: pl.DataFrame) -> pl.Series:
        """For each of the task's rows, the number of its row among the predictions, or null."""
        if given.n_unique() < len(given):
            repeated = given.filter(given.is_duplicated()).unique(maintain_order=True)
            raise AscDataError(f"{self.source} has duplicate predictions for {_named(repeated)}.")
        numbered = given.with_row_index("row")
        return self._keys.join(numbered, on=given.columns, how="left", maintain_order="left")["row"]

    def _spelled_as(self, known: pl.Series, given: pl.Series) -> pl.Series:
        """Give names the store's letter case, unless the store has them as they stand."""
        given = typed_key(given, "string", self.source)
        names = set(known.unique())
        by_letters = {name.lower(): name for name in sorted(names)}
        respelled = {
            name: by_letters.get(name.lower(), name) for name in set(given.unique()) - names
        }
        return given.replace(respelled) if respelled else given


def _named(keys: pl.DataFrame) -> str:
    shown = [
        " ".join(
            f"{name}={value:#x}" if name == "ip" else f"{name}={value!r}"[:80]
            for name, value in row.items()
        )
        for row in keys.head(SHOWN).to_dicts()
    ]
    more = "; and more" if len(keys) > SHOWN else ""
    return f"{len(keys):,} row{'s' * (len(keys) > 1)}: {'; '.join(shown)}{more}"
