"""From the state logs to the `rounds` table, and each traced IP's targets and state features."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from itertools import pairwise

import numba
import numpy as np
import polars as pl
from numpy.typing import NDArray

from asc_data.collectors.asc.flips import History, Scratch, join_logs, new_scratch, replay
from asc_data.collectors.asc.recorder import StateLog
from asc_data.collectors.asc.series import RESULT, run_series
from asc_data.collectors.frames import by_window, frame_of, statistics
from asc_data.collectors.protocol import Series
from asc_data.schema.asc import ROUNDS, label_of

# Two runs of ASC differ by 5%, so more digits would only store noise.
_LOSS_DIGITS = 3
_PRACTICAL_ROUNDS = 10
_MOST_THREADS = 4  # each may hold a network of 300 MB


@dataclass(frozen=True)
class Traces:
    """Both name an IP by its `watch`."""

    rounds: pl.DataFrame
    features: pl.DataFrame


def trace(
    logs: list[StateLog],
    all_series: Sequence[Series],
    seeds: NDArray[np.int64],
    learn: bool,
    on_progress: Callable[[str], None],
) -> Traces:
    plan = _plan(logs, all_series)
    results, entropy = _run_all(join_logs(logs), plan, seeds, learn, on_progress)
    everything = pl.DataFrame(plan | {"flip_entropy": entropy}).hstack(frame_of(results))
    cut = everything.filter(reached=0).select("watch", "series").unique()
    rounds = everything.filter(pl.col("round") > 1, reached=1).with_columns(
        pl.col("loss", "loss_unseen").round_sig_figs(_LOSS_DIGITS)
    )
    truncated = np.isin(np.arange(len(seeds)), cut.filter(series=1)["watch"].to_numpy())
    features = pl.DataFrame({"watch": np.arange(len(seeds)), "truncated": truncated})
    features = features.join(_state_features(rounds), on="watch", how="left")
    if learn:
        whole = rounds.join(cut, on=("watch", "series"), how="anti", maintain_order="left")
        features = _with_targets(features, whole)
    stored = rounds.select("watch", *(name for name in rounds.columns if name in ROUNDS.by_name))
    return Traces(stored if learn else stored.clear(), features)


def _plan(logs: list[StateLog], all_series: Sequence[Series]) -> dict[str, NDArray[np.int64]]:
    """Every round of every series, in the order of the table's key."""
    offsets = np.cumsum([0, *(len(log.entries) for log in logs)])
    parts = []
    for series in all_series:
        for index, run_number in series.runs(len(logs)):
            counts = logs[index].rounds[:, series.window]
            watch, place = np.nonzero(np.arange(series.rounds_allowed) < counts[:, None])
            marks = logs[index].marks[watch, series.window, place]
            part = {
                "watch": watch,
                "round": place + 1,
                "position": marks["position"] + offsets[index],
                "gap_instructions": np.diff(marks["time"], prepend=0),
                "rounds_run": np.minimum(counts[watch], series.rounds_allowed),
            }
            constants = {
                "series": series.number,
                "window": series.window,
                "input_number": index + 1,
                "run_number": run_number,
                "rounds_allowed": series.rounds_allowed,
            }
            parts.append(part | {name: np.full(len(watch), n) for name, n in constants.items()})
    order = np.argsort(np.concatenate([part["watch"] for part in parts]), kind="stable")
    plan = {name: np.concatenate([part[name] for part in parts])[order] for name in parts[0]}
    key = plan["watch"] * 4 + plan["series"]
    return plan | {"overall_round": np.arange(len(key)) - np.searchsorted(key, key) + 1}


def _run_all(
    history: History,
    plan: dict[str, NDArray[np.int64]],
    seeds: NDArray[np.int64],
    learn: bool,
    on_progress: Callable[[str], None],
) -> tuple[NDArray[np.void], NDArray[np.float64]]:
    """Each round's result and its series' entropy. Threads share out the series."""
    results = np.zeros(len(plan["round"]), RESULT)
    entropy = np.zeros(len(results))
    starts = np.flatnonzero(plan["overall_round"] == 1).tolist()
    pending = iter(list(enumerate(pairwise([*starts, len(results)]))))

    def work(scratch: Scratch) -> None:
        for number, (start, end) in pending:
            if number % 64 == 0:
                on_progress(f"round {start:,} of {len(results):,}")
            numbers = plan["round"][start:end]
            flips = replay(history, scratch, plan["position"][start:end], numbers)
            seed = int(seeds[plan["watch"][start]] * 4 + plan["series"][start])
            entropy[start:end] = run_series(flips, numbers, seed, learn, results[start:end])

    threads = min(numba.config.NUMBA_NUM_THREADS, _MOST_THREADS)
    with ThreadPoolExecutor(threads) as pool:
        list(pool.map(work, [new_scratch(history) for _ in range(threads)]))
    return results, entropy


def _state_features(rounds: pl.DataFrame) -> pl.DataFrame:
    settled, hamming = pl.col("age") > 0, pl.col("hamming")
    is_late = 2 * pl.col("round") > pl.col("rounds_run") + 2
    features = (
        rounds.lazy()
        .filter(pl.col("series") != 2)
        .with_columns(
            late=pl.when(is_late).then(hamming),
            early=pl.when(~is_late).then(hamming),
            grew=~settled,
            settled_excited=pl.col("excited") * settled,
            settled_flip_change=pl.col("flip_change") * settled,
        )
        .group_by("watch", "window")
        .agg(
            *statistics("hamming"),
            pl.col("flip_change", "settled_excited", "settled_flip_change").mean(),
            hamming_growth=pl.col("late").mean() - pl.col("early").mean(),
            excited=pl.col("excited").max(),
            excited_first=pl.col("excited").min(),
            excited_mean=pl.col("excited").mean(),
            excited_growth=pl.col("grew").mean(),
            excited_ones=pl.col("ones").mean(),
            settled_rounds=pl.col("age").mean(),
            flip_entropy=pl.col("flip_entropy").max(),
        )
        .collect()
    )
    return by_window(features, "", "stride_")


def _with_targets(features: pl.DataFrame, rounds: pl.DataFrame) -> pl.DataFrame:
    left = pl.col("rounds_run") - pl.col("round")
    final = rounds.filter(left == 0, series=1).group_by("watch").agg(final_loss=pl.mean("loss"))
    practical = (
        rounds.filter(left < _PRACTICAL_ROUNDS, series=3)
        .group_by("watch")
        .agg(practical_loss=pl.mean("loss_unseen"))
    )
    features = features.join(final, on="watch", how="left").join(practical, on="watch", how="left")
    features = features.with_columns(pl.col("final_loss", "practical_loss").round_sig_figs(6))
    labels = ["too_large" if loss is None else label_of(loss) for loss in features["final_loss"]]
    return features.with_columns(label=pl.Series(labels, dtype=pl.String))
