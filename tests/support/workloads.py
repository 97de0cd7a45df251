"""Loads the corpus's workloads, and runs them outside the machine as a witness."""

import subprocess
import tomllib
from pathlib import Path

import pytest

from asc_data.collectors.workloads import packages
from asc_data.pipeline.programs import load_programs

PROGRAMS = Path(__file__).parents[2] / "programs"
NAMES = sorted(
    manifest.parent.name
    for manifest in PROGRAMS.glob("*/program.toml")
    if "workload" in tomllib.loads(manifest.read_text())
)


def load(name):
    (program,) = load_programs(PROGRAMS / name)
    return program.workload


def installed(name):
    """The workload, or a skipped test."""
    workload = load(name)
    try:
        packages.require(workload.packages)
    except packages.MissingPackageError as error:
        pytest.skip(str(error))
    return workload


def run_natively(workload, invocation, folder):
    folder.mkdir()
    for name, content in invocation.files.items():
        (folder / name).write_bytes(content)
    return subprocess.run(
        [invocation.command, *invocation.arguments],
        executable=workload.binary,
        input=invocation.stdin,
        cwd=folder,
        env=dict(invocation.environment),
        capture_output=True,
        timeout=60,
        check=False,
    )
