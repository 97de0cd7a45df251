"""The card, the Croissant file and the column reference, read by the tools they are for."""

from pathlib import Path

from asc_data.publishing.reference import render_reference
from support.store import contents, croissant_records, new_store, output_of, program, trace

LOAD = """
import json, sys, datasets
def rows(*config):
    splits = datasets.load_dataset("asc-ip", *config)
    return {name: split.to_list() for name, split in splits.items()}
print(json.dumps({"default": rows(), **{name: rows(name) for name in sys.argv[1:]}}))
"""


def test_load_dataset_gives_the_rows_of_sql_even_with_a_warm_cache(tmp_path):
    row_sets = program("a"), program("b"), program("c", "test_real"), trace("t", "test")
    store = new_store(tmp_path / "asc-ip", *row_sets)
    store.release("1.0.0")
    tables = ["programs", "builds", "ips", "rounds", "ip_features", "traces", "epochs"]
    loaded = output_of(LOAD, *tables, cwd=tmp_path)
    assert loaded["default"] == loaded["ip_features"]
    assert list(loaded["default"]) == ["train", "test_real"]
    for table in tables:
        rows = [row for split in loaded[table].values() for row in split]
        expected = store.sql(f"from {table}").to_arrow_table().to_pylist()
        assert sorted(rows, key=str) == sorted(expected, key=str)

    store.commit("Replace one program of the compacted release", [program("a", loss=7.0)])
    store.remove("c")
    [(split, rows)] = output_of(LOAD, cwd=tmp_path)["default"].items()
    assert split == "train"
    assert sorted((row["program"], row["final_loss"]) for row in rows) == [("a", 7.0), ("b", 1.5)]


def test_mlcroissant_validates_the_file_and_reads_only_live_rows(tmp_path):
    store = new_store(tmp_path / "asc-ip", program("a"), program("b", "test"), trace("t"))
    store.commit("Replace", [program("a", loss=7.0)])
    records = croissant_records(store, "ip_features", "ips", "epochs", cwd=tmp_path)
    rows = {r["ip_features/program"]: r["ip_features/final_loss"] for r in records["ip_features"]}
    assert (rows, len(records["ip_features"])) == ({"a": 7.0, "b": 1.5}, 2)
    assert [record["ips/ip"] for record in records["ips"]] == [0x401000] * 2
    assert [record["epochs/dipc"] for record in records["epochs"]] == [1.25, 0.5]


def test_the_card_says_where_the_numbers_come_from(tmp_path):
    card = (new_store(tmp_path / "s", program("a")).path / "README.md").read_text("utf-8")
    for fact in ("model-written", "re-implementation", "epochs are simulated", "CC-BY-4.0"):
        assert fact in card


def test_names_reach_neither_the_card_nor_a_file_name(tmp_path):
    name = "../<script>'\"\n---\n=mark"
    store = new_store(tmp_path / "s", program(name, family=name))
    assert store.sql("select program from programs").fetchall() == [(name,)]
    files = contents(store.path)
    assert not any("mark" in path for path in files)
    assert b"=mark" not in files["README.md"] + files["croissant.json"]
    assert not any(str(tmp_path).encode() in content for content in files.values())
    assert store.diff()["name"].unique().to_pylist() == [name]
    store.remove(name)
    assert store.fingerprints("program") == {}


def test_the_column_reference_is_current():
    page = Path(__file__).parents[2] / "docs" / "columns.md"
    hint = "Run: python -m asc_data.publishing.reference > docs/columns.md"
    assert page.read_text("utf-8") == render_reference(), hint
