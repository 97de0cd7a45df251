"""The tasks, and the settings in which each can be posed."""

from asc_data.schema.model import Tier
from asc_data.store import Store
from asc_data.tasks import asc_examples, epoch_examples
from asc_data.tasks.choices import chosen
from asc_data.tasks.examples import NoExamplesError
from asc_data.tasks.metrics import CLASSES, REGRESSION, TREND, VALUE
from asc_data.tasks.posed import Definition, Task
from asc_data.tasks.ranking import RANKING

IP_TIERS: tuple[Tier, ...] = ("profile", "static", "state")
_IP_HORIZON = (
    "static: the binary and its source. profile: also one run on each input. "
    "state: also the states at the IP's rounds. Nothing from the learner."
)
_EPOCH_HORIZON = "The trace's earlier epochs; nothing from the epoch being predicted, or later."

_BY_FAMILY = ("standard", "family-cv", "leave-one-program-out", "random-10-fold")
_IPS = {"corpus": _BY_FAMILY}
_THESIS_VIEWS = {
    **dict.fromkeys(("reduced", "full"), (*_BY_FAMILY, "one-ip")),
    **dict.fromkeys(
        ("2016-reduced", "2016-full"), ("random-10-fold", "leave-one-program-out", "one-ip")
    ),
}
_ANY_TRACES = ("later-epochs", "first-20", "last-20", "leave-one-program-out")
_TRACES = {"corpus": ("standard", *_ANY_TRACES), "own": _ANY_TRACES}

TASKS = {
    definition.name: definition
    for definition in (
        Definition(
            "ip-loss",
            "log(1 + final_loss) of an IP",
            _IP_HORIZON,
            asc_examples.loss_examples,
            REGRESSION,
            IP_TIERS,
            _IPS,
        ),
        Definition(
            "ip-practical",
            "log(1 + practical_loss) of an IP",
            _IP_HORIZON,
            asc_examples.practical_examples,
            REGRESSION,
            IP_TIERS,
            _IPS,
        ),
        Definition(
            "ip-curve",
            "log(1 + loss) in each of an IP's first ten rounds (in the thesis's views, the loss)",
            _IP_HORIZON,
            asc_examples.curve_examples,
            REGRESSION,
            IP_TIERS,
            _IPS | _THESIS_VIEWS,
        ),
        Definition(
            "ip-class",
            "the label of an IP: good, fair, bad, super_bad or too_large",
            _IP_HORIZON,
            asc_examples.class_examples,
            CLASSES,
            IP_TIERS,
            _IPS,
        ),
        Definition(
            "ip-rank",
            "a number that orders a build's IPs by final_loss, lowest first",
            _IP_HORIZON,
            asc_examples.rank_examples,
            RANKING,
            IP_TIERS,
            _IPS,
        ),
        Definition(
            "round-loss",
            "the loss of one round, in bits",
            "One run on each input, and the states up to this round. Nothing from the learner.",
            asc_examples.round_examples,
            REGRESSION,
            ("state",),
            _THESIS_VIEWS,
        ),
        Definition(
            "dipc-trend",
            "1 if an epoch's DIPC is above the previous epoch's, else 0; or the chance of 1",
            _EPOCH_HORIZON,
            epoch_examples.trend_examples,
            TREND,
            ("profile",),
            _TRACES,
        ),
        Definition(
            "dipc-value",
            "an epoch's DIPC",
            _EPOCH_HORIZON,
            epoch_examples.value_examples,
            VALUE,
            ("profile",),
            _TRACES,
        ),
    )
}


def pose(store: Store, name: str, tier: str | None, protocol: str | None, data: str | None) -> Task:
    definition = TASKS[chosen(name, TASKS, "task", "The benchmark")]
    tier = definition.tiers[definition.tiers.index(chosen(tier, definition.tiers, "tier", name))]
    data = chosen(data, definition.protocols, "data", name)
    protocol = chosen(protocol, definition.protocols[data], "protocol", f"{name} on {data} data")
    examples = definition.examples(store, tier, data)
    if examples.rows.is_empty():
        others = [other for other in definition.protocols if other != data]
        raise NoExamplesError(
            f"The store {store.path} has no rows for {name} on {data} data. "
            + ("Import them with `asc-data import`. " if data.startswith("2016") else "")
            + (
                f"Imported rows and your own are kept apart: --data can be {', '.join(others)}."
                if others
                else "It uses the corpus's splits, not imported rows or your own files."
            )
        )
    return Task(definition, examples, tier, protocol, data)
