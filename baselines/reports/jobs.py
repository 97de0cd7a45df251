"""Runs a report's experiments side by side."""

import logging
from collections.abc import Callable, Hashable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from joblib import Parallel, delayed

from asc_data.baselines.running import repeatably
from asc_data.progress import Progress
from asc_data.schema.errors import AscDataError
from asc_data.store import Store
from asc_data.tasks import task
from asc_data.tasks.examples import NoExamplesError
from asc_data.tasks.posed import Task

Name = TypeVar("Name", bound=Hashable)


class Setting(NamedTuple):
    task: str
    tier: str | None = None
    protocol: str | None = None
    data: str | None = None

    def pose(self, store: Store) -> Task:
        return task(store, self.task, tier=self.tier, protocol=self.protocol, data=self.data)


Experiment = tuple[Setting, Callable[[Task], Any]]


def run_experiments(
    store: Store, experiments: Mapping[Name, Experiment], jobs: int | None
) -> dict[Name, Any]:
    """Each experiment's result. One for which the store has too few rows is left out."""
    parallel = Parallel(n_jobs=jobs or -1, batch_size=1, return_as="generator")
    calls = (delayed(_run)(store.path, store.version, *each) for each in experiments.values())
    results = {}
    with Progress("Fitting models", len(experiments)) as progress:
        for name, result in zip(experiments, parallel(calls), strict=True):
            progress.advance()
            if result is not None:
                results[name] = result
    if not results:
        raise AscDataError(f"The store {store.path} has no rows for any task.")
    skipped = (setting for name, (setting, _) in experiments.items() if name not in results)
    if names := dict.fromkeys(
        f"{setting.task} {setting.data or ''}".strip() for setting in skipped
    ):
        logging.getLogger("asc_data").info("Left out for lack of rows: %s.", ", ".join(names))
    return results


def _run(path: Path, version: int, setting: Setting, experiment: Callable[[Task], Any]) -> Any:
    try:
        with repeatably():
            return experiment(setting.pose(Store(path, version)))
    except NoExamplesError:
        return None
