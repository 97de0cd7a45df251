import csv
import io
import json

import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from typer.testing import CliRunner

from asc_data import AscDataError
from asc_data.cli import app
from asc_data.cli.output import print_rows
from asc_data.schema import TABLES
from asc_data.schema.arrow import arrow_schema
from asc_data.schema.views import VIEWS
from asc_data.store import QueryError, Store
from support.store import contents, new_store, program, run_python


@pytest.fixture
def store(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return new_store("s", program("a"), program("copy", "test", loss=4.0))


def cli(*arguments):
    runner = CliRunner()
    return runner.invoke(app, [*arguments, "--store", "s"], catch_exceptions=False).stdout


def test_every_table_has_its_declared_columns_with_rows_or_without(store):
    for table in TABLES:
        assert store.sql(f"from {table}").to_arrow_table().schema == arrow_schema(table)
    assert {name for (name,) in Store("s").sql("show tables").fetchall()} == {*TABLES, *VIEWS}
    assert Store("s").sql("select count(*) from THESIS_REDUCED").fetchall() == [(6,)]


def test_nothing_can_write(store, tmp_path):
    before = contents(tmp_path)
    copy = "copy (select 1) to 's/README.md'"
    for query in (
        copy,
        f"select 1; {copy}",
        f"explain analyze {copy}",
        f"explain (analyze) {copy}",
        f"-- \rexplain analyze {copy} /*\nexplain select 1 -- */",
        f"with x as ({copy}) select 1",
        f"explain analyze with x as ({copy}) select 1",
        f"with x as ({copy}) pivot programs on split using count(*)",
        "copy (pivot programs on split using count(*)) to 'out.csv'",
        "create table t as pivot programs on split using count(*)",
        "from json_execute_serialized_sql(json_serialize_sql('select 1'))",
        "from query('select 1')",
        "from enable_logging(storage = 'file', storage_path = 'log.csv')",
        "attach 's/new.db'",
        "export database 's/dump'",
        "set lock_configuration = false",
        "load json",
        "drop view programs",
        "delete from rounds",
        "",
    ):
        with pytest.raises(QueryError, match=r"only reads|Give one query"):
            store.sql(query).fetchall()
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    "query",
    [
        "select program as copy from programs where program = 'copy'; -- drop",
        "-- by split\n/* wide */ pivot programs on split using count(*)",
        "describe rounds",
        "summarize rounds",
        "explain analyze from rounds",
    ],
)
def test_every_kind_of_reading_is_allowed(store, query):
    assert store.sql(query).fetchall()


def test_own_files_and_frames_can_be_joined(store):
    mine = pl.DataFrame({"program": ["a"], "score": [7]})
    mine.write_csv("mine.csv")
    mine.write_parquet("mine.parquet")
    query = "select score, final_loss from ip_features join {} using (program) where score > ?"
    for name in ("'mine.csv'", "'mine.parquet'", "mine"):
        assert store.sql(query.format(name), [0], frames={"mine": mine}).fetchall() == [(7, 1.5)]
    with pytest.raises(QueryError, match="no table mine"):
        store.sql("from mine")


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ("from ip_feature", "no table ip_feature. Did you mean ip_features"),
        ("select final_los from ip_features", "Did you mean final_loss"),
        ("select f.final_los from ip_features f", "Did you mean final_loss"),
        ("select hamming from programs", "hamming is a column of rounds"),
        ("selec 1", "selec"),
        ("select '\udcff'", "not UTF-8"),
    ],
)
def test_errors_suggest_the_near_name(store, query, hint):
    with pytest.raises(QueryError, match=hint):
        store.sql(query)


def test_addresses_are_hex_for_people_and_numbers_for_programs(store):
    query = "select ip, final_loss from ip_features where program = 'a'"
    assert cli("sql", query).splitlines()[-1].split() == ["0x401000", "1.5"]
    assert json.loads(cli("sql", query, "--format", "json")) == [{"ip": 4198400, "final_loss": 1.5}]
    assert cli("sql", query, "--format", "csv").splitlines() == ["ip,final_loss", "4198400,1.5"]


def test_text_stays_text(capsys):
    texts = ["=1+1", "+x", "-O2", "@x", "\tx", "a\r=b", 'a,"b"\nc', "\x1b[2J[red]"]
    rows = pa.table({"=name": texts, "number": [-1] * len(texts)})
    print_rows(rows, "csv")
    cells = list(csv.reader(io.StringIO(capsys.readouterr().out, newline="")))
    assert [row[0] for row in cells] == ["'=name", *(f"'{t}" for t in texts[:5]), *texts[5:]]
    assert cells[1][1] == "-1"
    print_rows(rows, "table")
    table = capsys.readouterr().out
    assert len(table.splitlines()) == len(texts) + 2
    assert r"\x1b[2J[red]" in table
    print_rows(rows, "json")
    assert json.loads(capsys.readouterr().out) == rows.to_pylist()


def test_json_is_valid_for_every_type(store):
    query = "select 'nan'::double a, 1.5 b, 'ab'::blob c, date '2020-01-02' d, [{x: 1}] e, null f"
    expected = {"a": None, "b": 1.5, "c": "6162", "d": "2020-01-02", "e": [{"x": 1}], "f": None}
    assert json.loads(cli("sql", query, "--format", "json")) == [expected]
    assert json.loads(cli("sql", "from epochs", "--format", "json")) == []
    with pytest.raises(AscDataError, match="two columns named a"):
        cli("sql", "select 1 a, 2 a", "--format", "json")


def test_out_goes_by_its_suffix_and_is_whole_or_untouched(store, tmp_path):
    for name in ("r.csv", "r.JSON", "r.parquet"):
        cli("sql", "select 1 as n", "--out", name)
    assert (tmp_path / "r.csv").read_text() == "n\n1\n"
    assert json.loads((tmp_path / "r.JSON").read_text()) == [{"n": 1}]
    assert pq.read_table("r.parquet").to_pylist() == [{"n": 1}]
    before = contents(tmp_path)
    for name in ("r.csv", "r.parquet"):
        with pytest.raises(QueryError, match="Conversion"):
            cli("sql", "select program::int from programs", "--out", name)
    with pytest.raises(AscDataError, match="inside the store"):
        cli("sql", "select 1", "--out", "s/README.md")
    assert contents(tmp_path) == before


def test_every_reader_takes_a_version(store):
    store.remove("a")

    def rows(*arguments):
        return json.loads(cli(*arguments, "--version", "1", "--format", "json"))

    assert rows("sql", "select count(*) n from programs") == [{"n": 2}]
    assert rows("describe")[0]["rows"] == 2
    assert rows("log")[0]["version"] == 1
    assert {row["change"] for row in rows("diff")} == {"added"}
    assert "version 1: no problems" in cli("verify", "--version", "1")
    assert rows("describe", "thesis_full")[-1]["role"] == "target"


def test_a_query_imports_nothing_heavy(store):
    code = """
import sys
from asc_data.cli.query import run_sql
try:
    run_sql()
finally:
    print(sorted({"pyarrow", "polars", "numpy", "pandas", "pydantic", "rich"} & set(sys.modules)))
"""
    result = run_python(code, "sql", "select avg(loss) from rounds", "--store", "s")
    assert result.stdout.split()[-2:] == ["2.75", "[]"]
