"""The column reference: python -m asc_data.publishing.reference > docs/columns.md"""

import sys

from asc_data.schema import TABLES
from asc_data.schema.model import Column, Table
from asc_data.schema.programs import BYTE_COUNTS

_INTRODUCTION = """\
# Columns

Generated from `schema/` by `python -m asc_data.publishing.reference > docs/columns.md`.

A column's **role** is key, feature, target or note. A feature's **tier** says what it costs to get:
`static` (no run), `profile` (one run) or `state` (states compared, but no learner).
An unknown value is null, never 0.
"""


def render_reference() -> str:
    return "\n".join((_INTRODUCTION, *map(_section, TABLES.values())))


def _section(table: Table) -> str:
    parent = (
        f" Each belongs to a row of [`{table.parent}`](#{table.parent})." if table.parent else ""
    )
    lines = (
        f"## {table.name}",
        "",
        f"A row is {table.row}.{parent}",
        "",
        "| Column | Type | Unit | Role | Tier | Meaning |",
        "|---|---|---|---|---|---|",
        *(_row(column) for column in table.columns if column not in BYTE_COUNTS[1:]),
    )
    return "\n".join(lines) + "\n"


def _row(column: Column) -> str:
    name, meaning = f"`{column.name}`", column.meaning
    if column == BYTE_COUNTS[0]:
        name += f" to `{BYTE_COUNTS[-1].name}`"
        meaning += " Likewise for each other value."
    if column.choices:
        meaning += f" One of {', '.join(f'`{choice}`' for choice in column.choices)}."
    cells = (name, column.type, column.unit, column.role, column.tier or "", meaning)
    return "| " + " | ".join(cell.replace("|", r"\|") for cell in cells) + " |"


if __name__ == "__main__":
    sys.stdout.buffer.write(render_reference().encode())
