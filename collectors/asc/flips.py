"""Replays the state logs as one series sees them: which excited bits flip at each round."""

from typing import NamedTuple

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros
from numpy.typing import NDArray

from asc_data.collectors.asc.recorder import StateLog
from asc_data.collectors.jit import kernel
from asc_data.collectors.protocol import MAX_EXCITED

_NONE = -1


class History(NamedTuple):
    """The logs of all runs end to end, their words renumbered from 0."""

    word: NDArray[np.int32]
    flips: NDArray[np.int64]
    before: NDArray[np.int64]
    word_starts: NDArray[np.int64]
    by_word: NDArray[np.int64]
    """Positions in the log, sorted by word; each word's begin at its `word_starts`."""


class Scratch(NamedTuple):
    """What one thread needs to replay series."""

    change: NDArray[np.int64]
    """Each word's net change since the last round, all zero between rounds."""
    touched: NDArray[np.int32]
    row_of: NDArray[np.int32]
    """Each excited word's row in `bit_numbers`, all _NONE between series."""
    bit_numbers: NDArray[np.int32]


class Flips(NamedTuple):
    """One series. Bits are numbered in the order in which they were excited."""

    excited: NDArray[np.int64]
    """By round. A run's first round has no flips; rounds past the cap are left out."""
    ends: NDArray[np.int64]
    """By round: where its flipped bits end in `bits`."""
    bits: NDArray[np.int32]
    first_states: NDArray[np.uint8]
    """By run: the bits' values at its first round."""


def join_logs(logs: list[StateLog]) -> History:
    word, flips, before = (
        np.concatenate([log.entries[name] for log in logs]) for name in ("word", "flips", "before")
    )
    by_word = np.argsort(word, kind="stable")
    starts = np.append(np.flatnonzero(np.diff(word[by_word], prepend=-1)), len(word))
    words = len(starts) - 1
    renumbered = np.empty(len(word), np.int32)
    renumbered[by_word] = np.repeat(np.arange(words), np.diff(starts))
    return History(renumbered, flips, before, starts, by_word)


def new_scratch(history: History) -> Scratch:
    words = len(history.word_starts) - 1
    return Scratch(
        np.zeros(words, np.int64),
        np.empty(len(history.word), np.int32),
        np.full(words, _NONE, np.int32),
        np.empty((min(words, MAX_EXCITED + 1), 64), np.int32),
    )


@kernel
def replay(
    history: History, scratch: Scratch, positions: NDArray[np.int64], rounds: NDArray[np.int64]
) -> Flips:
    """`positions` are the series' places in the log, and `rounds` their numbers in their runs."""
    excited, ends = np.zeros(len(rounds), np.int64), np.zeros(len(rounds), np.int64)
    bits = np.empty(4096, np.int32)
    origins = np.empty(MAX_EXCITED + 64, np.int64)  # each excited bit's word × 64 + its place
    count = rows = length = done = 0
    while done < len(rounds):
        touched = 0
        if rounds[done] > 1:
            touched = _accumulate(history, scratch, positions[done - 1], positions[done])
        for word in scratch.touched[:touched]:
            change, scratch.change[word] = scratch.change[word], 0
            if change == 0 or count > MAX_EXCITED:
                continue
            if scratch.row_of[word] == _NONE:
                scratch.row_of[word], rows = rows, rows + 1
                scratch.bit_numbers[scratch.row_of[word]] = _NONE
            if length + 64 > len(bits):
                bits = np.concatenate((bits, bits))
            row = scratch.row_of[word]
            while change:
                place = trailing_zeros(change)
                change &= change - 1
                if scratch.bit_numbers[row, place] == _NONE:
                    scratch.bit_numbers[row, place], origins[count] = count, word * 64 + place
                    count += 1
                bits[length] = scratch.bit_numbers[row, place]
                length += 1
        if count > MAX_EXCITED:
            break
        excited[done], ends[done] = count, length
        done += 1
    for origin in origins[:count]:
        scratch.row_of[origin // 64] = _NONE
    starts = positions[:done][rounds[:done] == 1]
    return Flips(excited[:done], ends[:done], bits, _values(history, origins[:count], starts))


@kernel
def _accumulate(history: History, scratch: Scratch, start: int, end: int) -> int:
    """Gather a stretch of the log in `change`, list its words in `touched`, and count them."""
    words, flips, change, touched = history.word, history.flips, scratch.change, scratch.touched
    count = cancelled = 0
    for position in range(start, end):
        word = words[position]
        if flips[position]:
            touched[count] = word
            count += change[word] == 0
            change[word] ^= flips[position]
            cancelled += change[word] == 0
    # The log's order depends on which other IPs are traced, and the bits' numbers must not.
    # numba's default sort takes quadratic time on the nearly sorted words of an array's sweep.
    if count - cancelled <= MAX_EXCITED:
        touched[:count] = touched[np.argsort(touched[:count], kind="mergesort")]
    return count


@kernel
def _values(
    history: History, origins: NDArray[np.int64], positions: NDArray[np.int64]
) -> NDArray[np.uint8]:
    """A word's value at a place in the log is the value that its next entry found there."""
    values = np.zeros((len(positions), len(origins)), np.uint8)
    for run, position in enumerate(positions):
        word, value = _NONE, 0
        for bit, origin in enumerate(origins):
            if origin // 64 != word:
                word = origin // 64
                entries = history.by_word[history.word_starts[word] : history.word_starts[word + 1]]
                following = np.searchsorted(entries, position)
                value = history.before[entries[following]] if following < len(entries) else 0
            values[run, bit] = value >> origin % 64 & 1
    return values
