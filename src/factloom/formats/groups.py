"""Which lines of a table belong to one row, for `--group-by`. `group_lists` makes their data one."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.columns import DATA, fold
from factloom.formats.group_lists import first_values, is_blank, one_row, varying_in
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import BrokenRow, Cells, NotARow, ReadRow

# A key and its lines. A line that belongs to no group, such as a total, stands alone with no key.
Group = tuple[str, list[ReadRow]]


def grouped_archive(
    lines: Sequence[ReadRow], options: ReadOptions, warn: Warn
) -> tuple[list[ReadRow], tuple[str, ...]]:
    """The rows, and the columns that vary within any of them."""
    column = options.group_by or ""
    last = last_lines((cells for _, cells in lines), column)
    if lines and not last:
        raise _no_key_column(column, lines[0])
    groups = list(_groups(lines, column, last))
    found = (varying_in([row.data for row, _ in group if isinstance(row, Row)]) for _, group in groups)
    options = replace(options, varying=tuple(dict.fromkeys(chain.from_iterable(found))))
    listed = ", ".join(options.varying) or "none"
    warn(f"{len(lines):,} lines make {len(last):,} rows. The columns that vary within a row: {listed}.")
    return [_merged(group, options) for group in groups], options.varying


def grouped(
    lines: Iterator[ReadRow], options: ReadOptions, last: Mapping[str, int], warn: Warn
) -> Iterator[ReadRow]:
    """New rows, as they are asked for. For a model that was learned from groups, they need not be any."""
    column = options.group_by or ""
    for first in lines:
        groups = _groups(chain([first], lines), column, last)
        if not last and isinstance(first.row, Row) and key_of(first.cells, column) is None:
            if not options.varying:
                raise _no_key_column(column, first)
            if any(not isinstance(first.row.data.get(name, []), list) for name in options.varying):
                warn(f"{first.row.place}: there is no column '{column}' to group by, so each line is a row.")
            groups = ((line.row.id, [line]) for line in chain([first], lines))
        yield from (_merged(group, options) for group in groups)


def whole_row(row: Row | BrokenRow, options: ReadOptions) -> Row | BrokenRow:
    """A row that came by itself, in the form that it would have as a group of one."""
    if options.varying and isinstance(row, Row) and row.marks is None:
        return replace(row, data=one_row([row.data], options))
    return row


def key_of(cells: Cells, column: str) -> str | None:
    """None if there is no such column. It is read from the cells, since it may be the id, or ignored."""
    if column not in cells:
        if isinstance(inner := cells.get(DATA), dict):
            cells = {**inner, **cells}
        column = next((name for name in cells if fold(str(name)) == fold(column)), "")
        if not column:
            return None
    return "" if is_blank(cells[column]) else str(cells[column]).strip()


def last_lines(lines: Iterable[Cells], column: str) -> dict[str, int]:
    """The number of the last line that has each key, from a first look through the input."""
    return {key: n for n, cells in enumerate(lines) if (key := key_of(cells, column))}


def _groups(entries: Iterable[ReadRow], column: str, last: Mapping[str, int]) -> Iterator[Group]:
    """In the order of their first lines, each as soon as it is whole.

    An input that can be read only once has no `last`, and so must have each group's lines together.
    """
    waiting: dict[object, Group] = {}
    given: set[str] = set()
    current = ""
    for n, entry in enumerate(entries):
        row, key = entry.row, key_of(entry.cells, column)
        if isinstance(row, BrokenRow) and (isinstance(row.error, NotARow) or not (key or current)):
            waiting[n] = "", [entry]
        elif not (current := key or current):
            error = InputError(f"this line has no '{column}'", _place(row), "Give it the key of its group.")
            waiting[n] = "", [ReadRow(BrokenRow(row.id, error), entry.cells)]
        elif current in given:
            fix = f"Sort the lines by '{column}', or give them as a file."
            raise InputError(f"the lines of '{current}' are not together", _place(row), fix)
        else:
            waiting.setdefault(current, (current, []))[1].append(entry)
        while waiting:
            slot, (first, _) = next(iter(waiting.items()))
            if first and (first == current or last.get(first, 0) > n):
                break
            given.add(first)
            yield waiting.pop(slot)
    yield from waiting.values()


def _merged(group: Group, options: ReadOptions) -> ReadRow:
    """A group as one row, whose id is its key. One broken line breaks it, or facts would be lost."""
    key, lines = group
    if not key:
        return lines[0]
    raw = [cells for _, cells in lines]
    cells = first_values(raw) | {name: [line.get(name) for line in raw] for name in varying_in(raw)}
    rows = [row for row, _ in lines if isinstance(row, Row)]
    if error := next(_faults(group, options.group_by or ""), None):
        return ReadRow(BrokenRow(key, error), cells)
    written = next((row for row in rows if row.text or row.references), rows[0])
    data = written.data if written.marks else one_row([row.data for row in rows], options)
    return ReadRow(replace(written, id=key, data=data, place=rows[0].place), cells)


def _faults(group: Group, column: str) -> Iterator[InputError]:
    key, lines = group
    text, filled = None, _filled(lines[0].cells)
    for row, cells in lines:
        if isinstance(row, BrokenRow):
            yield row.error
        elif row.text and row.text != (text := text or row.text):
            yield InputError(f"'{key}' has two different texts", row.place, "Give each group one text.")
        elif key_of(cells, column) == "" and len(filled - _filled(cells)) == 1:
            # A line that carries on from the one above leaves more than its key blank.
            fix = "Give it the key of its group, or one of its own."
            yield InputError(f"this line has all but its '{column}'", row.place, fix)


def _filled(cells: Cells) -> set[str]:
    return {name for name, cell in cells.items() if not is_blank(cell)}


def _no_key_column(column: str, first: ReadRow) -> InputError:
    fix = f"Give --group-by one of: {', '.join(map(str, first.cells))}."
    return InputError(f"there is no column '{column}' to group by", _place(first.row), fix)


def _place(row: Row | BrokenRow) -> str:
    return row.place if isinstance(row, Row) else row.error.place
