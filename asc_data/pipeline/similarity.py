"""Finds near-copies of a program, whatever their names, constants, comments and layout."""

import re
from collections.abc import Iterable
from typing import NamedTuple

NEAR_COPY = 0.6
"""The `overlap` from which a program is a near-copy."""

_PHRASE_TOKENS = 12
_ORDINARY_PHRASES = 200
_TOKEN = re.compile(
    r"""(?P<skip>//[^\n]*|/\*.*?(?:\*/|\Z)|\#[ \t]*include[^\n]*)
    |(?P<text>"(?:\\.|[^"\\\n])*+"?|'(?:\\.|[^'\\\n])*+'?)
    |(?P<number>\d[\w.']*)
    |(?P<name>\w+)
    |\S""",
    re.VERBOSE | re.DOTALL,
)
_KEYWORDS = {"if", "else", "for", "while", "do", "switch", "case", "return", "break", "continue"}

Phrases = frozenset[int]


class Text(NamedTuple):
    program: str
    split: str
    phrases: Phrases


def tokens(source: str) -> list[tuple[str | None, str]]:
    """Each token's kind and text, without comments and includes."""
    found = _TOKEN.finditer(source)
    return [(token.lastgroup, token[0]) for token in found if token.lastgroup != "skip"]


def phrases(source: str) -> Phrases:
    shape = [text if kind is None or text in _KEYWORDS else kind for kind, text in tokens(source)]
    starts = range(max(1, len(shape) - _PHRASE_TOKENS + 1))
    return frozenset(hash(tuple(shape[start : start + _PHRASE_TOKENS])) for start in starts)


def overlap(one: Phrases, other: Phrases) -> float:
    """The share of the shorter program's phrases that the other has too.

    A very short program is mostly boilerplate, so it counts as padded to an ordinary length.
    """
    shorter, longer = sorted((len(one), len(other)))
    return len(one & other) / min(longer, max(shorter, _ORDINARY_PHRASES))


def nearest(text: Text, others: Iterable[Text]) -> tuple[float, Text] | None:
    """The most similar program in another split, and its overlap."""
    scored = (
        (overlap(text.phrases, other.phrases), other)
        for other in others
        if other.split != text.split and other.program != text.program
    )
    return max(scored, key=lambda pair: pair[0], default=None)
