"""What sort of thing each entity of a row's triples is, as far as the archive or the row can tell."""

import math
from collections import defaultdict
from collections.abc import Sequence

from factloom.core.facts import NAME, Facts, Link
from factloom.methods.auto.records import Sort
from factloom.planning.plans import Brief

# A new thing may be of any sort that is this likely beside the likeliest.
_POSSIBLE = 0.2
# The count given to a role that no thing of a sort has had.
_UNSEEN = 0.01


def roles_of(facts: Facts) -> dict[str, set[str]]:
    """The parts that each entity plays: `@city` as the subject of that relation, `city` as its object."""
    roles: dict[str, set[str]] = defaultdict(set)
    for fact in facts:
        if fact.link is Link.TRIPLE and fact.field != NAME:
            roles[fact.entities[0]].add(NAME + fact.field)
            roles[fact.entities[1]].add(fact.field)
    return roles


class Sorter:
    def __init__(self, sorts: Sequence[Sort]) -> None:
        self._sorts = sorts
        self._of = {name: n for n, sort in enumerate(sorts) for name in sort.members}
        self._having: dict[str, set[int]] = defaultdict(set)
        for n, role in ((n, role) for n, sort in enumerate(sorts) for role in sort.roles):
            self._having[role].add(n)

    def possible(self, brief: Brief) -> dict[str, frozenset[int]]:
        """For each entity: its sort, if the archive knows its name; else those that its roles leave open."""
        names = {fact.entities[-1]: key for fact, key in zip(brief.facts, brief.known, strict=True) if key}
        return {
            entity: frozenset([self._of[names[entity]]]) if names.get(entity) in self._of else self._by(roles)
            for entity, roles in roles_of(brief.facts).items()
        }

    def _by(self, roles: set[str]) -> frozenset[int]:
        """Naive Bayes."""
        chances = {}
        for n in set[int]().union(*(self._having.get(role, ()) for role in roles)):
            counts, size = self._sorts[n].roles, len(self._sorts[n].members)
            chances[n] = size * math.prod(counts.get(role, _UNSEEN) / size for role in sorted(roles))
        return frozenset(n for n, chance in chances.items() if chance >= _POSSIBLE * max(chances.values()))
