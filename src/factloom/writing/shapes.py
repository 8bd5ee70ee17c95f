"""The shape of a row: all that a search may know about it. Rows of one shape share their plans.

A shape holds the row's paths, which of its entities are the same, the values that wording may be
particular to, which conditions hold and which slots can be printed. It holds nothing else, so a
catalogue of a million names has few shapes; and nothing less, so a reused plan is still true.

In a flat row, a test reads only the cells of the fields that it names. So it is made once for all the
fields whose wording asks it, and its answer is kept for other rows with those cells.
"""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from functools import cached_property, lru_cache
from operator import attrgetter, itemgetter

from msgspec import Struct

from factloom.core.conditions import Condition, Has, Indexed, OneOf, parse_conditions
from factloom.core.facts import Fact, Facts, Link
from factloom.core.templates import Slot
from factloom.model.parts import Parts
from factloom.planning.binding import derived_fills

_VALUES_REMEMBERED, _HEADERS_REMEMBERED, _ANSWERS_REMEMBERED, _LONGEST_REMEMBERED = 2048, 2048, 20_000, 200
_PATH, _FIELD, _ENTITIES = attrgetter("path"), attrgetter("field"), attrgetter("entities")


class _Tests:
    """What the model asks of one field: of its value alone, and of it within its row."""

    def __init__(self, name: str, parts: Parts) -> None:
        self.speller = parts.speller
        field = parts.fields.get(name)
        slots = [slot for slot in parts.edits.slots if slot.field == name]
        conditions = [condition for condition in parts.edits.conditions if name in condition.fields]
        if field:
            slots += field.parsed_slots()
            conditions += field.parsed_conditions()
        slots = [slot for slot in slots if self.speller.can_fail(slot)]
        self.name = name
        self.values = frozenset(field.values if field else ())
        self.formats = [slot for slot in slots if not (slot.others or slot.feature)]
        self.derived = [slot for slot in slots if slot.others or slot.feature]
        choices = [c for c in conditions if isinstance(c, OneOf) and c.field == name]
        # A number for each value that the archive knows, and all the choices that list a value.
        self._marks = {key: f"#{n}" for n, key in enumerate(sorted(self.values))}
        for n, choice in enumerate(choices):
            self._marks |= {key: f"{self._marks.get(key, '')} {n}" for key in choice.values}
        self.relations: list[Condition] = [c for c in conditions if c not in choices]
        self.in_row = bool(self.relations or self.derived)
        self.is_particular = bool(self._marks or self.formats)
        self._printable = lru_cache(_VALUES_REMEMBERED)(self._printable_in)

    def alone(self, value: str) -> str:
        marks = self._marks.get(value.casefold(), "")
        return f"{marks}/{self._printable(value)}" if self.formats else marks

    def _printable_in(self, value: str) -> str:
        facts = (Fact(self.name, self.name, value),)
        return bytes([self.speller.spell(slot, facts, (0,)) is not None for slot in self.formats]).hex()

    def within(self, facts: Facts, n: int) -> bytes:
        fact = facts[n]
        found = [condition.holds(facts, fact) for condition in self.relations]
        if fact.path != fact.field and type(facts) is not Indexed:
            found += [condition.holds(facts) for condition in self.relations]
        return bytes(found + [self.derives(slot, facts, n) for slot in self.derived])

    def derives(self, slot: Slot, facts: Facts, n: int) -> bool:
        fills = derived_fills(slot, facts, n)
        return fills is not None and self.speller.spell(slot, facts, fills) is not None


class _Question(Struct, frozen=True, eq=False):
    """What is asked of some cells of a flat row, and needs no others.

    The tests of a value `alone` are asked of a single cell. A `derived` slot has the place of its own cell.
    """

    alone: _Tests | None
    conditions: tuple[Condition, ...]
    derived: tuple[tuple[_Tests, Slot, int], ...] = ()

    def answer(self, cells: Facts) -> str:
        first = cells[0]
        answer = self.alone.alone(first.value) if self.alone else ""
        for condition in self.conditions:
            answer += "y" if condition.holds(cells, first) else "n"
        for tests, slot, n in self.derived:
            answer += "y" if tests.derives(slot, cells, n) else "n"
        return answer


class _Answers(dict[tuple[_Question, Facts], str]):
    """Those lately given. A long value is prose, which would take room and not come back."""

    def __missing__(self, asked: tuple[_Question, Facts]) -> str:
        question, cells = asked
        answer = question.answer(cells)
        if len(self) >= _ANSWERS_REMEMBERED:
            self.clear()
        if max([len(cell.value) for cell in cells]) <= _LONGEST_REMEMBERED:
            self[asked] = answer
        return answer


_NOTHING = _Question(None, ())
# A question, and what picks its cells from a row.
_Asking = tuple[_Question, Callable[[Facts], Facts]]


class Shapes:
    def __init__(self, parts: Parts) -> None:
        self._tests = lru_cache(4096)(lambda name: _Tests(name, parts))
        unscoped = (
            c for field in parts.fields.values() for text in field.unscoped for c in parse_conditions(text)
        )
        self._unscoped = [*unscoped, *parts.edits.conditions]
        edited = [slot.field for slot in parts.edits.slots] + [
            name for condition in parts.edits.conditions for name in condition.fields
        ]
        self._tested = dict.fromkeys([*parts.fields, *edited])
        self._asking = lru_cache(_HEADERS_REMEMBERED)(self._asking_of)
        self._question: Callable[..., _Question] = lru_cache(4096)(_Question)
        self._answers = _Answers()

    def of(self, facts: Facts) -> Hashable:
        if type(facts) is not Indexed and not any(map(_ENTITIES, facts)):
            fields = tuple(map(_FIELD, facts))
            if fields == tuple(map(_PATH, facts)) and (found := self._asking(fields)):
                header, asking = found
                return header + ",".join([self._answers[question, pick(facts)] for question, pick in asking])
        entities: dict[str, int] = {}
        return tuple([self._part(facts, n, entities) for n in range(len(facts))])

    def of_row(self, facts: Facts) -> Hashable:
        """What the passages of a row may know of it beyond their own facts."""
        return bytes([condition.holds(facts) for condition in self._unscoped])

    def bearing(self, fact: Fact) -> Hashable:
        """Rows whose cells bear alike have one shape. None if a test weighs this value against another."""
        question = self._of_a_cell.get(fact.field, _NOTHING)
        if question is None or fact.entities or fact.path != fact.field:
            return None
        return f"{question.answer((fact,))},{fact.path}"

    def known(self, fact: Fact) -> str | None:
        return fact.key if fact.key in self._tests(fact.field).values else None

    def _asking_of(self, fields: tuple[str, ...]) -> tuple[str, list[_Asking]] | None:
        """The header, and a question for each set of cells that a test reads. None if a field recurs."""
        places = {name: n for n, name in enumerate(fields)}
        if len(places) < len(fields):
            return None
        all_tests = list(map(self._tests, fields))

        def cells(names: Iterable[str]) -> tuple[int, ...]:
            return tuple(sorted({places[name] for name in names if name in places}))

        alone = {cells([tests.name]): tests for tests in all_tests if tests.is_particular}
        conditions: dict[tuple[int, ...], list[Condition]] = defaultdict(list)
        derived: dict[tuple[int, ...], list[tuple[_Tests, Slot, int]]] = defaultdict(list)
        for condition in _on_values(all_tests):
            conditions[cells(condition.fields)].append(condition)
        for n, tests in enumerate(all_tests):
            for slot in tests.derived:
                read = cells([tests.name, *slot.others, *(slot.feature.fields if slot.feature else ())])
                derived[read].append((tests, slot, read.index(n)))
        return repr(fields), [
            (self._question(alone.get(read), tuple(conditions[read]), tuple(derived[read])), _picker(read))
            for read in sorted({*alone, *conditions, *derived} - {()})
        ]

    @cached_property
    def _of_a_cell(self) -> dict[str, _Question | None]:
        """What the wording of any field asks of each field's value; None where that takes a second value."""
        all_tests = list(map(self._tests, self._tested))
        weighed = [name for t in all_tests for slot in t.derived for name in (slot.field, *slot.others)]
        asked: dict[str, list[Condition]] = defaultdict(list)
        for condition in _on_values(all_tests):
            if len(condition.fields) == 1:
                asked[condition.fields[0]].append(condition)
            else:
                weighed += condition.fields
        alone = {t.name: t for t in all_tests if t.is_particular}
        questions = {name: _Question(alone.get(name), tuple(asked[name])) for name in [*alone, *asked]}
        return {**questions, **dict.fromkeys(weighed)}

    def _part(self, facts: Facts, n: int, entities: dict[str, int]) -> Hashable:
        fact = facts[n]
        tests = self._tests(fact.field)
        return (
            fact.field if type(facts) is Indexed and fact.link is Link.ITEM else fact.path,
            fact.field,
            tests.is_particular and tests.alone(fact.value),
            tests.in_row and tests.within(facts, n),
            *[entities.setdefault(entity, len(entities)) for entity in fact.entities],
        )


def _on_values(all_tests: Iterable[_Tests]) -> Iterable[Condition]:
    """Each once, less those that the fields of a flat row settle."""
    return dict.fromkeys(c for tests in all_tests for c in tests.relations if not isinstance(c, Has))


def _picker(places: tuple[int, ...]) -> Callable[[Facts], Facts]:
    return itemgetter(*places) if places[1:] else itemgetter(slice(places[0], places[0] + 1))
