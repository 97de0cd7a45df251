"""Runs every ASC collector on one build and gives its rows for each table."""

import hashlib
import shlex
import zlib
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from asc_data.collectors.asc.recorder import StateLog, record_states
from asc_data.collectors.asc.traces import trace
from asc_data.collectors.census import Census, Run
from asc_data.collectors.invocation import GuestError, Limits, Outcome
from asc_data.collectors.machine import Machine
from asc_data.collectors.profile.caches import cache_features
from asc_data.collectors.profile.profiler import Profile, Transfers, profile
from asc_data.collectors.profile.visit_features import visit_features
from asc_data.collectors.protocol import MIN_ROUNDS, SERIES, plan_watches
from asc_data.collectors.rows import (
    FEATURE_DIGITS,
    Row,
    call_graph,
    edge_rows,
    ip_rows,
    run_row,
    structure_features,
)
from asc_data.collectors.sampling import sample_ips
from asc_data.collectors.static.listing import byte_counts, source_size
from asc_data.collectors.subject import DEFAULT_MAX_IPS, Subject
from asc_data.schema.arrow import arrow_schema

Report = Callable[[str], None]


@dataclass(frozen=True)
class Harvest:
    tables: dict[str, pa.Table]
    outcomes: tuple[Outcome, ...]


def harvest(
    subject: Subject,
    *,
    max_ips: int = DEFAULT_MAX_IPS,
    limits: Limits | None = None,
    learn: bool = True,
    on_progress: Report | None = None,
) -> Harvest:
    """With `learn` off there are no rounds or targets, but the features of every tier."""
    limits, report = limits or Limits(), on_progress or (lambda _: None)
    census = _take_census(subject, limits, report)
    runs, elf = census.runs, census.modules[0].image.elf
    ips = ip_rows(census, subject.third_party)

    # Seeds come from the code, not from a name or a path, so copies of a program agree.
    seed = zlib.crc32(b"".join(segment.data for segment in elf.segments if segment.executable))
    traceable = {
        ip: row["executions"]
        for ip, row in ips.items()
        if any(run.executions.get(ip, 0) >= MIN_ROUNDS for run in runs)
    }
    traced = sample_ips(traceable, {ip: ips[ip]["block"] for ip in traceable}, max_ips, seed)
    executions = np.array([[run.executions.get(ip, 0) for ip in traced] for run in runs], np.int64)
    watches = [
        plan_watches(np.array([run.address_of(ip) for ip in traced], np.int64), counts)
        for run, counts in zip(runs, executions, strict=True)
    ]

    report("profiling")
    profiles = [profile(run, watch, limits) for run, watch in zip(runs, watches, strict=True)]
    transfers: Transfers = sum((each.transfers for each in profiles), Counter())
    report("recording states")
    logs = _record_all(runs, watches, limits)
    series = [each for each in SERIES if each.number != 2 or (subject.repeat_series and learn)]
    traces = trace(logs, series, (np.array(traced, np.int64) + seed) % 2**30, learn, report)

    build = {
        "sha256": hashlib.sha256(subject.runs[0].binary).hexdigest(),
        "compiler": subject.compiler,
        "libc": subject.libc,
        "flags": subject.flags,
        "traceable_ips": len(traceable),
        "traced_ips": len(traced),
        "sampled": len(traced) < len(traceable),
        **byte_counts(elf),
        **source_size(subject.sources),
        **call_graph(census, ips, transfers),
        **cache_features(each.cache_counts for each in profiles),
    }
    features = [
        build | ips[ip] | structure_features(census, ip) | row
        for ip, row in zip(traced, _measured(traces.features, profiles, executions), strict=True)
    ]
    rows = {
        "builds": [build],
        "runs": [run_row(number, run) for number, run in enumerate(runs, 1)],
        "ips": list(ips.values()),
        "edges": edge_rows(ips, transfers),
        "ip_features": features,
    }
    key = {"program": subject.program, "build": subject.build}
    tables = {
        name: pa.Table.from_pylist([row | key for row in table_rows], arrow_schema(name))
        for name, table_rows in rows.items()
    }
    tables["rounds"] = _keyed_rounds(traces.rounds, traced, key)
    return Harvest(tables, tuple(run.outcome for run in runs))


def _take_census(subject: Subject, limits: Limits, report: Report) -> Census:
    census = Census(subject, limits)
    for number, invocation in enumerate(subject.runs, 1):
        report(f"running input {number}")
        try:
            census.take(invocation)
        except GuestError as error:
            if not invocation.arguments:
                raise
            line = shlex.join(invocation.arguments)
            raise GuestError(f"On input {number} ({line:.60}): {error}") from error
    return census


def _record_all(runs: list[Run], watches: list[NDArray[np.void]], limits: Limits) -> list[StateLog]:
    logs: list[StateLog] = []
    for run, run_watches in zip(runs, watches, strict=True):
        words = np.unique(logs[-1].entries["word"]) if logs else np.empty(0, np.int64)
        logs.append(record_states(Machine(run.invocation, limits, run.code), run_watches, words))
    return logs


def _measured(
    from_states: pl.DataFrame, profiles: list[Profile], executions: NDArray[np.int64]
) -> list[Row]:
    """Each traced IP's targets and the features that took a run."""
    gaps = np.maximum(executions - 1, 0).sum(axis=0)
    features = pl.selectors.float() - pl.selectors.ends_with("_loss")
    return (
        from_states.join(visit_features([each.samples for each in profiles]), "watch", "left")
        .sort("watch")
        .with_columns(work_per_visit=np.sum([each.spans for each in profiles], axis=0) / gaps)
        .with_columns(features.round_sig_figs(FEATURE_DIGITS))
        .to_dicts()
    )


def _keyed_rounds(rounds: pl.DataFrame, traced: list[int], key: dict[str, str]) -> pa.Table:
    schema = arrow_schema("rounds")
    ips = pl.Series(traced, dtype=pl.Int64).gather(rounds["watch"])
    keyed = rounds.with_columns(ip=ips, **{name: pl.lit(value) for name, value in key.items()})
    return keyed.select(schema.names).to_arrow().cast(schema)
