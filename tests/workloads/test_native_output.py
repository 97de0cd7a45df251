import re

import pytest

from asc_data.collectors.machine import Machine, run
from support.workloads import installed, run_natively

EVERY_INPUT = ("bzip2", "xz", "perl", "lua", "sqlite", "gzip", "zstd")
FIRST_INPUT = ("glpk", "hmmer", "imagemagick", "lemon", "xalan")


def without_timing(output):
    return re.sub(rb"Time used: .*", b"", output)


@pytest.mark.parametrize(
    ("name", "number"),
    [(name, number) for name in EVERY_INPUT for number in range(3)]
    + [(name, 0) for name in FIRST_INPUT],
)
def test_the_machine_gives_the_native_output(name, number, tmp_path):
    workload = installed(name)
    invocation = workload.subject(name).runs[number]
    native = run_natively(workload, invocation, tmp_path / "native")
    outcome = run(invocation)
    assert outcome.exit_status == native.returncode == 0
    assert without_timing(outcome.stdout) == without_timing(native.stdout) != b""


@pytest.mark.parametrize("name", EVERY_INPUT)
def test_watching_every_instruction_changes_nothing(name):
    invocation = installed(name).subject(name).runs[0]
    machine = Machine(invocation)
    watched = sum(len(events.executed) for events in machine.events())
    assert machine.outcome() == run(invocation)
    assert watched == machine.instructions


def test_sjeng_searches_to_its_depth_though_more_commands_wait():
    output = run(installed("sjeng").subject("sjeng").runs[0]).stdout
    assert re.search(rb"^ 4 .* d4 ", output, re.MULTILINE)
    assert b"move d2d4" in output


def test_a_driver_is_linked_with_its_library():
    machine = Machine(installed("libquantum").simulation())
    machine.skip(5_000_000)
    assert not machine.finished
