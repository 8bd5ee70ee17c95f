"""What a condition compares: a field's value, its value one item earlier, its count, or a number."""

import json
import re
from collections.abc import Sequence
from datetime import datetime
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from msgspec import Struct

from factloom.core.facts import Fact, Link
from factloom.core.values import as_date, as_number

BARE_NAME = re.compile(r"[^\W\d][\w.#]*")
KEYWORDS = frozenset({"and", "or", "in", "not", "has", "lacks", "advances", "count", "previous"})


class Term(Struct, frozen=True):
    """A field, or `count(field)`, or `previous(field)`: the last earlier item of a series that has it."""

    field: str
    function: Literal["", "count", "previous"] = ""

    def keys(self, facts: Sequence[Fact], about: Fact | None) -> list[str]:
        if not self.function:
            return [fact.key for fact in in_scope(self.field, facts, about)]
        if self.function == "count":
            # Asked about one item of a list, the count is still that of the whole list.
            whole = about is None or (about.field == self.field and about.link is not Link.NONE)
            own = [f for f in facts if f.field == self.field] if whole else _beside(self.field, facts, about)
            return [str(len(own))] if own else []
        if about is None or about.link is not Link.SERIES:
            return []
        earlier = [f for f in facts if f.field == self.field and 0 < _place(f) < _place(about)]
        return [max(earlier, key=_place).key] if earlier else []

    def __str__(self) -> str:
        return f"{self.function}({write_name(self.field)})" if self.function else write_name(self.field)


def in_scope(field: str, facts: Sequence[Fact], about: Fact | None) -> list[Fact]:
    """The facts of a field, less those that belong to another entity than `about` does."""
    return [about] if about is not None and about.field == field else _beside(field, facts, about)


@lru_cache(maxsize=4096)
def magnitude(key: str) -> Decimal | datetime | None:
    """A key as something that has an order."""
    number = as_number(key)
    if number is not None:
        return number
    moment = as_date(key.upper())
    return moment and moment.replace(tzinfo=None)


def write_name(field: str) -> str:
    if BARE_NAME.fullmatch(field) and field not in KEYWORDS:
        return field
    return "`" + field.replace("`", "``") + "`"


def write_keys(keys: str | Sequence[str]) -> str:
    return json.dumps(keys, ensure_ascii=False)


def _beside(field: str, facts: Sequence[Fact], about: Fact | None) -> list[Fact]:
    if about is None or not about.entities:
        return [fact for fact in facts if fact.field == field]
    return [f for f in facts if f.field == field and (not f.entities or f.shares_entity(about))]


def _place(fact: Fact) -> int:
    return int(fact.entities[0][1:]) if fact.link is Link.SERIES else 0
