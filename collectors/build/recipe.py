"""What to compile, and how."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import PurePath

from asc_data.collectors.build.toolchain import BuildError

DEFAULT_COMPILER = "x86_64-linux-gnu-gcc"
BUILDS = {"O0": "-O0", "O1": "-O1", "O2": "-O2", "O3": "-O3", "Os": "-Os", "diet": "-O0"}
LANGUAGES = {".c": "c"} | dict.fromkeys((".cpp", ".cc", ".cxx", ".c++", ".C", ".CPP"), "c++")


@dataclass(frozen=True)
class Recipe:
    files: Mapping[str, bytes] = field(repr=False)
    """Sources and their own headers, by relative path."""
    sources: tuple[str, ...]
    builds: tuple[str, ...] = ("O0",)
    flags: tuple[str, ...] = ()
    cc: str | None = None
    trusted: bool = False
    """Whether it may read more than `files` and the system's headers."""

    def __post_init__(self) -> None:
        for build in self.builds:
            if build not in BUILDS:
                raise BuildError(f"There is no build {build!r}. Choose from {', '.join(BUILDS)}.")
        if any(word.startswith("-O") for word in self.compiler("O0")):
            raise BuildError("Choose the optimisation level with --build, not within --cc.")

    @property
    def language(self) -> str:
        return "c" if all(language_of(source) == "c" for source in self.sources) else "c++"

    def compiler(self, build: str) -> tuple[str, ...]:
        if build == "diet":
            return ("diet", "gcc")
        try:
            return tuple(shlex.split(self.cc or "")) or (DEFAULT_COMPILER,)
        except ValueError as error:
            raise BuildError(f"--cc {self.cc!r} is not a command line: {error}.") from error


def language_of(source: str) -> str:
    return LANGUAGES[PurePath(source).suffix]
