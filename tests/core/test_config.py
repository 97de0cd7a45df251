import random

import pytest

from asc_data import AscDataError
from asc_data.collectors.core.config import PRESETS, load_core

MSIM4 = PRESETS["msim4"].read_text()


def test_a_core_as_windows_saves_it_is_named_after_its_file(tmp_path):
    path = tmp_path / "mon cœur.toml"
    path.write_text(MSIM4, encoding="utf-8-sig", newline="\r\n")
    assert load_core(path) == load_core().model_copy(update={"name": "mon cœur"})


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("width = 4", "width = 0", "width: Input should be greater than or equal to 1"),
        ("width = 4", 'width = "4"', "width: Input should be a valid integer"),
        ("reorder_buffer", "rob", "rob: Extra inputs"),
        ("reorder_buffer = 128", "", "reorder_buffer: Field required"),
        ("int_registers = 128", "int_registers = 16", "greater than 16"),
        ("kib = 512", "kib = 500", "l2's 500 KiB in 8 ways"),
        ("counters = 2048", "counters = 2000", "branches.counters: 2000 is not a power of two"),
        ("[units]", "[units", "is not valid TOML"),
    ],
)
def test_a_fault_is_named(tmp_path, old, new, message):
    path = tmp_path / "core.toml"
    path.write_text(MSIM4.replace(old, new))
    with pytest.raises(AscDataError, match=message):
        load_core(path)


def test_an_unknown_name_lists_the_presets():
    with pytest.raises(AscDataError, match="msim4, wide8"):
        load_core("msim5")


def test_a_damaged_file_is_read_or_refused_with_a_message(tmp_path):
    choose, path, refused = random.Random(0), tmp_path / "core.toml", 0
    for _ in range(200):
        content = bytearray(MSIM4.encode())
        content[choose.randrange(len(content))] = choose.randrange(256)
        path.write_bytes(content)
        try:
            load_core(path)
        except AscDataError as error:
            refused += str(path) in str(error)
    assert refused > 100
