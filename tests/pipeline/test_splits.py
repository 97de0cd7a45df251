import csv
from collections import Counter

from asc_data.pipeline.programs import load_programs
from asc_data.splits import place_family, place_trace
from support.pipeline import ROOT


def listed_families():
    with (ROOT / "programs/families.csv").open() as listing:
        rows = list(csv.DictReader(listing))
    return {
        row["family"]: (row["split"], int(row["fold"]) if row["fold"] else None) for row in rows
    }


def test_no_listed_family_has_moved():
    listed = listed_families()
    assert len(listed) >= 40
    assert {family: place_family(family) for family in listed} == listed


def test_every_family_of_the_corpus_is_listed():
    used = {program.family for program in load_programs(ROOT / "programs") if program.recipe}
    assert used <= listed_families().keys(), "add the new family to programs/families.csv"


def test_new_families_are_dealt_60_20_20_and_evenly_to_folds():
    places = [place_family(f"family_{number}") for number in range(10_000)]
    splits = Counter(split for split, _ in places)
    assert [round(splits[name], -3) for name in ("train", "validation", "test")] == [
        6000,
        2000,
        2000,
    ]
    assert all((fold is None) == (split == "test") for split, fold in places)
    folds = Counter(fold for _, fold in places)
    assert all(1450 < folds[fold] < 1750 for fold in range(5))


def test_no_founding_trace_has_moved():
    places = {
        "train": "bzip2 cc1 glpk gromacs gzip hmmer libquantum pocketsphinx sqlite x264 xz",
        "validation": "gnugo lemon lua zstd",
        "test": "imagemagick perl sjeng xalan",
    }
    for split, programs in places.items():
        assert {place_trace(program) for program in programs.split()} == {split}
