"""One build of one program, as the collectors are given it."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from asc_data.collectors.invocation import Invocation

DEFAULT_MAX_IPS = 2000
COLLECTOR_VERSION = 1
"""Raised whenever a change alters the rows that `harvest` gives."""


@dataclass(frozen=True)
class Subject:
    program: str
    build: str
    runs: tuple[Invocation, ...]
    """One an input, all of the same binary."""
    sources: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    compiler: str | None = None
    libc: str | None = None
    flags: str | None = None
    own_libraries: tuple[str, ...] = ()
    """Shared libraries that count as the program's own code, by the start of their file name."""
    third_party: bool = False
    """Keeps the instructions' bytes and operands out of the rows."""
    repeat_series: bool = False
    """Also collect series 2."""
