"""Errors that help to find the name that was meant."""

from collections.abc import Collection
from difflib import get_close_matches

from asc_data.schema.errors import AscDataError

_LISTED = 8


def require(kind: str, name: str, known: Collection[str]) -> None:
    if name in known:
        return
    near = [other for other in sorted(known) if name.lower() in other.lower()]
    near = near or get_close_matches(name, known, _LISTED)
    if near:
        advice = f"Did you mean {listed(near)}?"
    else:
        advice = f"There are {listed(sorted(known))}." if known else "The store has none."
    raise AscDataError(f"There is no {kind} {name!r}. {advice}")


def listed(names: list[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(names[:_LISTED]) + more
