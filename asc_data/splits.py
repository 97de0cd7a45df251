"""Where a family or a trace belongs. A place depends on the name alone, so none ever moves."""

from hashlib import sha256

FOLDS = 5
# Each is the smallest seed that deals the founding names in the intended proportions.
FAMILY_SEED = 1591
TRACE_SEED = 29

_SHARES = ("train", "train", "train", "validation", "test")


def place_family(family: str, seed: int = FAMILY_SEED) -> tuple[str, int | None]:
    """A family's split, and its fold under family-cv. Families in `test` have no fold."""
    split = _SHARES[_draw(f"split:{seed}:{family}", len(_SHARES))]
    return split, None if split == "test" else _draw(f"fold:{seed}:{family}", FOLDS)


def place_trace(program: str, seed: int = TRACE_SEED) -> str:
    """The split of a workload's epoch traces."""
    return _SHARES[_draw(f"trace:{seed}:{program}", len(_SHARES))]


def _draw(key: str, choices: int) -> int:
    return int.from_bytes(sha256(key.encode()).digest()) % choices
