"""The kinds of condition. Each is false when a field that it needs is absent, `lacks` aside."""

import cmath
import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from typing import Any, Protocol

from msgspec import Struct

from factloom.core.condition_terms import Term, in_scope, magnitude, write_keys, write_name
from factloom.core.facts import Fact

OPERATORS: dict[str, Callable[[Any, Any], bool]] = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
BETWEEN_VALUES = re.compile(r"\s*[-–/]\s*")
# Near half a turn, either way round is as short.
_WIDEST_TURN = 0.8 * cmath.pi


class Condition(Protocol):
    """Immutable and hashable; `str` gives the notation that `parse_conditions` reads."""

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that it tests."""

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        """Whether it is true of a row. `about` picks the entity, where a field occurs on several."""


class OneOf(Struct, frozen=True):
    """`dogs = "no"`, `size in ["s", "m"]`. Of a list, one item is enough. `values` are keys."""

    field: str
    values: tuple[str, ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        return any(fact.key in self.values for fact in in_scope(self.field, facts, about))

    def __str__(self) -> str:
        if len(self.values) == 1:
            return f"{write_name(self.field)} = {write_keys(self.values[0])}"
        return f"{write_name(self.field)} in {write_keys(self.values)}"


class NoneOf(Struct, frozen=True):
    """`kind != "pub"`, `size not in ["s", "m"]`."""

    field: str
    values: tuple[str, ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        found = in_scope(self.field, facts, about)
        return bool(found) and not any(fact.key in self.values for fact in found)

    def __str__(self) -> str:
        if len(self.values) == 1:
            return f"{write_name(self.field)} != {write_keys(self.values[0])}"
        return f"{write_name(self.field)} not in {write_keys(self.values)}"


class Has(Struct, frozen=True):
    """`has gust`, `lacks gust`. `has [hail, snow]` needs one of them; `lacks [hail, snow]`, neither."""

    fields: tuple[str, ...]
    present: bool = True

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        return any(in_scope(field, facts, about) for field in self.fields) == self.present

    def __str__(self) -> str:
        names = ", ".join(map(write_name, self.fields))
        return ("has " if self.present else "lacks ") + (names if len(self.fields) == 1 else f"[{names}]")


class Compare(Struct, frozen=True):
    """`sales > prior_sales`, `count(extras) = 1`. Numbers and dates have an order; text has only `=`."""

    left: Term
    sign: str
    right: Term | Decimal

    @property
    def fields(self) -> tuple[str, ...]:
        if isinstance(self.right, Term) and self.right.field != self.left.field:
            return (self.left.field, self.right.field)
        return (self.left.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        lefts = self.left.keys(facts, about)
        rights = self.right.keys(facts, about) if isinstance(self.right, Term) else [f"{self.right:f}"]
        return bool(lefts and rights) and all(self._test(a, b) for a in lefts for b in rights)

    def _test(self, left: str, right: str) -> bool:
        a, b = magnitude(left), magnitude(right)
        if type(a) is not type(b):
            return False
        if a is None:
            return self.sign in ("=", "!=") and OPERATORS[self.sign](left, right)
        return OPERATORS[self.sign](a, b)

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right if isinstance(self.right, Term) else f'{self.right:f}'}"


class Between(Struct, frozen=True):
    """`20 <= speed <= 35`."""

    low: Decimal
    term: Term
    high: Decimal

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.term.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        found = [magnitude(key) for key in self.term.keys(facts, about)]
        return bool(found) and all(isinstance(n, Decimal) and self.low <= n <= self.high for n in found)

    def __str__(self) -> str:
        return f"{self.low:f} <= {self.term} <= {self.high:f}"


class Pairs(Struct, frozen=True, cache_hash=True):
    """`(previous(grade_#), grade_#) in [("b", "a"), ("c", "a")]`."""

    first: Term
    second: Term
    pairs: tuple[tuple[str, str], ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.first.field, self.second.field)))

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        seconds = self.second.keys(facts, about)
        return any((a, b) in self.pairs for a in self.first.keys(facts, about) for b in seconds)

    def __str__(self) -> str:
        pairs = ", ".join(f"({write_keys(a)}, {write_keys(b)})" for a, b in self.pairs)
        return f"({self.first}, {self.second}) in [{pairs}]"


class Advances(Struct, frozen=True, cache_hash=True):
    """`season_# advances ["spring", "summer", "autumn", "winter"]`.

    The values stand evenly round a circle, and the short way from the previous one is forward.
    A value such as "spring-summer" stands midway between its parts.
    """

    field: str
    cycle: tuple[str, ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        before = Term(self.field, "previous").keys(facts, about)
        now = Term(self.field).keys(facts, about)
        return bool(before and now) and self.leads(before[0], now[0])

    def leads(self, before: str, now: str) -> bool:
        start, end = _bearing(self.cycle, before), _bearing(self.cycle, now)
        return bool(start and end) and 1e-6 < cmath.phase(end / start) < _WIDEST_TURN

    def __str__(self) -> str:
        return f"{write_name(self.field)} advances {write_keys(self.cycle)}"


@lru_cache(maxsize=4096)
def _bearing(cycle: tuple[str, ...], key: str) -> complex:
    """A value's direction from the middle of the circle, or 0 if it has none."""
    parts = [key] if key in cycle else BETWEEN_VALUES.split(key)
    if not all(part in cycle for part in parts):
        return 0j
    total = sum(cmath.rect(1, cmath.tau * cycle.index(part) / len(cycle)) for part in parts)
    return total if abs(total) > 1e-6 else 0j
