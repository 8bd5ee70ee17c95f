"""Texts that another system wrote: reading them, and matching them to the rows of a test."""

import io
from collections.abc import Sequence
from pathlib import Path

import msgspec
from bs4.dammit import UnicodeDammit
from msgspec import Struct
from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.evaluation.cases import Case, Grouped
from factloom.formats.file_formats import by_extension

_FORM = 'Give one text a line, or a .jsonl file of objects with a "text", as `factloom generate` writes.'


class Line(Struct, frozen=True):
    text: str | None
    id: str | int | None = None


def match_texts(
    test: Grouped, sources: Sequence[Path | Sequence[str | None]]
) -> tuple[list[Case], list[list[str]]]:
    """The cases to score, and each source's text for each.

    A file or a list has a text for every row, or for every case. Where it gives equal rows different texts,
    the case is scored once for each, so that no text is passed over.
    """
    by_row = [
        _for_each_row(test, _read(one), str(one))
        if isinstance(one, Path)
        else _for_each_row(test, [Line(text) for text in one], "texts")
        for one in sources
    ]
    distinct: dict[tuple[int, tuple[str, ...]], Case] = {}
    for row, number, *texts in zip(test.rows, test.numbers, *by_row, strict=True):
        distinct.setdefault((number, tuple(texts)), replace(test.cases[number], id=row.id))
    return list(distinct.values()), [[texts[n] for _, texts in distinct] for n in range(len(sources))]


def _for_each_row(test: Grouped, lines: list[Line], place: str) -> list[str]:
    if len(lines) == len(test.rows):
        return _in_order(lines, [row.id for row in test.rows])
    if len(lines) == len(test.cases):
        texts = _in_order(lines, [case.id for case in test.cases])
        return [texts[number] for number in test.numbers]
    cause = f"the count of texts is {len(lines)}, but the count of rows is {len(test.rows)}"
    if len(test.cases) != len(test.rows):
        cause += f" ({len(test.cases)} once rows with equal data are grouped)"
    raise InputError(cause, place, "Give one text for each row, in order; an empty line is a row with none.")


def _in_order(lines: list[Line], ids: list[str]) -> list[str]:
    """Lines that carry just the rows' ids are matched by them; any others by position."""
    by_id = {str(line.id): line for line in lines}
    if len(by_id) == len(lines) and by_id.keys() == set(ids):
        lines = [by_id[row_id] for row_id in ids]
    return [(line.text or "").strip() for line in lines]


def _read(path: Path) -> list[Line]:
    kind = by_extension(path.suffix.lower())
    if kind not in (None, "jsonl"):
        raise InputError(f"texts cannot be read from a {path.suffix} file", str(path), _FORM)
    try:
        decoded = UnicodeDammit(path.read_bytes(), user_encodings=["utf-8", "windows-1252"]).unicode_markup
    except OSError as error:
        raise InputError(f"cannot be read ({error.strerror})", str(path), "Check the path.") from None
    lines = list(io.StringIO(decoded, newline=None))
    if not kind:
        return [Line(line) for line in lines]
    return [_decode(line, f"{path}, line {n}") for n, line in enumerate(lines, 1) if line.strip()]


def _decode(line: str, place: str) -> Line:
    try:
        found: Line | str = msgspec.json.decode(line, type=Line | str)
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError(f"this is not a text ({error})", place, _FORM) from None
    return Line(found) if isinstance(found, str) else found
