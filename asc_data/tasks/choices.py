"""One message for every name that isn't among the choices."""

from collections.abc import Collection
from difflib import get_close_matches

from asc_data.schema.errors import AscDataError

LONGEST_LIST = 25


def chosen(name: str | None, choices: Collection[str], kind: str, owner: str) -> str:
    """Return `name`, or the first of the choices if it is None."""
    if name is None:
        return next(iter(choices))
    if name in choices:
        return name
    if len(choices) <= LONGEST_LIST:
        hint = f"Choose from: {', '.join(choices)}."
    else:
        near = get_close_matches(name, choices, n=1)
        hint = f"Did you mean {near[0]!r}?" if near else "`asc-data describe` lists them."
    raise AscDataError(f"{owner} has no {kind} {name!r}. {hint}")
