"""Rows and features that follow from a build's execution and transfer counts."""

import hashlib
import shlex
from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import Any

from asc_data.collectors.census import LIBRARY_STRIDE, Census, Run
from asc_data.collectors.profile.call_graph import call_graph_features
from asc_data.collectors.profile.profiler import Transfers
from asc_data.collectors.static.image import Function
from asc_data.collectors.static.listing import instruction_rows

Row = dict[str, Any]
FEATURE_DIGITS = 4


def ip_rows(census: Census, third_party: bool) -> dict[int, Row]:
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
            row["execution_share"] = _rounded(row["executions"] / total)
            if third_party:
                row["bytes"] = row["operands"] = None
            rows[row["ip"]] = row
    return rows


def structure_features(census: Census, ip: int) -> Row:
    module, address = divmod(ip, LIBRARY_STRIDE)
    features = census.modules[module].features(address)
    return {name: _rounded(n) if isinstance(n, float) else n for name, n in features.items()}


def _rounded(value: float) -> float:
    return float(f"{value:.{FEATURE_DIGITS}g}")


def call_graph(census: Census, ips: dict[int, Row], transfers: Transfers) -> dict[str, float]:
    time: Counter[Hashable] = Counter()
    for ip, row in ips.items():
        time[census.function_at(ip)] += row["executions"]
    calls: Counter[tuple[Hashable, Hashable]] = Counter()
    for (source, target, kind), count in transfers.items():
        if kind == "call":
            calls[census.function_at(source), census.function_at(target)] += count
    return call_graph_features(time, calls)


def edge_rows(ips: dict[int, Row], transfers: Transfers) -> list[Row]:
    edges = {edge: count for edge, count in transfers.items() if edge[0] in ips}
    taken: Counter[int] = Counter()
    for (source, _, _), count in edges.items():
        taken[source] += count
    for ip, row in ips.items():
        following = ips.get(ip + row["length"])
        falls = row["executions"] - taken[ip]
        # A rep instruction jumps to itself, and then falls on within its block.
        if following and falls > 0 and (following["block"] != row["block"] or taken[ip]):
            edges[ip, following["ip"], "fall"] = falls
    names = ("from_ip", "to_ip", "kind", "count")
    return [dict(zip(names, (*edge, edges[edge]), strict=True)) for edge in sorted(edges)]


def run_row(number: int, run: Run) -> Row:
    return {
        "input_number": number,
        "arguments": shlex.join(run.invocation.arguments).encode(errors="replace").decode(),
        "instructions": run.outcome.instructions,
        "exit_status": run.outcome.exit_status,
        "stdout_bytes": len(run.outcome.stdout),
        "stdout_sha256": hashlib.sha256(run.outcome.stdout).hexdigest(),
    }
