import os
import shutil
import signal
import subprocess
import sys

import psutil
import pytest

import asc_data
from asc_data.splits import place_family
from support.pipeline import SCRIPTS, SUM, all_rows, cli, wait_until, write_folder


@pytest.fixture
def store(tmp_path):
    return asc_data.init(tmp_path / "asc-ip", empty=True)


def reopened(store):
    return asc_data.open(store.path)


def files_of(store):
    return {path: path.read_bytes() for path in store.path.rglob("*") if path.is_file()}


def test_the_same_program_from_different_folders_and_on_any_cores_gives_identical_rows(tmp_path):
    rows = []
    for place in (tmp_path / "a", tmp_path / "un dossier à part" / "b"):
        store = asc_data.init(place / "asc-ip", empty=True)
        (place / "sum.c").write_text(SUM)
        path, jobs = ("sum.c", "4") if rows else (place / "sum.c", "1")
        added = cli("add", path, "--input", "27", "--input", "97", "--jobs", jobs, cwd=place)
        assert added.returncode == 0, added.stderr
        rows.append(all_rows(reopened(store)))
    assert rows[0] == rows[1]
    assert rows[0]["rounds"]
    query = "select distinct program, build, split from ip_features"
    assert reopened(store).sql(query).fetchall() == [("sum", "O0", "user")]


def test_load_dataset_sees_a_second_add_through_a_warm_cache(store, tmp_path):
    code = (
        "from datasets import load_dataset\n"
        "print(*sorted(set(load_dataset('asc-ip')['user']['program'])))"
    )
    environment = {**os.environ, "HF_HOME": str(tmp_path / "cache"), "HF_HUB_OFFLINE": "1"}
    for name, expected in (("one", "one\n"), ("two", "one two\n")):
        (tmp_path / f"{name}.c").write_text(SUM)
        assert cli("add", f"{name}.c", "--input", "20", cwd=tmp_path).returncode == 0
        command = [sys.executable, "-c", code]
        assert (
            subprocess.check_output(command, cwd=tmp_path, env=environment, text=True) == expected
        )


FAILURES = {
    "compile error": ("return x;", [], "'x' undeclared"),
    "crash": ("return *(volatile int *)0;", [], "crash"),
    "endless loop": ("for (;;);", ["--max-instructions", "1000000"], "--max-instructions"),
    "memory hog": (
        "for (;;) *(char *)malloc(1 << 20) = 1;",
        ["--max-memory", "64"],
        "--max-memory",
    ),
    "flood": ('for (;;) printf("%9999d", 1);', ["--max-output", "1"], "--max-output"),
    "instruction": ('asm("vpaddd %ymm0, %ymm1, %ymm2");', [], "vpaddd"),
    "system call": ("syscall(101, 0, 0, 0, 0);", [], "system call"),
}


@pytest.mark.parametrize(("body", "options", "cause"), FAILURES.values(), ids=FAILURES)
def test_a_failure_names_its_cause_and_leaves_the_store_alone(
    store, tmp_path, body, options, cause
):
    headers = "#include <stdio.h>\n#include <stdlib.h>\n#include <unistd.h>\n"
    (tmp_path / "bad.c").write_text(f"{headers}int main(void) {{ {body} }}")
    before = files_of(store)
    failed = cli("add", "bad.c", *options, cwd=tmp_path)
    assert failed.returncode == 1
    assert cause in failed.stderr
    assert "Traceback" not in failed.stderr
    assert len(failed.stderr) < 600
    assert files_of(store) == before


@pytest.mark.parametrize("content", [b"#!/bin/sh\n", b"", b"\x7fELF\x01\x01\x01" + bytes(99)])
def test_a_file_that_is_no_x86_64_elf_is_refused(store, tmp_path, content):
    (tmp_path / "tool").write_bytes(content)
    before = files_of(store)
    failed = cli("add", "tool", cwd=tmp_path)
    assert failed.returncode == 1
    assert "x86-64" in failed.stderr
    assert files_of(store) == before


def test_a_folder_of_folders_keeps_the_good_and_then_skips_them(store, tmp_path):
    write_folder(tmp_path / "many/good", builds=["O0", "O2"])
    write_folder(tmp_path / "many/wrong", inputs=[{"args": "10", "stdout": "56\n"}])
    write_folder(tmp_path / "many/unreadable", flags=["-B."])
    first = cli("add", "many", "--jobs", "1", cwd=tmp_path)
    assert first.returncode == 1
    assert 'printed "55\\n", but the manifest expects "56\\n"' in first.stderr
    assert "not collected: unreadable, wrong" in first.stderr
    store = reopened(store)
    query = "select distinct program, build, family, split, fold from ip_features order by all"
    place = ("sorting", *place_family("sorting"))
    assert store.sql(query).fetchall() == [("good", "O0", *place), ("good", "O2", *place)]

    shutil.rmtree(tmp_path / "many/wrong")
    code = (
        "import asc_data, sys; report = asc_data.open().add('many')\n"
        "print(report.unchanged, list(report.failed), report.version, 'numba' in sys.modules)"
    )
    no_compiler = {**os.environ, "PATH": ""}
    again = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, env=no_compiler)
    assert again.decode() == f"['good'] ['unreadable'] {store.version} False\n"


def test_a_killed_collection_resumes(store, tmp_path):
    for number in range(6):
        write_folder(tmp_path / f"many/sum_{number}")
    command = [SCRIPTS / "asc-data", "add", "many", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path) as process:
        wait_until(lambda: reopened(store).version > store.version, seconds=600)
        process.kill()
    report = reopened(store).add(tmp_path / "many", jobs=1)
    assert report.unchanged and report.added
    assert sorted(report.unchanged + report.added) == [f"sum_{number}" for number in range(6)]


def test_a_users_file_never_displaces_a_corpus_program(store, tmp_path, caplog):
    store.add(write_folder(tmp_path / "sum"))
    (tmp_path / "sum.c").write_text(SUM)
    first = store.add(tmp_path / "sum.c", ["12"])
    assert first.added == ["sum_user"]
    assert "so yours is sum_user" in caplog.text
    with pytest.raises(asc_data.AscDataError, match="another --name"):
        store.add(tmp_path / "sum.c", ["12"], name="sum")

    assert store.add(tmp_path / "sum.c", ["13"]).replaced == ["sum_user"]
    query = "select program, list(arguments order by input_number) from runs group by 1"
    assert dict(store.sql(query).fetchall()) == {"sum": ["10", "20", "30"], "sum_user": ["13"]}
    assert dict(asc_data.open(store.path, first.version).sql(query).fetchall())["sum_user"] == [
        "12"
    ]


def test_a_name_and_an_input_stay_text(store, tmp_path):
    name, line = "=../'\"; [/bold] <b>$(touch x)", "9 '$(touch x); `y`'"
    (tmp_path / "sum.c").write_text(SUM)
    added = cli("add", "sum.c", "--name", name, "--input", line, cwd=tmp_path)
    assert added.returncode == 0, added.stderr
    assert reopened(store).sql("select program, arguments from runs").fetchall() == [(name, line)]
    assert {path.name for path in tmp_path.iterdir()} == {"asc-ip", "sum.c"}


@pytest.mark.skipif(not shutil.which("dpkg"), reason="needs Debian")
def test_a_packaged_binary_reads_its_input_and_keeps_its_code_out(store, tmp_path):
    data = tmp_path / "data.txt"
    data.write_text("a b c\n" * 50)
    store.add(shutil.which("wc"), [f"-w {data}"], max_ips=5)
    assert store.sql("select stdout_bytes from runs").fetchall() == [(len(f"150 {data}\n"),)]
    assert store.sql("select sampled, traced_ips from builds").fetchall() == [(True, 5)]
    assert store.sql("select count(bytes), count(operands) from ips").fetchall() == [(0, 0)]


def test_a_crash_of_the_emulator_costs_one_program(store, tmp_path):
    write_folder(tmp_path / "many/first", "int main(void) { for (;;); }")
    write_folder(tmp_path / "many/second")
    command = [SCRIPTS / "asc-data", "add", "many", "--jobs", "1"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        wait_until(psutil.Process(process.pid).children)
        (worker,) = psutil.Process(process.pid).children()
        wait_until(lambda: any("unicorn" in part.path for part in worker.memory_maps()))
        worker.send_signal(signal.SIGSEGV)
        messages = process.communicate()[1]
    assert process.returncode == 1
    assert "first failed: The emulator or its worker process crashed (Segmentation" in messages
    assert list(reopened(store).fingerprints("program")) == ["second"]


def test_several_paths_are_added_together_unless_two_share_a_name(store, tmp_path):
    one, two, twin = (write_folder(tmp_path / path) for path in ("one", "two", "elsewhere/one"))
    with pytest.raises(asc_data.AscDataError, match="2 programs are named one"):
        store.add([one, twin])
    assert sorted(store.add([one, two], jobs=1).added) == ["one", "two"]
