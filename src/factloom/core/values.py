"""Values and their types. A value is kept as text, exactly as given, and read as a type on demand."""

import math
import re
from datetime import date, datetime, time
from decimal import Decimal

from factloom.core.errors import InputError

_NUMBER = re.compile(r"[-+]?(?:\d{1,30}(?:\.\d{1,30})?|\.\d{1,30})(?:[eE][-+]\d{1,2})?", re.ASCII)
_DATE = re.compile(r"\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d.*)?", re.ASCII)

YES, NO = "yes", "no"
FLAGS = dict.fromkeys(("yes", "y", "true", "1"), YES) | dict.fromkeys(("no", "n", "false", "0"), NO)


def text_of(value: object) -> str:
    """A scalar as text; empty if it is absent."""
    if isinstance(value, str):
        return value.strip()
    if value is None:
        return ""
    if isinstance(value, bool):
        return YES if value else NO
    if isinstance(value, float):
        if not math.isfinite(value):
            return ""
        return str(int(value)) if value.is_integer() else format(Decimal(str(value)), "f")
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


def as_date(text: str) -> datetime | None:
    if _DATE.fullmatch(text):
        try:
            return datetime.fromisoformat(text)
        except ValueError:
            return None
    return None
