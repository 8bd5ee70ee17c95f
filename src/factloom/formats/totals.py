"""Lines of totals, anywhere in a table. A firm may be called Total, so a label is seldom enough."""

import re
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from math import fsum, isclose
from typing import Any

from factloom.core.errors import InputError
from factloom.core.values import as_number
from factloom.formats.numerals import is_date, is_number
from factloom.formats.records import Cells, NotARow, Record

_WORD = r"totals?|sum|summe|gesamt|insgesamt"
_CERTAIN = re.compile(r"(?:sub[- ]?totals?|grand totals?|zwischensumme|gesamtsumme)\b", re.IGNORECASE)
_BARE = re.compile(rf"(?:{_WORD}):?", re.IGNORECASE)
# A spreadsheet's own subtotals are labelled "North Total".
_LABEL = re.compile(rf"{_CERTAIN.pattern}|^(?:{_WORD})\b|\b(?:{_WORD}):?$", re.IGNORECASE)
# Every row is asked, and this is much the quicker.
_HINT = re.compile("total|sum|gesamt").search
# Anything longer is prose.
_LONGEST_LABEL = 60
# Rows stream, so only this many are kept to be added up.
_KEPT = 1_000
# Sums of rounded figures may be off by this share.
_ROUNDING = 1e-3


def without_totals(records: Iterator[Record]) -> Iterator[Record]:
    """The same records, with a `NotARow` for the values of each line of totals."""
    start = list(islice(records, _KEPT))
    # A total may head the table too.
    whole = [values for _, _, values in start if not isinstance(values, InputError) and not _label(values)]
    above: deque[Cells] = deque(maxlen=_KEPT)
    since = 0
    for place, cells, values in chain(start, records):
        if isinstance(values, InputError):
            since *= not isinstance(values, NotARow)
        elif (label := _label(values)) and _is_total(values, label, list(above), since, whole):
            values, since = NotARow("this is a row of totals, not of data", place, "Remove it."), 0
        else:
            above.append(values)
            since += 1
        yield place, cells, values


def is_figure(cell: Any) -> bool:
    return is_number(cell.strip()) or is_date(cell.strip()) if isinstance(cell, str) else cell is not None


def _label(values: Cells) -> str:
    """The column that calls this line a total, if one does: its first with anything in it, or the next."""
    second = False
    for name, value in values.items():
        if (
            type(value) is str
            and len(value) <= _LONGEST_LABEL
            and _HINT(value.lower())
            and _LABEL.search(value)
        ):
            return name
        if value and second:
            break
        second = second or bool(value)
    return ""


def _is_total(values: Cells, label: str, above: Sequence[Cells], since: int, whole: Sequence[Cells]) -> bool:
    """`since` counts the rows since the last total. `whole` is the start of the table, or all of it."""
    if _CERTAIN.match(values[label]):
        return True
    others = {name: value for name, value in values.items() if name != label and value not in ("", None)}
    worded = [name for name, value in others.items() if not is_figure(value)]
    bare = _BARE.fullmatch(values[label])
    if bare and not worded:
        # It has nothing but figures, and there are too many rows to add up, or all of them have words too.
        named = (name for name in values.keys() - others.keys() - {label})
        lacking = any(all(row.get(name) and not is_figure(row[name]) for row in whole) for name in named)
        if len(above) == _KEPT or (len(whole) > 1 and lacking):
            return True
    groups = above[len(above) - since :], above, whole
    figures = dict(_numbers(others.items()))
    # A group of one row has that row's figures over again, under its name: "North", then "North Total".
    alone = since == 1 and not worded and (bare or str(above[-1].get(label)) in values[label])
    if alone and figures and figures.items() <= dict(_numbers(above[-1].items())).items():
        return True
    return any(_adds_up(rows, name, total) for rows in groups for name, total in figures.items())


def _adds_up(rows: Sequence[Cells], name: str, total: float) -> bool:
    parts = [number for _, number in _numbers((name, row.get(name)) for row in rows)]
    return len(parts) > 1 and isclose(fsum(parts), total, rel_tol=_ROUNDING)


def _numbers(cells: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, float]]:
    return ((name, float(number)) for name, cell in cells if (number := as_number(str(cell))))
