"""Conditions under which wording is true. They are parsed, never evaluated as Python."""

import json
from collections.abc import Sequence
from typing import Protocol

from msgspec import Struct

from factloom.core.facts import Fact


class Condition(Protocol):
    """Immutable and hashable; `str` gives the notation that `parse_conditions` reads."""

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that it tests."""

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        """Whether it is true of a row. `about` picks the entity, where a field occurs on several."""


class OneOf(Struct, frozen=True):
    field: str
    values: tuple[str, ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        if about and about.field == self.field:
            return about.key in self.values
        return any(fact.field == self.field and fact.key in self.values for fact in facts)

    def __str__(self) -> str:
        return f"`{self.field}` in {json.dumps(self.values, ensure_ascii=False)}"


def parse_conditions(text: str) -> tuple[Condition, ...]:
    """Read conditions joined by `and`."""
    found = []
    for part in text.split(" and `"):
        field, values = part.lstrip("`").split("` in ")
        found.append(OneOf(field, tuple(json.loads(values))))
    return tuple(found)


def write_conditions(conditions: Sequence[Condition]) -> str:
    return " and ".join(map(str, conditions))
