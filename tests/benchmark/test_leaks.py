from dataclasses import replace

import numpy as np
import polars as pl
import pytest

from asc_data.baselines.catalog import baseline
from asc_data.baselines.running import run
from asc_data.schema import IP_FEATURES, ROUNDS
from asc_data.schema.model import TIERS
from asc_data.tasks.catalog import TASKS
from asc_data.tasks.protocols import PROTOCOLS
from support.benchmark import made_up_rows, periodic_dipc, program, store_of, trace

SETTINGS = [
    (name, data, protocol)
    for name, definition in TASKS.items()
    for data, protocols in definition.protocols.items()
    for protocol in protocols
    if data in ("corpus", "full")
]
IP_TASKS = [name for name in TASKS if name.startswith("ip-")]


@pytest.mark.parametrize(("name", "data", "protocol"), SETTINGS)
def test_a_protocol_keeps_apart_what_it_says(made_up, name, data, protocol):
    task = made_up.task(name, data=data, protocol=protocol)
    rows = task.examples.rows
    shared = False
    for trial in task.trials:
        trained = rows.filter(trial.train)
        assert set(trained["split"]) <= {"train", "validation"}
        for scored in trial.scored.values():
            assert not (trial.train & scored).any()
            assert protocol == "standard" or set(rows.filter(scored)["split"]) <= {
                "train",
                "validation",
            }
            shared |= bool(set(trained["family"]) & set(rows.filter(scored)["family"]))
    assert shared == PROTOCOLS[protocol].program_on_both_sides


def test_later_epochs_come_after_all_that_is_trained_on(made_up):
    task = made_up.task("dipc-value", protocol="later-epochs")
    train, validation, test = (task.keys(name)["epoch"] for name in ("train", "validation", "test"))
    assert train.max() < validation.min() <= validation.max() < test.min()


@pytest.mark.parametrize("name", IP_TASKS)
@pytest.mark.parametrize("tier", TIERS)
def test_no_target_or_dearer_column_is_a_feature(made_up, name, tier):
    X, _ = made_up.task(name, tier=tier).split("train")
    columns = [IP_FEATURES.by_name[column] for column in X.columns]
    assert {column.role for column in columns} == {"feature"}
    assert {column.tier for column in columns} == set(TIERS[: TIERS.index(tier) + 1])


def test_changing_the_losses_changes_no_feature(made_up, tmp_path):
    other = store_of(tmp_path / "store", made_up_rows(shuffled=True))
    for name, options in (("ip-loss", {"tier": "state"}), ("round-loss", {"data": "full"})):
        (X, y), (same, changed) = (s.task(name, **options).split("train") for s in (made_up, other))
        assert X.equals(same) and not np.array_equal(y, changed)
        assert not set(X.columns) & {*ROUNDS.names("target"), *IP_FEATURES.names("target")}


def test_changing_later_rounds_changes_no_earlier_feature(tmp_path):
    rows = program(0, "train")
    late = pl.col("round") >= 8
    rounds = pl.DataFrame(rows.tables["rounds"]).with_columns(
        pl.col("hamming", "excited") + 999 * late
    )
    changed = replace(rows, tables={**rows.tables, "rounds": rounds.to_arrow()})
    before, after = (
        store_of(tmp_path / name, [row_set]).task("round-loss", data="full").split("train")[0]
        for name, row_set in (("before", rows), ("after", changed))
    )
    assert before.filter(~late).equals(after.filter(~late))
    assert not before.filter(late).equals(after.filter(late))


@pytest.mark.parametrize("cut", [2, 17, 100, 256, 300])
def test_changing_later_epochs_changes_no_earlier_feature(tmp_path, cut):
    whole = trace("t", "train", np.resize(periodic_dipc(1), 400))
    other = trace("t", "train", np.resize(periodic_dipc(2), 330), seed=1)
    epochs = pl.concat(
        [pl.DataFrame(whole.tables["epochs"])[:cut], pl.DataFrame(other.tables["epochs"])[cut:]]
    )
    changed = replace(whole, tables={**whole.tables, "epochs": epochs.to_arrow()})
    before, after = (
        store_of(tmp_path / name, [rows]).task("dipc-value").frame("train").drop("target")
        for name, rows in (("before", whole), ("after", changed))
    )
    # The epoch `cut` is the first that differs, and its own features must not show it.
    assert before.filter(pl.col("epoch") <= cut).equals(after.filter(pl.col("epoch") <= cut))
    assert not before.filter(epoch=cut + 1).equals(after.filter(epoch=cut + 1))


def test_a_trace_has_no_features_from_another(made_up, tmp_path):
    alone = store_of(tmp_path / "store", [trace("trace_1", "train", periodic_dipc(1), 1)])
    among_others = made_up.task("dipc-value").frame("train").filter(trace="trace_1")
    assert alone.task("dipc-value").frame("train").equals(among_others)


def test_shuffled_losses_score_at_chance(made_up, tmp_path):
    def r2(store):
        task = store.task("ip-loss", tier="state", protocol="family-cv")
        return run(task, baseline(task)).scores["cv"]["r2"]

    assert r2(made_up) > 0.8
    assert r2(store_of(tmp_path / "store", made_up_rows(shuffled=True))) < 0.05


def test_shuffled_trends_score_at_chance(made_up):
    task = made_up.task("dipc-trend")
    assert run(task, baseline(task)).scores["validation"]["accuracy"] > 0.9
    rows = task.examples.rows.with_columns(pl.col("target").shuffle(seed=0))
    shuffled = replace(task, examples=replace(task.examples, rows=rows))
    assert run(shuffled, baseline(task)).scores["validation"]["accuracy"] == pytest.approx(
        0.5, abs=0.08
    )


def test_a_random_walk_cannot_be_predicted(tmp_path):
    walks = np.exp(np.random.default_rng(0).normal(0, 0.02, (4, 500)).cumsum(axis=1))
    splits = ("train", "train", "validation", "validation")
    traces = [trace(f"t{n}", split, walks[n], n) for n, split in enumerate(splits)]
    task = store_of(tmp_path / "store", traces).task("dipc-trend")
    assert run(task, baseline(task)).scores["validation"]["accuracy"] == pytest.approx(
        0.5, abs=0.05
    )
