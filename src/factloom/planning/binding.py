"""The true ways for a whole template to be the next sentence of a text.

Each slot and claim needs facts. A backtracking search meets the needs in reading order, and keeps
only what holds: conditions, formats, each fact once, and the ties of `entities`.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache

from msgspec import Struct

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Facts, Link
from factloom.core.templates import Claim, Slot, Template
from factloom.planning.entities import (
    Assignment,
    assignments,
    belong_together,
    follows_its_item,
    in_series_order,
)
from factloom.planning.mentions import references_hold
from factloom.planning.plans import Brief

Fill = tuple[int, ...]

# Two slots of one field that stand closer than this are a pair ("X and Y"), never one thing twice.
_REPEAT_DISTANCE = 4


class _Need(Struct, frozen=True):
    """A slot at token `at`, or a claim from there on. A claim that `follows` a need shares its fact."""

    at: int
    part: Slot | Claim
    says: bool
    follows: int = -1


def bindings(
    template: Template,
    brief: Brief,
    before: Sequence[Bound],
    sources: tuple[str, ...],
    again: Collection[str] = (),
) -> Iterator[Bound]:
    """`again` names the fields that may be said more than once, such as the topic. `@` always may."""
    facts = brief.facts
    for claim in template.claims:
        if not claim.field and not all(condition.holds(facts) for condition in claim.conditions):
            return
    needs = _needs(template)
    said = frozenset[int]().union(*(sentence.said for sentence in before))
    linked = any(fact.entities for fact in facts)
    seen: set[tuple[Fill, ...]] = set()
    for chosen in _Search(needs, brief, said, again).extend((), {}, {}):
        if chosen in seen:
            continue
        seen.add(chosen)
        bound = _bound(template, needs, chosen, sources)
        if linked and not (
            belong_together(bound, facts)
            and in_series_order(bound, brief, before)
            and follows_its_item(bound, facts, before)
        ):
            continue
        if references_hold(bound, facts, before):
            yield bound


@lru_cache(maxsize=8192)
def _needs(template: Template) -> tuple[_Need, ...]:
    slots = [_Need(at, slot, not slot.derive) for at, slot in template.slots()]
    needs = list(slots)
    for claim in template.claims:
        if claim.field:
            alike = [
                (max(claim.start - need.at, need.at - claim.end + 1, 0), n)
                for n, need in enumerate(slots)
                if (need.part.field, need.part.entities) == (claim.field, claim.entities)
            ]
            distance, nearest = min(alike, default=(0, -1))
            # Wording that says a fact beside a slot for it says it twice; around the slot, once.
            follows = -1 if claim.says and distance else nearest
            needs.append(_Need(claim.start, claim, claim.says and follows < 0, follows))
    return tuple(needs)


def _bound(
    template: Template, needs: Sequence[_Need], chosen: Sequence[Fill], sources: tuple[str, ...]
) -> Bound:
    fills: list[Fill] = [()] * len(template.tokens)
    about: dict[int, int] = {}
    for need, fill in zip(needs, chosen, strict=True):
        if isinstance(need.part, Slot):
            fills[need.at] = fill
        else:
            about[need.at] = fill[0]
    claimed = tuple(about.get(claim.start, -1) for claim in template.claims)
    return Bound(template, tuple(fills), claimed, (sources,) * len(fills))


class _Search:
    def __init__(
        self, needs: Sequence[_Need], brief: Brief, said: frozenset[int], again: Collection[str]
    ) -> None:
        self.needs, self.brief, self.said, self.again = needs, brief, said, again
        self.facts = brief.facts
        self.followed = {need.follows for need in needs}
        self.places: dict[str, list[int]] = {}
        for n, fact in enumerate(brief.facts):
            self.places.setdefault(fact.field, []).append(n)

    def extend(
        self, chosen: tuple[Fill, ...], assigned: Assignment, used: dict[int, int]
    ) -> Iterator[tuple[Fill, ...]]:
        """Every way to meet the remaining needs. `used` has the token at which each fact was said."""
        if len(chosen) == len(self.needs):
            yield chosen
            return
        need = self.needs[len(chosen)]
        part = need.part
        if isinstance(part, Claim) and need.follows >= 0:
            if self._holds(part, chosen[need.follows][0]):
                yield from self.extend((*chosen, chosen[need.follows][:1]), assigned, used)
            return
        many = isinstance(part, Slot) and part.many
        for group in self._groups(part, many):
            first = self.facts[group[0]]
            # The objects of a list of triples differ, so only their subject is bound.
            variables = part.entities[:1] if many and first.link is Link.TRIPLE else part.entities
            if variables and not first.entities and len(group) > 1 and not many:
                continue  # the template pairs these by entity, and the row does not say how
            for extended in assignments(variables, first, assigned):
                for fill in self._fills(need, group, used, len(chosen) in self.followed):
                    now = used | dict.fromkeys(fill, need.at) if need.says else used
                    yield from self.extend((*chosen, fill), extended, now)

    def _groups(self, part: Slot | Claim, many: bool) -> list[list[int]]:
        """The facts of a field, by entity."""
        places = self.places.get(part.field, [])
        if len(places) < 2 or (many and not part.entities and self.facts[places[0]].link is Link.ITEM):
            return [places] if places else []
        groups: dict[tuple[str, ...], list[int]] = {}
        for n in places:
            fact = self.facts[n]
            key = fact.entities[:1] if many and fact.link is Link.TRIPLE else fact.entities
            groups.setdefault(key, []).append(n)
        return list(groups.values())

    def _fills(self, need: _Need, group: list[int], used: dict[int, int], tested: bool) -> Iterator[Fill]:
        part = need.part
        free = self._free(need, group, used) if need.says else group
        if isinstance(part, Claim):
            yield from ((n,) for n in free if self._holds(part, n))
            return
        for own in [tuple(free)] if part.many and free else [(n,) for n in free]:
            others = self._others(part, own[0])
            if others is not None and self.brief.spells(part, own + others):
                yield own + others
                if not tested:
                    return  # items of a list are said in their order, unless a claim picks one

    def _free(self, need: _Need, group: list[int], used: dict[int, int]) -> list[int]:
        brief, field = self.brief, need.part.field
        allowed = [n for n in group if n in brief.wanted or n in brief.optional or field == NAME]
        if len(group) == 1 and (field == NAME or field in self.again):
            return [n for n in allowed if n not in used or abs(need.at - used[n]) >= _REPEAT_DISTANCE]
        return [n for n in allowed if n not in self.said and n not in used]

    def _others(self, slot: Slot, own: int) -> Fill | None:
        """The further facts of a derived slot: of the same entity, and beyond doubt."""
        fact, found = self.facts[own], []
        for field in slot.others:
            places = [
                n
                for n in self.places.get(field, ())
                if n != own
                and (not (fact.entities and self.facts[n].entities) or fact.shares_entity(self.facts[n]))
            ]
            if len(places) != 1:
                return None
            found += places
        return tuple(found)

    def _holds(self, claim: Claim, about: int) -> bool:
        return all(condition.holds(self.facts, self.facts[about]) for condition in claim.conditions)


def derived_fills(slot: Slot, facts: Facts, own: int) -> tuple[int, ...] | None:
    """The facts that a derived slot is computed from: its own, then the others of the same entity."""
    fills = [own]
    for field in slot.others:
        others = (n for n, fact in enumerate(facts) if fact.field == field and n not in fills)
        found = next((n for n in others if facts[n].entities[:1] in ((), facts[own].entities[:1])), None)
        if found is None:
            return None
        fills.append(found)
    return tuple(fills)
