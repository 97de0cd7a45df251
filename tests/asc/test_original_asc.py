"""The traces against those of ASC 0.1.4 on real hardware."""

from pathlib import Path

import polars as pl
import pytest

from support.collectors import collect

REFERENCE = Path(__file__).parent / "reference"


@pytest.fixture(scope="module")
def rounds():
    ours = pl.concat(collect(elf, "22098", "9137")["rounds"] for elf in REFERENCE.glob("*.elf"))
    return pl.read_csv(REFERENCE / "reference.csv").join(
        ours.filter(series=1),
        on=["program", "ip", "input_number", "round"],
        how="left",
        suffix="_ours",
        maintain_order="left",
    )


def test_every_round_has_the_same_hamming_distance_and_excited_set(rounds):
    assert len(rounds) == 13_818
    assert rounds["hamming_ours"].to_list() == rounds["hamming"].to_list()
    assert rounds["excited_ours"].to_list() == rounds["excited"].to_list()


def test_final_losses_agree(rounds):
    last = rounds.group_by("program", "ip").last()
    ratio = last["loss"] / last["loss_mean"]
    assert (ratio - 1).abs().median() < 0.10
    assert 0.95 < ratio.median() < 1.05
    assert last.select(pl.corr("loss", "loss_mean", method="spearman")).item() > 0.95
