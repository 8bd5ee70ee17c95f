"""A grid of cells as records: finding the header, and passing over what is not a row of data."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from math import fsum, isclose
from typing import Any

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.cells import AmbiguousCell, Reader, cell_readers, structured
from factloom.formats.columns import DATA, ID, REFERENCES, Columns
from factloom.formats.numerals import is_date, is_number
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Record

# A line's number, its cells, and what is wrong with it.
Line = tuple[int, Sequence[Any], InputError | None]

HEADER_WITHIN = 30
_FORMULA_GUARDS = ("'=", "'+", "'-", "'@")
_WHOLE = re.compile(r"\d+\.0|")
_TOTALS = frozenset({"total", "totals", "grand total", "sum", "summe", "gesamt"})


def header_index(rows: Sequence[Sequence[Any]], columns: Columns) -> int:
    """Which of the first rows is the header: titles are narrower, and lack the names that we expect."""
    filled = [sum(map(_filled, cells)) for cells in rows]
    usual = sorted(filled)[len(filled) * 3 // 4]

    def rank(n: int) -> tuple[int, bool, int]:
        expected = {cell for cell in rows[n] if isinstance(cell, str) and columns.expected(cell)}
        return len(expected), filled[n] * 2 > usual, -n

    return max(range(len(rows)), key=rank)


class Table:
    """`place` is the start of a message's place, to which a line's number is added."""

    def __init__(self, place: str, options: ReadOptions, warn: Warn, delimiter: str = "") -> None:
        self._place, self._options, self._warn, self._delimiter = place, options, warn, delimiter
        self._columns = Columns(options)
        self._names: list[str] = []
        self._readers: dict[str, Reader] = {}
        self._nested: set[str] = set()
        self._least = 0

    def records(self, lines: Iterator[Line], sample_size: int | None) -> Iterator[Record]:
        """`sample_size` rows, or all, are looked at first to tell how numbers and dates are written."""
        lines = (line for line in lines if line[2] or any(map(_filled, line[1])))
        sample = list(islice(lines, sample_size))
        if not sample:
            return
        sample = self._take_header(sample)
        self._study(sample)
        if len(sample) > 2 and self._is_units(sample[0], sample[1:]):
            self._warn(f"{self._place} {sample.pop(0)[0]}: passed over, since it looks like a row of units.")
        records = [self._record(*line) for line in sample]
        for _, _, values in records:
            if isinstance(values, AmbiguousCell):
                raise values
        short = sample_size is None or len(sample) < sample_size - HEADER_WITHIN
        last: Record | None = None
        for record in chain(records, (self._record(*line) for line in lines)):
            if last:
                yield last
            last = record
        if last:
            yield self._unless_totals(last, records[:-1] if short else None)

    def _take_header(self, sample: list[Line]) -> list[Line]:
        at = header_index([cells for _, cells, _ in sample[:HEADER_WITHIN]], self._columns)
        (number, cells, error), body = sample[at], sample[at + 1 :]
        place = f"{self._place} {number}"
        if error:
            raise InputError(error.cause, place, error.fix)
        if at:
            self._warn(f"{place} is taken as the header; what stands above it is passed over.")
        names = [_label(cell) for cell in cells]
        self._least = max(n for n, name in enumerate(names, 1) if name or n == 1)
        if self._least > limits.FIELDS:
            cause = f"the table has {self._least:,} columns; the limit is {limits.FIELDS:,}"
            raise InputError(cause, place, "Remove the columns that no text needs.")
        for name, count in Counter(names).items():
            if name and count > 1 and self._columns.name(name) is not None:
                fix = f"Give each column a name of its own, or leave them out with --ignore '{name}'."
                raise InputError(f"{count} columns are called '{name}'", place, fix)
        used = {
            n for _, row, _ in body for n in range(self._least, min(len(row), len(names))) if _filled(row[n])
        }
        seen: Counter[str] = Counter()
        for n, name in enumerate(names[: max(used, default=self._least - 1) + 1], 1):
            seen[name] += 1
            self._names.append(f"column {n}" if not name else name + "_" * (seen[name] - 1))
        if self._options.fields and not any(map(self._columns.expected, self._names)):
            self._warn(
                f"{place}: no column has the name of one of the model's fields. Is the header missing?"
            )
        return body

    def _study(self, sample: list[Line]) -> None:
        whole = [cells for _, cells, error in sample if not error and len(cells) >= self._least]
        typed = {
            name: [_specimen(cells[n]) for cells in whole if n < len(cells)]
            for n, name in enumerate(self._names)
            if self._columns.typed(name) and self._columns.matters(name)
        }
        self._readers = cell_readers(typed, self._options, self._delimiter)
        for n, name in enumerate(self._names):
            # A program that takes every number for a decimal does so for all ids, or for none.
            if self._columns.name(name) == ID and all(_WHOLE.fullmatch(_specimen(row[n])) for row in whole):
                self._readers[name] = lambda cell: cell.removesuffix(".0")
            listed = self._columns.name(name) in (REFERENCES, DATA) or self._columns.separators(name)
            if listed or self._columns.typed(name):
                self._nested.add(name)
            if (
                "NA" in typed.get(name, ())
                and name not in self._readers
                and "NA" not in self._options.missing
            ):
                self._warn(
                    f"'NA' in the column '{name}' is read as a value. If it means none, give --missing NA."
                )

    def _record(self, number: int, row: Sequence[Any], error: InputError | None) -> Record:
        place, names = f"{self._place} {number}", self._names
        if (
            error
            or len(row) < self._least
            or (len(row) > len(names) and any(map(_filled, row[len(names) :])))
        ):
            error = error or self._wrong_width(len(row))
            shown = (
                cell.encode(errors="replace").decode() if isinstance(cell, str) else cell for cell in row
            )
            return place, dict(zip(names, shown, strict=False)), InputError(error.cause, place, error.fix)
        cells = dict(zip(names, row, strict=False))
        values = {}
        try:
            for name, cell in cells.items():
                if type(cell) is str and (cell := cell.strip().strip("\0")):
                    if cell[0] in "[{" and name in self._nested:
                        cell = structured(cell)
                    elif cell[0] == "'" and self._delimiter and cell.startswith(_FORMULA_GUARDS):
                        cell = cell[1:]
                    elif name in self._readers:
                        cell = self._readers[name](cell)
                values[name] = cell
        except AmbiguousCell as doubt:
            return place, cells, AmbiguousCell(doubt.cause, place, doubt.fix)
        return place, cells, values

    def _wrong_width(self, found: int) -> InputError:
        cause = f"this row has {found:,} cell{'s' * (found != 1)}, but the header has {len(self._names):,}"
        fix = "Give every row one cell for each column, with quotes around any cell that holds a separator."
        return InputError(cause, fix=fix)

    def _is_units(self, line: Line, below: Sequence[Line]) -> bool:
        """Short labels with no digits, which stand only over numbers."""
        labels = {n: cell for n, cell in enumerate(line[1]) if _filled(cell)}
        return not line[2] and all(
            isinstance(label, str)
            and len(label) <= 12
            and not any(map(str.isdigit, label))
            and all(n < len(row) and (_is_figure(row[n]) or not _filled(row[n])) for _, row, _ in below)
            and any(_filled(row[n]) for _, row, _ in below)
            for n, label in labels.items()
        )

    def _unless_totals(self, last: Record, above: Sequence[Record] | None) -> Record:
        """A firm may be called Total, so a table short enough to have been kept must also add up."""
        place, cells, values = last
        if isinstance(values, InputError):
            return last
        label, *figures = [(name, value) for name, value in values.items() if _filled(value)] or [("", "")]
        if str(label[1]).casefold().rstrip(":") not in _TOTALS or not all(_is_figure(v) for _, v in figures):
            return last
        if above is not None and not any(_adds_up(above, name, total) for name, total in figures):
            return last
        return place, cells, TotalsRow("this is a row of totals, not of data", place, "Remove it.")


class TotalsRow(InputError):
    """The sums under a table: no row to write about, and no reason to stop learning."""


def _adds_up(records: Sequence[Record], name: str, total: Any) -> bool:
    column = (values.get(name) for _, _, values in records if not isinstance(values, InputError))
    with suppress(ValueError, TypeError, OverflowError):
        return isclose(
            fsum(float(value) for value in column if value and _is_figure(value)), float(total), rel_tol=1e-3
        )
    return False


def _is_figure(cell: Any) -> bool:
    return is_number(cell.strip()) or is_date(cell.strip()) if isinstance(cell, str) else cell is not None


def _filled(cell: Any) -> bool:
    return bool(cell.strip()) if type(cell) is str else cell is not None


def _specimen(cell: Any) -> str:
    """A workbook's own numbers show that a column is numeric, but not how its text cells write one."""
    return cell.strip() if isinstance(cell, str) else "0" * isinstance(cell, int | float)


def _label(cell: Any) -> str:
    label = " ".join(str(cell).split())
    return label[1:] if label.startswith(_FORMULA_GUARDS) else label
