import json
import re

import polars as pl
import pytest
from typer.testing import CliRunner

from asc_data import AscDataError
from asc_data.baselines import advice
from asc_data.baselines.boosting import IpBoosting
from asc_data.baselines.reports import asc_thesis, epoch_thesis, leaderboard
from asc_data.cli import app
from support.benchmark import program, store_of

NESTED_LOOPS = """
unsigned noise[256];
int main(void) {
    unsigned x = 1;
    for (int i = 0; i < 20; i++)
        for (int j = 0; j < 256; j++)
            noise[j] = x = x * 1664525 + 1013904223;
    return 0;
}
"""


def command(store, *arguments):
    line = [*map(str, arguments), "--store", str(store.path)]
    result = CliRunner().invoke(app, line, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.stdout


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_baseline_gives_a_row_a_split(made_up):
    rows = json.loads(command(made_up, "baseline", "ip-loss", "--format", "json"))
    assert [(row["model"], row["split"]) for row in rows] == [
        ("boosting", split) for split in ("validation", "test", "test_real")
    ]
    assert all(row["r2"] > 0.5 for row in rows)


def test_rows_from_task_are_scored_by_evaluate(made_up, tmp_path):
    path = tmp_path / "rows.csv"
    command(made_up, "task", "ip-loss", "--split", "validation", "--out", path)
    path.write_text(path.read_text().replace(",target", ",prediction"))
    [score] = json.loads(command(made_up, "evaluate", "ip-loss", path, "--format", "json"))
    assert (score["split"], score["r2"]) == ("validation", 1)
    assert "program, build, ip, prediction" in command(made_up, "task", "ip-loss")


def figures_of(page):
    names = re.findall(r"\]\((figures/.*)\)", page.read_text())
    assert all((page.parent / name).read_bytes().startswith(b"\x89PNG") for name in names)
    return names


def test_the_leaderboard_shows_what_baseline_gives(made_up, tmp_path, monkeypatch):
    fewer = [s for s in leaderboard.SETTINGS if s.task in ("ip-loss", "ip-class", "dipc-trend")]
    monkeypatch.setattr(leaderboard, "SETTINGS", fewer[:-1])
    page = tmp_path / "board.md"
    command(made_up, "leaderboard", "--out", page, "--seeds", 2, "--jobs", 1)
    ridge = json.loads(
        command(made_up, "baseline", "ip-loss", "--model", "ridge", "--format", "json")
    )
    assert " | ".join(f"{row['r2']:.3f}" for row in ridge) in page.read_text()
    assert f"version {made_up.version}" in page.read_text()
    assert re.search(r"\| state \| boosting \| [\d.]+ \| [\d.]+ ± ", page.read_text())
    assert len(figures_of(page)) == 4


def test_the_theses_page_has_both_theses(made_up, tmp_path, monkeypatch):
    monkeypatch.setattr(asc_thesis, "DATA", ("reduced",))
    monkeypatch.setattr(asc_thesis, "MODELS", {"ridge": "round-loss", "lasso": "ip-curve"})
    monkeypatch.setattr(asc_thesis, "LASSO_PENALTIES", (1, 100))
    monkeypatch.setattr(epoch_thesis, "ITERATIONS", (2, 5))
    page = tmp_path / "theses.md"
    command(made_up, "theses", "--out", page, "--jobs", 1)
    assert "| reduced | lasso | good |" in page.read_text()
    assert "| descent, α 0.001, standardised | cubic | 4 |" in page.read_text()
    assert len(figures_of(page)) == 9


def test_predict_ranks_a_new_program(made_up, tmp_path, cache):
    (tmp_path / "noise.c").write_text(NESTED_LOOPS)
    rows = json.loads(command(made_up, "predict", tmp_path / "noise.c", "--format", "json"))
    losses = [row["predicted_loss"] for row in rows]
    assert losses == sorted(losses)
    assert {row["function"] for row in rows} == {"main"}
    assert {row["worthwhile"] for row in rows if row["source_line"] == 5} == {True}
    assert {row["worthwhile"] for row in rows if row["source_line"] == 7} == {False}
    assert rows[0]["source_line"] != 5 and rows[-1]["worthwhile"]


def test_the_model_is_kept_as_text_and_survives_damage(made_up, cache, monkeypatch):
    training = advice.training_rows(made_up)
    ips = made_up.sql("from ip_features where split = 'user'").pl().to_arrow()
    first = advice.rank(training, ips)
    assert first["label"][-1] == "too_large"
    [kept] = cache.rglob("*.txt")
    kept.write_text(kept.read_text()[:500])
    assert advice.rank(training, ips).equals(first)
    monkeypatch.delattr(IpBoosting, "fit")
    assert advice.rank(training, ips).equals(first)
    assert "no instruction runs" in advice.verdict(advice.rank(training, ips[:0]))


def test_only_a_truncated_ip_is_called_too_large(made_up, cache):
    training = advice.training_rows(made_up).with_columns(target=13.0)
    ips = made_up.sql("from ip_features where split = 'user'").pl().to_arrow()
    assert advice.rank(training, ips)["label"].to_list() == ["super_bad"] * 23 + ["too_large"]


def test_a_small_store_learns_from_the_shipped_release(made_up, tmp_path, monkeypatch):
    small = store_of(tmp_path / "store", [program(0, "train")])
    monkeypatch.setattr(advice, "shipped_release", lambda: made_up.path)
    assert advice.training_rows(small).equals(advice.training_rows(made_up))
    monkeypatch.setattr(advice, "shipped_release", lambda: tmp_path / "absent")
    with pytest.raises(AscDataError, match="23 IPs to learn from"):
        advice.training_rows(small)


@pytest.mark.parametrize(
    ("label", "worthwhile", "words"),
    [("good", True, "program suits ASC"), ("bad", True, "not suit"), ("good", False, "repay")],
)
def test_a_program_suits_asc_if_a_worthwhile_ip_is_predictable(label, worthwhile, words):
    row = {"build": "O0", "ip": 1, "function": None, "source_line": 3, "predicted_loss": 1.0}
    row |= {"label": label, "work_per_visit": 2000.0, "worthwhile": worthwhile}
    assert words in advice.verdict(pl.DataFrame([row]))
