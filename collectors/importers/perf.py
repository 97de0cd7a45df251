"""`perf stat -I`: an epoch an interval, a trace for each CPU, PMU and privilege level."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from asc_data.collectors.importers.log import Log, count_in, excerpt
from asc_data.collectors.importers.perf_rows import EXACT_TIME, Row, parse
from asc_data.collectors.importers.result import UnreadableError
from asc_data.collectors.importers.traces import Core, Format, Reading, check_core_count, restarts

# perf's generic names, then Intel's and Arm's.
_EVENTS = {
    "cycles": ("cycles", "cpu-cycles", "cpu_clk_unhalted.thread", "cpu_cycles"),
    "instructions": ("instructions", "inst_retired.any", "inst_retired"),
    "l1d_accesses": ("l1-dcache-loads", "l1d_cache"),
    "l1d_misses": ("l1-dcache-load-misses", "l1d_cache_refill"),
    "l2_accesses": ("l2_rqsts.references", "l2d_cache"),
    "l2_misses": ("l2_rqsts.miss", "l2d_cache_refill"),
    "branches": ("branches", "branch-instructions", "br_inst_retired.all_branches", "br_retired"),
    "branch_misses": ("branch-misses", "br_misp_retired.all_branches", "br_mis_pred_retired"),
}
_COLUMNS = {event: column for column, events in _EVENTS.items() for event in events}
_EVENT = re.compile(r"(?:(?P<pmu>\w+)/)?(?P<name>[\w.-]+)(?P<modifiers>[:/][a-zA-Z:/]*)?")
_GROUPED = re.compile(r"\d{1,3}([,.'\u2019])(\d{2,3}\1)*\d{3}")
_NAMES_A_COUNT = re.compile(r"[,;|\t] *(cycles|instructions)(:\w+)? *[,;|\t]", re.IGNORECASE)


class _Intervals:
    """The log's rows, an interval at a time, without a last interval that is incomplete."""

    def __init__(self, log: Log) -> None:
        self._log = log
        self._cut_in_interval = False
        self.truncated = False

    def __iter__(self) -> Iterator[list[Row]]:
        previous: list[Row] = []
        rows: list[Row] = []
        for row in self._rows():
            if rows and row.time != rows[0].time:
                yield rows
                previous, rows = rows, []
            rows.append(row)
        events, expected = ([(row.place, row.event) for row in of] for of in (rows, previous))
        if len(events) < len(expected) and events == expected[: len(events)]:
            self.truncated = True
        elif rows and (previous or not self._cut_in_interval):
            yield rows

    def _rows(self) -> Iterator[Row]:
        last = ""
        for line in self._log.find(r"^[ \t\"]*[0-9{].*"):
            row = parse(line)
            if line == self._log.open_line and not (row and _goes_past_event(line, row)):
                self.truncated = True
                up_to_time = re.split(r"(?<=\d)[^\d.]", line)[0]
                self._cut_in_interval = last.startswith(up_to_time)
            elif row:
                last = line
                yield row
            elif _NAMES_A_COUNT.search(line) and EXACT_TIME.match(line):
                raise UnreadableError(f"The line {excerpt(line)} has no readable count.")


def _goes_past_event(line: str, row: Row) -> bool:
    """Whether a line without an end is whole as far as we read it."""
    return row.event in line[:-1] and (line.endswith("}") or "{" not in line)


def _read(log: Log) -> Reading:
    intervals = _Intervals(log)
    cores: dict[str, Core] = {}
    uncounted: set[str] = set()
    times = []
    partial = set()
    for epoch, rows in enumerate(intervals):
        times.append(rows[0].time)
        counts: dict[str, dict[str, int | None]] = defaultdict(dict)
        for row in rows:
            if known := _identify(row.event):
                column, scope = known
                of_core = counts[f"{row.place}.{scope}".strip(".")]
                if of_core.get(column) is None:  # an event may be counted in several groups
                    of_core[column] = _count(row)
                if row.value.startswith("<") and column in ("cycles", "instructions"):
                    uncounted.add(row.value.replace("_", " ").lower())
        for name, of_core in counts.items():
            if name not in cores:
                cores[name] = Core(name)
                check_core_count(len(cores))
            cores[name].add(epoch, of_core)
            if not of_core.keys() >= {"cycles", "instructions"}:
                partial.add(name)
    usable = [core for core in cores.values() if core.ran]
    if not usable:
        raise UnreadableError(_why_unusable(len(times), intervals.truncated, uncounted))
    warnings = restarts(times)
    if log.open_line and not intervals.truncated:
        warnings.append("The last line has no end, so later intervals may have been cut off.")
    if any(core.name in partial for core in usable):
        warnings.append("Some intervals lack the line for cycles or instructions: those are null.")
    if unused := [name or "the total" for name, core in cores.items() if not core.ran]:
        listed = ", ".join(unused[:5]) + (" and others" if unused[5:] else "")
        warnings.append(f"Left out, for lack of cycles or instructions: {listed}.")
    return Reading(usable, intervals.truncated, warnings)


@lru_cache(maxsize=4096)
def _identify(event: str) -> tuple[str, str] | None:
    """The event's column, and what it covers: its PMU and privilege levels."""
    match = _EVENT.fullmatch(event)
    if not match or not (column := _COLUMNS.get(match["name"].lower().removesuffix("_p"))):
        return None
    pmu = "" if match["pmu"] in (None, "cpu") else match["pmu"]
    levels = "".join(level for level in "ukhGH" if level in (match["modifiers"] or ""))
    return column, f"{pmu}.{levels}".strip(".")


def _count(row: Row) -> int | None:
    if row.value.startswith("<"):
        return None
    grouped = _GROUPED.fullmatch(row.value)
    digits = row.value.replace(grouped[1], "") if grouped else row.value.removesuffix(".0")
    return count_in(digits, f"{row.time} {row.place} {row.value} {row.event}")


def _why_unusable(intervals: int, truncated: bool, uncounted: set[str]) -> str:
    if uncounted:
        return (
            f"It has no usable cycles or instructions: perf gave {' and '.join(sorted(uncounted))}"
            " for them. Record on a machine with hardware counters; many virtual ones lack them."
        )
    if truncated and not intervals:
        return "It is cut off before its first interval ends."
    return (
        "It has no intervals that count both cycles and instructions, at the same privilege "
        "level. Record with: perf stat -I 100 -x, -e cycles,instructions"
    )


def _recognises(head: str) -> bool:
    signs = r'^# started on |Performance counter stats|"counter-value"|^[ "]*\d+[.,]\d{9}\b'
    return bool(re.search(signs, head, re.IGNORECASE | re.MULTILINE) or _NAMES_A_COUNT.search(head))


FORMAT = Format("perf", "perf stat output", "an interval of perf stat -I", _recognises, _read)
