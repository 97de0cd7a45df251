"""Runs a compiler within limits and a fixed environment, and asks it what it is."""

import os
import re
import shutil
import signal
import subprocess
import tempfile
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

from asc_data.schema.errors import AscDataError

MAX_SECONDS = 60
MAX_MEMORY_MIB = 2048
MAX_FILE_MIB = 128

_PACKAGES = {"diet": "dietlibc-dev", "x86_64-linux-gnu-gcc": "gcc g++"}
_SHOWN_LINES = 8


class BuildError(AscDataError):
    """A program can't be compiled, or may not be."""


class Step(NamedTuple):
    succeeded: bool
    output: str


class Toolchain(NamedTuple):
    compiler: str
    libc: str | None
    header_folders: tuple[Path, ...]


def run_tool(command: list[str], folder: Path) -> Step:
    tool = shutil.which(command[0])
    if tool is None:
        package = _PACKAGES.get(command[0])
        advice = f"On Debian: apt-get install {package}" if package else "Check --cc."
        raise BuildError(f"The compiler {command[0]} is not installed. {advice}")
    # ulimit counts memory in KiB and files in 512-byte blocks. The limits outlive this process.
    limited = (
        f"ulimit -c 0; ulimit -v {MAX_MEMORY_MIB << 10}; ulimit -f {MAX_FILE_MIB << 11}; "
        f'exec timeout -s KILL {MAX_SECONDS} "$@"'
    )
    environment = {
        "PATH": os.environ.get("PATH", os.defpath),
        "TMPDIR": str(folder),
        "LC_ALL": "C",
        "TZ": "UTC",
        "SOURCE_DATE_EPOCH": "0",
    }
    started = time.monotonic()
    with tempfile.TemporaryFile() as log:
        status = subprocess.call(
            ["sh", "-c", limited, "sh", Path(tool).absolute(), *command[1:]],
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        log.seek(0)
        output = log.read().decode(errors="replace")
    if status and time.monotonic() - started >= MAX_SECONDS:
        raise BuildError(f"Compiling passed its time limit of {MAX_SECONDS} s.")
    if status == -signal.SIGXFSZ or (status and "File size limit exceeded" in output):
        raise BuildError(f"Compiling passed its output limit of {MAX_FILE_MIB} MiB.")
    if status and re.search("out of memory allocating|memory exhausted", output):
        raise BuildError(f"Compiling passed its memory limit of {MAX_MEMORY_MIB} MiB.")
    return Step(status == 0, output)


def excerpt(output: str) -> str:
    """The lines of a failed step's output that say what is wrong."""
    lines = re.findall(r"(?m)^.*(?:[Ee]rror: |undefined reference|multiple definition).*$", output)
    shown = [line for line in lines if not line.startswith("collect2:")] or output.splitlines()
    return "".join(
        "\n  " + "".join(filter(str.isprintable, line[:300])) for line in shown[:_SHOWN_LINES]
    )


@cache
def identify(compiler: tuple[str, ...], language: str) -> Toolchain:
    with tempfile.TemporaryDirectory(prefix="asc-data-") as scratch:
        folder = Path(scratch)
        (folder / "probe").write_text("#include <stdio.h>\n")
        probe = run_tool([*compiler, "-E", "-dM", "-Wp,-v", "-x", language, "probe"], folder)
    if not probe.succeeded:
        raise BuildError(f"{' '.join(compiler)} can't compile {language}:{excerpt(probe.output)}")
    macros = dict(re.findall(r"(?m)^#define (\w+) (.*)$", probe.output))
    if "__x86_64__" not in macros:
        raise BuildError(f"{' '.join(compiler)} does not compile for x86-64. Check --cc.")
    version = macros.get("__VERSION__", "").strip('"')
    folders = re.findall(r"(?m)^ (/.*)$", probe.output)
    return Toolchain(
        version if "__clang__" in macros else f"gcc {version}",
        _libc(macros),
        tuple(Path(folder).resolve() for folder in folders),
    )


def _libc(macros: dict[str, str]) -> str | None:
    if "__dietlibc__" in macros:
        version = re.search(r"diet version (\S+)", run_tool(["diet", "-v"], Path("/")).output)
        return f"dietlibc {version[1]}" if version else "dietlibc"
    if "__GLIBC__" in macros:
        return f"glibc {macros['__GLIBC__']}.{macros['__GLIBC_MINOR__']}"
    return None
