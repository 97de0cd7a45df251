import json
import random
from dataclasses import replace

import pytest

from asc_data.store import DamageError, Store, StoreError, manifest
from asc_data.store.manifest import encode_json
from support.store import contents, losses, new_store, program, trace


@pytest.fixture
def store(tmp_path):
    return new_store(tmp_path / "s", program("a"), program("b"))


def flip_a_bit(path):
    content = bytearray(path.read_bytes())
    content[len(content) // 3] ^= 1
    path.write_bytes(content)


def rewrite_manifest(store, change):
    """Edit the manifest as its author could: with a hash that fits."""
    path = store.path / store.manifest.path
    content = json.loads(path.read_bytes())
    del content["sha256"]
    change(content)
    path.write_bytes(encode_json({**content, "sha256": manifest._digest(content)}))


@pytest.mark.parametrize(
    "harm", [flip_a_bit, lambda path: path.unlink(), lambda path: path.write_bytes(b"PAR1")]
)
def test_a_damaged_or_missing_file_is_named_by_every_operation(store, harm, tmp_path):
    path = store.path / store.manifest.files("ip_features")[0].path
    harm(path)
    before = contents(store.path)
    for operation in (
        lambda: losses(Store(store.path)),
        lambda: store.remove("a"),
        lambda: store.release("1.0.0"),
        lambda: Store.create(tmp_path / "copy", source=store.path),
    ):
        with pytest.raises(DamageError, match=path.name):
            operation()
    [problem] = store.verify()
    assert path.name in problem
    assert contents(store.path) == before
    assert not (tmp_path / "copy").exists()


def test_a_missing_manifest_does_not_turn_time_back(store):
    (store.path / store.manifest.path).unlink()
    with pytest.raises(StoreError, match="manifest of version 1 is missing"):
        Store(store.path)


def test_a_mutated_manifest_or_index_is_named(store):
    rng = random.Random(0)
    for item in (store.manifest, store.manifest.packs[0].index):
        path = store.path / item.path
        original = path.read_bytes()
        for _ in range(100):
            at = rng.randrange(len(original) - 1)
            other = bytes([original[at] ^ rng.randrange(1, 256)]) + original[at + 1 :]
            path.write_bytes(original[:at] + rng.choice([b"", other]))
            with pytest.raises(StoreError, match=path.name):
                Store(store.path).fingerprints("program")
        path.write_bytes(original)


@pytest.mark.parametrize("field", ["table", "split", "sha256", "rows"])
@pytest.mark.parametrize("value", ["../../outside", "/outside", "*", None, ["x"], -1])
def test_a_manifest_cannot_lead_out_of_its_folder(store, field, value):
    rewrite_manifest(store, lambda content: content["packs"][0]["files"][0].update({field: value}))
    with pytest.raises(DamageError, match=r"000001\.json"):
        Store(store.path)


def test_a_writer_follows_no_link_out_of_the_folder(store, tmp_path):
    store.commit("Again", [program("a", loss=2.0)])
    (store.path / "data").rename(tmp_path / "outside")
    (store.path / "data").symlink_to(tmp_path / "outside")
    before = contents(tmp_path / "outside")
    for operation in (store.prune, lambda: store.commit("Add", [program("c")])):
        with pytest.raises(StoreError, match="through a link"):
            operation()
    assert contents(tmp_path / "outside") == before


def test_a_newer_format_is_refused(store):
    (store.path / store.manifest.path).write_text('{"format": 2}')
    with pytest.raises(StoreError, match=r"has format 2.*Upgrade"):
        Store(store.path)


def test_verify_finds_broken_references_and_splits(store):
    orphan = program("c")
    tables = {name: rows for name, rows in orphan.tables.items() if name != "builds"}
    stray = program("d", "test", family="train family")
    traces = trace("t", "train", of="x"), trace("u", "test", of="x")
    store.commit("Faults", [replace(orphan, tables=tables), stray, *traces])
    (store.path / "croissant.json").unlink()
    assert store.verify() == [
        f"{store.path / 'croissant.json'} is missing or out of date. The next write renews it.",
        "ips has rows with no row in builds, such as c, O2.",
        "ip_features has rows with no row in builds, such as c, O2.",
        "A family lies in more than one split or fold, such as train family.",
        "A program's traces lie in more than one split, such as x.",
    ]


def test_verify_finds_repeated_keys(store):
    rewrite_manifest(store, lambda content: content["packs"].extend(content["packs"]))
    problems = Store(store.path).verify()
    assert "programs has 2 train rows of a, not 1." in problems
    assert "programs has a repeated or null key (program), such as a." in problems
