"""`program.toml`: what a program's folder says about itself. It is untrusted data."""

import re
import shlex
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from asc_data.collectors.build import BUILDS, LANGUAGES
from asc_data.collectors.toml_text import parse_toml
from asc_data.collectors.workloads import Workload
from asc_data.schema.errors import AscDataError

MANIFEST = "program.toml"

_SWITCHES = (
    *("builtin", "exceptions", "fast-math", "inline", "math-errno", "omit-frame-pointer"),
    *("rtti", "strict-aliasing", "tree-vectorize", "unroll-loops", "wrapv"),
)
_FLAG = re.compile(
    rf"-lm|-std=(c|gnu)(\+\+)?\d[\da-z]|-D[A-Za-z]\w*(=[\w.+-]*)?|-D_\w+_SOURCE(=\w+)?"
    rf"|-W(all|extra)|-f(no-)?({'|'.join(_SWITCHES)})",
    re.ASCII,
)


class ManifestError(AscDataError):
    """A program's folder or manifest can't be used."""


def check_family(name: str) -> str:
    """One spelling only, since another would be dealt to another split."""
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,63}", name):
        raise ValueError(f"a family's name is lower-case letters, digits and _, not {name!r}")
    return name


def check_path(name: str) -> str:
    if not re.fullmatch(r"\w[\w.+-]*(/\w[\w.+-]*)*", name) or len(name) > 200:
        raise ValueError(
            f"{name!r} must be a path inside the program's folder, "
            "of letters, digits and . + - _ with no leading dot"
        )
    if re.search(r"(?i)\.[gp]ch(/|$)", name):
        raise ValueError(f"{name!r} would be loaded as a precompiled header")
    return name


def _check_source(name: str) -> str:
    if not name.endswith(tuple(LANGUAGES)):
        raise ValueError(f"{name!r} is not a C or C++ source, such as main.c or main.cpp")
    return check_path(name)


def _check_flag(flag: str) -> str:
    if not _FLAG.fullmatch(flag):
        raise ValueError(
            f"{flag!r} is not allowed. The allowed flags are -lm, -std=, -DNAME[=VALUE], -Wall, "
            f"-Wextra, and -f or -fno- with {', '.join(_SWITCHES)}"
        )
    return flag


def _check_build(build: str) -> str:
    if build not in BUILDS:
        raise ValueError(f"{build!r} is not one of {', '.join(BUILDS)}")
    return build


def split_arguments(line: str) -> list[str]:
    if "\0" in line or len(line) > 65_536:
        raise ValueError("a command line holds no NUL and at most 65,536 characters")
    return shlex.split(line)


def _as_line(arguments: Any) -> Any:
    listed = isinstance(arguments, list) and all(isinstance(word, str) for word in arguments)
    return shlex.join(arguments) if listed else arguments


FileName = Annotated[str, AfterValidator(check_path)]
Text = Annotated[str, Field(max_length=2000)]


class _Table(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)


class Input(_Table):
    args: Annotated[str, BeforeValidator(_as_line)] = ""
    stdin: str | None = None
    stdin_file: FileName | None = None
    files: list[FileName] = Field(default=[], max_length=64)
    stdout: str | None = None
    exit_status: int = Field(default=0, ge=0, le=255)

    @model_validator(mode="after")
    def _check(self) -> Self:
        split_arguments(self.args)
        if self.stdin is not None and self.stdin_file is not None:
            raise ValueError("give stdin or stdin_file, not both")
        return self


class _Manifest(_Table):
    description: Text | None = None
    license: Text | None = None
    authorship: Text | None = None


class SourceManifest(_Manifest):
    family: Annotated[str, AfterValidator(check_family)]
    sources: list[Annotated[str, AfterValidator(_check_source)]] = Field(
        min_length=1, max_length=64
    )
    flags: list[Annotated[str, AfterValidator(_check_flag)]] = Field(default=[], max_length=64)
    builds: list[Annotated[str, AfterValidator(_check_build)]] = Field(["O0", "O2"], min_length=1)
    repeat_series: bool = False
    inputs: list[Input] = Field(min_length=1, max_length=64)


class WorkloadManifest(_Manifest):
    workload: Workload = Field(strict=False)


def parse_manifest(content: bytes, where: str) -> SourceManifest | WorkloadManifest:
    try:
        table = parse_toml(content)
        return (WorkloadManifest if "workload" in table else SourceManifest).model_validate(table)
    except ValidationError as error:
        problems = "; ".join(map(_explain, error.errors()[:5]))
        raise ManifestError(f"{where}: {problems}.") from error
    except ValueError as error:
        raise ManifestError(f"{where} {error}") from error


def _explain(problem: Any) -> str:
    place = "".join(f"[{at + 1}]" if isinstance(at, int) else f".{at}" for at in problem["loc"])[1:]
    if problem["type"] == "extra_forbidden":
        return f"unknown key {place!r}"
    if problem["type"] == "missing":
        return f"{place} is missing"
    return f"{place}: {problem['msg'].removeprefix('Value error, ')}"
