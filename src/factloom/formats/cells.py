"""What the cells of one table mean, judged column by column from a sample of its rows."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeVar

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.core.values import FLAGS
from factloom.formats.json_rows import parse_json
from factloom.formats.numerals import date_orders, decimal_marks, is_date, is_number, plain_date, plain_number
from factloom.formats.options import DecimalMark, ReadOptions
from factloom.formats.plain_values import MISSING

T = TypeVar("T")
Reader = Callable[[str], object]

# These are no value among numbers, dates or answers, but may be a name or a code anywhere else.
_BLANKS = frozenset({"na", "n.a.", "nan", "none", "null", "?", "."})
# A failed sum tells nothing of its column, but it is passed on, so that it is reported and not lost.
_INFINITE = frozenset({"inf", "-inf", "infinity", "-infinity"})
_UNTELLING = _BLANKS | _INFINITE
_NUMBER_LIST = re.compile(r"\d+(?:,\d+){2,}")
# A longer cell is no number or date, and is not worth matching or remembering.
_LONGEST_NUMERAL = 60
_REMEMBERED_CELLS = 1_024


class AmbiguousCell(InputError):
    """A cell that has two readings, and a table that does not tell which."""


def cell_readers(
    sample: Mapping[str, Sequence[str]], options: ReadOptions, delimiter: str
) -> dict[str, Reader]:
    """A reader for each column of numbers, dates or answers. `delimiter` is empty for a workbook."""
    filled = {
        name: [cell[:_LONGEST_NUMERAL] for cell in dict.fromkeys(cells) if not _blank(cell, options)]
        for name, cells in sample.items()
    }
    numeric = {name: cells for name, cells in filled.items() if _numeric(cells)}
    dated = {name: cells for name, cells in filled.items() if cells and _mostly(is_date, cells)}
    marks = {name: decimal_marks(cells) for name, cells in numeric.items()}
    orders = {name: date_orders(cells) for name, cells in dated.items()}
    table_marks, table_orders = set().union(*marks.values()), set().union(*orders.values())
    readers: dict[str, Reader] = {}
    for name, cells in filled.items():
        mark = options.decimal or _mark(marks.get(name) or table_marks, cells, delimiter)
        order = options.dates or _only(orders.get(name) or table_orders)
        number, date = (
            partial(plain_number, mark=mark),
            partial(plain_date, order=order, declared=bool(options.dates)),
        )
        if not cells:
            readers[name] = _reader(name, [date, number], frozenset())
        elif name in numeric or name in dated:
            readers[name] = _reader(name, [date if name in dated else number], _BLANKS)
        elif all(cell.casefold().removesuffix(".0") in FLAGS for cell in cells):
            readers[name] = _reader(name, [], _BLANKS)
    return readers


def structured(cell: str) -> object:
    """A list or an object that was saved into one cell, as JSON or by Python; else the cell itself."""
    if cell[-1] in "]}" and len(cell) <= limits.CELL_LENGTH:
        with suppress(ValueError):
            return parse_json(cell)
        if cell.lstrip("[{").startswith(("'", '"')):
            import ast

            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                if isinstance(value := ast.literal_eval(cell), list | dict):
                    return parse_json(json.dumps(value))
    return cell


def _reader(name: str, steps: Sequence[Callable[[str], str]], blanks: frozenset[str]) -> Reader:
    @lru_cache(_REMEMBERED_CELLS)
    def short(cell: str) -> str:
        if cell.casefold() in blanks:
            return ""
        try:
            for step in steps:
                cell = step(cell)
        except InputError as error:
            fix = f"{error.fix}, or keep the column as it is written with --verbatim '{name}'."
            raise AmbiguousCell(f"in the column '{name}', {error.cause}", fix=fix) from None
        return cell

    def read(cell: str) -> str:
        return cell if len(cell) > _LONGEST_NUMERAL or (cell.isascii() and cell.isdigit()) else short(cell)

    return read


def _mark(evident: set[DecimalMark], cells: Sequence[str], delimiter: str) -> DecimalMark | None:
    if delimiter == ";" or len(evident) > 1:
        return _only(evident)
    if evident == {"comma"}:
        # Between commas, "8,10" is as likely a list; a table that also shows 1.234,5 has settled that.
        settled = delimiter != "," or any("." in cell and "," in cell for cell in cells)
        return "comma" if settled else None
    return "point" if evident or delimiter == "," or not any("," in cell for cell in cells) else None


def _numeric(cells: Sequence[str]) -> bool:
    listed = any(_NUMBER_LIST.fullmatch(cell) and not is_number(cell) for cell in cells)
    return bool(cells) and not listed and _mostly(is_number, cells)


def _blank(cell: str, options: ReadOptions) -> bool:
    return cell in MISSING or cell in options.missing or cell.casefold() in _UNTELLING


def _mostly(test: Callable[[str], bool], cells: Sequence[str]) -> bool:
    return sum(map(test, cells)) * 2 > len(cells)


def _only(found: set[T]) -> T | None:
    return next(iter(found)) if len(found) == 1 else None
