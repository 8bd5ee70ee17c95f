"""The respects in which rows are alike: a sign, a plural, the order of two figures, a value.

A word of a correction is kept to rows that give the same answers as the rows it was seen with.
"""

from collections.abc import Collection
from decimal import Decimal
from typing import Literal

from msgspec import Struct

from factloom.core.conditions import Among, Call, Compare, Condition, Constant, Either, Has, OneOf, Term
from factloom.core.facts import Facts
from factloom.languages.stems import pieces
from factloom.model.parts import Parts

# The operator that admits just these outcomes of a comparison.
OPERATOR_FOR = {"<": "<", "=": "=", ">": ">", "<=": "<=", "=>": ">=", "<>": "!="}


class Trait(Struct, frozen=True, order=True):
    """`other` is what an order compares with, or the language of a plural.

    The words leave a `value` unprinted, and may be standing for it; a `printed` one they only accompany.
    A `remote` trait involves a field that the words do not speak of, which a row may therefore lack.
    """

    kind: Literal["sign", "order", "plural", "count", "value", "printed"]
    field: str
    other: str = ""
    remote: bool = False

    def answer(self, facts: Facts) -> str | None:
        """None if the row lacks a field."""
        if self.kind in ("value", "printed"):
            return next((fact.key for fact in facts if fact.field == self.field), None)
        if self.kind in ("sign", "order"):
            return next((sign for sign in "<=>" if self._compared(sign).holds(facts)), None)
        return next(map(str, self._plural.values(facts, None)), None)

    def condition(self, seen: Collection[str], parts: Parts) -> Condition | None:
        """What holds of rows with any of these answers; None once they show that it does not matter."""
        answers, field = tuple(sorted(seen)), parts.fields.get(self.field)
        found: Condition
        if self.kind in ("sign", "order"):
            # A word for both a rise and a fall may still deny a tie: "moved by", "differs from".
            if len(answers) == 3 or (answers == ("<", ">") and self.remote):
                return None
            found = self._compared(OPERATOR_FOR["".join(answers)])
        elif self.kind in ("plural", "count"):
            found = Among(self._plural, answers)
        else:
            values = len(field.values) if field and field.closed and self.kind == "value" else 0
            if len(answers) > max(1, values / 2):
                return None
            found = OneOf(self.field, answers)
        absent = Has((self.other if self.kind == "order" else self.field,), present=False)
        return Either(((found,), (absent,))) if self.remote else found

    def _compared(self, sign: str) -> Compare:
        return Compare(Term(self.field), sign, Term(self.other) if self.other else Constant(Decimal(0)))

    @property
    def _plural(self) -> Call:
        number = Call("count", (Term(self.field),)) if self.kind == "count" else Term(self.field)
        return Call("plural", (number, Constant(self.other)))


def are_comparable(first: str, second: str, parts: Parts) -> bool:
    """Whether two numbers may measure the same thing, to judge by their names or their ranges."""
    if first == second:
        return False
    spans = [[float(end) for end in f.span] for name in (first, second) if (f := parts.fields.get(name))]
    if len(spans) < 2 or not all(spans):
        return _share_a_word(first, second)
    (low, high), (other_low, other_high) = spans
    shared = min(high, other_high) - max(low, other_low)
    alike = 2 * shared > max(high, other_high) - min(low, other_low)
    return alike or (shared >= 0 and _share_a_word(first, second))


def is_variant(field: str, base: str) -> bool:
    """As `region_price` is of `price`."""
    return set(pieces(base)) < set(pieces(field))


def _share_a_word(first: str, second: str) -> bool:
    return not set(pieces(first)).isdisjoint(pieces(second))
