"""The shape of a row: all that a search may know about it. Rows of one shape share their plans.

A shape holds the row's paths, which of its entities are the same, the values that wording may be
particular to, which conditions hold and which slots can be printed. It holds nothing else, so a
catalogue of a million names has few shapes; and nothing less, so a reused plan is still true.
"""

from collections.abc import Callable, Hashable
from functools import cached_property, lru_cache

from factloom.core import limits
from factloom.core.conditions import Condition, Has, Indexed, OneOf, parse_conditions
from factloom.core.facts import Data, Fact, Facts, Link, Schema, facts_of
from factloom.core.notation import parse_template
from factloom.model.parts import Parts
from factloom.planning.binding import derived_fills
from factloom.writing.screening import Screen

_VALUES_REMEMBERED = 2048
_CELLS_REMEMBERED, _LONGEST_REMEMBERED, _GLANCES_REMEMBERED = 20_000, 200, 5_000


class _Tests:
    """What the model asks of one field: of its value alone, and of it within its row."""

    def __init__(self, name: str, parts: Parts) -> None:
        self.speller = parts.speller
        field = parts.fields.get(name)
        slots = [slot for slot in parts.edits.slots if slot.field == name]
        conditions = [condition for condition in parts.edits.conditions if name in condition.fields]
        if field:
            slots += [slot for text in field.slots for _, slot in parse_template(text).slots()]
            conditions += [condition for text in field.conditions for condition in parse_conditions(text)]
        slots = [slot for slot in slots if self.speller.can_fail(slot)]
        self.name = name
        self.values = frozenset(field.values if field else ())
        self.formats = [slot for slot in slots if not (slot.others or slot.feature)]
        self.derived = [slot for slot in slots if slot.others or slot.feature]
        choices = [c for c in conditions if isinstance(c, OneOf) and c.field == name]
        # For each value that some choice lists, all the choices that list it.
        self.chosen: dict[str, str] = {}
        for n, choice in enumerate(choices):
            self.chosen |= {key: f"{self.chosen.get(key, '')} {n}" for key in choice.values}
        self.relations: list[Condition] = [c for c in conditions if c not in choices]
        self.in_row = bool(self.relations or self.derived)
        self.alone: Callable[[str], Hashable] | None = None
        if self.values or self.formats or self.chosen:
            self.alone = lru_cache(_VALUES_REMEMBERED)(self._alone)

    def _alone(self, value: str) -> Hashable:
        fact = Fact(self.name, self.name, value)
        key = fact.key
        printable = [self.speller.spell(slot, (fact,), (0,)) is not None for slot in self.formats]
        return f"{key if key in self.values else ''}\0{bytes(printable).hex()}{self.chosen.get(key, '')}"

    def own_part(self, fact: Fact) -> str:
        return f"{fact.path!r}{self.alone(fact.value) if self.alone else ''}"

    def within(self, facts: Facts, n: int) -> bytes:
        fact = facts[n]
        found = [condition.holds(facts, fact) for condition in self.relations]
        if fact.path != fact.field and type(facts) is not Indexed:
            found += [condition.holds(facts) for condition in self.relations]
        for slot in self.derived:
            fills = derived_fills(slot, facts, n)
            found.append(fills is not None and self.speller.spell(slot, facts, fills) is not None)
        return bytes(found)


class _Cells(dict[tuple[str, object], tuple[Fact, Hashable]]):
    """Flat cells lately seen: the fact of each, and all that it can bring to a shape.

    Most cells of a catalogue recur, so most rows are read by look-ups alone.
    """

    def __init__(self, schema: Schema, bearing: Callable[[Fact], Hashable], screen: Screen) -> None:
        self._schema, self._bearing, self._screen = schema, bearing, screen

    def __missing__(self, cell: tuple[str, object]) -> tuple[Fact, Hashable]:
        column, value = cell
        if type(column) is not str or len(facts := facts_of({column: value}, self._schema)) != 1:
            raise KeyError(column)
        if not self._screen.passes(facts[0]):
            raise KeyError(column)
        found = facts[0], self._bearing(facts[0])
        # Values of other types may be equal and yet be written differently, as 1 and True are.
        if type(value) is str and len(value) <= _LONGEST_REMEMBERED:
            if len(self) >= _CELLS_REMEMBERED:
                self.clear()
            self[cell] = found
        return found


class Shapes:
    def __init__(self, parts: Parts, screen: Screen) -> None:
        self._tests = lru_cache(4096)(lambda name: _Tests(name, parts))
        unscoped = (
            c for field in parts.fields.values() for text in field.unscoped for c in parse_conditions(text)
        )
        self._unscoped = [*unscoped, *parts.edits.conditions]
        self._cell = _Cells(parts.profile.schema, self._bearing, screen).__getitem__
        self._glanced: dict[Hashable, Hashable] = {}
        edited = [slot.field for slot in parts.edits.slots] + [
            name for condition in parts.edits.conditions for name in condition.fields
        ]
        self._tested = dict.fromkeys([*parts.fields, *edited])

    def at_a_glance(self, data: Data) -> tuple[Facts, Hashable] | None:
        """The facts and the shape of a flat row whose values all pass screening; None for any other."""
        if not 0 < len(data) <= limits.FIELDS:
            return None
        try:
            facts, bearings = zip(*map(self._cell, sorted(data.items())), strict=True)
        except (KeyError, TypeError):
            return None
        if None in bearings:
            return facts, self.of(facts)
        if (shape := self._glanced.get(bearings)) is None:
            if len(self._glanced) >= _GLANCES_REMEMBERED:
                self._glanced.clear()
            shape = self._glanced[bearings] = self.of(facts)
        return facts, shape

    def of(self, facts: Facts) -> Hashable:
        entities: dict[str, int] = {}
        return tuple(
            [self._part(fact) or self._part_within(facts, n, entities) for n, fact in enumerate(facts)]
        )

    def of_row(self, facts: Facts) -> Hashable:
        """What the passages of a row may know of it beyond their own facts."""
        return bytes([condition.holds(facts) for condition in self._unscoped])

    def _part(self, fact: Fact) -> Hashable:
        tests = self._tests(fact.field)
        return None if tests.in_row or fact.entities else tests.own_part(fact)

    def _bearing(self, fact: Fact) -> Hashable:
        """Rows whose cells bear alike have one shape. None if a test weighs this value against another."""
        asked = self._asked.get(fact.field, ())
        if asked is None or fact.entities or fact.path != fact.field:
            return None
        own = self._tests(fact.field).own_part(fact)
        return f"{own}\0{bytes([test.holds((fact,), fact) for test in asked]).hex()}" if asked else own

    @cached_property
    def _asked(self) -> dict[str, list[Condition] | None]:
        """What the wording of any field asks of each field's value; None where that takes a second value."""
        all_tests = list(map(self._tests, self._tested))
        weighed = [name for t in all_tests for slot in t.derived for name in (slot.field, *slot.others)]
        asked: dict[str, list[Condition]] = {}
        for condition in dict.fromkeys(c for t in all_tests for c in t.relations if not isinstance(c, Has)):
            if len(condition.fields) == 1:
                asked.setdefault(condition.fields[0], []).append(condition)
            else:
                weighed += condition.fields
        return {**asked, **dict.fromkeys(weighed)}

    def _part_within(self, facts: Facts, n: int, entities: dict[str, int]) -> Hashable:
        fact = facts[n]
        tests = self._tests(fact.field)
        return (
            fact.field if type(facts) is Indexed and fact.link is Link.ITEM else fact.path,
            fact.field,
            tests.alone and tests.alone(fact.value),
            tests.in_row and tests.within(facts, n),
            *[entities.setdefault(entity, len(entities)) for entity in fact.entities],
        )

    def known(self, fact: Fact) -> str | None:
        return fact.key if fact.key in self._tests(fact.field).values else None
