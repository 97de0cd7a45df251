"""Runs every ASC collector on one build and gives its rows for each table."""

import hashlib
import shlex
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import numpy as np
import polars as pl
import pyarrow as pa
from numpy.typing import NDArray

from asc_data.collectors.asc.recorder import StateLog, record_states
from asc_data.collectors.asc.traces import trace
from asc_data.collectors.census import LIBRARY_STRIDE, Census, Run
from asc_data.collectors.invocation import GuestError, Invocation, Limits, Outcome
from asc_data.collectors.machine import Machine
from asc_data.collectors.profile.caches import cache_features
from asc_data.collectors.profile.call_graph import call_graph_features
from asc_data.collectors.profile.profiler import profile
from asc_data.collectors.profile.visit_features import visit_features
from asc_data.collectors.protocol import MIN_ROUNDS, SERIES, plan_watches
from asc_data.collectors.sampling import sample_ips
from asc_data.collectors.static.image import Function
from asc_data.collectors.static.listing import byte_counts, instruction_rows, source_size
from asc_data.collectors.subject import DEFAULT_MAX_IPS, Subject
from asc_data.schema import TABLES
from asc_data.schema.arrow import arrow_schema

Row = dict[str, Any]
Transfers = Counter[tuple[int, int, str]]
_FEATURE_DIGITS = 4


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
    on_progress: Callable[[str], None] | None = None,
) -> Harvest:
    """With `learn` off there are no rounds or targets, but the features of every tier."""
    limits, report = limits or Limits(), on_progress or (lambda _: None)
    census = Census(subject, limits)
    for number, invocation in enumerate(subject.runs, 1):
        report(f"running input {number}")
        with _naming_input(number, invocation):
            census.take(invocation)
    runs, elf = census.runs, census.modules[0].image.elf
    ips = _instruction_rows(census, subject.third_party)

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
        **{name: getattr(subject, name) for name in ("compiler", "libc", "flags")},
        "traceable_ips": len(traceable),
        "traced_ips": len(traced),
        "sampled": len(traced) < len(traceable),
        **byte_counts(elf),
        **source_size(subject.sources),
        **_call_graph(census, ips, transfers),
        **cache_features(each.cache_counts for each in profiles),
    }
    gaps = np.maximum(executions - 1, 0).sum(axis=0)
    work = np.sum([each.spans for each in profiles], axis=0) / gaps
    measured = (
        traces.features.join(visit_features([p.samples for p in profiles]), on="watch", how="left")
        .sort("watch")
        .with_columns(work_per_visit=work)
        .with_columns(
            (pl.selectors.float() - pl.selectors.ends_with("_loss")).round_sig_figs(_FEATURE_DIGITS)
        )
    )
    features = [
        build | ips[ip] | census.modules[ip // LIBRARY_STRIDE].features(ip % LIBRARY_STRIDE) | row
        for ip, row in zip(traced, measured.to_dicts(), strict=True)
    ]
    key = {"program": subject.program, "build": subject.build}
    rounds = traces.rounds.with_columns(
        ip=pl.Series(traced, dtype=pl.Int64).gather(traces.rounds["watch"]),
        **{name: pl.lit(value) for name, value in key.items()},
    )
    rows = {
        "builds": [build],
        "runs": [_run_row(number, run) for number, run in enumerate(runs, 1)],
        "ips": list(ips.values()),
        "edges": _edge_rows(ips, transfers),
        "ip_features": features,
    }
    tables = {
        name: pa.Table.from_pylist([row | key for row in table_rows], arrow_schema(name))
        for name, table_rows in rows.items()
    }
    tables["rounds"] = (
        rounds.select(*TABLES["rounds"].by_name).to_arrow().cast(arrow_schema("rounds"))
    )
    return Harvest(tables, tuple(run.outcome for run in runs))


@contextmanager
def _naming_input(number: int, invocation: Invocation) -> Iterator[None]:
    try:
        yield
    except GuestError as error:
        if not invocation.arguments:
            raise
        raise GuestError(
            f"On input {number} ({shlex.join(invocation.arguments):.60}): {error}"
        ) from error


def _record_all(runs: list[Run], watches: list[NDArray[np.void]], limits: Limits) -> list[StateLog]:
    logs, words = [], np.empty(0, np.int64)
    for run, run_watches in zip(runs, watches, strict=True):
        if logs:
            words = np.unique(logs[-1].entries["word"])
        logs.append(record_states(Machine(run.invocation, limits, run.code), run_watches, words))
    return logs


def _instruction_rows(census: Census, third_party: bool) -> dict[int, Row]:
    """The executed instructions of the program's own code, by ip."""
    executions: Counter[int] = Counter()
    for run in census.runs:
        executions.update(run.executions)
    executed: dict[tuple[int, Function], set[int]] = defaultdict(set)
    for ip in sorted(executions):
        if (place := census.function_at(ip)) and place[1].is_own:
            executed[place].add(ip % LIBRARY_STRIDE)
    total = sum(run.outcome.instructions for run in census.runs)
    rows = {}
    for (module, function), addresses in executed.items():
        for row in instruction_rows(census.modules[module], function, addresses):
            row["ip"] += module * LIBRARY_STRIDE
            row["block"] += module * LIBRARY_STRIDE
            row["library"] = census.libraries.get(module)
            row["executions"] = executions[row["ip"]]
            row["execution_share"] = float(f"{row['executions'] / total:.{_FEATURE_DIGITS}g}")
            if third_party:
                row["bytes"] = row["operands"] = None
            rows[row["ip"]] = row
    return rows


def _call_graph(census: Census, ips: dict[int, Row], transfers: Transfers) -> dict[str, float]:
    time: Counter[Hashable] = Counter()
    for ip, row in ips.items():
        time[census.function_at(ip)] += row["executions"]
    calls: Counter[tuple[Hashable, Hashable]] = Counter()
    for (source, target, kind), count in transfers.items():
        if kind == "call":
            calls[census.function_at(source), census.function_at(target)] += count
    return call_graph_features(time, calls)


def _edge_rows(ips: dict[int, Row], transfers: Transfers) -> list[Row]:
    edges = {edge: count for edge, count in transfers.items() if edge[0] in ips}
    taken: Counter[int] = Counter()
    for (source, _, _), count in edges.items():
        taken[source] += count
    for ip, row in ips.items():
        following = ips.get(ip + row["length"])
        if following and following["block"] != row["block"] and row["executions"] > taken[ip]:
            edges[ip, following["ip"], "fall"] = row["executions"] - taken[ip]
    names = ("from_ip", "to_ip", "kind", "count")
    return [dict(zip(names, (*edge, edges[edge]), strict=True)) for edge in sorted(edges)]


def _run_row(number: int, run: Run) -> Row:
    return {
        "input_number": number,
        "arguments": shlex.join(run.invocation.arguments).encode(errors="replace").decode(),
        "instructions": run.outcome.instructions,
        "exit_status": run.outcome.exit_status,
        "stdout_bytes": len(run.outcome.stdout),
        "stdout_sha256": hashlib.sha256(run.outcome.stdout).hexdigest(),
    }
