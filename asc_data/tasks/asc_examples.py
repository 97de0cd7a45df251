"""The rows of the ASC tasks: an IP, an IP's first rounds, or one round."""

from dataclasses import replace
from math import log1p

import polars as pl

from asc_data.schema.asc import IP_FEATURES
from asc_data.schema.model import Tier
from asc_data.schema.views import THESIS_FEATURES
from asc_data.store import Store
from asc_data.tasks.examples import IN_STANDARD_SPLITS, Examples, query_examples

IP_KEYS = ("program", "build", "ip")
ROUND_KEYS = (*IP_KEYS, "series", "overall_round")
CURVE_ROUNDS = 10
SAMPLED_IPS = {"reduced": 2000, "full": 600}

# A truncated series ranks last: 65,536 excited bits at 20 bits each is more than any real loss.
TOO_LARGE = log1p(65_536 * 20)
_LOSS_OR_LAST = f"coalesce(ln(1 + final_loss), {TOO_LARGE})"

# What a round's model may know besides the thesis's features: the states up to that round.
HISTORY = {
    **{f"hamming_{lag}_back": f"lag(hamming, {lag}) over run" for lag in (1, 2, 3)},
    "hamming_run_first": "first(hamming) over run",
    "hamming_run_min": "min(hamming) over run",
    "hamming_run_max": "max(hamming) over run",
    "hamming_run_mean": "avg(hamming) over run",
    "hamming_run_share": "sum(hamming) over run / (round + 1)",
    "hamming_series_first": "first(hamming) over so_far",
    "hamming_series_min": "min(hamming) over so_far",
    "hamming_series_max": "max(hamming) over so_far",
    "hamming_series_mean": "avg(hamming) over so_far",
    "excited": "excited",
    "excited_run_share": "sum(excited) over run / (round + 1)",
    "restarts_run_share": "sum(excited * restarted) over run / (round + 1)",
}


def loss_examples(store: Store, tier: Tier, data: str) -> Examples:
    return _ip_examples(store, tier, "final_loss", "ln(1 + final_loss) as target")


def practical_examples(store: Store, tier: Tier, data: str) -> Examples:
    return _ip_examples(store, tier, "practical_loss", "ln(1 + practical_loss) as target")


def class_examples(store: Store, tier: Tier, data: str) -> Examples:
    return _ip_examples(store, tier, "label", f"label as target, {_LOSS_OR_LAST} as value")


def rank_examples(store: Store, tier: Tier, data: str) -> Examples:
    return _ip_examples(store, tier, "label", f"{_LOSS_OR_LAST} as target, work_per_visit as work")


def _ip_examples(store: Store, tier: Tier, known: str, columns: str) -> Examples:
    source = f"from ip_features where {IN_STANDARD_SPLITS} and {known} is not null"
    return query_examples(store, source, IP_KEYS, columns, IP_FEATURES.features(tier))


def curve_examples(store: Store, tier: Tier, data: str) -> Examples:
    if data == "corpus":
        # A stored run has at least four losses in five rounds, so the first ten come early.
        rounds = f"(from rounds where series = 1 and overall_round <= {2 * CURVE_ROUNDS})"
        loss, ips = "ln(1 + loss)", f"{IN_STANDARD_SPLITS} and final_loss is not null"
    else:
        rounds, loss, ips = _view(data), "loss", _thesis_ips(data)
    source = f"""
        with ips as (from ip_features where {ips})
        from ips join (
            select program, build, ip,
                list({loss} order by series, overall_round)[:{CURVE_ROUNDS}] as target
            from {rounds} semi join ips using (program, build, ip)
            group by all having count(*) >= {CURVE_ROUNDS}
        ) using (program, build, ip)
    """
    examples = query_examples(store, source, IP_KEYS, "target", IP_FEATURES.features(tier))
    curves = pl.col("target").list.to_array(CURVE_ROUNDS)
    return replace(examples, rows=examples.rows.with_columns(curves))


def round_examples(store: Store, tier: Tier, data: str) -> Examples:
    # The history comes from all rounds: which of them a view keeps depends on the target.
    source = f"""
        with ips as (
            select program, build, ip, family, fold from ip_features where {_thesis_ips(data)}
        ),
        traced as (
            select *, (excited > lag(excited, 1, 0) over so_far)::int as restarted
            from rounds semi join ips using (program, build, ip) where series <= 2
            window so_far as (partition by program, build, ip, series order by overall_round)
        ),
        history as (
            select {", ".join(ROUND_KEYS)},
                {", ".join(f"{formula} as {name}" for name, formula in HISTORY.items())}
            from traced
            window so_far as (partition by program, build, ip, series order by overall_round),
                run as (
                    partition by program, build, ip, series, input_number, run_number
                    order by overall_round
                )
        )
        from {_view(data)}
        join ips using (program, build, ip)
        join history using ({", ".join(ROUND_KEYS)})
    """
    return query_examples(store, source, ROUND_KEYS, "loss as target", [*THESIS_FEATURES, *HISTORY])


def _view(data: str) -> str:
    return f"thesis_{data.removeprefix('2016-')}"


def _thesis_ips(data: str) -> str:
    if data.startswith("2016-"):
        return "split = 'imported'"
    # The IPs with the lowest hashes: a sample that depends on no order or target.
    return (
        f"{IN_STANDARD_SPLITS} order by md5(concat_ws('/', program, build, ip)) "
        f"limit {SAMPLED_IPS[data]}"
    )
