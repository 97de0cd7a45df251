"""What to run and within which limits. Plain data, so it can travel to another machine."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from asc_data.schema.errors import AscDataError

MIB = 1 << 20


class GuestError(AscDataError):
    """A program can't be loaded, crashed, passed a limit or asked for something unsupported."""


@dataclass(frozen=True)
class Limits:
    """For each run: --max-instructions, --max-memory and --max-output (both given in MiB)."""

    instructions: int = 500_000_000
    memory: int = 1024 * MIB
    output: int = 64 * MIB


@dataclass(frozen=True)
class Invocation:
    """One run of one executable."""

    binary: bytes = field(repr=False)
    arguments: tuple[str, ...] = ()
    command: str = "program"
    """argv[0]. It shifts the stack, so it is never derived from where a file was found."""
    stdin: bytes = field(default=b"", repr=False)
    files: Mapping[str, bytes] = field(default_factory=dict, repr=False)
    """Files that the guest finds, by absolute path or relative to its working directory."""
    package_files: frozenset[str] = field(default=frozenset(), repr=False)
    """Installed files that the guest may read at their own paths, besides shared libraries."""
    environment: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Outcome:
    exit_status: int
    stdout: bytes
    stderr: bytes
    instructions: int
