"""Rows in, from any file that we read or from records in memory."""

import csv
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import msgspec

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.markup import read_markup
from factloom.formats.options import ReadOptions, Warn, unheard

__all__ = ["BrokenRow", "ReadOptions", "read_archive", "read_rows", "rows_from"]


class BrokenRow(msgspec.Struct, frozen=True):
    id: str
    error: InputError


def _row(record: Any, number: int, place: str, options: ReadOptions) -> Row:
    record = dict(record)
    row_id = str(record.pop("id", None) or number)
    text, references = record.pop(options.text, None), tuple(record.pop("references", None) or ())
    markup, tree, marks = record.pop("markup", None), record.pop("tree", None), None
    data = record["data"] if isinstance(record.get("data"), dict) else record
    if markup:
        text, data, marks = read_markup(markup)
    data = {key: value for key, value in data.items() if key not in options.ignore and value != ""}
    return Row(row_id, data, text, references, marks, tree, place)


def read_rows(
    path: str | os.PathLike[str], options: ReadOptions = ReadOptions(), warn: Warn = unheard
) -> Iterator[Row | BrokenRow]:
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        records = csv.DictReader(file) if str(path).endswith(".csv") else map(msgspec.json.decode, file)
        for number, record in enumerate(records, 1):
            yield _row(record, number, f"{path}, line {number}", options)


def read_archive(
    path: str | os.PathLike[str], options: ReadOptions = ReadOptions(), warn: Warn = unheard
) -> list[Row]:
    return [row for row in read_rows(path, options) if isinstance(row, Row) and row.text]


def rows_from(records: Any, options: ReadOptions = ReadOptions(), warn: Warn = unheard) -> list[Row]:
    return [
        record if isinstance(record, Row) else _row(record, number, f"row {number}", options)
        for number, record in enumerate(records, 1)
    ]
