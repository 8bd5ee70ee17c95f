"""Records out as a table. Only the last row tells all the columns, so rows wait in a temporary file."""

import csv
import io
import math
import pickle
import re
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, datetime, time
from functools import lru_cache
from itertools import islice
from pathlib import Path
from typing import IO, Any

import msgspec

from factloom.core.errors import InputError
from factloom.formats.columns import DATA
from factloom.formats.options import OutputFormat
from factloom.formats.parquet import arrow, write_parquet
from factloom.formats.records import Cells

_BATCH = 2_000
_FORMULA = re.compile(r"[\t\r]|\s*[=+\-@＝＋－＠](?![\d.,]*\Z)|\s*[=@＝＠]")
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH, _EXACT_DIGITS = 1_048_576, 16_384, 32_767, 15
_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")


@contextmanager
def table_output(file: IO[bytes], chosen: OutputFormat, prefix: str, name: str) -> Iterator["_Spool"]:
    if chosen == "parquet":
        arrow(name)
    with tempfile.TemporaryFile() as waiting:
        spool = _Spool(waiting, prefix)
        yield spool
        if chosen == "parquet":
            write_parquet(file, spool.names, spool.batches, cell_text)
        elif chosen == "xlsx":
            _write_workbook(file, spool, name)
        else:
            _write_delimited(file, spool, "\t" if chosen == "tsv" else ",")


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date | time):
        return value.isoformat()
    if value is None or value in ([], (), {}) or (isinstance(value, float) and not math.isfinite(value)):
        return ""
    return _ENCODER.encode(value).decode().strip('"')


def guarded(cell: str) -> str:
    """A cell that a spreadsheet will show as text, and not run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


class _Spool:
    def __init__(self, file: IO[bytes], prefix: str) -> None:
        self._file = file
        self._prefixed = lru_cache(lambda names: [prefix + name for name in names])
        self._given: dict[str, object] = {}
        self._added: dict[str, object] = {}
        self._batch: list[Cells] = []
        self._saved = 0

    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        row = dict(beside or ())
        if isinstance(inner := row.get(DATA), dict) and inner.keys().isdisjoint(row):
            del row[DATA]
            row |= inner
        # What an earlier run wrote there is stale, also where this record leaves the column out.
        for name in row.keys() & self._prefixed(getattr(record, "__struct_fields__", ())):
            del row[name]
        values = msgspec.to_builtins(record)
        added = dict(zip(self._prefixed(tuple(values)), values.values(), strict=True))
        self._given |= row
        self._added |= added
        self._batch.append(row | added)
        if len(self._batch) == _BATCH:
            pickle.dump(self._batch, self._file)
            self._batch, self._saved = [], self._saved + 1

    @property
    def names(self) -> list[str]:
        return [*(name for name in self._given if name not in self._added), *self._added]

    def batches(self) -> Iterator[list[Cells]]:
        self._file.seek(0)
        for _ in range(self._saved):
            yield pickle.load(self._file)
        yield self._batch

    def lines(self) -> Iterator[Sequence[object]]:
        yield (names := self.names)
        for batch in self.batches():
            for row in batch:
                yield list(map(row.get, names))


def _write_delimited(file: IO[bytes], spool: _Spool, delimiter: str) -> None:
    lines = spool.lines()
    while batch := list(islice(lines, _BATCH)):
        text = io.StringIO()
        csv.writer(text, delimiter=delimiter).writerows(
            [cell if type(cell) is str and cell[:1].isalnum() else _shown(cell) for cell in cells]
            for cells in batch
        )
        file.write(text.getvalue().encode())


def _shown(cell: object) -> str:
    return "" if cell is None or cell == () else guarded(cell_text(cell))


def _write_workbook(file: IO[bytes], spool: _Spool, name: str) -> None:
    import xlsxwriter

    fix = "Write .csv, .parquet or .jsonl instead."
    with tempfile.TemporaryDirectory() as folder:
        packed = Path(folder) / "results.xlsx"
        book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
        book.set_properties({"created": datetime(2000, 1, 1)})
        sheet = book.add_worksheet("Results")
        sheet.freeze_panes(1, 0)
        styles = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
        formats = {kind: book.add_format({"num_format": style}) for kind, style in styles.items()}
        try:
            for row, cells in enumerate(spool.lines()):
                if row >= _SHEET_ROWS or len(cells) > _SHEET_COLUMNS:
                    raise InputError(
                        f"a sheet holds {_SHEET_ROWS:,} rows of {_SHEET_COLUMNS:,} cells", name, fix
                    )
                for column, cell in enumerate(cells):
                    if _write_cell(sheet, row, column, cell, formats):
                        cause = f"a cell is longer than the {_CELL_LENGTH:,} characters that Excel holds"
                        raise InputError(cause, f"{name}, row {row + 1}, column '{spool.names[column]}'", fix)
        finally:
            _close(book)
        with packed.open("rb") as whole:
            shutil.copyfileobj(whole, file)


def _write_cell(sheet: Any, row: int, column: int, cell: Any, formats: dict[type, object]) -> object:
    """Truthy if the cell did not fit. Strings are written as strings, so none is ever a formula."""
    if isinstance(cell, bool):
        return sheet.write_boolean(row, column, cell)
    if isinstance(cell, int | float) and abs(cell) < 10**_EXACT_DIGITS:
        return sheet.write_number(row, column, cell)
    if type(cell) in formats and getattr(cell, "year", 1901) > 1900 and not getattr(cell, "tzinfo", None):
        return sheet.write_datetime(row, column, cell, formats[type(cell)])
    text = cell_text(cell)
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text markup, and put it in the sheet unescaped.
        return sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    return text and sheet.write_string(row, column, text)


def _close(book: Any) -> None:
    from xlsxwriter.exceptions import FileCreateError

    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
