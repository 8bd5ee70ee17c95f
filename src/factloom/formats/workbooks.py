"""Records from one sheet of a workbook: Excel's formats, or OpenDocument's."""

import io
from collections.abc import Iterator
from itertools import islice
from typing import Any

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from factloom.core.errors import InputError
from factloom.formats.columns import Columns, fold
from factloom.formats.date_columns import DAY_ZERO, DAY_ZERO_1904
from factloom.formats.numerals import SHEET_DIGITS
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Record
from factloom.formats.streams import OpenInput
from factloom.formats.tables import HEADER_WITHIN, Line, TableReader
from factloom.formats.workbook_display import sheet_display


def read_workbook(
    source: OpenInput, options: ReadOptions, warn: Warn, sample: int | None
) -> Iterator[Record]:
    content = source.stream.read()
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheet = _sheet(book, source.name, options, warn)
    except CalamineError as error:
        fix = "Open it in a spreadsheet program, and save it again with no password."
        raise InputError(f"this is not a workbook that can be read ({error})", source.name, fix) from None
    display = sheet_display(content, sheet.name)
    day_zero = DAY_ZERO_1904 if display.counts_from_1904 else DAY_ZERO
    table = TableReader(f"{source.name}, sheet '{sheet.name}', row", options, warn, day_zero=day_zero)
    return table.records(_lines(sheet, display.cells), sample)


def _sheet(book: CalamineWorkbook, name: str, options: ReadOptions, warn: Warn) -> CalamineSheet:
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    if options.sheet is not None:
        for sheet in sheets:
            if fold(sheet.name) == fold(options.sheet):
                return book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        fix = f"Give --sheet one of: {', '.join(sheet.name for sheet in sheets)}."
        raise InputError(f"there is no sheet called '{options.sheet}'", name, fix)
    visible = (
        book.get_sheet_by_name(sheet.name, load_merged_cells=False)
        for sheet in sheets
        if sheet.visible == SheetVisibleEnum.Visible
    )
    filled = [sheet for sheet in visible if sheet.start is not None]
    if not filled:
        raise InputError("the workbook is empty", name, "Save it again, with its rows.")
    columns = Columns(options)

    def expected_names(sheet: CalamineSheet) -> int:
        rows = islice(sheet.iter_rows(), HEADER_WITHIN)
        return max(sum(isinstance(cell, str) and columns.expected(cell) for cell in row) for row in rows)

    chosen = max(filled, key=expected_names)
    if len(filled) > 1:
        warn(f"{name} has {len(filled)} sheets, and '{chosen.name}' is read. Choose another with --sheet.")
    return chosen


def _lines(sheet: CalamineSheet, displayed: dict[tuple[int, int], str]) -> Iterator[Line]:
    if sheet.start is None:
        return
    for n, row in enumerate(sheet.iter_rows()):
        cells = [_shown(cell) if type(cell) is float else cell for cell in row]
        if displayed:
            cells = [displayed.get((n, column), cell) for column, cell in enumerate(cells, sheet.start[1])]
        yield n + 1, cells, None


def _shown(number: Any) -> int | float | str:
    """A spreadsheet has one kind of number and keeps 15 digits of it: 3 is not 3.0, and 0.1 + 0.2 is 0.3."""
    shown = f"{number:.{SHEET_DIGITS}G}"
    if abs(number) >= 10**SHEET_DIGITS:
        # Written out in full, it would end in digits that nobody typed.
        return shown
    return int(rounded) if (rounded := float(shown)).is_integer() else rounded
