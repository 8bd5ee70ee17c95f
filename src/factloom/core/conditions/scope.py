"""Which facts a field's name stands for, when a condition is about one item among several."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from functools import cached_property

from factloom.core.facts import Fact, Link


class Indexed(tuple[Fact, ...]):
    """Some facts of a row, through which conditions find any fact of the whole row at once.

    Without it, each test on a list of records would scan the row. Each index is made on first use.
    """

    @classmethod
    def of(cls, facts: Sequence[Fact]) -> "Indexed":
        return facts if isinstance(facts, cls) else cls(facts)

    @cached_property
    def by_field(self) -> dict[str, list[Fact]]:
        found: dict[str, list[Fact]] = {}
        for fact in self:
            found.setdefault(fact.field, []).append(fact)
        return found

    @cached_property
    def by_item(self) -> dict[tuple[str, tuple[str, ...]], list[Fact]]:
        found: dict[tuple[str, tuple[str, ...]], list[Fact]] = {}
        for fact in self:
            found.setdefault((fact.field, fact.entities), []).append(fact)
        return found

    @cached_property
    def standings(self) -> dict[object, list[Decimal]]:
        """The sorted values of a feature over a list, for its ranks."""
        return {}

    def excerpt(self, places: Iterable[int]) -> "Indexed":
        part = Indexed(self[n] for n in places)
        part.by_field, part.by_item, part.standings = self.by_field, self.by_item, self.standings
        return part


def of_field(field: str, facts: Sequence[Fact]) -> list[Fact]:
    if type(facts) is Indexed:
        return facts.by_field.get(field, [])
    return [fact for fact in facts if fact.field == field]


def in_scope(field: str, facts: Sequence[Fact], about: Fact | None) -> list[Fact]:
    """The facts of a field, less those that belong to another entity than `about` does."""
    return [about] if about is not None and about.field == field else beside(field, facts, about)


def beside(field: str, facts: Sequence[Fact], about: Fact | None) -> list[Fact]:
    """As `in_scope`, but with all the values of `about`'s own list."""
    if about is None or not about.entities:
        return of_field(field, facts)
    if type(facts) is Indexed and (own := facts.by_item.get((field, about.entities))):
        return own
    found = of_field(field, facts)
    if about.link is Link.ITEM:
        return [fact for fact in found if all(map(str.__eq__, fact.entities, about.entities))]
    return [fact for fact in found if not fact.entities or fact.shares_entity(about)]


def whole_list(field: str, facts: Sequence[Fact], about: Fact | None) -> list[Fact]:
    """The field's facts on every item of a list: the one that `about` is an item of, or that it owns."""
    found = of_field(field, facts)
    if about is None or not about.entities or not found or about.link is Link.SERIES:
        return found
    if about.link is Link.INDEX:
        return found if about.field == field else beside(field, facts, about)
    # A plain list inside an item belongs to that item.
    plain = found[0].path.endswith("]") and about.link is Link.ITEM
    owner = about.entities[: len(found[0].entities) - (not plain)]
    return [fact for fact in found if fact.entities[: len(owner)] == owner] if owner else found


def step_of(fact: Fact) -> int:
    return int(fact.entities[0][1:]) if fact.link is Link.SERIES else 0
