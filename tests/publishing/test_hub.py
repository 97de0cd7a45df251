import json

import pytest

from asc_data.publishing import publish
from asc_data.store import Store, StoreError
from support.hub import REPOSITORY, running_hub
from support.store import contents, new_store, program, run_cli, trace

ADDRESS = f"hf://{REPOSITORY}"


@pytest.fixture
def hub():
    with running_hub() as hub:
        yield hub


@pytest.fixture
def cli(hub, tmp_path):
    """Runs a command that knows of no Hub but the stand-in."""
    environment = {
        "HF_ENDPOINT": hub.url,
        "HF_HOME": str(tmp_path / "cache"),
        "HF_TOKEN": "hf_standin",
        "HF_HUB_OFFLINE": "0",
        "HF_HUB_DISABLE_XET": "1",
        "HF_HUB_DISABLE_TELEMETRY": "1",
        "HF_HUB_ETAG_TIMEOUT": "10",
    }
    return lambda *arguments, **more: run_cli(*arguments, cwd=tmp_path, **environment | more)


@pytest.fixture
def store(tmp_path):
    store = new_store(tmp_path / "store", program("a"), trace("t"))
    store.release("1.0.0")
    return store


def programs_at(cli, *arguments, **environment):
    query = "select program from programs order by all"
    result = cli("sql", query, "--format", "json", "--store", *arguments, **environment)
    assert result.returncode == 0, result.stderr
    return [row["program"] for row in json.loads(result.stdout)]


def test_releases_are_published_and_read_back(hub, cli, store, tmp_path):
    store.release("1.0.0", to=tmp_path / "1.0.0")
    store.commit("Add", [program("b")])
    arguments = "publish", REPOSITORY, "--store", store.path
    listed = cli(*arguments, "--version", "1.0.0", "--dry-run", "--format", "json")
    assert hub.calls == []

    assert cli(*arguments, "--version", "1.0.0").returncode == 0
    assert hub.calls[-1] == "tag"
    expected = contents(tmp_path / "1.0.0")
    assert hub.files("1.0.0") == {**expected, ".gitattributes": b""}
    sizes = {row["path"]: row["bytes"] for row in json.loads(listed.stdout)}
    assert sizes == {path: len(content) for path, content in expected.items()}

    store.release("1.1.0")
    assert cli(*arguments).returncode == 0
    assert sum(path.startswith("data/programs/") for path in hub.files("main")) == 1
    assert programs_at(cli, ADDRESS) == ["a", "b"]
    assert programs_at(cli, ADDRESS, "--version", "1.0.0") == ["a"]
    hub.calls.clear()
    assert programs_at(cli, f"{ADDRESS}@1.0.0", HF_HUB_OFFLINE="1") == ["a"]
    assert hub.calls == []

    assert "can't be changed" in cli("remove", "a", "--store", ADDRESS).stderr
    assert cli("init", "copy", "--store", ADDRESS).returncode == 0
    assert Store(tmp_path / "copy").verify() == []


def test_publishing_can_be_run_again_after_each_failure(hub, cli, store, tmp_path):
    arguments = "publish", REPOSITORY, "--store", store.path
    for hub.refuse in ("upload", "commit", "tag"):
        failed = cli(*arguments)
        assert failed.returncode == 1
        assert "Can't publish" in failed.stderr and "Traceback" not in failed.stderr
        assert "1.0.0" not in hub.refs
    hub.refuse = None
    assert cli(*arguments).returncode == 0
    published = dict(hub.refs)
    assert "already" in cli(*arguments).stderr

    new_store(tmp_path / "other", program("z")).release("1.0.0")
    assert "names other data" in cli("publish", REPOSITORY, "--store", "other").stderr
    assert hub.refs == published


def test_a_wrong_address_is_explained_and_a_wrong_path_stays_local(hub, cli):
    assert "There is no store at" in cli("log", "--store", REPOSITORY).stderr
    assert hub.calls == []
    assert "no such dataset" in cli("log", "--store", "hf://alice/other").stderr
    hub.add_commit({"README.md": b"Something else"})
    assert "no such release" in cli("log", "--store", f"{ADDRESS}@9.9.9").stderr
    assert "not an asc-data store" in cli("log", "--store", ADDRESS).stderr


@pytest.mark.parametrize(
    "row_set",
    [
        program("mine", "user", origin="user"),
        program("mine", "train", origin="user"),
        program("mine", "imported", origin="imported"),
        trace("mine", "user"),
        trace("mine", "imported", source="gem5"),
    ],
)
def test_own_and_imported_rows_must_be_asked_for_by_name(tmp_path, row_set):
    store = new_store(tmp_path / "store", program("a"), row_set)
    with pytest.raises(StoreError, match="not a release"):
        publish(store, REPOSITORY, dry_run=True)
    store.release("1.0.0")
    with pytest.raises(StoreError, match="imported rows: mine"):
        publish(store, REPOSITORY, dry_run=True)
    with pytest.raises(StoreError, match="Did you mean mine"):
        publish(store, REPOSITORY, include=["mien"], dry_run=True)
    paths = publish(store, REPOSITORY, include=["mine"], dry_run=True)["path"].to_pylist()
    assert {file.path for file in store.manifest.files()} < set(paths)
