"""What must hold where edges meet, so that no fact is tied to the wrong thing.

Tag indices (Varges and Mellish, section 3.1.2) are links: phrases that a rule ties must end up all
connected, and those that its source kept apart must share nothing. The entities of lists, series
and triples are unified with the rule's variables. Facts without entities rely on the model's
complements.
"""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from factloom.core.facts import Link
from factloom.methods.chart.edges import Edge, joined
from factloom.methods.chart.productions import Production, mask_of
from factloom.methods.chart.records import Complement
from factloom.planning.entities import assignments, list_key, may_belong, printed_entity
from factloom.planning.plans import Brief


class EdgeJoiner:
    """`goal` has the facts still to be said."""

    def __init__(self, brief: Brief, goal: Iterable[int], complements: Iterable[Complement] = ()) -> None:
        self.facts = facts = brief.facts
        bits: dict[str, int] = {}
        self.indices = [
            mask_of(bits.setdefault(index, len(bits)) for index in fact.entities if fact.link is Link.INDEX)
            for fact in facts
        ]
        self.indexed = bool(bits)
        self.placed = any(fact.link not in (Link.NONE, Link.INDEX) for fact in facts)
        self.steps = {
            n: int(fact.entities[0][1:]) for n, fact in enumerate(facts) if fact.link is Link.SERIES
        }
        lists: dict[object, int] = {}
        self.earlier = []
        for n, fact in enumerate(facts):
            key = (fact.field, list_key(fact, facts))
            self.earlier.append(lists.get(key, 0))
            lists[key] = self.earlier[n] | 1 << n
        self.listed = any(self.earlier)
        self.needs = list(self._needs(list(goal), complements))
        self._complete: dict[int, bool] = {}

    def edge(self, production: Production, daughters: tuple[Edge, ...], mask: int) -> Edge | None:
        """The edge that a production makes of these daughters, if it is true."""
        if mask & production.mask or not self._is_complete(mask := mask | production.mask):
            return None
        rule, order = production.rule, production.stretches[0].facts
        for n, daughter in enumerate(daughters):
            if daughter.leans and n not in rule.tells:
                return None
            if daughter.mask & production.misfits and len(daughter.terms) == 1:
                return None
            order += daughter.facts + production.stretches[n + 1].facts
        linked = self._linked(production, daughters) if self.indexed else ()
        if linked is None or (self.placed and not self._unify(production, daughters)):
            return None
        if (self.listed or self.steps) and not self._in_order(order):
            return None
        head = production.fact if production.head < 0 else daughters[production.head].head
        leans = rule.leans and (production.head < 0 or daughters[production.head].leans)
        if len(daughters) == 1 and not production.mask and _repeats(production, daughters[0]):
            return None
        opening = production.opening or daughters[0].opening
        terms, owes = joined(production, daughters)
        return Edge(
            rule.category, terms, owes, opening, order, mask, head, leans, linked, production, daughters
        )

    def _needs(self, goal: list[int], complements: Iterable[Complement]) -> Iterable[tuple[int, int, int]]:
        """For each tied fact: itself, the facts that complete it, and those it may join first."""
        fields = {fact.field for fact in self.facts}
        for complement in complements:
            if (
                complement.field in fields
                and complement.needs in fields
                and fields.isdisjoint(complement.yields)
            ):
                free = mask_of(
                    n for n, f in enumerate(self.facts) if f.field in (complement.field, *complement.unless)
                )
                wanted = [n for n in goal if self.facts[n].field == complement.needs]
                for n, fact in enumerate(self.facts):
                    needed = mask_of(m for m in wanted if may_belong(fact, self.facts[m]))
                    if fact.field == complement.field and needed:
                        yield 1 << n, needed, free

    def _is_complete(self, mask: int) -> bool:
        if mask not in self._complete:
            self._complete[mask] = not any(
                mask & own and not mask & needed and mask & ~free for own, needed, free in self.needs
            )
        return self._complete[mask]

    def _in_order(self, order: Sequence[int]) -> bool:
        """The items of a list, and the steps of a series, are said as the row has them.

        Nothing may come between two items, for it would seem to belong to one of them alone.
        """
        passed, said, previous = 0, 0, 0
        for n in order:
            if passed >> n & 1 or (said & self.earlier[n] and not previous & self.earlier[n]):
                return False
            passed, said, previous = passed | self.earlier[n], said | 1 << n, 1 << n
        return all(a <= b for a, b in pairwise(self.steps[n] for n in order if n in self.steps))

    def _linked(self, production: Production, daughters: Sequence[Edge]) -> tuple[int, ...] | None:
        groups: dict[int, list[tuple[int, ...]]] = {}
        filling = production.filling
        for n in (*(fill[0] for fill in filling.fills if fill), *filling.about):
            if n >= 0 and self.indices[n]:
                groups.setdefault(0, []).append((self.indices[n],))
        numbers = production.rule.groups or [0] * len(daughters)
        for number, daughter in zip(numbers, daughters, strict=False):
            if daughter.linked:
                groups.setdefault(number, []).append(daughter.linked)
        found: list[int] = []
        for members in groups.values():
            merged = _connected(indices for member in members for indices in member)
            if len(members) > 1 and len(merged) > 1:
                return None
            found += merged
        return tuple(found) if len(_connected(found)) == len(found) else None

    def _unify(self, production: Production, daughters: Sequence[Edge]) -> bool:
        assigned = production.filling.assigned
        for slot, daughter in zip(production.daughters, daughters, strict=True):
            extended = next(assignments(slot.entities, self.facts[daughter.head], assigned), None)
            if extended is None:
                return False
            assigned = extended
        return not any(self._misleads(production, *pair) for pair in pairwise(daughters))

    def _misleads(self, production: Production, left: Edge, right: Edge) -> bool:
        """Whether `right` is about the head of `left`, but would be read with what `left` ends on."""
        head, added = self.facts[left.head], self.facts[right.head]
        last = next((self.facts[n] for n in reversed(left.facts) if self.facts[n].entities), head)
        if last is head or not head.shares_entity(added):
            return False
        if head.link is not Link.TRIPLE:
            return not last.shares_entity(added)
        adjoins = production.rule.category == left.category
        return adjoins and added.entities[0] == printed_entity(head) != printed_entity(last)


def _repeats(production: Production, edge: Edge) -> bool:
    """Whether a rule that adds no fact would only build its category anew around the same facts."""
    while edge.category != production.rule.category:
        if len(edge.daughters) != 1 or edge.production.mask:
            return False
        edge = edge.daughters[0]
    return True


def _connected(masks: Iterable[int]) -> list[int]:
    """The masks, with those that overlap made one."""
    groups: list[int] = []
    for mask in masks:
        joined = mask
        for group in groups:
            if group & mask:
                joined |= group
        groups = [*(group for group in groups if not group & mask), joined]
    return groups
