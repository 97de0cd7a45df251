"""Repeats both theses' sweeps and protocols, and writes their page."""

from pathlib import Path

from asc_data.baselines.reports import asc_thesis, epoch_thesis
from asc_data.baselines.reports.jobs import run_experiments
from asc_data.baselines.reports.page import Page, dataset_version
from asc_data.store import Store


def write_theses(store: Store, path: Path, jobs: int | None = None) -> None:
    page = Page(path)
    results = run_experiments(store, asc_thesis.experiments() | epoch_thesis.experiments(), jobs)
    page.text(
        "# The theses' experiments",
        f"Written by `asc-data theses` on {dataset_version(store)}. It repeats both theses' "
        "models, sweeps and protocols on whichever data the store has, and uses no test split. "
        "[The benchmark](benchmark.md) defines the protocols.",
    )
    asc_thesis.describe(page, results)
    epoch_thesis.describe(page, results)
    page.write()
