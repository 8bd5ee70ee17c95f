"""A hedge such as "nearly" compares a value with the rounded figure that its own slot prints."""

from decimal import Decimal
from functools import lru_cache

from factloom.core.conditions import Call, Compare, Condition, Constant, Feature, Term
from factloom.core.templates import Slot, Token
from factloom.languages import Language
from factloom.spelling.formats import parse_format
from factloom.spelling.numbers import CHANGE

_ROUNDINGS = ("round", "scaled")


@lru_cache(maxsize=4096)
def rounding_of(token: Token, language: Language) -> Call | None:
    """The figure that a slot prints, as a feature whose first argument is the exact one."""
    if not isinstance(token, Slot) or token.derive not in ("", CHANGE):
        return None
    form, exact = parse_format(token.format), _exact(token)
    factor, pattern = Decimal(100 if form.percent else 1) * (form.times or 1), form.pattern
    if form.nearest:
        name, step = "round", form.nearest
    elif pattern and pattern.most is not None and not pattern.significant:
        scales = language.numerals.scales_from(pattern.suffix)
        name = "scaled" if scales and not form.fixed else "round"
        step = Decimal(1).scaleb((scales[0].power if scales else 0) - pattern.most)
    else:
        return None
    return Call(name, (Call("abs", (exact,)) if form.sign else exact, Constant(step / factor)))


def _exact(slot: Slot) -> Feature:
    terms = tuple(map(Term, (slot.field, *slot.others)))
    return Call(CHANGE, terms) if slot.derive else terms[0]


def hedge(rounding: Call, sign: str) -> Compare:
    return Compare(rounding.arguments[0], sign, rounding)


def fitted(condition: Condition, rounding: Call | None) -> Condition:
    """One licence serves "nearly 800" and "nearly 12,000", each held to its own rounding."""
    if rounding and isinstance(condition, Compare) and getattr(condition.right, "name", "") in _ROUNDINGS:
        return hedge(rounding, condition.sign)
    return condition
