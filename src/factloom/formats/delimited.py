"""CSV and TSV in and out, whatever the separator. A bad quote costs one row only."""

import csv
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import chain, islice
from typing import IO

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.decoding import read_lines, undecoded
from factloom.formats.formulas import guarded
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Record
from factloom.formats.spool import BATCH, Spool, cell_text, spooled
from factloom.formats.streams import OpenInput
from factloom.formats.tables import Line, TableReader

_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
# Enough to get past a title and a few cells of many lines.
_SNIFFED_LINES = 200
# Matching the first line counts for more than one other line, but less than two: it may be a title.
_HEADER_WEIGHT = 1.5
_QUOTE_FIX = 'Put the whole cell in quotes, and double each quote inside it ("").'


def read_delimited(
    source: OpenInput, options: ReadOptions, warn: Warn, sample: int | None
) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_LENGTH))
    lines = read_lines(source, options.encoding, warn)
    start = list(islice(lines, _SNIFFED_LINES))
    if start and (declared := _DECLARED.fullmatch(start[0])) and declared[1] not in '" \r':
        delimiter, start[0] = declared[1], "\n"
    else:
        delimiter = max("\t,;|" if source.format == "tsv" else ",;\t|", key=lambda mark: _fit(start, mark))
    table = TableReader(f"{source.name}, line", options, warn, delimiter)
    return table.records(_split(chain(start, lines), delimiter), sample)


def _fit(lines: list[str], delimiter: str) -> float:
    """How many rows a separator cuts into the same number of cells, the header's counting most."""
    widths: list[int] = []
    with suppress(csv.Error):
        widths.extend(len(cells) for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    counts = Counter(width for width in widths if width > 1)
    first = next((width for width in widths if width), 0)
    return max((count + _HEADER_WEIGHT * (width == first) for width, count in counts.items()), default=0)


def _split(lines: Iterator[str], delimiter: str) -> Iterator[Line]:
    again: deque[str] = deque()
    taken: list[str] = []

    def feed() -> Iterator[str]:
        while (line := again.popleft() if again else next(lines, None)) is not None:
            taken.append(line)
            yield line

    number = 1
    while True:
        try:
            for cells in csv.reader(feed(), delimiter=delimiter, skipinitialspace=True, strict=True):
                yield number, cells, undecoded("".join(taken), "")
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            # An unclosed quote has swallowed the lines after it, which are rows of their own.
            again.extendleft(reversed(taken[1:]))
            yield _misquoted(number, taken[0], delimiter)
            number += 1
            taken.clear()


def _misquoted(number: int, line: str, delimiter: str) -> Line:
    if line.count('"') % 2 == 0:
        if delimiter == "\t":
            # Many programs write tabs with no quoting at all, so the quotes belong to the text.
            return number, line.rstrip("\r\n").split("\t"), undecoded(line, "")
        with suppress(csv.Error):
            tight = re.sub(rf'" +(?={re.escape(delimiter)}|\r|$)', '"', line)
            cells = next(csv.reader([tight], delimiter=delimiter, skipinitialspace=True, strict=True))
            return number, cells, undecoded(line, "")
    error = InputError("a quote is never closed, or stands inside a quoted cell", fix=_QUOTE_FIX)
    return number, line.rstrip("\r\n").split(delimiter), error


@contextmanager
def _output(file: IO[bytes], prefix: str, name: str, delimiter: str) -> Iterator[Spool]:
    with spooled(prefix) as spool:
        yield spool
        lines = spool.lines()
        while batch := list(islice(lines, BATCH)):
            text = io.StringIO()
            csv.writer(text, delimiter=delimiter).writerows(
                [cell if type(cell) is str and cell[:1].isalnum() else _shown(cell) for cell in cells]
                for cells in batch
            )
            file.write(text.getvalue().encode())


csv_output, tsv_output = partial(_output, delimiter=","), partial(_output, delimiter="\t")


def _shown(cell: object) -> str:
    return "" if cell is None or cell == () else guarded(cell_text(cell))
