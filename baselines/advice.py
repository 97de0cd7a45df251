"""Ranks the IPs of a program that the learner has never run on."""

import logging
import os
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import lightgbm
import numpy as np
import polars as pl
import pyarrow as pa

from asc_data.baselines.boosting import IpBoosting
from asc_data.baselines.inputs import WHOLE_BUILD
from asc_data.baselines.running import repeatably
from asc_data.schema.asc import IP_FEATURES, label_of
from asc_data.schema.errors import AscDataError
from asc_data.store import Store, StoreError
from asc_data.store.location import shipped_release
from asc_data.tasks.asc_examples import TOO_LARGE
from asc_data.tasks.examples import DEVELOPMENT_SPLITS, query
from asc_data.tasks.ranking import WORTHWHILE_WORK

FEATURES = [name for name in IP_FEATURES.features("state") if name not in WHOLE_BUILD]
ENOUGH_FAMILIES = 10
FEWEST_IPS = 100
PREDICTABLE = ("good", "fair")

_log = logging.getLogger("asc_data")


def training_rows(store: Store) -> pl.DataFrame:
    """The store's train and validation IPs, or the shipped release's if it has too few."""
    rows = _development_rows(store)
    if rows["family"].n_unique() < ENOUGH_FAMILIES:
        with suppress(StoreError):
            shipped = _development_rows(Store(shipped_release()))
            if len(shipped) > len(rows):
                _log.info("The store has few training programs, so the shipped release is used.")
                return shipped
    if len(rows) < FEWEST_IPS:
        raise AscDataError(
            f"{store.path} has {len(rows)} IPs to learn from, and this copy of asc-data has no "
            "released data. Collect the corpus with `asc-data add programs/`."
        )
    return rows


def _development_rows(store: Store) -> pl.DataFrame:
    # The test splits stay out, so that the leaderboard's figures hold for this model.
    text = f"""
        select family, ln(1 + final_loss) as target, {", ".join(FEATURES)} from ip_features
        where split in {DEVELOPMENT_SPLITS} and final_loss is not null order by program, build, ip
    """
    return query(store, text)


def rank(training: pl.DataFrame, features: pa.Table) -> pl.DataFrame:
    """Order rows of ip_features, which need no targets, by predicted loss."""
    ips = pl.DataFrame(features)
    log_loss, truncated = np.zeros(0), ips["truncated"].fill_null(False).to_numpy()
    if len(ips):
        with repeatably():
            log_loss = _model(training).predict(_inputs(ips)).clip(0)
        log_loss[truncated] = TOO_LARGE
    # Whether a state is too large has been measured, so no prediction decides it.
    labels = [
        "too_large" if cut else label_of(loss)
        for cut, loss in zip(truncated, np.expm1(log_loss), strict=True)
    ]
    return ips.select(
        "build",
        "ip",
        "function",
        "source_line",
        "mnemonic",
        predicted_loss=pl.Series(np.expm1(log_loss)).round_sig_figs(4),
        label=pl.Series(labels, dtype=pl.String),
        work_per_visit=pl.col("work_per_visit").round(1),
        worthwhile=pl.col("work_per_visit") >= WORTHWHILE_WORK,
    ).sort("predicted_loss", "build", "ip")


def verdict(ranked: pl.DataFrame) -> str:
    """Whether one program suits ASC: it needs an IP that is predictable and worth predicting."""
    unsuited = "The program does not suit ASC on these inputs"
    if ranked.is_empty():
        return f"{unsuited}: no instruction runs often enough to learn from."
    worthwhile = ranked.filter("worthwhile")
    if worthwhile.is_empty():
        return (
            f"{unsuited}: no IP has the {WORTHWHILE_WORK:,} instructions "
            "between visits that would repay speculation."
        )
    best = worthwhile.row(0, named=True)
    place = [best["build"], best["function"], best["source_line"] and f"line {best['source_line']}"]
    return (
        f"{'The program suits ASC' if best['label'] in PREDICTABLE else unsuited}: its best IP "
        f"with enough work is {best['ip']:#x} ({', '.join(filter(None, place))}), with a predicted "
        f"loss of {best['predicted_loss']:g} bits ({best['label']}) and "
        f"{best['work_per_visit']:,.0f} instructions between visits."
    )


def _inputs(rows: pl.DataFrame) -> pl.DataFrame:
    return rows.select(FEATURES).cast(pl.Float64).fill_null(0)


def _model(training: pl.DataFrame) -> IpBoosting:
    """The fitted model, kept between runs as LightGBM's text in the user's cache folder."""
    X, y = _inputs(training), training["target"].to_numpy()
    model = IpBoosting()
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "asc-data"
    kept = cache / f"ip-loss-{model.fingerprint(X, y)}.txt"
    with suppress(OSError, ValueError):
        checksum, _, text = kept.read_text(encoding="utf-8").partition("\n")
        if checksum == _checksum(text):  # LightGBM may crash on a damaged model.
            model.booster_ = lightgbm.Booster(model_str=text)
            return model
    _log.info("Training on %s IPs; later runs reuse the model.", f"{len(y):,}")
    text = model.fit(X, y).booster_.model_to_string()
    with suppress(OSError):  # Without a cache, each run trains again.
        cache.mkdir(parents=True, exist_ok=True)
        kept.write_text(f"{_checksum(text)}\n{text}", encoding="utf-8")
    return model


def _checksum(text: str) -> str:
    return sha256(text.encode()).hexdigest()
