"""The comparisons that a word beside a slot might depend on."""

from collections import Counter
from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Any

from msgspec import Struct

from factloom.archive.conditions.survey import Column
from factloom.core.condition_terms import magnitude
from factloom.core.conditions import Compare, Condition, Term
from factloom.core.facts import Fact, Facts, Link
from factloom.proof.claims.stems import akin

ONE = Decimal(1)
_FLIPPED = {"<": ">", ">": "<", "=": "=", "!=": "!="}


class Trial(Struct, frozen=True):
    """Two terms, and the signs that may stand between them. Agreement in number has a short `reach`."""

    left: Term
    right: Term | Decimal
    signs: tuple[str, ...] = ("<", ">", "=", "!=")
    reach: int = 100

    def outcome(self, facts: Facts, about: Fact) -> str:
        """The sign that holds; empty if a field is absent."""
        lefts = self.left.keys(facts, about)
        rights = self.right.keys(facts, about) if isinstance(self.right, Term) else [str(self.right)]
        signs = {_sign(magnitude(a), magnitude(b)) for a in lefts for b in rights}
        return signs.pop() if len(signs) == 1 else ""

    def condition(self, sign: str) -> Condition:
        if isinstance(self.right, Term) and not self.right.function and _comes_first(self.right, self.left):
            return Compare(self.right, _FLIPPED[sign], self.left)
        return Compare(self.left, sign, self.right)


def _sign(a: Any, b: Any) -> str:
    if a is None or type(a) is not type(b):
        return ""
    return "<" if a < b else ">" if a > b else "="


def meets(outcome: str, sign: str) -> bool:
    return outcome == sign or (sign == "!=" and outcome in ("<", ">"))


def trials(
    column: Column, columns: Mapping[str, Column], companions: Counter[str], uses: int
) -> Iterator[Trial]:
    """`companions` counts the fields that share a sentence with the `uses` slots of this one."""
    own = Term(column.field)
    if column.listed:
        yield Trial(Term(column.field, "count"), ONE, ("=", ">"), reach=4)
    if column.listed or not column.ordered:
        return
    if column.numeric:
        yield Trial(own, ONE, ("=", "!="), reach=3)
    if column.link is Link.SERIES:
        yield Trial(own, Term(column.field, "previous"))
        return
    for other in columns.values():
        alike = other.ordered and other.numeric == column.numeric and other.link is column.link
        related = (
            companions[other.field] >= 0.2 * uses
            or akin(column.field, other.field)
            or _is_yardstick(other, column)
        )
        if other is not column and alike and related and not other.listed:
            yield Trial(own, Term(other.field))


def _is_yardstick(other: Column, column: Column) -> bool:
    """Whether it may be what the texts compare with but never print, such as a forecast."""
    return not other.spelled and other.values.total() >= 0.7 * column.values.total()


def _comes_first(a: Term, b: Term) -> bool:
    """One order for a pair, whichever is the anchor: `sales > prior_sales`, the shorter name first."""
    return (len(a.field), a.field) < (len(b.field), b.field)
