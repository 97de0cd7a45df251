import subprocess
import sys

import lightgbm
import numpy as np
import polars as pl
import pytest
from sklearn.linear_model import Ridge
from sklearn.model_selection import cross_val_predict

from asc_data import AscDataError
from asc_data.baselines.catalog import baseline
from asc_data.baselines.running import run
from support.benchmark import IPS, periodic_dipc, store_of, trace


@pytest.mark.parametrize(
    "model", [Ridge(), lightgbm.LGBMRegressor(n_estimators=30, n_jobs=1, verbose=-1)]
)
def test_an_outside_model_enters_as_it_is(made_up, model):
    task = made_up.task("ip-loss", tier="state")
    X, y = task.split("train")
    assert y.shape == (10 * (IPS - 1),)
    predicted = model.fit(X, y).predict(task.split("test")[0])
    assert task.evaluate(predicted, "test")["r2"] > 0.3


def test_unknown_values_are_zero_unless_asked_otherwise(ip_loss):
    assert ip_loss.split("train")[0]["source_lines"].max() == 0
    assert ip_loss.split("train", missing=None)[0]["source_lines"].count() == 0


def test_folds_serve_scikit_learn(made_up):
    task = made_up.task("ip-loss", protocol="family-cv")
    ridge = baseline(task, "ridge")
    predicted = cross_val_predict(ridge.estimator, *task.split("cv"), cv=task.folds())
    assert len(task.folds()) == 5
    assert predicted == pytest.approx(run(task, ridge).predictions["cv"])


def test_targets_are_the_stored_losses(made_up):
    stored = made_up.sql("from ip_features where split = 'test' order by program, ip").pl()

    def targets(name):
        return made_up.task(name).split("test")[1]

    losses = stored["final_loss"].drop_nulls().to_numpy()
    assert np.expm1(targets("ip-loss")) == pytest.approx(losses)
    assert np.expm1(targets("ip-practical")) == pytest.approx(stored["practical_loss"].drop_nulls())
    assert np.expm1(targets("ip-curve")) == pytest.approx(np.outer(losses, np.arange(1, 11) / 12))
    assert list(targets("ip-class")) == stored["label"].to_list()
    assert targets("ip-rank")[stored["truncated"]].min() > np.log1p(losses.max())


def test_a_tie_is_no_rise_and_the_ends_of_a_trace_are_not_asked(tmp_path):
    store = store_of(tmp_path / "store", [trace("t", "train", [1.0, 2.0, 2.0, 1.5, 1.6, 0.1])])
    rows = store.task("dipc-trend").frame("train")
    assert rows.select("epoch", "dipc", "target").rows() == [
        (1, 1, 1),
        (2, 2, 0),
        (3, 2, 0),
        (4, 1.5, 1),
    ]


def test_precedents_tell_what_followed_the_same_values(tmp_path):
    store = store_of(tmp_path / "store", [trace("t", "train", [1.0, 2.0, 4.0, 0.5] * 10)])
    rows = store.task("dipc-value").frame("train")[20:]
    expected = rows["dipc"] * rows["like_dipc2_move_4"].exp()
    assert np.allclose(expected, rows["target"], rtol=0.01)


def test_own_traces_are_posed_apart(made_up):
    assert set(made_up.task("dipc-value", data="own").keys("train")["trace"]) == {"trace_8"}


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("ip_loss", {}, "no task 'ip_loss'.*ip-loss"),
        ("ip-loss", {"tier": "dynamic"}, "static"),
        ("ip-loss", {"protocol": "last-20"}, "family-cv"),
        ("dipc-trend", {"tier": "state"}, "no tier"),
    ],
)
def test_wrong_settings_name_the_right_ones(made_up, name, options, message):
    with pytest.raises(AscDataError, match=message):
        made_up.task(name, **options)


def test_a_store_without_rows_says_so(tmp_path):
    with pytest.raises(AscDataError, match="no rows for ip-curve"):
        store_of(tmp_path / "store", [trace("t", "train", [1.0, 2.0])]).task("ip-curve")


def test_features_come_in_the_order_of_the_keys(made_up):
    keys = {"program": ["train_2", "absent", "train_1", "train_2"], "build": ["O0"] * 4}
    keys["ip"] = ["0x401008", "4198400", "4198404", "0x401008"]
    found = made_up.features(keys, ["ip_features:executions", "programs:family"])
    assert found["executions"].to_list() == [202, None, 101, 202]
    assert found["family"].to_list() == ["family_2", None, "family_1", "family_2"]


def test_features_take_a_relation_and_keep_clashing_names_apart(made_up):
    keys = made_up.sql("select program, build, ip from ip_features limit 3")
    found = made_up.features(keys, ["ip_features:executions", "ips:executions"])
    assert found.columns[3:] == ["ip_features:executions", "ips:executions"]


def test_epoch_features_are_point_in_time(made_up):
    keys = pl.DataFrame({"trace": "trace_1", "epoch": [0, 1, 5]})
    found = made_up.features(keys, ["epochs:dipc", "epochs:dipc@3"])
    dipc = periodic_dipc(1)
    assert found["dipc"].to_list() == [None, dipc[0], dipc[4]]
    assert found["dipc@3"].to_list() == [None, None, dipc[2]]


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("epochs:dipc@0", "counts back from 1"),
        ("epochs:dipc@-1", "counts back from 1"),
        ("traces:epochs", "until the trace has ended"),
        ("ip_features:final_loss", "is a target"),
        ("epochs:dpic", "Did you mean 'dipc'"),
        ("dipc", "table:column"),
        ("ips:executions", "lacks program"),
    ],
)
def test_features_that_are_refused(made_up, name, message):
    with pytest.raises(AscDataError, match=message):
        made_up.features({"trace": ["trace_1"], "epoch": [3]}, [name])


def test_features_need_no_extra(made_up):
    script = (
        "import sys; sys.modules.update(numpy=None, pandas=None); import asc_data; "
        "keys = {'trace': ['trace_1'], 'epoch': [1]}; "
        "print(asc_data.open(sys.argv[1]).features(keys, ['epochs:dipc'])['dipc'][0])"
    )
    output = subprocess.check_output([sys.executable, "-c", script, made_up.path])
    assert float(output) == periodic_dipc(1)[0]
