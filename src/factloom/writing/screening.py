"""Holds each value against the kind of its field, so that a cell which is no fact is never written as one."""

import re
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Between, Term
from factloom.core.facts import NAME, Facts
from factloom.core.values import FLAGS, as_moment, as_number
from factloom.languages.plain import phrase_book
from factloom.model.parts import Parts
from factloom.model.records import Field

_INFINITE = frozenset({"inf", "-inf", "+inf", "infinity", "-infinity"})
_EXPECTED = {"number": "a number", "date": "a date", "flag": "yes or no"}
_YEAR = re.compile(r"\d{4}", re.ASCII)
# A value is far outside the archive's range when it is this many times that range beyond it.
_FAR = 3
_REMEMBERED = 20_000
_LONGEST_QUOTED = 40


class ValueVerdict(Struct, frozen=True):
    """`value` is what to write: the label that the archive knows, or nothing if there is a `fault`."""

    value: str
    fault: str = ""
    warning: str = ""


class Screened(Struct, frozen=True):
    """The facts that may be written, those that may not with the `reasons`, and what an editor should see."""

    facts: Facts
    rejected: Facts = ()
    reasons: tuple[str, ...] = ()
    warnings: tuple[str, ...] = ()


class Screen:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._verdict = lru_cache(_REMEMBERED)(self.judge)

    def screened(self, facts: Facts) -> Screened:
        if not any(self._verdict(fact.field, fact.value) for fact in facts):
            return Screened(facts)
        kept, rejected, reasons, warnings = [], [], [], []
        for fact in facts:
            verdict = self._verdict(fact.field, fact.value) or ValueVerdict(fact.value)
            quoted = fact.value if len(fact.value) <= _LONGEST_QUOTED else f"{fact.value[:_LONGEST_QUOTED]}…"
            if verdict.fault:
                rejected.append(fact)
                reasons.append(f"'{fact.path}' is '{quoted}', {verdict.fault}")
            else:
                kept.append(replace(fact, value=verdict.value))
            if verdict.warning:
                warnings.append(f"'{fact.path}' is {quoted}, {verdict.warning}")
        return Screened(tuple(kept), tuple(rejected), tuple(reasons), tuple(warnings))

    def judge(self, name: str, value: str) -> ValueVerdict | None:
        """None if the value is written just as it is, without a remark."""
        field, key = self._parts.fields.get(name), value.casefold()
        is_name = name in (NAME, self._parts.profile.topic)
        if is_name or key in self._parts.edits.wording.get(name, ()):
            return None
        if key in _INFINITE and not (field and field.kind in ("name", "words")):
            return ValueVerdict("", "which is not a number")
        if field is None or not field.kind:
            return None
        if label := field.labels.get(key.rstrip(".")):
            return None if label == value else ValueVerdict(label)
        if key in field.values and field.kind != "flag":
            return _range(field, value)
        if not _fits(field, value):
            return ValueVerdict("", f"which is not {_EXPECTED[field.kind]}")
        if field.figures and not any(map(str.isdigit, value)):
            return ValueVerdict("", "which is not a date, a time or a score")
        if field.kind not in _EXPECTED and phrase_book(self._parts.profile.language).is_a("placeholder", key):
            return ValueVerdict("", "which stands for no value")
        if field.closed and field.kind == "words":
            return ValueVerdict(value, warning="a kind that the archive never had, so its wording is untried")
        return _range(field, value)


def _fits(field: Field, value: str) -> bool:
    if field.kind == "number":
        return as_number(value) is not None
    if field.kind == "date":
        return bool(as_moment(value) or _YEAR.fullmatch(value))
    return field.kind != "flag" or value.casefold() in FLAGS


def _range(field: Field, value: str) -> ValueVerdict | None:
    if not field.span or (number := as_number(value)) is None:
        return None
    low, high = map(Decimal, field.span)
    if low <= number <= high:
        return None
    margin = _FAR * ((high - low) or abs(high) or 1)
    # A price with its last digits lost is near the range by difference, and far from it by ratio.
    shrunk = low > 0 and number != 0 and number * 10**_FAR < low * 10
    span = f"the archive's range of {low:f} to {high:f}"
    if shrunk or not low - margin <= number <= high + margin:
        return ValueVerdict(value, warning=f"far outside {span}")
    if number == 0 < low:
        return ValueVerdict(value, warning="which it never is in the archive")
    if _has_wording_up_to(field, low if number < low else high):
        return ValueVerdict(value, warning=f"outside {span}, so the wording for that end was not used")
    return None


def _has_wording_up_to(field: Field, end: Decimal) -> bool:
    """A range is not extended to values never seen. An editor should know that "a concern" is missing."""
    ranges = (test for test in field.parsed_conditions() if isinstance(test, Between))
    return any(test.feature == Term(field.name) and end in (test.low, test.high) for test in ranges)
