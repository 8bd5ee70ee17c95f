"""One record, from any format, as a row: its id, its text, and the values that are facts."""

import math
from collections.abc import Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from msgspec import Struct

from factloom.core import limits
from factloom.core.errors import InputError, NotationError
from factloom.core.facts import facts_of
from factloom.core.rows import Row
from factloom.core.values import text_of
from factloom.formats.columns import (
    DATA,
    ID,
    MARKUP,
    MEANING,
    REFERENCE,
    REFERENCES,
    TREE,
    Columns,
    split_list,
)
from factloom.formats.date_columns import as_iso
from factloom.formats.markup import read_markup
from factloom.formats.mr import read_mr
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.plain_values import CELL_ERRORS, MISSING, composed, plain_value
from factloom.formats.prose import plain_text, with_headline

Cells = Mapping[str, Any]
# What every reader yields: a place, the columns as the file has them, and their values or what is wrong.
Record = tuple[str, Cells, Cells | InputError]

# Bounds the memory of a stream whose rows keep bringing new names.
_REMEMBERED_NAMES = 10_000
# A meaning representation has little beside it: a reference, and perhaps its original and a mark.
_MEANING_COLUMNS = 4


class BrokenRow(Struct, frozen=True):
    """A row that cannot be read. Its error names the file and the line."""

    id: str
    error: InputError


class NotARow(InputError):
    """A line of totals, or a header over again: nothing to write about, and no reason to stop learning."""

    @property
    def passed_over(self) -> str:
        return f"{self.place}: passed over, since {self.cause}."


class ReadRow(NamedTuple):
    """A row, and its columns as the file has them."""

    row: Row | BrokenRow
    cells: Cells


class RowMaker:
    def __init__(self, options: ReadOptions, warn: Warn) -> None:
        self._text, self._headline = options.text, options.headline
        self._columns = Columns(options)
        self._name = lru_cache(_REMEMBERED_NAMES)(self._columns.name)
        self._separators = lru_cache(_REMEMBERED_NAMES)(self._columns.separators)
        self._dated = [column for column in options.dated if not self._columns.verbatim(column)]
        self._order = options.dates
        self._missing = MISSING.union(options.missing)
        self._special = self._missing | CELL_ERRORS
        self._envelope = frozenset({ID, DATA, REFERENCES, MARKUP, TREE, options.text})
        self._no_facts = {ID, REFERENCES, options.text, options.headline or ID}
        # Names seen to need no renaming or splitting: most rows then skip all but a glance at each value.
        self._ordinary: set[str] = set()
        self._warn, self._warned = warn, set[str]()

    def make(self, record: Record, number: int) -> Row | BrokenRow:
        place, cells, values = record
        try:
            if isinstance(values, InputError):
                raise values
            return self._row(values, number, place)
        except InputError as error:
            given = next((v for name, v in cells.items() if self._columns.name(str(name)) == ID), None)
            row_id = text_of(given) if isinstance(given, str | int | float) else ""
            return BrokenRow(
                row_id or str(number), error if error.place else InputError(error.cause, place, error.fix)
            )

    def _row(self, values: Cells, number: int, place: str) -> Row:
        record = self._named(values)
        given = record.pop(ID, None)
        row_id = (given.strip() if type(given) is str else self._scalar(given, ID)) or str(number)
        text = record.pop(self._text, None)
        if text is not None:
            text = self._prose(text)
        references = self._references(record.pop(REFERENCES)) if REFERENCES in record else ()
        if self._headline and (headline := self._take_headline(record, self._headline)):
            text = text and with_headline(headline, text)
            references = tuple(with_headline(headline, reference) for reference in references)
        if MARKUP in record and _is_markup(record):
            return self._marked(record, Row(row_id, {}, text, references, place=place))
        if type(record.get(DATA)) is dict:
            if len(record) > 1 and (extra := [name for name in record if name not in self._envelope]):
                self._once("beside", f"{place}: '{extra[0]}' stands outside `data`, so it is not a fact.")
            record = self._named(record[DATA])
            for name in self._no_facts:
                if name in record:
                    del record[name]
        elif len(record) <= _MEANING_COLUMNS and (meaning := _meaning(record)):
            text = text or self._prose(record.get(REFERENCE) or record.get(REFERENCE.upper()))
            try:
                record = self._named(read_mr(meaning))
            except NotationError as error:
                raise InputError(error.cause, f"{place}, {MEANING} {error.place}", error.fix) from None
        return Row(row_id, self._facts(record), text, references, None, None, place)

    def _marked(self, record: dict[str, Any], row: Row) -> Row:
        try:
            text, data, marks = read_markup(record[MARKUP])
        except NotationError as error:
            raise InputError(error.cause, f"{row.place}, {MARKUP} {error.place}", error.fix) from None
        beside = record.get(DATA)
        if (row.text and row.text.split() != composed(text).split()) or (
            type(beside) is dict and _values(beside) != _values(data)
        ):
            self._warn(f"{row.place}: the markup is at odds with the row's text or data; the markup is used.")
        data = {name: value for name, value in data.items() if self._columns.name(name) is not None}
        kept = tuple(mark for mark in marks if mark.path in data or mark.path.partition("[")[0] in data)
        tree = self._scalar(record.get(TREE), TREE) or None
        return Row(row.id, data, text, row.references, kept, tree, row.place)

    def _named(self, values: Cells) -> dict[str, Any]:
        if self._ordinary.issuperset(values):
            return {**values}
        named: dict[str, Any] = {}
        for column, value in values.items():
            name = self._name(str(column))
            if name is None:
                continue
            if name != column and (name in values or name in named):
                name = str(column)
            if marks := self._separators(name):
                value = split_list(value, marks) if isinstance(value, str) else value
            elif name == column and len(self._ordinary) < _REMEMBERED_NAMES:
                self._ordinary.add(name)
            named[name] = value
        return named

    def _facts(self, record: dict[str, Any]) -> dict[str, object]:
        """The record itself, of which most values stay as they are."""
        special, absent = self._special, []
        for name, value in record.items():
            if (kind := type(value)) is str and value not in special:
                if not value.isascii():
                    record[name] = composed(value)
            elif kind is int or kind is bool or (kind is float and math.isfinite(value)):
                continue
            elif value == "" if kind is str else value is None:
                absent.append(name)
            elif not (kind is str and self._columns.verbatim(name)):
                record[name] = plain_value(value, name, self._missing)
                absent += [name] * (record[name] is None)
        for name in absent:
            del record[name]
        for name in self._dated:
            if name in record:
                record[name] = as_iso(record[name], name, self._order)
        return record

    def _scalar(self, value: Any, name: str) -> str:
        value = None if value is None else plain_value(value, name, self._missing)
        if isinstance(value, list | dict):
            raise InputError(f"'{name}' holds a list or an object", fix="Give one string.")
        return text_of(value)

    def _prose(self, value: Any) -> str | None:
        text = self._scalar(value, self._text)
        return (plain_text(text) if len(text) <= limits.CELL_LENGTH else text) or None

    def _take_headline(self, record: dict[str, Any], column: str) -> str | None:
        inner = self._named(record[DATA]) if type(record.get(DATA)) is dict else {}
        return self._prose(record.pop(column, inner.get(column)))

    def _references(self, value: Any) -> tuple[str, ...]:
        value = plain_value(value, REFERENCES, self._missing)
        return tuple(filter(None, map(self._prose, value if isinstance(value, list) else [value])))

    def _once(self, kind: str, message: str) -> None:
        if kind not in self._warned:
            self._warned.add(kind)
            self._warn(message)


def _is_markup(record: Cells) -> bool:
    """A shop's `markup` column is a price rise, and a fact like any other."""
    markup = record[MARKUP]
    return isinstance(markup, str) and (
        "[" in markup or (bool(markup) and record.keys() <= {MARKUP, TREE, DATA})
    )


def _meaning(record: Cells) -> str | None:
    meaning = record.get(MEANING) or record.get(MEANING.upper())
    return meaning if isinstance(meaning, str) and ("[" in meaning or REFERENCE in record) else None


def _values(data: Cells) -> list[tuple[str, tuple[str, ...], str]]:
    return sorted((fact.field, fact.entities, " ".join(fact.value.split())) for fact in facts_of(data))
