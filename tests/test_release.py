"""The shipped release, as its users get it: from a clone and from the wheel."""

import json
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

import pytest

import asc_data
from asc_data.baselines.catalog import baseline
from asc_data.baselines.reports.page import dataset_version, number
from asc_data.baselines.running import run
from asc_data.schema import TABLES
from support.store import croissant_records, output_of

ROOT = Path(__file__).parents[1]
PACKAGES = ("asc_data", "schema", "collectors", "baselines")
# The sum of the rows' hashes stands for the rows, in any order.
SUMMARY = "select count(*), sum(hash(rows)) from {} as rows"
LOAD_AND_SUM = """
import json, sys, datasets, duckdb
def summary(table):
    splits = datasets.load_dataset(sys.argv[1], table).values()
    loaded = datasets.concatenate_datasets(list(splits)).data.table
    return duckdb.sql(sys.argv[2].format("loaded")).fetchall()[0]
print(json.dumps({table: summary(table) for table in sys.argv[3:]}))
"""
WITHOUT_EXTRAS = """
import sys
sys.modules.update(dict.fromkeys(["numpy", "numba", "unicorn", "pydantic", "sklearn", "datasets"]))
from asc_data.cli import main
main()
"""


@pytest.fixture(scope="module")
def release():
    return asc_data.open(ROOT / "asc-ip")


def test_it_is_whole_and_holds_only_what_may_be_shared(release):
    assert release.verify() == []
    assert set(release.sql("select origin from programs").fetchall()) == {("corpus",), ("package",)}
    assert set(release.sql("select source from traces").fetchall()) == {("simulated",)}
    third_party = release.sql("""
        select count(*) > 0, count(source), count(bytes), count(operands)
        from programs join ips using (program) where origin = 'package'
    """)
    assert third_party.fetchall() == [(True, 0, 0, 0)]


def test_every_config_loads_offline_with_the_rows_of_sql(release, tmp_path):
    loaded = output_of(LOAD_AND_SUM, release.path, SUMMARY, *TABLES, cwd=tmp_path)
    assert loaded == {
        name: list(release.sql(SUMMARY.format(name)).fetchall()[0]) for name in TABLES
    }


def test_mlcroissant_reads_its_records(release, tmp_path):
    records = croissant_records(release, "traces", cwd=tmp_path)["traces"]
    names = release.sql("select trace from traces order by trace").fetchall()
    assert sorted((record["traces/trace"],) for record in records) == names


def test_the_leaderboard_is_of_this_release(release):
    page = (ROOT / "docs/leaderboard.md").read_text("utf-8")
    assert f" on {dataset_version(release)}." in page
    task = release.task("ip-loss", tier="state")
    scores = run(task, baseline(task, "excited-set")).scores
    assert " | ".join(number(score["r2"]) for score in scores.values()) in page


def test_the_wheel_answers_sql_from_anywhere_with_no_extras_or_compiler(release, tmp_path):
    source, installed = tmp_path / "source", tmp_path / "installed"
    for folder in (*PACKAGES, "asc-ip"):
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    for name in ("pyproject.toml", "README.md", "LICENSE", "LICENSE-DATA"):
        shutil.copy(ROOT / name, source)
    build = [sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path]
    subprocess.run([*build, source], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(installed)
        packed = {Path(name).name for name in wheel.namelist()}
    needed = {path.name for folder in PACKAGES for path in (source / folder).rglob("*.*")}
    assert needed <= packed

    # -S skips the editable install's import hook, which would fill the wheel's gaps.
    query = "select count(*) as rounds from rounds"
    answer = subprocess.check_output(
        [sys.executable, "-S", "-c", WITHOUT_EXTRAS, "sql", query, "--format", "json"],
        cwd=tmp_path,
        env={"PYTHONPATH": f"{installed}:{sysconfig.get_path('purelib')}", "PATH": ""},
    )
    assert json.loads(answer) == [{"rounds": release.manifest.rows("rounds")}]
