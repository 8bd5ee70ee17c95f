"""Columns of dates, whose cells a spreadsheet may save as a count of days: 45747 for 2025-03-31.

No file tells such a count from any other number. In an archive the texts do; after that, the model.
"""

import re
from collections.abc import Sequence
from datetime import date, timedelta

from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.core.values import as_date
from factloom.formats.columns import Columns
from factloom.formats.numerals import plain_date
from factloom.formats.options import DateOrder, ReadOptions, Warn

# Workbooks that began on a Mac may count from 1904.
DAY_ZERO, DAY_ZERO_1904 = date(1899, 12, 30), date(1904, 1, 1)
_DAY_COUNT = re.compile(r"([1-6]\d{4})(?:\.0)?", re.ASCII)
_FIGURE = re.compile(r"\d+")
# A text may have the day of the month by chance: it takes this many days, and this share of the texts.
_ENOUGH_DAYS, _ENOUGH_TEXTS = 5, 0.8


def as_iso(value: object, column: str, order: DateOrder | None, zero: date = DAY_ZERO) -> object:
    """A value from a column of dates, in ISO form if it is a date in some other."""
    if day := counted(value, zero):
        return day.isoformat()
    try:
        return plain_date(value, order, bool(order)) if isinstance(value, str) else value
    except InputError as error:
        fix = f"{error.fix}, or write it as YYYY-MM-DD."
        raise InputError(f"in the column '{column}', {error.cause}", fix=fix) from None


def find_dates(rows: list[Row], options: ReadOptions, warn: Warn) -> tuple[list[Row], tuple[str, ...]]:
    """An archive with its counts of days as dates, and the columns that hold nothing but dates."""
    dated: dict[str, bool] = {}
    counts: dict[str, bool] = {}
    for row in rows:
        for column, value in row.data.items():
            plain = row.marks is None
            dated[column] = dated.get(column, True) and plain and _is_date(value)
            counts[column] = counts.get(column, True) and plain and counted(value, DAY_ZERO) is not None
    typed = Columns(options).typed
    said = {
        column: zero
        for column, all_ in counts.items()
        for zero in (DAY_ZERO_1904, DAY_ZERO)
        if all_ and typed(column) and _said(rows, column, zero)
    }
    for column in said:
        warn(f"'{column}' is read as a spreadsheet's dates. If that is wrong, give --verbatim '{column}'.")
    if said:
        rows = [
            replace(
                row, data={c: as_iso(v, c, None, said[c]) if c in said else v for c, v in row.data.items()}
            )
            for row in rows
        ]
    return rows, tuple(column for column, all_ in dated.items() if (all_ and typed(column)) or column in said)


def _said(rows: Sequence[Row], column: str, zero: date) -> bool:
    """Whether texts give the day of the month, which chance would seldom have them do."""
    days = [(day, row.text or "") for row in rows if (day := counted(row.data.get(column), zero))]
    found = [day for day, text in days if str(day.day) in (n.lstrip("0") for n in _FIGURE.findall(text))]
    return len({day.day for day in found}) >= _ENOUGH_DAYS and len(found) > _ENOUGH_TEXTS * len(days)


def _is_date(value: object) -> bool:
    return isinstance(value, date) or (isinstance(value, str) and as_date(value) is not None)


def counted(value: object, zero: date) -> date | None:
    """The day that a value stands for, if it may be a count of days."""
    found = _DAY_COUNT.fullmatch(str(value)) if isinstance(value, str | int | float) else None
    return zero + timedelta(int(found[1])) if found else None
