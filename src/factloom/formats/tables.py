"""A grid of cells as records: finding the header, and passing over what is not a row of data."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import date
from itertools import islice
from typing import Any

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.cells import AmbiguousCell, Reader, cell_readers, structured
from factloom.formats.columns import DATA, ID, REFERENCES, Columns, fold
from factloom.formats.date_columns import DAY_ZERO, counted
from factloom.formats.formulas import unguarded
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import NotARow, Record
from factloom.formats.totals import is_figure, without_totals

# A line's number, its cells, and what is wrong with it.
Line = tuple[int, Sequence[Any], InputError | None]

# How far down a header is looked for, under titles and notes.
HEADER_WITHIN = 30
# Room for "per 1,000" or "GBP million", but not for a name or a sentence.
_LONGEST_UNIT = 12
_WHOLE = re.compile(r"\d+\.0|")


def header_index(rows: Sequence[Sequence[Any]], columns: Columns) -> int:
    """Which of the first rows is the header: titles are narrower, and lack the names that we expect."""
    filled = [sum(map(_filled, cells)) for cells in rows]
    # The upper quartile, since titles above and sparse rows below are both narrower than the table.
    usual = sorted(filled)[len(filled) * 3 // 4]

    def rank(n: int) -> tuple[int, bool, int]:
        expected = {cell for cell in rows[n] if isinstance(cell, str) and columns.expected(cell)}
        return len(expected), filled[n] * 2 > usual, -n

    return max(range(len(rows)), key=rank)


class TableReader:
    """`place` is the start of a message's place, to which a line's number is added."""

    def __init__(
        self, place: str, options: ReadOptions, warn: Warn, delimiter: str = "", day_zero: date = DAY_ZERO
    ) -> None:
        self._place, self._options, self._warn, self._delimiter = place, options, warn, delimiter
        self._columns = Columns(options)
        self._names: list[str] = []
        self._readers: dict[str, Reader] = {}
        self._nested: set[str] = set()
        self._least = 0
        self._day_zero = day_zero
        self._header: list[str] = []
        self._headings: set[str] = set()

    def records(self, lines: Iterator[Line], sample_size: int | None) -> Iterator[Record]:
        """`sample_size` rows, or all, are looked at first to tell how numbers and dates are written."""
        return without_totals(self._records(lines, sample_size))

    def _records(self, lines: Iterator[Line], sample_size: int | None) -> Iterator[Record]:
        lines = (line for line in lines if line[2] or any(map(_filled, line[1])))
        sample = list(islice(lines, sample_size))
        if not sample:
            return
        sample = list(map(self._unless_header, self._take_header(sample)))
        self._study(sample)
        if len(sample) > 2 and self._is_units(sample[0], sample[1:]):
            self._warn(f"{self._place} {sample.pop(0)[0]}: passed over, since it looks like a row of units.")
        records = [self._record(*line) for line in sample]
        for _, _, values in records:
            if isinstance(values, AmbiguousCell):
                raise values
        yield from records
        yield from (self._record(*self._unless_header(line)) for line in lines)

    def _take_header(self, sample: list[Line]) -> list[Line]:
        at = header_index([cells for _, cells, _ in sample[:HEADER_WITHIN]], self._columns)
        (number, cells, error), body = sample[at], sample[at + 1 :]
        place = f"{self._place} {number}"
        if error:
            raise InputError(error.cause, place, error.fix)
        if at:
            self._warn(f"{place} is taken as the header; what stands above it is passed over.")
        names = [_label(cell) for cell in cells]
        self._header = list(map(fold, names))
        self._headings = {
            spelled for name in filter(None, names) for spelled in (name.casefold(), fold(name))
        }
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

    def _unless_header(self, line: Line) -> Line:
        """Joined exports repeat the header. Under one that differs, every row would be misread."""
        number, cells, _ = line
        if (
            not (first := next(filter(None, cells), None))
            or str(first).strip().casefold() not in self._headings
        ):
            return line
        names = [fold(_label(cell)) for cell in cells]
        if names[: self._least] == self._header[: self._least]:
            return number, cells, NotARow("this line repeats the header", fix="Remove it.")
        if len(self._headings.intersection(names)) > max(1, self._least / 2):
            fix = "Give its rows the columns of the first header, or a file of their own."
            raise InputError("this is a second header, with other columns", f"{self._place} {number}", fix)
        return line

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
            return place, dict(zip(names, shown, strict=False)), type(error)(error.cause, place, error.fix)
        cells = dict(zip(names, row, strict=False))
        values = {}
        try:
            for name, cell in cells.items():
                if type(cell) is str and (cell := cell.strip().strip("\0")):
                    if cell[0] in "[{" and name in self._nested:
                        cell = structured(cell)
                    elif cell[0] == "'" and self._delimiter:
                        cell = unguarded(cells[name].lstrip(" ")).strip()
                    elif name in self._readers:
                        cell = self._readers[name](cell)
                values[name] = cell
        except AmbiguousCell as doubt:
            return place, cells, AmbiguousCell(doubt.cause, place, doubt.fix)
        if self._day_zero != DAY_ZERO:
            dated = (name for name in values if self._columns.dated(name))
            values |= {name: counted(values[name], self._day_zero) or values[name] for name in dated}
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
            and len(label) <= _LONGEST_UNIT
            and not any(map(str.isdigit, label))
            and all(n < len(row) and (is_figure(row[n]) or not _filled(row[n])) for _, row, _ in below)
            and any(_filled(row[n]) for _, row, _ in below)
            for n, label in labels.items()
        )


def _filled(cell: Any) -> bool:
    return bool(cell.strip()) if type(cell) is str else cell is not None


def _specimen(cell: Any) -> str:
    """A workbook's own numbers show that a column is numeric, but not how its text cells write one."""
    return cell.strip() if isinstance(cell, str) else "0" * isinstance(cell, int | float)


def _label(cell: Any) -> str:
    return " ".join(unguarded(str(cell)).split())
