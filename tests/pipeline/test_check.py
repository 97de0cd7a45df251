import re

import pytest

from asc_data.pipeline.check import check
from asc_data.pipeline.similarity import NEAR_COPY, overlap, phrases
from asc_data.splits import place_family
from support.pipeline import ROOT, SUM, cli, write_folder


def test_a_new_program_passes_as_it_stands(tmp_path):
    assert cli("new", "programs/mine", cwd=tmp_path).returncode == 0
    checked = cli("check", "programs/mine", cwd=tmp_path)
    assert checked.returncode == 0, checked.stdout + checked.stderr
    assert re.search(r"0x\w+ to 0x\w+: \d+ in mirrored, lines 5 to 10", checked.stdout)
    assert "already exists" in cli("new", "programs/mine", cwd=tmp_path).stderr


def test_each_fault_fails_its_own_check(tmp_path):
    def program(body, outputs=("1", "2", "3")):
        source = f"#include <stdio.h>\n#include <time.h>\nint main(int n, char **v) {{ {body} }}"
        inputs = [{"args": "x" * n, "stdout": text} for n, text in enumerate(outputs, 1)]
        return {"source": source, "inputs": inputs}

    count = 'int i = 0; for (int k = 0; k < 9; k++) for (i = 0; v[1][i];) i++; printf("%d", i);'
    folders = {
        "sound": ({}, set()),
        "bad_flag": ({"flags": ["-B."]}, {"manifest"}),
        "two_inputs": ({"inputs": [10, 20]}, {"manifest"}),
        "unlicensed": ({"license": None}, {"licence"}),
        "broken": ({"source": "int main("}, {"builds"}),
        "crashes": (program("return *(volatile int *)0;"), {"ends"}),
        "wrong": (program(count, "124"), {"output"}),
        "unstated": ({"inputs": [10, 20, {"args": "30"}]}, {"output"}),
        "clock": (program(count + "time(0);"), {"deterministic"}),
        "address": (program(count + 'printf("%p", &i);'), {"deterministic", "output"}),
        "constant": (program("while (n < 99) n++;", [""] * 3), {"depends on input"}),
        "no_loop": (
            {"source": SUM.replace("i--", "i = 0"), "inputs": [1, 0, 1]},
            {"traceable at O0"},
        ),
    }
    for name, (keys, _) in folders.items():
        write_folder(tmp_path / name, **keys)
    failed = {name: set() for name in folders}
    for finding in check(tmp_path, jobs=1):
        if not finding.passed:
            failed[finding.program].add(finding.check)
    assert failed == {name: expected for name, (_, expected) in folders.items()}


def test_a_near_copy_fails_only_in_another_split(tmp_path):
    other = next(name for name in "abcdefgh" if place_family(name)[0] != place_family("sorting")[0])
    write_folder(tmp_path / "original")
    for family, status in (("sorting", 0), (other, 1)):
        copy = write_folder(tmp_path / "copy", SUM.replace("total", "s /* ! */"), family=family)
        checked = cli("check", "--quick", copy, cwd=tmp_path)
        assert checked.returncode == status
    assert "FAIL no near-copy: The nearest in another split is original" in checked.stdout


@pytest.mark.parametrize("name", ["collatz", "floyd_warshall", "three_sum"])
def test_a_disguised_copy_is_still_near(name):
    source = (ROOT / "programs" / name / f"{name}.c").read_text()
    disguised = re.sub(r"\b(?!if)(\w\w?|\d+)\b", r"\g<1>7", source).replace("long", "int")
    disguised = disguised.replace("return 0", "puts(x); return 0") + SUM
    assert overlap(phrases(source), phrases(disguised)) >= NEAR_COPY
    assert overlap(phrases(source), phrases(SUM)) < NEAR_COPY
