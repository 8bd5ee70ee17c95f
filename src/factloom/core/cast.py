"""Whose each fact is, where a row describes several things: a team's points, a player's rebounds."""

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import pairwise

from msgspec import Struct

from factloom.core.facts import Fact, Link


class Cast(Struct, frozen=True, dict=True):
    """`owners` has, for each field of such a thing, the fields that name the thing.

    `in_turn` has the twin of each figure that is given for two sides in the order of their names: "3-1".
    """

    owners: dict[str, tuple[str, ...]] = {}
    in_turn: dict[str, str] = {}

    @cached_property
    def naming(self) -> frozenset[str]:
        return frozenset(field for fields in self.owners.values() for field in fields)

    def names(self, name: Fact, fact: Fact) -> bool:
        return name.field in self.owners.get(fact.field, ()) and name.entities == fact.entities

    def orphans(self, shown: Iterable[Fact], before: Iterable[Fact] = ()) -> Iterator[Fact]:
        """Of the facts that a sentence shows, those whose owner it does not name, or names out of turn.

        It may go on with an item of a list, if the sentence `before` has named that one and no other.
        """
        facts = list(shown) if self.owners else []
        lost = [f for f in facts if f.field in self.owners and not any(self.names(n, f) for n in facts)]
        items = [fact for fact in (*before, *facts) if fact.link is Link.ITEM] if lost else []
        names = items if len({fact.entities for fact in items}) == 1 else []
        yield from (fact for fact in lost if not any(self.names(name, fact) for name in names))
        for pair in pairwise(facts) if self.in_turn else ():
            if self.in_turn.get(pair[0].field) == pair[1].field:
                named = (figure for name in facts for figure in pair if self.names(name, figure))
                yield from pair if next(named, None) is pair[1] else ()
