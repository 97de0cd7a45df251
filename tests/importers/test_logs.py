"""What holds for every counter format."""

import bz2
import gzip
import lzma
import random
import re
from contextlib import suppress

import pyarrow as pa
import pytest

from asc_data import AscDataError
from asc_data.collectors.importers import log
from asc_data.schema.arrow import conform
from support.importers import CYCLES, INSTRUCTIONS, LOGS, PERF, column, read_text, truncated

each_log = pytest.mark.parametrize("text", LOGS.values(), ids=LOGS)

SAVED = {
    "bom": lambda text: "\ufeff" + text.lstrip(),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank rows": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: "Résultats, run 2\n" + text,
    "upper case": str.upper,
    "lower case": str.lower,
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "colours": lambda text: re.sub(r"[A-Za-z]+", "\x1b[01;31m\x1b[K\\g<0>\x1b[m\x1b[K", text),
    "no last line end": str.rstrip,
}


@each_log
@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_as_people_save_it(tmp_path, text, saved):
    imported = read_text(tmp_path, saved(text), "é a'b [1].txt")
    assert column(imported, "cycles") == {"": CYCLES}
    assert column(imported, "instructions") == {"": INSTRUCTIONS}
    assert not truncated(imported)


def test_semicolons_with_decimal_commas(tmp_path):
    imported = read_text(tmp_path, PERF.replace(",", ";").replace(".", ","))
    assert column(imported, "cycles") == {"": CYCLES}


def test_a_no_break_space_inside_a_number_never_cuts_it_short(tmp_path):
    imported = read_text(tmp_path, PERF.replace("1200", "1\xa0200"))
    assert column(imported, "cycles") == {"": CYCLES}
    with pytest.raises(AscDataError, match="is not a count"):
        read_text(tmp_path, LOGS["gem5"].replace("1200", "1\xa0200"))


@each_log
def test_blocks_may_end_anywhere(tmp_path, monkeypatch, text):
    whole = read_text(tmp_path, text)
    for size in range(150, 170):
        monkeypatch.setattr(log, "BLOCK_BYTES", size)
        assert read_text(tmp_path, text) == whole


@pytest.mark.parametrize(("suffix", "packer"), [("gz", gzip), ("bz2", bz2), ("xz", lzma)])
def test_compressed_logs(tmp_path, suffix, packer):
    name, packed = f"log.{suffix}", packer.compress(PERF.encode())
    assert read_text(tmp_path, packed, name) == read_text(tmp_path, PERF)
    cut = read_text(tmp_path, packed[:-4], name)
    assert truncated(cut)
    assert column(cut, "cycles") == {"": CYCLES}
    with pytest.raises(AscDataError, match="unpacked"):
        read_text(tmp_path, PERF, name)


@each_log
def test_a_cut_anywhere_gives_whole_epochs_and_says_so(tmp_path, text):
    lengths = set()
    for cut in [*range(0, len(text), 3), len(text)]:
        try:
            imported = read_text(tmp_path, text[:cut])
        except AscDataError:
            assert not lengths - {1}, "a later cut must not lose the earlier epochs"
            continue
        cycles, instructions = (column(imported, name)[""] for name in ("cycles", "instructions"))
        lengths.add(len(cycles))
        assert (cycles, instructions) == (CYCLES[: len(cycles)], INSTRUCTIONS[: len(cycles)])
        # A cut just after an epoch leaves a valid file.
        if len(cycles) < 3 and not text[:cut].rstrip(" -").endswith(("\n", "Statistics")):
            assert "cut off" in imported.warnings[-1]
    assert lengths == {1, 2, 3}


@each_log
def test_mutated_files_are_refused_or_fit_the_schema(tmp_path, text):
    chance = random.Random(0)
    pieces = [b"", b"\n", b",", b" ", b"-", b".", b'"', b"\0", b"\xff", b"9" * 30, "²".encode()]
    for _ in range(200):
        content = bytearray(text.encode())
        for _ in range(chance.randint(1, 4)):
            at = chance.randrange(len(content))
            content[at : at + chance.choice([0, 1, 1, 40])] = chance.choice(pieces)
        parts = []
        with suppress(AscDataError):
            parts = read_text(tmp_path, bytes(content)).parts
        for part in parts:
            epochs = pa.table(part.tables["epochs"])
            conform("epochs", epochs.append_column("trace", pa.repeat("t", len(epochs))))
            assert all(cycles >= 0 for cycles in part.tables["epochs"]["cycles"] if cycles)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"", "is empty"),
        (b"a,b\n1,2\n", "none of"),
        (PERF.encode("utf-16"), "not UTF-8"),
        (b"x" * log.BLOCK_BYTES, "line of over"),
    ],
    ids=["empty", "other", "utf-16", "one line"],
)
def test_other_files_are_refused(tmp_path, content, reason):
    with pytest.raises(AscDataError, match=reason):
        read_text(tmp_path, content)
