"""Records out as an Excel workbook, in which no text is ever a formula and no number loses a digit."""

import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time
from decimal import Decimal
from pathlib import Path
from typing import IO, Any

import xlsxwriter
from xlsxwriter.exceptions import FileCreateError

from factloom.core.errors import InputError
from factloom.formats.numerals import SHEET_DIGITS
from factloom.formats.spool import Spool, cell_text, spooled

# Excel's own limits.
_SHEET_ROWS, _SHEET_COLUMNS, _CELL_LENGTH, _FIRST_YEAR = 1_048_576, 16_384, 32_767, 1901
_STYLES = {date: "yyyy-mm-dd", datetime: "yyyy-mm-dd hh:mm:ss", time: "hh:mm:ss"}
_FIX = "Write .csv, .parquet or .jsonl instead."


@contextmanager
def workbook_output(file: IO[bytes], prefix: str, name: str) -> Iterator[Spool]:
    with spooled(prefix) as spool:
        yield spool
        with tempfile.TemporaryDirectory() as folder:
            packed = Path(folder) / "results.xlsx"
            book = xlsxwriter.Workbook(packed, {"constant_memory": True, "tmpdir": folder, "use_zip64": True})
            try:
                _fill(book, spool, name)
            finally:
                _close(book)
            with packed.open("rb") as whole:
                shutil.copyfileobj(whole, file)


def _fill(book: Any, spool: Spool, name: str) -> None:
    # With a fixed date, the same results give the same bytes.
    book.set_properties({"created": datetime(2000, 1, 1)})
    sheet = book.add_worksheet("Results")
    sheet.freeze_panes(1, 0)
    formats = {kind: book.add_format({"num_format": style}) for kind, style in _STYLES.items()}
    for row, cells in enumerate(spool.lines()):
        if row >= _SHEET_ROWS or len(cells) > _SHEET_COLUMNS:
            raise InputError(f"a sheet holds {_SHEET_ROWS:,} rows of {_SHEET_COLUMNS:,} cells", name, _FIX)
        for column, cell in enumerate(cells):
            if _write_cell(sheet, row, column, cell, formats):
                cause = f"a cell is longer than the {_CELL_LENGTH:,} characters that Excel holds"
                raise InputError(cause, f"{name}, row {row + 1}, column '{spool.names[column]}'", _FIX)


def _write_cell(sheet: Any, row: int, column: int, cell: Any, formats: dict[type, Any]) -> object:
    """Truthy if the cell did not fit."""
    if isinstance(cell, bool):
        return sheet.write_boolean(row, column, cell)
    if isinstance(cell, Decimal) and cell == Decimal(f"{float(cell):.{SHEET_DIGITS}g}"):
        cell = float(cell)
    if isinstance(cell, int | float) and abs(cell) < 10**SHEET_DIGITS:
        return sheet.write_number(row, column, cell)
    dated = type(cell) in formats and getattr(cell, "year", _FIRST_YEAR) >= _FIRST_YEAR
    if dated and not getattr(cell, "tzinfo", None):
        return sheet.write_datetime(row, column, cell, formats[type(cell)])
    if len(text := cell_text(cell)) > _CELL_LENGTH:
        return True
    if text.startswith("<r>") and text.endswith("</r>"):
        # XlsxWriter would take this for its own rich-text markup, and put it in the sheet unescaped.
        return sheet.write_rich_string(row, column, text[:1], text[1:2], text[2:])
    return text and sheet.write_string(row, column, text)


def _close(book: Any) -> None:
    try:
        book.close()
    except FileCreateError as error:
        raise error.args[0] from None
