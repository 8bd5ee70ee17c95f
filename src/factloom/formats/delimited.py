"""The lines of a CSV or TSV file as cells, whatever the separator. A bad quote costs one row only."""

import csv
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.formats.decoding import read_lines, undecoded
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Record
from factloom.formats.streams import Input
from factloom.formats.tables import Line, Table

_DECLARED = re.compile(r'"?sep=(.)"?\s*', re.IGNORECASE)
_SNIFFED_LINES = 200
_QUOTE_FIX = 'Put the whole cell in quotes, and double each quote inside it ("").'


def read_delimited(source: Input, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[Record]:
    csv.field_size_limit(max(csv.field_size_limit(), limits.ROW_LENGTH))
    lines = read_lines(source, options.encoding, warn)
    start = list(islice(lines, _SNIFFED_LINES))
    if start and (declared := _DECLARED.fullmatch(start[0])) and declared[1] not in '" \r':
        delimiter, start[0] = declared[1], "\n"
    else:
        delimiter = max("\t,;|" if source.format == "tsv" else ",;\t|", key=lambda mark: _fit(start, mark))
    table = Table(f"{source.name}, line", options, warn, delimiter)
    return table.records(_split(chain(start, lines), delimiter), sample)


def _fit(lines: list[str], delimiter: str) -> int:
    """How many rows a separator cuts into the same number of cells, the header's counting most."""
    widths: list[int] = []
    with suppress(csv.Error):
        widths.extend(len(cells) for cells in csv.reader(lines, delimiter=delimiter, skipinitialspace=True))
    counts = Counter(width for width in widths if width > 1)
    first = next((width for width in widths if width), 0)
    return max((count * 2 + 3 * (width == first) for width, count in counts.items()), default=0)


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
