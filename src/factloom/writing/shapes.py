"""The shape of a row: all that a search may know about it. Rows of one shape share their plans.

A shape holds the row's paths, which of its entities are the same, the values that wording may be
particular to, which conditions hold and which slots can be printed. It holds nothing else, so a
catalogue of a million names has few shapes; and nothing less, so a reused plan is still true.
"""

from collections.abc import Hashable
from functools import cached_property, lru_cache
from sys import intern

from factloom.core.conditions import Condition, Has, Indexed, OneOf, parse_conditions
from factloom.core.facts import Fact, Facts, Link
from factloom.model.parts import Parts
from factloom.planning.binding import derived_fills

_VALUES_REMEMBERED = 2048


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
        # For each value that some choice lists, all the choices that list it.
        self.chosen: dict[str, str] = {}
        for n, choice in enumerate(choices):
            self.chosen |= {key: f"{self.chosen.get(key, '')} {n}" for key in choice.values}
        self.relations: list[Condition] = [c for c in conditions if c not in choices]
        self.in_row = bool(self.relations or self.derived)
        self.is_particular = bool(self.values or self.formats or self.chosen)
        self._printable = lru_cache(_VALUES_REMEMBERED)(self._printable_in)

    def alone(self, value: str) -> str:
        key, printable = value.casefold(), self._printable(value) if self.formats else ""
        return f"{key if key in self.values else ''}\0{printable}{self.chosen.get(key, '')}"

    def _printable_in(self, value: str) -> str:
        facts = (Fact(self.name, self.name, value),)
        return bytes([self.speller.spell(slot, facts, (0,)) is not None for slot in self.formats]).hex()

    def own_part(self, fact: Fact) -> str:
        return intern(f"{fact.path!r}{self.alone(fact.value) if self.is_particular else ''}")

    def within(self, facts: Facts, n: int) -> bytes:
        fact = facts[n]
        found = [condition.holds(facts, fact) for condition in self.relations]
        if fact.path != fact.field and type(facts) is not Indexed:
            found += [condition.holds(facts) for condition in self.relations]
        for slot in self.derived:
            fills = derived_fills(slot, facts, n)
            found.append(fills is not None and self.speller.spell(slot, facts, fills) is not None)
        return bytes(found)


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

    def bearing(self, fact: Fact) -> Hashable:
        """Rows whose cells bear alike have one shape. None if a test weighs this value against another."""
        asked = self._asked.get(fact.field, ())
        if asked is None or fact.entities or fact.path != fact.field:
            return None
        own = self._tests(fact.field).own_part(fact)
        for test in asked:
            own += "y" if test.holds((fact,), fact) else "n"
        return own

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
            tests.is_particular and tests.alone(fact.value),
            tests.in_row and tests.within(facts, n),
            *[entities.setdefault(entity, len(entities)) for entity in fact.entities],
        )

    def known(self, fact: Fact) -> str | None:
        return fact.key if fact.key in self._tests(fact.field).values else None
