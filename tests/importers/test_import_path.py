import gzip
from concurrent.futures import ThreadPoolExecutor

import pytest
from typer.testing import CliRunner

import asc_data
from asc_data.cli import app
from support.importers import GEM5, PERF, write_asc


@pytest.fixture
def store(tmp_path):
    return asc_data.init(tmp_path / "store", empty=True)


def write(path, text):
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    return path


def test_the_command_prints_the_name(store, tmp_path):
    write(tmp_path / "mcf run" / "stats.txt", GEM5)
    result = CliRunner().invoke(app, ["import", f"{tmp_path}/mcf run", "--store", str(store.path)])
    assert result.stdout == "mcf run\n"
    rows = asc_data.open(store.path).sql("select trace, source, split, epochs from traces")
    assert rows.fetchall() == [("mcf run", "gem5", "imported", 3)]


def test_the_same_contents_are_added_once(store, tmp_path):
    store.import_path(write(tmp_path / "a.csv", PERF))
    version = store.version
    (tmp_path / "b.csv.gz").write_bytes(gzip.compress(PERF.encode()))
    assert store.import_path(tmp_path / "b.csv.gz", "other") == ["a"]
    assert asc_data.open(store.path).version == version


def test_other_contents_replace_nothing(store, tmp_path):
    path = tmp_path / "a.txt"
    store.import_path(write(path, PERF))
    with pytest.raises(asc_data.AscDataError, match="already has a trace 'a'"):
        store.import_path(write(path, GEM5), "a")
    [second] = store.import_path(path)
    sources = store.sql("select trace, source from traces order by trace").fetchall()
    assert sources == [("a", "perf"), (second, "gem5")]


def test_simultaneous_imports_of_one_name_all_stay(store, tmp_path):
    paths = [write(tmp_path / str(n) / "a.csv", PERF.replace("1200", str(n))) for n in range(1, 5)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda path: asc_data.open(store.path).import_path(path), paths))
    assert asc_data.open(store.path).sql("select count(*) from epochs").fetchall() == [(12,)]


def test_a_name_stays_text(store, tmp_path):
    name = "=../x'; <b>"
    store.import_path(write(tmp_path / "a.csv", PERF), name)
    assert store.sql("select distinct trace from epochs").fetchall() == [(name,)]


def test_the_2016_data_reaches_the_thesis_views(store, tmp_path):
    assert store.import_path(write_asc(tmp_path / "thesis")) == ["thesis-1"]
    assert store.import_path(tmp_path / "thesis" / "ascfeatures") == ["thesis-1"]
    assert store.sql("select origin, split from programs").fetchall() == [("imported", "imported")]
    assert store.sql("select count(*) from thesis_full").fetchall() == [(7,)]
    assert store.sql("select count(*) from thesis_reduced").fetchall() == [(6,)]
