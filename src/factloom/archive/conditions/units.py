"""A unit is true of a figure of any size. Writers only prefer "metres" for small ones and "km" for large.

So where the units of a field have ranges, each reaches to where the next begins, and the last has no end.
"""

from collections import defaultdict
from collections.abc import Container, Sequence
from decimal import Decimal

from msgspec.structs import replace

from factloom.core.conditions import (
    Between,
    Compare,
    Condition,
    Constant,
    Term,
    parse_conditions,
    write_conditions,
)
from factloom.model.lexicon import Licence


def with_units_meeting(licences: Sequence[Licence], units: Container[str]) -> list[Licence]:
    ranged: dict[str, list[tuple[Decimal, Licence]]] = defaultdict(list)
    for licence in (one for one in licences if one.word in units):
        tests = _tests(licence.when) + _tests(licence.like)
        ranged[licence.field] += [
            (n, licence) for test in tests if (n := _least(test, licence.field)) is not None
        ]
    widened: dict[Licence, Licence] = {}
    for field, own in ranged.items():
        starts = sorted({least for least, _ in own})
        for least, licence in own if starts[1:] else ():
            when, like = (
                [t for t in _tests(text) if _least(t, field) is None] for text in (licence.when, licence.like)
            )
            reach = [Compare(Term(field), ">=", Constant(least))] * (least > starts[0])
            reach += [Compare(Term(field), "<", Constant(start)) for start in starts if start > least][:1]
            (when if licence.when else like).extend(reach)
            widened[licence] = replace(licence, when=write_conditions(when), like=write_conditions(like))
    return [widened.get(licence, licence) for licence in licences]


def _tests(text: str) -> tuple[Condition, ...]:
    return parse_conditions(text) if text else ()


def _least(test: Condition, field: str) -> Decimal | None:
    """Where the test begins, if it is a range of this field."""
    match test:
        case Between(low, Term(own), _) | Compare(Term(own), ">=", Constant(Decimal() as low)) if (
            own == field
        ):
            return low
        case Compare(Term(own), "<=", Constant()) if own == field:
            return Decimal("-Infinity")
    return None
