import pickle
from pathlib import Path

import pytest
from pydantic import ValidationError

from asc_data import AscDataError
from asc_data.collectors.workloads import Workload, packages
from asc_data.splits import place_trace
from support.workloads import NAMES, installed, load


def workload(**changes):
    table = {"package": "gzip", "binary": "/bin/gzip", "inputs": [{"args": "-c"}]}
    return Workload.model_validate(table | changes)


def test_the_corpus_has_enough_real_programs():
    workloads = [load(name) for name in NAMES]
    assert len(workloads) >= 18
    assert sum(each.traced for each in workloads) >= 12
    assert all(len(each.inputs) == 3 for each in workloads if each.traced)
    assert min(each.epochs for each in workloads) >= 1000
    assert sum(each.epochs for each in workloads) >= 30_000
    assert {place_trace(name) for name in NAMES} == {"train", "validation", "test"}


def test_a_workload_travels_with_its_scripts():
    lua = installed("lua")
    subject = pickle.loads(pickle.dumps(lua)).subject("lua")
    assert subject == lua.subject("lua")
    assert subject.third_party
    assert subject.runs[0].files["chores.lua"].startswith(b"-- Usage")


def test_a_missing_package_is_named_with_its_install_command():
    absent = workload(package="no-such-tool", data_packages=["no-such-data"])
    for use in (absent.package_version, lambda: absent.subject("tool")):
        with pytest.raises(AscDataError, match=r"apt-get install .* no-such-tool no-such-data$"):
            use()


@pytest.mark.parametrize("binary", ["/bin/sh", "/bin", "gzip", "/bin/../bin/sh"])
def test_the_binary_must_belong_to_the_package(binary):
    installed("gzip")
    with pytest.raises(AscDataError, match="is not a file of the package gzip"):
        workload(binary=binary).subject("tool")


def test_only_public_files_under_usr_are_shared(tmp_path, monkeypatch):
    installed("gzip")
    private = tmp_path / "private"
    private.write_text("mine")
    (tmp_path / "link").symlink_to(private)
    listing = f"/usr\n/usr/bin/gzip\n{private}\n{tmp_path}/link\n/usr/..{private}\n"
    monkeypatch.setattr(packages, "_query", lambda *_: listing)
    assert packages.public_files("any") == {"/usr/bin/gzip"}


def test_data_packages_are_readable_at_their_own_paths():
    shared = installed("perl").subject("perl").runs[0].package_files
    assert "strict.pm" in {Path(path).name for path in shared}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"package": "--admindir=x"}, "pattern"),
        ({"package": "lib*"}, "pattern"),
        ({"setup": "make"}, "Extra inputs"),
        ({"inputs": []}, "workload.long"),
        ({"inputs": [{"args": "'open"}]}, "No closing quotation"),
        ({"inputs": [{"stdin": {"file": "../notes"}}]}, "pattern"),
        ({"inputs": [{"stdin": {"file": "a", "text": "b"}}]}, "exactly one"),
        ({"inputs": [{"stdin": {"generator": "system", "size": 1}}]}, "one of prose"),
        ({"inputs": [{"stdin": {"generator": "prose", "size": 10**12}}]}, "size of 1 to"),
        ({"inputs": [{"stdin": {"generator": "video", "size": 1500}}] * 2}, "together"),
        ({"long": {"epochs": 1, "driver": "main.c"}}, "one of files"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(changes, cause):
    with pytest.raises(ValidationError, match=cause):
        workload(**changes)


def test_a_workload_says_which_kind_of_input_it_lacks():
    with pytest.raises(AscDataError, match=r"no \[workload.long\]"):
        workload().simulation()
    with pytest.raises(AscDataError, match="asc-data simulate"):
        load("cc1").subject("cc1")
