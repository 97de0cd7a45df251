import random
from contextlib import suppress

import pytest

from asc_data import AscDataError
from asc_data.collectors import importers
from support.importers import ASC_FILES, write_asc

SERIES_1 = "ascfeatures/1-40a0b1-1-asc.csv"


def read(folder, files=ASC_FILES):
    return importers.read(write_asc(folder, files))


def test_rounds_are_numbered_as_ours_are(tmp_path):
    rounds = read(tmp_path).parts[0].tables["rounds"]
    assert rounds["loss"] == [8, 10, 70, 60, 50, 150, 4.5]
    assert rounds["overall_round"] == [2, 3, 5, 6, 7, 2, 4]
    assert rounds["input_number"] == [1, 1, 2, 2, 2, 1, 1]
    assert rounds["rounds_allowed"] == [3, 3, 4, 4, 4, 2, 2]


def test_features_and_targets_have_our_meaning(tmp_path):
    columns = read(tmp_path).parts[0].tables["ip_features"]
    expected = {
        "ip": 0x40A0B1,
        "final_loss": 30,
        "label": "fair",
        "is_mov": 1,
        "byte_ff": 255,
        "execution_share": 0.25,
        "max_call_share": 0.5,
        "max_time_share": None,
        "run_time": None,
        "l1_read_miss_rate": 0.02,
        "ll_miss_rate": 0.5,
    }
    assert {name: columns[name][0] for name in expected} == expected


@pytest.mark.parametrize(
    "saved",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n\r\n"),
        lambda text: "Title\nprogram;ip\n" + text.replace(",", ";").replace(".", ",") + ";;;\n",
        lambda text: text.replace("40a0b1", "0x40A0B1").rstrip(),
    ],
)
def test_files_as_people_save_them(tmp_path, saved):
    files = {name: saved(text) for name, text in ASC_FILES.items()}
    assert read(tmp_path / "é b", files) == read(tmp_path / "clean")


@pytest.mark.parametrize("lost", [2, 3, 4, 9, 30])
def test_a_cut_series_keeps_its_rounds_but_has_no_final_loss(tmp_path, lost):
    imported = read(tmp_path, ASC_FILES | {SERIES_1: ASC_FILES[SERIES_1][:-lost]})
    tables = imported.parts[0].tables
    assert tables["rounds"]["loss"] == [8, 10, 70, 60, 150, 4.5]
    assert "final_loss" not in tables["ip_features"]
    assert "cut off" in imported.warnings[0]


def test_a_missing_feature_file_is_reported(tmp_path):
    imported = read(tmp_path, {SERIES_1: ASC_FILES[SERIES_1]})
    assert len(imported.warnings) == 6
    assert "is_mov" not in imported.parts[0].tables["ip_features"]


def test_an_address_that_a_spreadsheet_took_for_a_number_is_named(tmp_path):
    with pytest.raises(AscDataError, match=r"line 1: the IP '4.00E\+09'"):
        read(tmp_path, ASC_FILES | {"callgrind_ir_features.csv": "1,4.00E+09,250,25.0\n"})


def test_mutated_files_are_refused_or_keep_their_keys(tmp_path):
    chance = random.Random(0)
    for _ in range(200):
        name = chance.choice(list(ASC_FILES))
        content = bytearray(ASC_FILES[name].encode())
        at = chance.randrange(len(content))
        content[at : at + 1] = chance.choice([b"", b"\n", b",", b'"', b"\0", b"-", b"9" * 30, b"0"])
        with suppress(AscDataError):
            rounds = read(tmp_path, ASC_FILES | {name: bytes(content)}).parts[0].tables["rounds"]
            keys = list(zip(rounds["series"], rounds["overall_round"], strict=True))
            assert len(set(keys)) == len(keys)
