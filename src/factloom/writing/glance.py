"""Reads a flat row by look-ups alone, since most cells of a catalogue recur.

Each column keeps, for the values lately seen in it, their fact and all that they can bring to a shape.
"""

from collections.abc import Callable, Hashable, Mapping
from operator import getitem

from factloom.core import limits
from factloom.core.facts import Data, Fact, Facts, Schema, column_of, fact_of
from factloom.core.values import text_of
from factloom.writing.screening import Screen
from factloom.writing.shapes import Shapes

# A column with more values than this is one of names or codes, and keeping them would gain nothing.
_VALUES_OF_A_COLUMN, _LONGEST_KEPT = 1_000, 200
# Cells, with those that the kept headers and shapes consist of. Then all is forgotten.
_CELLS_KEPT = 100_000

_Cell = tuple[Fact, Hashable]


class _Column(dict[object, _Cell]):
    """It raises KeyError for a cell that is not just one fact, or that screening has a remark on."""

    __slots__ = ("_bearing", "_count", "_judge", "_place", "_schema")

    def __init__(
        self, name: str, schema: Schema, screen: Screen, shapes: Shapes, count: Callable[[int], None]
    ) -> None:
        self._schema, self._judge, self._bearing, self._count = schema, screen.judge, shapes.bearing, count
        self._place = name, *column_of(name, schema)

    def __missing__(self, value: object) -> _Cell:
        if type(value) is not str:
            if type(value) not in (int, float) and isinstance(value, tuple | Mapping):
                raise KeyError(value)
            # By its text, since values may be equal and yet be written differently, as 1 and True are.
            return self[text_of(value)]
        path, field, entities = self._place
        fact = fact_of(path, field, value.strip(), entities, self._schema)
        if not fact.value or self._judge(field, fact.value):
            raise KeyError(value)
        cell = fact, self._bearing(fact)
        if len(self) < _VALUES_OF_A_COLUMN and len(value) <= _LONGEST_KEPT:
            self._count(1)
            self[value] = cell
        return cell


class Glance:
    """Threads may share it."""

    def __init__(self, schema: Schema, screen: Screen, shapes: Shapes) -> None:
        self._schema, self._screen, self._shapes = schema, screen, shapes
        self._columns: dict[str, _Column] = {}
        self._headers: dict[tuple[str, ...], tuple[list[str], list[_Column]]] = {}
        self._by_bearings: dict[Hashable, Hashable] = {}
        self._kept = 0

    def at(self, data: Data) -> tuple[Facts, Hashable] | None:
        """The facts and the shape of a flat row whose values all pass screening; None for any other."""
        try:
            names, columns = self._headers.get(header := tuple(data)) or self._in_order(header)
            facts, bearings = zip(*map(getitem, columns, map(data.__getitem__, names)), strict=True)
        except (KeyError, TypeError):
            return None
        if (shape := self._by_bearings.get(bearings)) is None:
            shape = self._shapes.of(facts)
            if None not in bearings:
                self._count(len(bearings))
                self._by_bearings[bearings] = shape
        return facts, shape

    def _in_order(self, header: tuple[str, ...]) -> tuple[list[str], list[_Column]]:
        if not 0 < len(header) <= limits.FIELDS or any(type(name) is not str for name in header):
            raise KeyError(header)
        self._count(len(header))
        names, known = sorted(header), self._columns
        for name in names:
            if name not in known:
                known[name] = _Column(name, self._schema, self._screen, self._shapes, self._count)
        found = self._headers[header] = names, [known[name] for name in names]
        return found

    def _count(self, cells: int) -> None:
        self._kept += cells
        if self._kept > _CELLS_KEPT:
            self._columns, self._headers, self._by_bearings, self._kept = {}, {}, {}, cells
