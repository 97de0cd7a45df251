"""gem5's stats.txt: an epoch a dump, a trace a core."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache

from asc_data.collectors.importers.log import Log, count_in
from asc_data.collectors.importers.result import UnreadableError
from asc_data.collectors.importers.traces import Core, Format, Reading, check_core_count, restarts

# The names that each quantity has had, best first. Statistics of several threads are summed.
_STATISTICS = {
    "cycles": ("numCycles",),
    "instructions": (
        r"commitStats\d+\.numInsts",
        r"committedInsts(?:::total)?",
        r"exec_context\.thread_?\d+\.numInsts",
        r"commit\.(?:committedInsts|instsCommitted)",
        r"thread_?\d+\.numInsts",
        r"num_?Insts",
    ),
    "branches": (
        r"commitStats\d+\.committedControl::IsControl",
        r"commit\.branches",
        r"branchPred\.committed_\d+::total",
        r"exec_context\.thread_?\d+\.numBranches",
        r"Branches",
    ),
    "branch_misses": (
        r"commit\.branchMispredicts",
        r"branchPred\.mispredicted_\d+::total",
        r"exec_context\.thread_?\d+\.numBranchMispred",
    ),
    "accesses": (r"overall_?Accesses(?:::total)?", r"(?:m_)?demand_accesses"),
    "misses": (r"overall_?Misses(?:::total)?", r"(?:m_)?demand_misses"),
    "ticks": (r"sim_?Ticks",),
    "final_tick": (r"final_?Tick",),
}
_NAMES = [(quantity, name) for quantity, names in _STATISTICS.items() for name in names]
_ANY_NAME = "|".join(f"(?:{name})" for _, name in _NAMES)
_MARKER = r"(?:Begin|End) Simulation Statistics"
_WANTED = rf"^[ \t]*(?:-+ {_MARKER}|(?:[!-~]*\.)?(?:{_ANY_NAME})[ \t]+[^ \t\n]+)"
_OWNER_AND_NAME = re.compile(
    r"(?:(.*?)\.)??(?:" + "|".join(f"({name})" for _, name in _NAMES) + ")", re.IGNORECASE
)
_CACHES = {
    "l1d": re.compile(r"dcache|l1[-_]?d", re.IGNORECASE),
    "l2": re.compile(r"(?<![a-z])l2", re.IGNORECASE),
}

Series = dict[int, int]
"""A statistic's value by dump. gem5 leaves many out where they are 0."""


class _Dumps:
    """The wanted statistics of every whole dump."""

    def __init__(self, log: Log) -> None:
        self.count = 0
        self.truncated = False
        # By quantity, then by the object that owns the statistic, then by the name's rank.
        self._series: dict[str, dict[str, dict[int, Series]]] = defaultdict(
            lambda: defaultdict(lambda: defaultdict(dict))
        )
        for dump in self._whole_dumps(log):
            for name, value in dump.items():
                quantity, owner, rank = _classify(name)
                series = self._series[quantity][owner][rank]
                series[self.count] = series.get(self.count, 0) + count_in(value, f"{name} {value}")
            self.count += 1

    def _whole_dumps(self, log: Log) -> Iterator[dict[str, str]]:
        dump: dict[str, str] | None = None
        for line in log.find(_WANTED):
            name, value = line.split(maxsplit=1)
            if not name.startswith("-"):
                if dump is not None:
                    if name in dump:
                        raise UnreadableError(f"Dump {self.count + 1} has {name[:80]} twice.")
                    dump[name] = value
            elif value.lower().startswith("begin"):
                if dump is not None:
                    raise UnreadableError(f"Dump {self.count + 1} lacks its End line.")
                dump = {}
            elif dump is not None:
                yield dump
                dump = None
            elif self.count:
                raise UnreadableError(f"Dump {self.count + 1} lacks its Begin line.")
        next_begun = log.open_line.startswith("-") and "end sim" not in log.open_line.lower()
        self.truncated = dump is not None or next_begun

    def owners(self, quantity: str) -> list[str]:
        return list(self._series[quantity])

    def series(self, quantity: str, owner: str) -> Series:
        """The statistic under its best name that counts anything. Empty if no dump has it."""
        ranked = [series for _, series in sorted(self._series[quantity].get(owner, {}).items())]
        return max(ranked, key=lambda series: any(series.values()), default={})


@lru_cache(maxsize=1 << 16)
def _classify(name: str) -> tuple[str, str, int]:
    match = _OWNER_AND_NAME.fullmatch(name)
    if not match or not match.lastindex:
        raise UnreadableError(f"The statistic's name {name[:80]!r} is damaged.")
    rank = match.lastindex - 2
    return _NAMES[rank][0], match[1] or "", rank


def _read(log: Log) -> Reading:
    dumps = _Dumps(log)
    if not dumps.count:
        raise UnreadableError(
            "It is cut off before its first dump ends."
            if dumps.truncated
            else "It lacks the Begin and End Simulation Statistics lines around each dump."
        )
    names = [name for name in dumps.owners("cycles") if dumps.series("instructions", name)]
    if not names:
        lacking = "committed instructions" if dumps.owners("cycles") else "numCycles"
        raise UnreadableError(
            f"It has no core's {lacking}, which an epoch needs. Import the unfiltered stats.txt."
        )
    check_core_count(len(names))
    epochs = _Epochs(dumps, names)
    cores = [core for name in names if (core := epochs.of(name)).ran]
    if not cores:
        raise UnreadableError("No core in it counted both cycles and instructions.")
    final = list(dumps.series("final_tick", "").values())
    return Reading(cores, dumps.truncated, restarts(final))


class _Epochs:
    """Each core's share of each dump, less what earlier dumps had already counted."""

    def __init__(self, dumps: _Dumps, cores: list[str]) -> None:
        self._dumps = dumps
        self._accumulates = _accumulation(dumps)
        self._numbers = {dump: number for number, dump in enumerate(self._accumulates)}
        self._caches = {level: _caches_by_core(dumps, cores, level) for level in _CACHES}
        self._running: dict[tuple[str, int], int] = defaultdict(int)
        for core in cores:
            caches = [cache for by_core in self._caches.values() for cache in by_core[core]]
            for dump, cycles in self._counted("cycles", core).items():
                for cache in caches:
                    self._running[cache, dump] += cycles > 0

    def of(self, name: str) -> Core:
        own = ("cycles", "instructions", "branches", "branch_misses")
        columns = {quantity: self._counted(quantity, name) for quantity in own}
        cycles = columns["cycles"]
        for level, by_core in self._caches.items():
            caches = by_core[name]
            # What a cache counted can't be divided among several cores that used it.
            alone = [
                dump
                for dump in cycles
                if cycles[dump] and all(self._running[cache, dump] == 1 for cache in caches)
            ]
            for quantity in ("accesses", "misses"):
                banks = [self._counted(quantity, cache) for cache in caches] if alone else []
                if any(banks):
                    columns[f"{level}_{quantity}"] = {
                        dump: sum(bank.get(dump, 0) for bank in banks) for dump in alone
                    }
        core = Core(name)
        for dump, number in self._numbers.items():
            core.add(number, {column: series.get(dump) for column, series in columns.items()})
        return core

    def _counted(self, quantity: str, owner: str) -> Series:
        """The count within each epoch. Empty if no dump has the statistic."""
        series = self._dumps.series(quantity, owner)
        counted = {}
        for dump, accumulates in self._accumulates.items() if series else ():
            counted[dump] = series.get(dump, 0) - (series.get(dump - 1, 0) if accumulates else 0)
            if counted[dump] < 0:
                raise UnreadableError(
                    f"The {quantity} of {owner[:80]} fall in dump {dump + 1}, "
                    "though its ticks show no reset."
                )
        return counted


def _accumulation(dumps: _Dumps) -> dict[int, bool]:
    """For each dump in which time passed, whether it includes the counts of the one before."""
    if dumps.count == 1:
        return {0: False}
    ticks, final = dumps.series("ticks", ""), dumps.series("final_tick", "")
    if min(len(ticks), len(final)) < dumps.count:
        raise UnreadableError(
            "Its dumps lack simTicks or finalTick, which show whether the counters were reset. "
            "Import the unfiltered stats.txt."
        )
    accumulates = {0: False} if ticks[0] else {}
    for dump in range(1, dumps.count):
        last_reset = final[dump] - ticks[dump]
        reset = last_reset >= final[dump - 1] or final[dump] < final[dump - 1]
        if not reset and last_reset != final[dump - 1] - ticks[dump - 1]:
            raise UnreadableError(
                f"The ticks of dump {dump + 1} fit neither a reset nor the dump before."
            )
        if ticks[dump] and final[dump] != final[dump - 1]:
            accumulates[dump] = not reset
    return accumulates


def _caches_by_core(dumps: _Dumps, cores: list[str], level: str) -> dict[str, list[str]]:
    """A core uses the caches under its own name, else those of its number, else all."""
    caches = [name for name in dumps.owners("accesses") if _CACHES[level].search(name)]
    numbered = defaultdict(list)
    for cache in caches:
        numbered[_numbers_in(cache)].append(cache)
    # Ruby's L2 controllers are banks of one cache, even when there are as many as cores.
    banked = any(re.search(r"l2_(cntrl|controller)", cache, re.IGNORECASE) for cache in caches)
    private = not banked and numbered.keys() == set(map(_numbers_in, cores))
    return {
        core: [cache for cache in caches if cache.startswith(f"{core}.")]
        or (numbered[_numbers_in(core)] if private else caches)
        for core in cores
    }


def _numbers_in(name: str) -> tuple[str, ...]:
    """The numbers that place an object, without cache levels and leading zeros."""
    numbers = re.findall(r"\d+", re.sub(r"(?i)(?<![a-z])l[0-3]", "", name))
    return tuple(number.lstrip("0") for number in numbers) or ("",)


FORMAT = Format(
    "gem5",
    "gem5 statistics",
    "a dump of gem5's statistics",
    re.compile(rf"{_MARKER}|^sim_?(Ticks|Insts)\s", re.IGNORECASE | re.MULTILINE).search,
    _read,
)
