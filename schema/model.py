"""What a declaration of a table or a column consists of."""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal

Type = Literal["int64", "float64", "string", "bool", "binary"]
Role = Literal["key", "feature", "target", "note"]
Tier = Literal["static", "profile", "state"]
Unit = Literal["program", "trace"]

TIERS: tuple[Tier, ...] = ("static", "profile", "state")


@dataclass(frozen=True)
class Column:
    name: str
    type: Type
    unit: str
    meaning: str
    role: Role
    tier: Tier | None = None
    choices: tuple[str, ...] = ()


@dataclass(frozen=True)
class Table:
    name: str
    row: str
    belongs_to: Unit
    """The column that names a row's owner. An owner's rows are written and removed together."""
    parent: str | None
    """The table that must hold a row with this row's values for the parent's key."""
    columns: tuple[Column, ...]

    @cached_property
    def by_name(self) -> dict[str, Column]:
        return {column.name: column for column in self.columns}

    @property
    def key(self) -> list[str]:
        return self.names("key")

    def names(self, role: Role) -> list[str]:
        return [column.name for column in self.columns if column.role == role]

    def features(self, tier: Tier) -> list[str]:
        """The features that cost no more to get than `tier`."""
        affordable = TIERS[: TIERS.index(tier) + 1]
        return [column.name for column in self.columns if column.tier in affordable]


def key(name: str, type: Type, meaning: str) -> Column:
    return Column(name, type, "", meaning, "key")


def note(
    name: str, type: Type, meaning: str, unit: str = "", choices: tuple[str, ...] = ()
) -> Column:
    return Column(name, type, unit, meaning, "note", choices=choices)


def target(name: str, type: Type, unit: str, meaning: str, choices: tuple[str, ...] = ()) -> Column:
    return Column(name, type, unit, meaning, "target", choices=choices)


def count(tier: Tier, name: str, unit: str, meaning: str) -> Column:
    """A whole-number feature."""
    return Column(name, "int64", unit, meaning, "feature", tier)


def measure(tier: Tier, name: str, unit: str, meaning: str) -> Column:
    """A real-valued feature."""
    return Column(name, "float64", unit, meaning, "feature", tier)


def flag(name: str, meaning: str) -> Column:
    return count("static", name, "0 or 1", meaning)
