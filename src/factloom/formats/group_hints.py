"""Noticing that a table has a line for each item, and so wants `--group-by`."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import takewhile

from factloom.core.rows import Row
from factloom.formats.group_lists import list_of
from factloom.formats.groups import key_of
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Cells, ReadRow

# Enough lines to see several groups, however long they are.
_LINES_SEEN = 500
# Below this share of rows with several lines, those few are more likely duplicates.
_SHARE_GROUPED = 0.25


def hinting(entries: Iterable[ReadRow], options: ReadOptions, warn: Warn) -> Iterator[ReadRow]:
    """The same entries, with a warning once their first lines have shown a key."""
    seen: list[ReadRow] = []
    entries = iter(entries)
    for entry in entries:
        yield entry
        seen.append(entry)
        if len(seen) == _LINES_SEEN:
            break
    lines = [(row, cells) for row, cells in seen if isinstance(row, Row)]
    first = lines[0][1] if lines else {}
    columns = (
        str(name) for name, cell in first.items() if isinstance(cell, str | int) and name != options.text
    )
    if column := next((column for column in columns if _is_key(column, lines, options)), None):
        fix = f"To make one row of them, give --group-by '{column}'."
        warn(f"Lines with the same '{column}' look like the items of one row. {fix}")
    yield from entries


def _is_key(column: str, lines: Sequence[tuple[Row, Cells]], options: ReadOptions) -> bool:
    """Whether the lines with one value stand together, and each but the first depends on the first."""
    runs: dict[str, list[Row]] = {}
    current = ""
    for row, cells in lines:
        if not (key_of(cells, column) or row.text) and _starts_anew(cells, column):
            return False
        key = key_of(cells, column) or current
        if not key or (key in runs and (key != current or not _continues(runs[key][0], row, options))):
            return False
        runs.setdefault(current := key, []).append(row)
    return sum(len(run) > 1 for run in runs.values()) >= max(2, len(runs) * _SHARE_GROUPED)


def _starts_anew(cells: Cells, column: str) -> bool:
    """A line that leaves its key to the line above leaves the columns before it blank too."""
    return any(key_of(cells, str(name)) for name in takewhile(lambda name: str(name) != column, cells))


def _continues(first: Row, row: Row, options: ReadOptions) -> bool:
    if first.text:
        return row.text in (None, first.text)
    # With no text to tell, it leaves cells blank, or has what the model knows only as part of a list.
    return row.data.keys() < first.data.keys() or bool(list_of(row.data, options.fields)[1])
