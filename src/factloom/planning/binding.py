"""The one binder of facts to slots: every true way to fill a template from a row.

Each slot and claim needs facts. A backtracking search meets the needs in reading order, and keeps only
what holds: conditions, formats, each fact once, and each variable one entity. `Binder.fillings` does
that for any phrase. `bindings` adds what a whole sentence must meet to be the next one of a text.
"""

from collections.abc import Collection, Hashable, Iterable, Iterator, Sequence
from copy import copy
from functools import lru_cache
from itertools import tee

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Facts, Link
from factloom.core.templates import Claim, Slot, Template
from factloom.planning.entities import (
    Assignment,
    assignments,
    belong_together,
    follows_its_item,
    in_series_order,
    list_key,
    may_belong,
)
from factloom.planning.mentions import references_hold
from factloom.planning.plans import Brief

Fill = tuple[int, ...]
# The token at which each fact was said.
_Used = dict[int, int]
# The facts for each need, and the entity of each variable.
_Ways = Iterator[tuple[tuple[Fill, ...], Assignment]]

# Two slots of one field that stand closer than this are a pair ("X and Y"), never one thing twice.
_REPEAT_DISTANCE = 4


class Filling(Struct, frozen=True, gc=False):
    """`fills` and `about` are those of a `Bound`. `assigned` has the entity of each variable."""

    fills: tuple[Fill, ...]
    about: tuple[int, ...]
    assigned: Assignment


class _Need(Struct):
    """A slot at token `at`, or a claim from there on. A claim that `follows` a need shares its fact."""

    at: int
    part: Slot | Claim
    says: bool
    follows: int = -1
    followed: bool = False


class Binder:
    """`free` are the facts that may be said. Any fact may be tested, referred to or computed from."""

    def __init__(self, brief: Brief, free: Iterable[int]) -> None:
        self.brief, self.facts, self.free = brief, brief.facts, frozenset(free)
        self.places: dict[str, list[int]] = {}
        for n, fact in enumerate(brief.facts):
            self.places.setdefault(fact.field, []).append(n)
        self._found: dict[Hashable, _Ways] = {}

    def fillings(self, template: Template, given: Assignment | None = None) -> Iterator[Filling]:
        """All true ways to fill the slots and claims, where the variables of `given` keep their entities."""
        if template.claims and not all(self._holds(c, -1) for c in template.claims if not c.field):
            return
        needs = _needs(template)
        for chosen, assigned in self._ways(template, given or {}):
            fills: list[Fill] = [()] * len(template.tokens)
            about = dict.fromkeys([claim.start for claim in template.claims], -1)
            for need, fill in zip(needs, chosen, strict=True):
                if isinstance(need.part, Slot):
                    fills[need.at] = fill
                else:
                    about[need.at] = fill[0]
            if _computes_from_its_own(template, fills):
                yield Filling(tuple(fills), tuple(about.values()), assigned)

    def _ways(self, template: Template, given: Assignment) -> _Ways:
        """Templates that differ only in their words share one search, which goes no further than asked."""
        key = _skeleton(template), *given.items()
        if (ways := self._found.get(key)) is None:
            ways = self._found[key] = tee(self._extend(_needs(template), (), given, {}), 1)[0]
        return copy(ways)

    def _extend(
        self, needs: Sequence[_Need], chosen: tuple[Fill, ...], assigned: Assignment, used: _Used
    ) -> _Ways:
        if len(chosen) == len(needs):
            yield chosen, assigned
            return
        need = needs[len(chosen)]
        part = need.part
        if isinstance(part, Claim) and need.follows >= 0:
            if self._holds(part, chosen[need.follows][0]):
                yield from self._extend(needs, (*chosen, chosen[need.follows]), assigned, used)
            return
        for own in self._choices(need, used):
            ways = list(assignments(part.entities, self.facts[own[0]], assigned))
            if ways and (fill := self._fill(part, own)):
                now = used | dict.fromkeys(own, need.at) if need.says else used
                for extended in ways:
                    yield from self._extend(needs, (*chosen, fill), extended, now)

    def _choices(self, need: _Need, used: _Used) -> list[Fill]:
        """Each fact of the field, or each list of them for a slot that takes one."""
        part = need.part
        places = [n for n in self.places.get(part.field, ()) if not need.says or self._may_say(n, need, used)]
        if isinstance(part, Claim) or not part.many:
            return [(n,) for n in places]
        lists: dict[object, list[int]] = {}
        for n in places:
            fact = self.facts[n]
            if fact.link is Link.TRIPLE:
                key: object = fact.entities[0]
            else:
                key = None if fact.link is Link.ITEM and not part.entities else list_key(fact, self.facts)
            lists.setdefault(key, []).append(n)
        return list(map(tuple, lists.values()))

    def _may_say(self, n: int, need: _Need, used: _Used) -> bool:
        return n in self.free and n not in used

    def _fill(self, part: Slot | Claim, own: Fill) -> Fill | None:
        if isinstance(part, Claim):
            return own if self._holds(part, own[0]) else None
        fill = derived_fills(part, self.facts, *own)
        return fill if fill and self.brief.spells(part, fill) else None

    def _holds(self, claim: Claim, about: int) -> bool:
        fact = self.facts[about] if about >= 0 else None
        return all(condition.holds(self.facts, fact) for condition in claim.conditions)


def _computes_from_its_own(template: Template, fills: Sequence[Fill]) -> bool:
    """In "rose 3% to {sales}", the percentage is of those sales, even where no variable ties the two."""
    for at, slot in template.slots():
        if slot.others and not slot.entities:
            fields = (slot.field, *slot.others)
            shown = {n for m, s in template.slots() if not s.derive and s.field in fields for n in fills[m]}
            if shown and shown.isdisjoint(fills[at]):
                return False
    return True


def derived_fills(slot: Slot, facts: Facts, *own: int) -> Fill | None:
    """The facts that a slot prints or computes from: its own, then one of each of its other fields.

    Those are of the same entity, and beyond doubt: None if a field has no such fact, or several.
    """
    first, fill = facts[own[0]], own
    for field in slot.others:
        found = [
            n
            for n, fact in enumerate(facts)
            if fact.field == field and n not in fill and may_belong(first, fact)
        ]
        if len(found) != 1:
            return None
        fill += (found[0],)
    return fill


@lru_cache(maxsize=16384)
def _needs(template: Template) -> list[_Need]:
    slots = [_Need(at, slot, not slot.derive) for at, slot in template.slots()]
    needs = list(slots)
    for claim in template.claims:
        if claim.field:
            alike = [
                (max(claim.start - slot.at, slot.at - claim.end + 1, 0), n)
                for n, slot in enumerate(slots)
                if (slot.part.field, slot.part.entities) == (claim.field, claim.entities)
                and (slot.says or not claim.says)
            ]
            distance, nearest = min(alike, default=(0, -1))
            # Wording that says a fact beside a slot for it says it twice; around the slot, once.
            follows = -1 if claim.says and distance else nearest
            if follows >= 0:
                slots[follows].followed = True
            needs.append(_Need(claim.start, claim, claim.says, follows))
    return needs


@lru_cache(maxsize=16384)
def _skeleton(template: Template) -> Hashable:
    """Its needs, wherever they stand. A set works out its hash only once."""
    return frozenset(
        (at, replace(n.part, start=0, end=0) if isinstance(n.part, Claim) else n.part, n.says, n.follows)
        for at, n in enumerate(_needs(template))
    )


def bindings(
    template: Template,
    brief: Brief,
    before: Sequence[Bound],
    sources: tuple[str, ...],
    again: Collection[str] = (),
) -> Iterator[Bound]:
    """`again` names the fields that may be said more than once, such as the topic. `@` always may."""
    facts = brief.facts
    linked = any(fact.entities for fact in facts)
    seen: set[Bound] = set()
    for filling in _SentenceBinder(brief, before, {NAME, *again}).fillings(template):
        bound = Bound(template, filling.fills, filling.about, (sources,) * len(filling.fills))
        if linked and not (
            bound not in seen
            and belong_together(bound, facts)
            and in_series_order(bound, brief, before)
            and follows_its_item(bound, facts, before)
        ):
            continue
        seen.add(bound)
        if references_hold(bound, facts, before):
            yield bound


class _SentenceBinder(Binder):
    """No other phrase will join a whole sentence, so it must itself take a list's items in their order."""

    def __init__(self, brief: Brief, before: Sequence[Bound], again: Collection[str]) -> None:
        names = (n for n, fact in enumerate(brief.facts) if fact.field == NAME)
        super().__init__(brief, (*brief.wanted, *brief.optional, *names))
        self._said, self._again = frozenset[int]().union(*(one.said for one in before)), again

    def _ways(self, template: Template, given: Assignment) -> _Ways:
        """Here it matters how far apart the slots stand, so nothing is shared."""
        return self._extend(_needs(template), (), given, {})

    def _may_say(self, n: int, need: _Need, used: _Used) -> bool:
        if self.facts[n].field in self._again and self._is_alone(n):
            return n in self.free and (n not in used or abs(need.at - used[n]) >= _REPEAT_DISTANCE)
        return n not in self._said and super()._may_say(n, need, used)

    def _choices(self, need: _Need, used: _Used) -> list[Fill]:
        part, choices = need.part, super()._choices(need, used)
        if len(self.places.get(part.field, ())) < 2 or (isinstance(part, Slot) and part.many):
            return choices
        if part.entities:
            # The template pairs these by entity, so the row must say how.
            choices = [own for own in choices if self.facts[own[0]].entities]
        if isinstance(part, Claim) or need.followed:
            return choices
        firsts: dict[tuple[str, ...], Fill] = {}
        for own in choices:
            if (entities := self.facts[own[0]].entities) not in firsts and self._fill(part, own):
                firsts[entities] = own
        return list(firsts.values())

    def _is_alone(self, n: int) -> bool:
        fact = self.facts[n]
        return sum(self.facts[m].entities == fact.entities for m in self.places[fact.field]) == 1
