"""Input for compressors: files of unlike kinds, end to end, as in a backup."""

from math import isqrt

import numpy as np

from asc_data.collectors.workloads.generators.code import c_source
from asc_data.collectors.workloads.generators.dice import Dice
from asc_data.collectors.workloads.generators.media import picture
from asc_data.collectors.workloads.generators.text import catalogue, prose, server_log

LARGEST_MEMBER = 1_200_000


def _records(dice: Dice, size: int) -> bytes:
    """A binary table: a counter, a time, a drifting reading and a category."""
    count = size // 16 + 1
    time = dice.array(1000, count).cumsum()
    reading = (dice.array(41, count) - 20).cumsum()
    columns = [np.arange(count), time, reading, dice.ranks(200, count)]
    return np.stack(columns, axis=1).astype("<i4").tobytes()


def _already_compressed(dice: Dice, size: int) -> bytes:
    return dice.array(256, size // 3 + 1).astype(np.uint8).tobytes()


def _bitmap(dice: Dice, size: int) -> bytes:
    return picture(dice, isqrt(size // 3) + 1)


def _markup(dice: Dice, size: int) -> bytes:
    return catalogue(dice, size // 500 + 1)


def _source(dice: Dice, size: int) -> bytes:
    return c_source(dice, size // 1500 + 1)


MEMBERS = (prose, _records, _source, _bitmap, server_log, _already_compressed, _markup)


def archive(dice: Dice, size: int) -> bytes:
    largest = min(LARGEST_MEMBER, size // 12 + 8)
    content = bytearray()
    while len(content) < size:
        for member in sorted(MEMBERS, key=lambda _: dice.between(0, 999)):
            length = dice.between(largest // 4, largest)
            content += member(dice, length)[:length]
    return bytes(content[:size])
