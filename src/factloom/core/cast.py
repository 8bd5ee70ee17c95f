"""Whose each fact is, where a row describes several things: a team's points, a player's rebounds."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from msgspec import Struct

from factloom.core.facts import Fact


class Cast(Struct, frozen=True, dict=True):
    """`owners` has, for each field of such a thing, the fields that name the thing."""

    owners: dict[str, tuple[str, ...]] = {}

    @cached_property
    def naming(self) -> frozenset[str]:
        return frozenset(field for fields in self.owners.values() for field in fields)

    def names(self, name: Fact, fact: Fact) -> bool:
        return name.field in self.owners.get(fact.field, ()) and name.entities == fact.entities

    def orphans(self, shown: Iterable[Fact]) -> Iterator[Fact]:
        """Of the facts that a sentence shows, those whose owner it does not name."""
        facts = list(shown) if self.owners else []
        return (f for f in facts if f.field in self.owners and not any(self.names(n, f) for n in facts))
