"""The kinds of condition. Each is false when a field that it needs is absent, `lacks` aside."""

import cmath
import operator
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from functools import lru_cache
from itertools import product, starmap
from typing import Any, Protocol

from msgspec import Struct

from factloom.core.conditions.features import (
    Call,
    Constant,
    Feature,
    Term,
    Value,
    key_of,
    write_keys,
    write_name,
)
from factloom.core.conditions.scope import in_scope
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
        return not _keys_apart(self.values, in_scope(self.field, facts, about))

    def __str__(self) -> str:
        return _choice(write_name(self.field), self.values, "=", "in")


class NoneOf(Struct, frozen=True):
    """`kind != "pub"`, `size not in ["s", "m"]`."""

    field: str
    values: tuple[str, ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.field,)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        found = in_scope(self.field, facts, about)
        return bool(found) and _keys_apart(self.values, found)

    def __str__(self) -> str:
        return _choice(write_name(self.field), self.values, "!=", "not in")


class Among(Struct, frozen=True, cache_hash=True):
    """`plural(days, "ru") = "few"`, `weekday(start) in ["6", "7"]`; or, unless `wanted`, their opposites."""

    feature: Feature
    values: tuple[str, ...]
    wanted: bool = True

    @property
    def fields(self) -> tuple[str, ...]:
        return self.feature.fields

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        found = self.feature.values(facts, about)
        return bool(found) and any(key_of(value) in self.values for value in found) == self.wanted

    def __str__(self) -> str:
        return _choice(str(self.feature), self.values, *(("=", "in") if self.wanted else ("!=", "not in")))


class Has(Struct, frozen=True):
    """`has gust`, `lacks gust`. `has [hail, snow]` needs one of them; `lacks [hail, snow]`, neither."""

    fields: tuple[str, ...]
    present: bool = True

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        return any(in_scope(field, facts, about) for field in self.fields) == self.present

    def __str__(self) -> str:
        names = ", ".join(map(write_name, self.fields))
        return ("has " if self.present else "lacks ") + (names if len(self.fields) == 1 else f"[{names}]")


class Compare(Struct, frozen=True, cache_hash=True):
    """`sales > prior_sales`, `count(extras) = 1`. Numbers and dates have an order; text has only `=`."""

    left: Feature
    sign: str
    right: Feature

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.left.fields, *self.right.fields)))

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        lefts, rights = self.left.values(facts, about), self.right.values(facts, about)
        if len(lefts) == len(rights) == 1:
            return self._test(lefts[0], rights[0])
        return bool(lefts and rights) and all(starmap(self._test, product(lefts, rights)))

    def _test(self, a: Value, b: Value) -> bool:
        comparable = type(a) is type(b) and (type(a) is not str or self.sign in ("=", "!="))
        return comparable and OPERATORS[self.sign](a, b)

    def __str__(self) -> str:
        return f"{self.left} {self.sign} {self.right}"


class Between(Struct, frozen=True, cache_hash=True):
    """`20 <= speed <= 35`."""

    low: Decimal
    feature: Feature
    high: Decimal

    @property
    def fields(self) -> tuple[str, ...]:
        return self.feature.fields

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        found = self.feature.values(facts, about)
        return bool(found) and all(isinstance(n, Decimal) and self.low <= n <= self.high for n in found)

    def __str__(self) -> str:
        return f"{self.low:f} <= {self.feature} <= {self.high:f}"


class Pairs(Struct, frozen=True, cache_hash=True):
    """`(previous(grade_#), grade_#) in [("b", "a"), ("c", "a")]`."""

    first: Feature
    second: Feature
    pairs: tuple[tuple[str, str], ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.first.fields, *self.second.fields)))

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        firsts, seconds = (_keys(feature, facts, about) for feature in (self.first, self.second))
        return any((a, b) in self.pairs for a in firsts for b in seconds)

    def __str__(self) -> str:
        pairs = ", ".join(f"({write_keys(a)}, {write_keys(b)})" for a, b in self.pairs)
        return f"({self.first}, {self.second}) in [{pairs}]"


class Either(Struct, frozen=True, cache_hash=True):
    """`rank(points) <= 2 or rebounds >= 10`. `and` binds closer than `or`."""

    options: tuple[tuple[Condition, ...], ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(field for option in self.options for c in option for field in c.fields))

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        return any(all(c.holds(facts, about) for c in option) for option in self.options)

    def __str__(self) -> str:
        return " or ".join(map(write_conditions, self.options))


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
        before = _keys(Call("previous", (Term(self.field),)), facts, about)
        now = _keys(Term(self.field), facts, about)
        return bool(before and now) and self.leads(before[0], now[0])

    def leads(self, before: str, now: str) -> bool:
        start, end = _bearing(self.cycle, before), _bearing(self.cycle, now)
        return bool(start and end) and 1e-6 < cmath.phase(end / start) < _WIDEST_TURN

    def __str__(self) -> str:
        return f"{write_name(self.field)} advances {write_keys(self.cycle)}"


def tells_number(condition: Condition) -> bool:
    """Whether it tells one from several, as the form of a noun or a verb does."""
    match condition:
        case Compare(left=Call(name="count" | "plural" | "ends")) | Among(feature=Call(name="plural")):
            return True
        case Compare(left=Term(), sign="=" | "!=", right=Constant(value=1)):
            return True
    return False


def write_conditions(conditions: Sequence[Condition]) -> str:
    return " and ".join(f"({c})" if isinstance(c, Either) and conditions[1:] else str(c) for c in conditions)


def _keys_apart(keys: tuple[str, ...], facts: list[Fact]) -> bool:
    return facts[0].key not in keys if len(facts) == 1 else not any(fact.key in keys for fact in facts)


def _choice(subject: str, values: tuple[str, ...], one: str, several: str) -> str:
    if len(values) == 1:
        return f"{subject} {one} {write_keys(values[0])}"
    return f"{subject} {several} {write_keys(values)}"


def _keys(feature: Feature, facts: Sequence[Fact], about: Fact | None) -> list[str]:
    """A field's own keys keep the zeros that pad them."""
    if isinstance(feature, Term):
        return [fact.key for fact in in_scope(feature.field, facts, about)]
    return list(map(key_of, feature.values(facts, about)))


@lru_cache(maxsize=4096)
def _bearing(cycle: tuple[str, ...], key: str) -> complex:
    """A value's direction from the middle of the circle, or 0 if it has none."""
    parts = [key] if key in cycle else BETWEEN_VALUES.split(key)
    if not all(part in cycle for part in parts):
        return 0j
    total = sum(cmath.rect(1, cmath.tau * cycle.index(part) / len(cycle)) for part in parts)
    return total if abs(total) > 1e-6 else 0j
