"""format-1/ holds made-up rows written by release 1.0.0. Never regenerate it."""

from pathlib import Path

import pyarrow.parquet as pq

from asc_data.schema import TABLES
from asc_data.schema.arrow import arrow_schema
from asc_data.store import Store
from support.store import losses, new_store, program

FORMAT_1 = Path(__file__).with_name("format-1")


def test_a_format_1_store_opens_and_takes_new_rows(tmp_path):
    old = Store(FORMAT_1, "1.0.0")
    assert old.verify() == []
    assert losses(old) == {"a": 1.5, "b": 2.5}
    assert old.fingerprints("trace") == {"t": "t"}
    assert old.sql("select sum(dipc) from epochs").fetchall() == [(1.75,)]

    copy = Store.create(tmp_path / "copy", source=FORMAT_1)
    copy.commit("Add", [program("c", "test")])
    assert losses(copy) == {"a": 1.5, "b": 2.5, "c": 1.5}
    assert copy.verify() == []


def test_a_column_added_later_reads_as_null_and_is_written_next_time(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("asc_data.store.manifest.schema_digest", lambda: "earlier")
        patch.setattr(
            "asc_data.store.packs.conform",
            lambda table, rows: rows.select(
                [n for n in TABLES[table].by_name if n in rows.schema.names]
            ),
        )
        store = new_store(tmp_path / "s", program("a"))
    assert (
        "hamming" not in pq.read_schema(store.path / store.manifest.files("rounds")[0].path).names
    )
    assert store.sql("select count(*), count(hamming) from rounds").fetchall() == [(3, 0)]
    store.commit("Add", [program("b", "test")])
    for file in store.manifest.files():
        assert pq.read_schema(store.path / file.path) == arrow_schema(file.table)
    assert losses(store) == {"a": 1.5, "b": 1.5}
