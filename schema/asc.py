"""ASC's rounds, and the table that joins each traced IP's features to its targets."""

from asc_data.schema.instructions import ASSEMBLY, INSTRUCTION_READS, IP, POSITION, WHEREABOUTS
from asc_data.schema.model import Table, count, key, note, target
from asc_data.schema.programs import BUILD, BUILD_FEATURES, PLACEMENT, PROGRAM
from asc_data.schema.surroundings import STATE_CHANGES, STRUCTURE, VISITS

LABELS = ("good", "fair", "bad", "super_bad", "too_large")


def label_of(final_loss: float) -> str:
    """The thesis's thresholds, with `fair` for the gap that it leaves."""
    if final_loss < 20:
        return "good"
    if final_loss <= 50:
        return "fair"
    return "bad" if final_loss <= 10_000 else "super_bad"


ROUNDS = Table(
    "rounds",
    "one training round of ASC's learner at one IP",
    "program",
    "ip_features",
    (
        PROGRAM,
        BUILD,
        IP,
        key("series", "int64", "1: each input once; 2: two inputs twice; 3: every 32nd visit."),
        key("overall_round", "int64", "The round's place in its series, across runs, from 1."),
        count("static", "input_number", "", "The run's input."),
        count("static", "run_number", "", "Which run on that input this is, from 1."),
        count("static", "rounds_allowed", "rounds", "The most rounds that the run may have."),
        count("static", "round", "", "The round's place in its run. Round 1 has no loss."),
        count("state", "hamming", "bits", "State bits that differ from the previous round's."),
        count("state", "excited", "bits", "State bits that have changed so far in the series."),
        count("profile", "gap_instructions", "instructions", "Work since the previous round."),
        target(
            "loss", "float64", "bits", "The run's scores after training, summed, ÷ (round + 1)."
        ),
        target("loss_unseen", "float64", "bits", "This round's cross-entropy before training."),
        target("bit_errors", "int64", "bits", "Wrong bits in the prediction before training."),
    ),
)

IP_FEATURES = Table(
    "ip_features",
    "a traced IP with every feature and target, ready to train on",
    "program",
    "builds",
    (
        PROGRAM,
        BUILD,
        IP,
        *PLACEMENT,
        *WHEREABOUTS,
        target("final_loss", "float64", "bits", "Mean over series 1's runs of the last loss."),
        target(
            "practical_loss",
            "float64",
            "bits",
            "Mean loss_unseen over the last ten rounds of series 3's runs. Null without them.",
        ),
        target(
            "label",
            "string",
            "",
            "By final_loss: below 20, up to 50, up to 10,000, above; too_large if truncated.",
            LABELS,
        ),
        note("truncated", "bool", "Series 1 passed the cap on excited bits: no final_loss."),
        *ASSEMBLY,
        *POSITION,
        *STRUCTURE,
        *INSTRUCTION_READS,
        *VISITS,
        *STATE_CHANGES,
        *BUILD_FEATURES,
    ),
)
