"""Branch prediction: two-bit counters, a target buffer and a return stack."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from asc_data.collectors.cache import Cache, misses, new_cache
from asc_data.collectors.core.config import Branches
from asc_data.collectors.instruction import Flow
from asc_data.collectors.jit import Record, step

_WEAKLY_TAKEN, _STRONGLY_TAKEN = 2, 3
_POSITION = np.dtype([("history", np.int64), ("top", np.int64)])


class Prediction(IntEnum):
    NOT_TAKEN = 0
    TAKEN = 1
    LATE_TARGET = 2  # rightly taken, but the target is only known once it is decoded
    WRONG = 3


class Predictor(NamedTuple):
    counters: NDArray[np.int8]
    history_mask: int
    btb: Cache
    targets: NDArray[np.int64]
    """Where indirect jumps and calls last went."""
    returns: NDArray[np.int64]
    position: Record


def new_predictor(branches: Branches) -> Predictor:
    entries = branches.btb_sets * branches.btb_ways
    return Predictor(
        np.full(branches.counters, _WEAKLY_TAKEN - 1, np.int8),
        (1 << branches.history_bits) - 1,
        new_cache(entries, branches.btb_ways),
        np.zeros(1 << (entries - 1).bit_length(), np.int64),
        np.zeros(branches.return_stack, np.int64),
        np.zeros(1, _POSITION)[0],
    )


@step
def predict(predictor: Predictor, branch: Record, destination: int) -> Prediction:
    """Judge the prediction for a branch that went on to `destination`, and learn from it."""
    following = branch.address + branch.length
    if branch.flow == Flow.BRANCH:
        taken = destination != following
        if _guess_direction(predictor, branch.address, taken) != taken:
            if taken:
                misses(predictor.btb, branch.address)
            return Prediction.WRONG
        if not taken:
            return Prediction.NOT_TAKEN
    elif branch.flow == Flow.RETURN:
        return Prediction.TAKEN if _pop(predictor) == destination else Prediction.WRONG

    known = not misses(predictor.btb, branch.address)
    if branch.flow == Flow.CALL or branch.flow == Flow.INDIRECT_CALL:
        _push(predictor, following)
    if branch.flow == Flow.INDIRECT_JUMP or branch.flow == Flow.INDIRECT_CALL:
        right = _guess_target(predictor, branch.address, destination) == destination
        return Prediction.TAKEN if known and right else Prediction.WRONG
    return Prediction.TAKEN if known else Prediction.LATE_TARGET


@step
def _guess_direction(predictor: Predictor, address: int, taken: bool) -> bool:
    position, counters = predictor.position, predictor.counters
    place = np.uint64((address ^ position.history) & (len(counters) - 1))
    counter: int = counters[place]
    counters[place] = min(max(counter + 2 * taken - 1, 0), _STRONGLY_TAKEN)
    position.history = (position.history << 1 | taken) & predictor.history_mask
    return counter >= _WEAKLY_TAKEN


@step
def _guess_target(predictor: Predictor, address: int, destination: int) -> int:
    position, targets = predictor.position, predictor.targets
    place = (address ^ position.history) & (len(targets) - 1)
    guess: int = targets[place]
    targets[place] = destination
    # Some bits of each target join the history, so that an interpreter's sequences are learnt.
    digest = (destination >> 2 ^ destination >> 6) & 15
    position.history = (position.history << 4 | digest) & predictor.history_mask
    return guess


@step
def _push(predictor: Predictor, address: int) -> None:
    position = predictor.position
    position.top = position.top + 1 if position.top + 1 < len(predictor.returns) else 0
    predictor.returns[position.top] = address


@step
def _pop(predictor: Predictor) -> int:
    position = predictor.position
    address: int = predictor.returns[position.top]
    position.top = (position.top or len(predictor.returns)) - 1
    return address
