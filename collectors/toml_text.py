"""Parses the TOML files that users write: programs' manifests and cores."""

import re
import tomllib
from io import BytesIO, TextIOWrapper
from typing import Any


def parse_toml(content: bytes) -> dict[str, Any]:
    """Raises a ValueError whose message goes on from the file's name."""
    try:
        text = TextIOWrapper(BytesIO(content), encoding="utf-8-sig").read()
        return tomllib.loads(text)
    except UnicodeDecodeError as error:
        raise ValueError("is not UTF-8 text. Save it as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        # Escaped, as the fault is often a no-break space or a curly quote that looks right.
        place = re.search(r"at line (\d+), column \d+\)$", str(error))
        line = text.split("\n")[int(place[1]) - 1] if place else ""
        quotation = f" The line reads {line[:120]!a}." if line else ""
        raise ValueError(f"is not valid TOML: {error}.{quotation}") from error
