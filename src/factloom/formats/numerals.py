"""Numbers and dates as spreadsheets write them, brought to one form: 1234.5 and 2025-04-03.

A cell alone may be ambiguous (1.234, 03/04/2025). The rest of its column decides, then the rest of
the table. Where neither does, we ask.
"""

import re
from collections.abc import Iterable
from datetime import datetime, time, timedelta
from decimal import Decimal
from functools import cache

from factloom.core.errors import InputError
from factloom.core.values import text_of
from factloom.formats.options import DateOrder, DecimalMark

_GROUPED = r"[1-9]\d{0,2}(?:[%s'’\u00a0\u202f\u2009]\d{3})+"
_NUMBERS: dict[DecimalMark, re.Pattern[str]] = {
    "point": re.compile(rf"([-+]?)(\d+|{_GROUPED % ','})(?:\.(\d+))?([eE][-+]\d\d?)?"),
    "comma": re.compile(
        rf"([-+]?)(\d+|{_GROUPED % '.'}|[1-9]\d{{0,2}}(?: \d{{3}})+(?=,))(?:,(\d+))?([eE][-+]\d\d?)?"
    ),
}
_NARROW = str.maketrans("０１２３４５６７８９．，－−", "0123456789.,--")
_TIME = r"(?:,?[ T](\d\d?):(\d\d)(?::(\d\d))?(?: ?([AaPp])[Mm])?)?"
_YEAR_LAST = re.compile(rf"(\d\d?)([/.-])(\d\d?)\2(\d{{4}}|(?<=/)\d\d){_TIME}")
_YEAR_FIRST = re.compile(rf"(\d{{4}})([/.-])(\d\d?)\2(\d\d?){_TIME}")
_DAY_MONTH = re.compile(rf"(\d\d?)[ -]([A-Za-z]{{3}})[ -](\d{{4}}){_TIME}")
# From here up a spreadsheet shows, and saves, a number with its last digits cut off.
_SHORTENED = 10**11
# As in Excel: 29 is 2029, and 30 is 1930.
_CENTURY_PIVOT = 30
# The digits of a number that a spreadsheet keeps.
SHEET_DIGITS = 15


def is_number(cell: str) -> bool:
    cell = cell.translate(_NARROW)
    return any(pattern.fullmatch(cell) for pattern in _NUMBERS.values())


def is_date(cell: str) -> bool:
    return any(pattern.fullmatch(cell) for pattern in (_YEAR_LAST, _YEAR_FIRST, _DAY_MONTH))


def decimal_marks(cells: Iterable[str]) -> set[DecimalMark]:
    """The marks that some cell can only be read with."""
    marks: set[DecimalMark] = set()
    for cell in (cell.translate(_NARROW) for cell in cells):
        fitting = [mark for mark, pattern in _NUMBERS.items() if pattern.fullmatch(cell)]
        # 192.168.100.200 is as likely an address as a number.
        if len(fitting) == 1 and ("," in cell or cell.count(".") == 1):
            marks.update(fitting)
    return marks


def date_orders(cells: Iterable[str]) -> set[DateOrder]:
    """The orders that some cell can only be read in."""
    orders: set[DateOrder] = set()
    for found in filter(None, map(_YEAR_LAST.fullmatch, cells)):
        first, second = int(found[1]), int(found[3])
        if first > 12 >= second or (found[2] == "." and second <= 12):
            orders.add("dmy")
        elif second > 12 >= first:
            orders.add("mdy")
    return orders


def plain_number(cell: str, mark: DecimalMark | None) -> str:
    """The cell with a decimal point and no grouping; unchanged if it is not a number."""
    readings = {_number(cell, each) for each in ([mark] if mark else _NUMBERS)} - {None}
    if mark is None and (len(readings) > 1 or decimal_marks([cell]) == {"comma"}):
        fix = "Give --decimal point or --decimal comma"
        raise InputError(
            f"'{cell}' can be read in two ways", fix=fix + " (or --list, if it is a list)" * ("," in cell)
        )
    return next(iter(readings), None) or cell


def plain_date(cell: str, order: DateOrder | None, declared: bool) -> str:
    """The cell in ISO form; unchanged if it is not a date. `declared`: the user gave the order."""
    if found := _YEAR_FIRST.fullmatch(cell):
        year, month, day = int(found[1]), int(found[3]), int(found[4])
    elif found := _DAY_MONTH.fullmatch(cell):
        year, month, day = int(found[3]), _months().get(found[2].lower(), 0), int(found[1])
    elif found := _YEAR_LAST.fullmatch(cell):
        year, month, day = int(found[4]), int(found[3]), int(found[1])
        if order is None and month != day and max(month, day) <= 12:
            raise InputError(
                f"'{cell}' may have the day or the month first", fix="Give --dates dmy or --dates mdy"
            )
        if len(found[4]) == 2:
            if not declared:
                fix = f"Give --dates dmy or --dates mdy (years below {_CENTURY_PIVOT} then count from 2000)"
                raise InputError(f"'{cell}' does not tell its century", fix=fix)
            year += 2000 if year < _CENTURY_PIVOT else 1900
        if order == "mdy" or (order is None and month > 12):
            month, day = day, month
    else:
        return cell
    try:
        return text_of(datetime.combine(datetime(year, month, day), _time(*found.groups()[-4:])))
    except ValueError:
        return cell


def narrow_float(number: float, bits: int) -> float:
    """A float of 16 or 32 bits as it was written. Widened as it is, 4.1 would be 4.099999904632568."""
    import numpy

    return float(str(numpy.dtype(f"float{bits}").type(number)))


def duration_text(length: timedelta) -> str:
    """As a spreadsheet shows one: 36:00:00, not `1 day, 12:00:00`."""
    hours, rest = divmod(abs(length), timedelta(hours=1))
    return f"{'-' * (length.days < 0)}{hours}{str(rest).removeprefix('0')}"


def _number(cell: str, mark: DecimalMark) -> str | None:
    if not (found := _NUMBERS[mark].fullmatch(cell.translate(_NARROW))):
        return None
    sign, whole, fraction, exponent = found.groups("")
    whole = "".join(filter(str.isdigit, whole))
    if len(whole) > 1 and whole[0] == "0":
        return None
    plain = sign + whole + (f".{fraction}" if fraction not in ("", "0") else "")
    if not exponent:
        return plain
    number = Decimal(plain + exponent)
    return plain + exponent if abs(number) >= _SHORTENED else format(number.normalize(), "f")


def _time(hour: str | None, minute: str | None, second: str | None, half: str | None) -> time:
    hours = int(hour or 0) % 12 + 12 * (half in "Pp") if half else int(hour or 0)
    return time(hours, int(minute or 0), int(second or 0))


@cache
def _months() -> dict[str, int]:
    import calendar

    return {name.lower(): number for number, name in enumerate(calendar.month_abbr) if name}
