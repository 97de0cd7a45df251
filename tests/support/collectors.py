"""Compiles small programs and runs the collectors on them."""

import subprocess
from pathlib import Path

import polars as pl

from asc_data.collectors.harvest import harvest
from asc_data.collectors.invocation import Invocation
from asc_data.collectors.subject import Subject

PROGRAMS = Path(__file__).parents[2] / "programs"


def compile_program(folder, source, *flags, suffix=".c", static=True):
    path = folder / f"program{suffix}"
    path.write_text(source)
    compiler = "x86_64-linux-gnu-" + ("g++" if suffix == ".cpp" else "gcc")
    linking = ("-static", "-no-pie") if static else ()
    binary = folder / "program"
    subprocess.run([compiler, "-g", "-w", *linking, path, "-o", binary, *flags, "-lm"], check=True)
    return binary


def invocation_of(binary, line=""):
    return Invocation(Path(binary).read_bytes(), tuple(line.split()))


def collect(binary, *lines, sources=None, repeat_series=False, **options):
    runs = tuple(invocation_of(binary, line) for line in lines or [""])
    subject = Subject(Path(binary).stem, "O0", runs, sources or {}, repeat_series=repeat_series)
    return {name: pl.from_arrow(t) for name, t in harvest(subject, **options).tables.items()}
