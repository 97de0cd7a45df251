import pickle
import random
from dataclasses import replace

import pyarrow as pa
import pytest

from asc_data.schema.errors import SchemaError
from asc_data.store import Store, StoreError, packs, parquet
from support.store import contents, losses, new_store, program, trace


@pytest.fixture
def store(tmp_path):
    return new_store(tmp_path / "a [store]* é=1", program("a"), program("b"), trace("a"))


def test_a_commit_replaces_its_owners_rows_and_old_versions_stay(store):
    assert store.commit("Again", [pickle.loads(pickle.dumps(program("a", "test", loss=2.0)))]) == 2
    assert losses(store) == {"a": 2.0, "b": 1.5}
    assert store.sql("select split from ip_features where program = 'a'").fetchall() == [("test",)]
    assert store.fingerprints("program") == {"a": "a:2.0", "b": "b:1.5"}
    assert store.fingerprints("trace") == {"a": "a"}
    assert losses(Store(store.path, 1)) == {"a": 1.5, "b": 1.5}
    assert store.log()["message"].to_pylist() == ["Again", "Add", "Start an empty store"]


def test_a_commit_builds_on_what_others_wrote_meanwhile(store):
    Store(store.path).commit("Theirs", [program("c")])
    assert set(losses(store)) == {"a", "b"}
    store.commit("Ours", [program("d")])
    assert set(losses(store)) == {"a", "b", "c", "d"}


@pytest.mark.parametrize(
    ("row_sets", "message"),
    [
        ([program("c"), program("c")], "2 row sets"),
        ([replace(program("c"), name="d")], "include rows of c"),
        ([replace(program("c"), split="../up")], "not one of"),
        ([replace(program("c"), tables=trace("c").tables)], "can't have rows in traces"),
        ([replace(program("c"), tables={})], "no rows"),
        ([replace(program("c"), tables={"programs": pa.table({"x": [1]})})], "no column x"),
        ([program("c", loss=float("nan"))], "NaN"),
    ],
)
def test_bad_rows_change_nothing(store, row_sets, message):
    before = contents(store.path)
    with pytest.raises((SchemaError, StoreError), match=message):
        store.commit("Bad", [program("fine"), *row_sets])
    assert contents(store.path) == before


def test_random_changes_agree_with_a_dictionary_at_every_version(tmp_path, monkeypatch):
    monkeypatch.setattr(packs, "PACK_CELLS", 5_000)
    monkeypatch.setattr(packs, "MERGE_AT", 3)
    rng = random.Random(0)
    store, expected, history = new_store(tmp_path / "s"), {}, {}
    for step in range(20):
        if step % 10 == 9:
            store.release(f"1.{step}.0")
        elif expected and rng.random() < 0.2:
            store.remove(name := rng.choice(sorted(expected)))
            del expected[name]
        else:
            batch = {
                name: float(step) for name in rng.sample("abcdefghijklmnop", rng.randint(1, 4))
            }
            splits = "train", "train", "test"
            store.commit("Add", [program(n, rng.choice(splits), loss=v) for n, v in batch.items()])
            expected |= batch
        history[store.version] = dict(expected)
    assert {version: losses(Store(store.path, version)) for version in history} == history
    assert store.verify() == []


def test_small_commits_leave_few_files_in_a_version(tmp_path):
    store = new_store(tmp_path / "s")
    for number in range(40):
        store.commit("Add", [trace(f"t{number}")])
        assert len(store.manifest.files("epochs")) < packs.MERGE_AT
    assert store.sql("select count(distinct trace) from epochs").fetchall() == [(40,)]


def test_a_large_table_is_cut_into_files_under_the_limit(tmp_path, monkeypatch):
    monkeypatch.setattr(parquet, "MAX_FILE_BYTES", 8_000)
    rng = random.Random(0)
    values = [rng.random() for _ in range(3000)]
    epochs = pa.table({"trace": ["t"] * 3000, "epoch": range(3000), "dipc": values})
    store = new_store(tmp_path / "s", replace(trace("t"), tables={"epochs": epochs}))
    assert max(file.bytes for file in store.manifest.files()) <= 8_000
    assert [dipc for (dipc,) in store.sql("select dipc from epochs").fetchall()] == values


def test_diff_names_the_tables_whose_rows_differ(store):
    store.commit("More", [program("a", rounds=5), program("b"), trace("new")])
    store.remove("a", unit="trace")
    assert [tuple(row.values()) for row in store.diff(1).to_pylist()] == [
        ("program", "a", "rounds", "changed", 3, 5),
        ("trace", "a", "traces", "removed", 1, 0),
        ("trace", "a", "epochs", "removed", 2, 0),
        ("trace", "new", "traces", "added", 0, 1),
        ("trace", "new", "epochs", "added", 0, 2),
    ]
    store.commit("Other values", [program("b", loss=9.0)])
    assert store.diff()["table"].to_pylist() == ["rounds", "ip_features"]
    store.release("1.0.0")
    assert len(store.diff()) == 0


def test_remove_is_all_or_nothing(store):
    before = contents(store.path)
    with pytest.raises(StoreError, match=r"named bb\. Did you mean b"):
        store.remove("b", "bb")
    with pytest.raises(StoreError, match="both a program and a trace"):
        store.remove("a")
    assert contents(store.path) == before


def test_prune_keeps_releases_the_newest_and_strangers_files(store):
    store.release("1.0.0")
    store.commit("Again", [program("a", loss=2.0)])
    store.commit("Again", [program("a", loss=3.0)])
    stranger = store.path / "data/rounds/train/mine.parquet"
    stranger.write_text("mine")
    assert store.prune().versions == [0, 1, 3]
    assert losses(Store(store.path, "1.0.0"))["a"] == 1.5
    with pytest.raises(StoreError, match="no version 3"):
        Store(store.path, 3)
    assert store.prune(releases=["1.0.0"]).versions == [2]
    live = {store.path / file.path for file in store.manifest.files()}
    assert set(store.path.rglob("*.parquet")) == live | {stranger}
    assert store.verify() == []


def test_a_folder_of_releases_holds_nothing_else(store, tmp_path):
    shipped = tmp_path / "shipped"
    store.release("1.0.0", to=shipped)
    store.commit("Again", [program("a", loss=2.0)])
    store.release("1.1.0", to=shipped)
    releases = [Store(shipped, name).manifest for name in ("1.0.0", "1.1.0")]
    needed = {item.path for release in releases for item in (release, *release.blobs())}
    assert set(contents(shipped)) == needed | {"README.md", "croissant.json"}
    assert losses(Store(shipped)) == {"a": 2.0, "b": 1.5}


def test_a_refused_release_changes_nothing(store, tmp_path):
    store.release("1.0.0")
    store.commit("A family in two splits", [program("c", "test", family="train family")])
    other = new_store(tmp_path / "other")
    before = contents(tmp_path)
    for name, target, message in (
        ("1.0.0", None, "never changes"),
        ("../1", tmp_path / "new", "can't name a release"),
        ("1.1.0", tmp_path / "new", "more than one split"),
        ("1.1.0", other.path, "not one of this store's releases"),
        ("1.1.0", store.path, "the store itself"),
        ("1.1.0", tmp_path, "holds other files"),
    ):
        with pytest.raises(StoreError, match=message):
            store.release(name, to=target)
    assert contents(tmp_path) == before
    assert not (tmp_path / "new").exists()


def test_a_store_opened_at_a_version_is_read_only(store):
    with pytest.raises(StoreError, match="read-only"):
        Store(store.path, 1).commit("No", [program("c")])
