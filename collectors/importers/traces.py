"""From the counts that a log holds to rows of `traces` and `epochs`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise

from asc_data.collectors.importers.log import Log
from asc_data.collectors.importers.result import Columns, Part, UnreadableError, columns_of, share

MAX_CORES = 4096

_RATES = {
    "dipc": ("instructions", "cycles"),
    "l1d_miss_rate": ("l1d_misses", "l1d_accesses"),
    "l2_miss_rate": ("l2_misses", "l2_accesses"),
    "branch_miss_rate": ("branch_misses", "branches"),
}
_COUNTS = tuple(name for pair in _RATES.values() for name in pair)


@dataclass
class Core:
    """One core's epochs, by column."""

    name: str
    program: str | None = None
    skipped_instructions: int | None = None
    counts: dict[str, list[int | None]] = field(default_factory=lambda: defaultdict(list))

    def add(self, epoch: int, counts: Mapping[str, int | None]) -> None:
        self.counts["epoch"].append(epoch)
        for name in _COUNTS:
            self.counts[name].append(counts.get(name))

    @property
    def ran(self) -> bool:
        return any(self.counts["cycles"]) and any(self.counts["instructions"])


@dataclass
class Reading:
    cores: list[Core]
    truncated: bool
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Format:
    source: str
    """Its name in `traces.source`."""
    title: str
    boundaries: str
    recognises: Callable[[str], object]
    """Whether a log that starts with this text is of this format."""
    read: Callable[[Log], Reading]


def check_core_count(cores: int) -> None:
    if cores > MAX_CORES:
        raise UnreadableError(f"It has over {MAX_CORES:,} cores or threads. Split it.")


def restarts(times: Iterable[float]) -> list[str]:
    """A warning, if a log's clock ever goes back."""
    runs = 1 + sum(later < earlier for earlier, later in pairwise(times))
    return [f"The file joins {runs:,} runs. Their epochs follow one another."] if runs > 1 else []


def parts_of(reading: Reading, format: Format, sha256: str) -> list[Part]:
    suffixes = _suffixes(core.name for core in reading.cores)
    parts = []
    for core, suffix in zip(reading.cores, suffixes, strict=True):
        rates = {
            rate: list(map(share, core.counts[part], core.counts[whole]))
            for rate, (part, whole) in _RATES.items()
        }
        trace = {
            "program": core.program,
            "source": format.source,
            "core": core.name or None,
            "boundaries": format.boundaries,
            "sha256": sha256,
            "skipped_instructions": core.skipped_instructions,
            "epochs": len(core.counts["epoch"]),
            "truncated": reading.truncated,
        }
        epochs: Columns = {**core.counts, **rates}
        tables = {"traces": columns_of([trace]), "epochs": epochs}
        parts.append(Part(suffix, f"{sha256}:{core.name}", tables))
    return parts


def _suffixes(names: Iterable[str]) -> list[str]:
    """What tells the names apart: system.cpu0 and system.cpu1 give cpu0 and cpu1."""
    paths = [name.split(".") for name in names]
    shared = set(paths[0]).intersection(*paths)
    suffixes = [".".join(step for step in path if step not in shared) for path in paths]
    if len(set(suffixes)) == len(suffixes) and all(map(str.isprintable, suffixes)):
        return suffixes
    return [str(number) for number in range(len(paths))]
