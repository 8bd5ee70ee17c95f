"""Rows as an archive: each has one text and an id of its own, and lists are found inside cells."""

from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches

from msgspec import Struct
from msgspec.structs import replace

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.core.facts import facts_of
from factloom.core.rows import Row
from factloom.formats.columns import SEPARATORS, Columns, fold, list_column, split_list
from factloom.formats.date_columns import find_dates
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import BrokenRow, Cells, NotARow

# How much a message lists.
_LISTED_FAULTS, _LISTED_GUESSES, _LISTED_COLUMNS = 5, 3, 20
# Cells with this many words on average may be texts.
_WORDS_OF_A_TEXT = 4


class Archive(Struct, frozen=True):
    """`options` are those that hold for new rows of the same kind, whatever file they come in."""

    rows: list[Row]
    options: ReadOptions


def make_archive(
    entries: Iterable[tuple[Row | BrokenRow, Cells]],
    name: str,
    options: ReadOptions,
    warn: Warn,
    plain: bool = False,
) -> Archive:
    rows: list[Row] = []
    faults: list[InputError] = []
    names: dict[str, None] = {}
    for row, cells in entries:
        names.update(dict.fromkeys(map(str, cells)))
        if isinstance(inner := cells.get("data"), dict):
            names.update(dict.fromkeys(map(str, inner)))
        if isinstance(row, Row):
            rows.append(row)
        elif isinstance(row.error, NotARow):
            warn(row.error.passed_over)
        else:
            faults.append(row.error)
    texts = [each for row in rows for each in _one_for_each_text(row)]
    if plain:
        texts = [replace(row, text=None, references=()) for row in rows]
    if rows and not texts and not any(fold(column) == fold(options.text) for column in names):
        raise _no_text_column(rows, name, options.text)
    if rows and options.headline and fold(options.headline) not in map(fold, names):
        fix = f"Give --headline one of: {', '.join(names)}."
        raise InputError(f"there is no column '{options.headline}' of headlines", name, fix)
    if faults := faults or [fault for row in texts if (fault := _past_limits(row))]:
        raise _first_of(faults)
    if not texts:
        cause = f"the column '{options.text}' is empty in every row" if rows else "there are no rows"
        raise InputError(cause, name, "Give rows of data, each with the text that was written for it.")
    if not plain and (empty := sum(not (row.text or row.references) for row in rows)):
        warn(f"{name}: {empty:,} of {len(rows):,} rows have no text, and are passed over.")
    _warn_of_unknown(options, [*names, *{key: None for row in rows for key in row.data}], name, warn)
    texts, lists = _split_lists(_with_own_ids(texts), options, warn)
    texts, dated = find_dates(texts, options, warn)
    this_file = dict.fromkeys(("format", "encoding", "sheet", "decimal", "dates"))
    kept = replace(options, fields=(), lists=lists, dated=dated, **this_file)
    return Archive(texts, kept)


def _one_for_each_text(row: Row) -> list[Row]:
    if row.text:
        return [row]
    return [replace(row, text=text.strip(), references=()) for text in row.references if text.strip()]


def _with_own_ids(rows: Sequence[Row]) -> list[Row]:
    """An id names the source of a word, so no two texts may share one."""
    taken, repeats = {row.id for row in rows}, Counter[str]()
    renamed = []
    for row in rows:
        repeats[row.id] += 1
        if repeats[row.id] > 1:
            while f"{row.id}#{repeats[row.id]}" in taken:
                repeats[row.id] += 1
            row = replace(row, id=f"{row.id}#{repeats[row.id]}")
        renamed.append(row)
    return renamed


def _past_limits(row: Row) -> InputError | None:
    if (length := len(row.text or "")) > limits.TEXT_LENGTH:
        cause = f"the text has {length:,} characters; the limit is {limits.TEXT_LENGTH:,}"
        return InputError(cause, row.place, "Shorten the text, or remove the row.")
    try:
        facts_of(row.data)
    except InputError as error:
        return InputError(
            error.cause, row.place, error.fix or "Mend the row, or leave the column out with --ignore."
        )
    return None


def _first_of(faults: Sequence[InputError]) -> InputError:
    first, *others = faults
    if not others:
        return first
    lines = [f"  {fault.place}: {fault.cause}" for fault in others[:_LISTED_FAULTS]]
    lines += [f"  and {len(others) - _LISTED_FAULTS:,} more"] * (len(others) > _LISTED_FAULTS)
    return InputError(first.cause, first.place, "\n".join([f"{first.fix} Also broken:".strip(), *lines]))


def _no_text_column(rows: Sequence[Row], name: str, wanted: str) -> InputError:
    words: Counter[str] = Counter()
    for row in rows:
        words.update({column: len(v.split()) if isinstance(v, str) else 0 for column, v in row.data.items()})
    wordy = [
        column
        for column, count in words.most_common(_LISTED_GUESSES)
        if count >= _WORDS_OF_A_TEXT * len(rows)
    ]
    likely = list(dict.fromkeys([*get_close_matches(wanted, words, 1), *wordy]))
    if likely:
        fix = f"Name the column of texts with --text; it may be {' or '.join(map(repr, likely))}."
    else:
        listed = ", ".join(list(words)[:_LISTED_COLUMNS])
        fix = f"Name the column of texts with --text. The columns are: {listed}. With no texts, give --plain."
    return InputError(f"there is no text column called '{wanted}'", name, fix)


def _warn_of_unknown(options: ReadOptions, names: Sequence[str], name: str, warn: Warn) -> None:
    known = set(map(fold, names))
    lists = tuple(list_column(option)[0] for option in options.lists)
    for flag, columns in ("--ignore", options.ignore), ("--list", lists), ("--verbatim", options.verbatim):
        for column in columns:
            if fold(column) not in known:
                close = "".join(f" Is it '{match}'?" for match in get_close_matches(column, names, 1))
                warn(f"{name} has no column '{column}', which {flag} names.{close}")


def _split_lists(rows: list[Row], options: ReadOptions, warn: Warn) -> tuple[list[Row], tuple[str, ...]]:
    """The rows with the lists in their cells split, and the `--list` options that would do the same."""
    columns = Columns(options)
    joined: dict[str, list[tuple[str, str]]] = {}
    listed: dict[str, None] = {}
    for row in rows:
        for column, value in row.data.items():
            if isinstance(value, list) and value and isinstance(value[0], str) and row.marks is None:
                listed[column] = None
            elif isinstance(value, str) and row.marks is None and any(mark in value for mark in SEPARATORS):
                joined.setdefault(column, []).append((value.casefold(), (row.text or "").casefold()))
    found = {c: mark for c, cells in joined.items() if columns.typed(c) and (mark := _separator(cells))}
    for column, mark in found.items():
        warn(f"'{column}' is read as lists, split at {mark!r}. If that is wrong, give --verbatim '{column}'.")
    if found:
        rows = [replace(row, data=_split(row.data, found)) for row in rows]
    # A table may later hold what came here as a real list; a comma there may be part of one item.
    given = {column: "|;" for column in listed if columns.typed(column) and column not in options.varying}
    return rows, (*options.lists, *(f"{column}={marks}" for column, marks in (given | found).items()))


def _split(data: Cells, separators: dict[str, str]) -> Cells:
    return {
        column: split_list(value, separators[column])
        if column in separators and isinstance(value, str)
        else value
        for column, value in data.items()
    }


def _separator(cells: Sequence[tuple[str, str]]) -> str | None:
    """A cell is a list if texts say its items, but not the cell as it is written.

    So it is, whatever they say, if bars or semicolons part a few values that come in many combinations.
    """
    mark = next(mark for mark in SEPARATORS if any(mark in cell for cell, _ in cells))
    split = [(cell, items, text) for cell, text in cells if len(items := split_list(cell, mark)) > 1]
    if mark in "|;" and len({cell for cell, *_ in split}) > 2 * len({i for _, own, _ in split for i in own}):
        return mark
    apart = sum(cell not in text and sum(item in text for item in items) > 1 for cell, items, text in split)
    # "Leeds, England" has its parts said apart too, but always has as many of them.
    varied = mark != "," or len({len(items) for _, items, _ in split}) > 1
    return mark if varied and apart >= 2 and apart * 2 > len(split) else None
