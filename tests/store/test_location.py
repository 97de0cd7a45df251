import pytest

from asc_data.store import Store, StoreError, location
from support.store import contents, losses, new_store, program


@pytest.fixture
def here(tmp_path, monkeypatch):
    """An empty working folder, beside an installed package that ships a release."""
    monkeypatch.setattr(location, "_PACKAGE", tmp_path / "site" / "asc_data")
    monkeypatch.delenv("ASC_DATA_STORE", raising=False)
    source = new_store(tmp_path / "source", program("shipped"))
    source.release("1.0.0", to=location._PACKAGE / "release")
    (tmp_path / "here").mkdir()
    monkeypatch.chdir(tmp_path / "here")
    return tmp_path / "here"


def test_the_order_in_which_stores_are_chosen(here, monkeypatch):
    assert set(losses(Store())) == {"shipped"}
    for name in ("asc-ip", "asc-ip-local"):
        new_store(name)
        assert Store().path == here / name
    monkeypatch.setenv("ASC_DATA_STORE", str(new_store("named").path))
    assert Store().path == here / "named"
    assert Store("asc-ip").path == here / "asc-ip"
    monkeypatch.setenv("ASC_DATA_STORE", "typo")
    with pytest.raises(StoreError, match=r"no store at .*typo \(from \$ASC_DATA_STORE"):
        Store()


def test_a_first_write_copies_the_shipped_release(here, caplog):
    caplog.set_level("INFO", "asc_data")
    first, second = Store(), Store()
    shipped = contents(first.path)
    first.commit("Add", [program("one")])
    second.remove("shipped")
    assert first.path == second.path == here / "asc-ip"
    assert caplog.text.count("Copied the shipped release") == 1
    assert set(losses(Store())) == {"one"}
    assert set(losses(Store(version="1.0.0"))) == {"shipped"}
    assert contents(location.shipped_release()) == shipped
    assert Store().verify() == []


def test_in_a_clone_the_copy_is_the_ignored_folder(here):
    (here / "pyproject.toml").touch()
    (here / "asc_data").mkdir()
    before = contents(Store.create("asc-ip").path)
    Store().commit("Add", [program("one")])
    assert set(losses(Store("asc-ip-local"))) == {"shipped", "one"}
    assert contents("asc-ip") == before


def test_a_failed_first_write_leaves_no_copy(here):
    with pytest.raises(StoreError, match="named nobody"):
        Store().remove("nobody")
    assert Store().prune().versions == []
    assert list(here.iterdir()) == []


def test_init_takes_only_a_new_or_empty_folder(here):
    (here / "notes").mkdir()
    (here / "notes" / "README.md").write_text("mine")
    with pytest.raises(StoreError, match="holds other files"):
        Store.create("notes")
    assert contents("notes") == {"README.md": b"mine"}
    Store.create("new")
    with pytest.raises(StoreError, match="a store already"):
        Store.create("new", empty=True)
    assert set(losses(Store("new"))) == {"shipped"}


def test_without_a_shipped_release_the_message_says_what_to_do(here, monkeypatch):
    monkeypatch.setattr(location, "_PACKAGE", here / "bare" / "asc_data")
    with pytest.raises(StoreError, match="no released data"):
        Store()


@pytest.mark.parametrize("folder", ["absent/too", "empty"])
def test_a_created_store_appears_with_its_first_commit(here, folder):
    (here / "empty").mkdir()
    first, second = Store(folder, create=True), Store(folder, create=True)
    assert losses(first) == {}
    assert first.prune().versions == []
    assert [path.name for path in here.rglob("*")] == ["empty"]
    assert [first.commit("Add", [program("one")]), second.commit("Add", [program("two")])] == [1, 2]
    assert set(losses(Store(folder))) == {"one", "two"}
    assert Store(folder).verify() == []


def test_no_store_is_created_among_other_files(here):
    (here / "notes.txt").write_text("mine")
    for path, cause in ((".", "holds other files"), ("notes.txt", "is a file")):
        with pytest.raises(StoreError, match=cause):
            Store(path, create=True)
