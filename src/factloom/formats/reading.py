"""Rows in, from any file that we read or from records in memory."""

import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.archives import Archive, make_archive
from factloom.formats.file_formats import FORMATS, imported
from factloom.formats.options import AUTOMATIC, ReadOptions, Warn, unheard
from factloom.formats.records import BrokenRow, Cells, Record, RowMaker
from factloom.formats.streams import input_name, open_input

__all__ = [
    "BrokenRow",
    "Entry",
    "ReadOptions",
    "archive_from",
    "load_archive",
    "read_archive",
    "read_entries",
    "read_rows",
    "rows_from",
]

Location = str | os.PathLike[str]

# Rows stream, so only this many are looked at to tell how a table writes numbers and dates.
_SAMPLE = 1_000


class Entry(NamedTuple):
    """A row, and its columns as the file has them."""

    row: Row | BrokenRow
    cells: Cells


def read_entries(path: Location, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> Iterator[Entry]:
    """One entry for each row, read as it is asked for. The path `-` is standard input."""
    return _entries(_records(path, options, warn, _SAMPLE), input_name(path), options, warn)


def read_rows(
    path: Location, options: ReadOptions = AUTOMATIC, warn: Warn = unheard
) -> Iterator[Row | BrokenRow]:
    return (entry.row for entry in read_entries(path, options, warn))


def load_archive(path: Location, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> Archive:
    """One row for each text or reference. Any broken row raises."""
    name = input_name(path)
    return make_archive(
        _entries(_records(path, options, warn, None), name, options, warn), name, options, warn
    )


def read_archive(path: Location, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> list[Row]:
    return load_archive(path, options, warn).rows


def archive_from(records: Any, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> Archive:
    """As `load_archive`, from dictionaries, from `Row`s, or from a pandas or Polars frame."""
    return make_archive(_in_memory(records, options, warn), "the archive", options, warn)


def rows_from(records: Any, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> list[Row]:
    """One row for each record, with or without a text. Any broken row raises."""
    rows = []
    for row, _ in _in_memory(records, options, warn):
        if isinstance(row, BrokenRow):
            raise row.error
        rows.append(row)
    return rows


def _entries(records: Iterator[Record], name: str, options: ReadOptions, warn: Warn) -> Iterator[Entry]:
    make, number = RowMaker(options, warn).make, 0
    for number, record in enumerate(records, 1):
        yield Entry(make(record, number), record[1])
    if not number:
        raise InputError("the file has no rows", name, "Save or export it again, with its rows.")


def _records(path: Location, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[Record]:
    # WebNLG comes as a tree of folders.
    files: list[Location] = [*sorted(Path(path).rglob("*.xml"))] if str(path) and Path(path).is_dir() else []
    for file in files or [path]:
        with open_input(file, options.format) as source:
            yield from imported(FORMATS[source.format].reader)(source, options, warn, sample)


def _in_memory(records: Any, options: ReadOptions, warn: Warn) -> Iterator[Entry]:
    if hasattr(records, "collect_schema") and not hasattr(records, "iter_rows"):
        records = records.collect()
    if hasattr(records, "iter_rows"):
        records = records.iter_rows(named=True)
    elif hasattr(records, "itertuples"):
        records = (records.reset_index() if any(records.index.names) else records).to_dict("records")
    fix = "Give a path, a list of dictionaries, or a pandas or Polars frame."
    if isinstance(records, Mapping) or not isinstance(records, Iterable):
        raise InputError(f"a {type(records).__name__} is not an archive", fix=fix)
    maker = RowMaker(options, warn)
    for number, record in enumerate(records, 1):
        if isinstance(record, Row):
            yield Entry(record, {**record.data, options.text: record.text})
        elif isinstance(record, Mapping):
            yield Entry(maker.make((f"row {number}", record, record), number), record)
        else:
            raise InputError(f"this row is a {type(record).__name__}, not a dictionary", f"row {number}", fix)
