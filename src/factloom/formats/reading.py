"""Rows in, from any file that we read, from a frame, or from records in memory."""

import os
from collections.abc import Collection, Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.archives import Archive, make_archive
from factloom.formats.file_formats import FORMATS, imported
from factloom.formats.frames import frame_records, is_frame
from factloom.formats.group_hints import hinting
from factloom.formats.groups import grouped, grouped_archive, last_lines
from factloom.formats.options import AUTOMATIC, ReadOptions, Warn, unheard
from factloom.formats.records import BrokenRow, NotARow, ReadRow, Record, RowMaker
from factloom.formats.streams import input_name, open_input

__all__ = [
    "BrokenRow",
    "ReadOptions",
    "ReadRow",
    "load_archive",
    "read_archive",
    "read_entries",
    "read_rows",
    "sound_entries",
]

Location = str | os.PathLike[str]
# A `Location`, an iterable of dictionaries or of `Row`s, or a pandas or Polars frame.
Source = Any

# Rows stream, so only this many are looked at to tell how a table writes numbers and dates.
_SAMPLE = 1_000
_SOURCES = "Give a path, a list of dictionaries, or a pandas or Polars frame."


def read_entries(source: Source, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> Iterator[ReadRow]:
    """One entry for each row, read as it is asked for. The path `-` is standard input."""
    entries = _entries(source, options, warn, _SAMPLE)
    if options.group_by is None:
        yield from hinting(entries, options, warn)
        return
    lines = (cells for _, cells in _entries(source, options, unheard, _SAMPLE)) if _can_reread(source) else ()
    yield from grouped(entries, options, last_lines(lines, options.group_by), warn)


def read_rows(
    source: Source, options: ReadOptions = AUTOMATIC, warn: Warn = unheard
) -> Iterator[Row | BrokenRow]:
    return (entry.row for entry in read_entries(source, options, warn))


def sound_entries(
    source: Source, options: ReadOptions, warn: Warn
) -> Iterator[tuple[Row, Mapping[str, Any]]]:
    """For a job that cannot refuse a row: a broken one raises, and a line of totals is passed over."""
    for row, cells in read_entries(source, options, warn):
        if isinstance(row, Row):
            yield row, cells
        elif isinstance(row.error, NotARow):
            warn(row.error.passed_over)
        else:
            raise row.error


def load_archive(
    source: Source, options: ReadOptions = AUTOMATIC, warn: Warn = unheard, plain: bool = False
) -> Archive:
    """One row for each text or reference; if `plain`, every row, with no text. Any broken row raises."""
    entries: Iterable[ReadRow] = _entries(source, options, warn, None)
    if options.group_by is None:
        entries = hinting(entries, options, warn)
    else:
        entries, varying = grouped_archive(list(entries), options, warn)
        options = replace(options, varying=varying)
    return make_archive(entries, source_name(source, "the archive"), options, warn, plain)


def read_archive(source: Source, options: ReadOptions = AUTOMATIC, warn: Warn = unheard) -> list[Row]:
    return load_archive(source, options, warn).rows


def source_name(source: Source, in_memory: str = "") -> str:
    return input_name(source) if isinstance(source, str | os.PathLike) else in_memory


def _entries(source: Source, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[ReadRow]:
    make, number = RowMaker(options, warn).make, 0
    if isinstance(source, str | os.PathLike):
        for number, record in enumerate(_records(source, options, warn, sample), 1):
            yield ReadRow(make(record, number), record[1])
        if not number:
            raise InputError(
                "the file has no rows", input_name(source), "Save or export it again, with its rows."
            )
        return
    records = frame_records(source) if is_frame(source) else source
    if isinstance(records, Mapping) or not isinstance(records, Iterable):
        raise InputError(f"rows cannot be read from a {type(records).__name__}", fix=_SOURCES)
    for number, given in enumerate(records, 1):
        if isinstance(given, Row):
            yield ReadRow(given, {**given.data, options.text: given.text})
        elif isinstance(given, Mapping):
            yield ReadRow(make((f"row {number}", given, given), number), given)
        else:
            error = InputError(
                f"this row is a {type(given).__name__}, not a dictionary", f"row {number}", _SOURCES
            )
            yield ReadRow(BrokenRow(str(number), error), {})


def _records(path: Location, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[Record]:
    if options.format and options.format not in FORMATS:
        raise InputError(f"'{options.format}' is not a format", fix=f"Choose one of {', '.join(FORMATS)}.")
    # WebNLG comes as a tree of folders.
    files: list[Location] = [*sorted(Path(path).rglob("*.xml"))] if str(path) and Path(path).is_dir() else []
    for file in files or [path]:
        with open_input(file, options.format) as source:
            yield from imported(FORMATS[source.format].reader)(source, options, warn, sample)


def _can_reread(source: Source) -> bool:
    if isinstance(source, str | os.PathLike):
        return source != "-" and Path(source).is_file()
    return is_frame(source) or isinstance(source, Collection)
