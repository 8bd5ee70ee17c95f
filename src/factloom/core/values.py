"""Values and their types. A value is kept as text, exactly as given, and read as a type on demand."""

import math
import re
from datetime import date, datetime, time
from decimal import Decimal

from msgspec import Struct

from factloom.core.errors import InputError

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})(?:[eE][-+]\d{1,2})?", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?", re.ASCII)
_STOPWATCH = re.compile(r"\d{1,3}(?::[0-5]\d){1,2}(?:\.\d{1,3})?", re.ASCII)
# Python refuses to print a very long integer, where `Decimal` does not.
_LONG = 10**30

YES, NO = "yes", "no"
FLAGS = {
    **dict.fromkeys(("yes", "y", "true", "1", "ja", "oui"), YES),
    **dict.fromkeys(("no", "n", "false", "0", "nein", "non"), NO),
}


def text_of(value: object) -> str:
    """A scalar as text; empty if it is absent."""
    if type(value) is int and -_LONG < value < _LONG:
        return str(value)
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, float):
        if not math.isfinite(value):
            return ""
        text = str(int(value) if value.is_integer() else value)
        return format(Decimal(text), "f") if "e" in text else text
    if isinstance(value, int | Decimal):
        return format(Decimal(value), "f")
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat()
    if isinstance(value, date | time):
        return value.isoformat()
    raise InputError(
        f"a value of type {type(value).__name__} cannot be said",
        fix="Give a string, number, boolean, date, list or object.",
    )


def as_number(text: str) -> Decimal | None:
    return Decimal(text) if _NUMBER.fullmatch(text) else None


def as_seconds(text: str) -> Decimal | None:
    """Of a time on a stopwatch: "31:04", "2:09:55.3"."""
    if not _STOPWATCH.fullmatch(text):
        return None
    return sum((Decimal(part) * 60**n for n, part in enumerate(reversed(text.split(":")))), Decimal())


def as_date(text: str) -> datetime | None:
    if _DATE.fullmatch(text):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return None
    return None


DAY_PARTS, TIME_PARTS = "yMdE", "Hhms[aA"
YEAR_AND_MONTH = re.compile(r"\d{4}-\d\d", re.ASCII)
_TIME = re.compile(r"([01]?\d|2[0-3]):([0-5]\d)(?::([0-5]\d))?", re.ASCII)


MONTH_PARTS = "yM"


class Moment(Struct, frozen=True):
    """A date, a month or a time. `parts` holds the first letters of the symbols that it can answer."""

    at: datetime
    parts: str


def as_moment(value: str) -> Moment | None:
    if not value[:1].isdigit():
        return None
    if at := as_date(value):
        return Moment(at, DAY_PARTS + TIME_PARTS * (":" in value))
    if YEAR_AND_MONTH.fullmatch(value) and (at := as_date(f"{value}-01")):
        return Moment(at, MONTH_PARTS)
    if found := _TIME.fullmatch(value):
        return Moment(datetime(2000, 1, 1, int(found[1]), int(found[2]), int(found[3] or 0)), TIME_PARTS)
    return None
