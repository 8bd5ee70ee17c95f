"""Rules made ready for one row: their own slots and claims are bound to its facts, or they are dropped.

A set of facts is a bit mask over their places in the row.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from factloom.core.facts import Facts, Link
from factloom.core.templates import Claim, Slot, Template
from factloom.methods.chart.records import Rule, is_phrase, opening_of
from factloom.planning.entities import Assignment, assignments
from factloom.planning.plans import Brief

Fill = tuple[int, ...]

# A body with several slots for a long list could be bound in more ways than any search could use.
_MOST_WAYS = 64


class Run(Struct, frozen=True):
    """The terms between two daughters, and the facts that they say."""

    terms: tuple[str, ...]
    facts: tuple[int, ...]


class Production(Struct, frozen=True, eq=False):
    """A rule with its own facts. It has one more run than daughters.

    `head` is the daughter that heads it, or -1 for its own fact `fact`. `misfits` are the facts
    that its words are not known to suit. `touches` has every fact that it says or depends on.
    """

    rule: Rule
    body: Template
    fills: tuple[Fill, ...]
    about: tuple[int, ...]
    assigned: Assignment
    daughters: tuple[Slot, ...]
    runs: tuple[Run, ...]
    opening: str
    mask: int
    touches: tuple[int, ...]
    head: int
    fact: int
    misfits: int


def mask_of(facts: Iterable[int]) -> int:
    return sum(1 << n for n in set(facts))


def partners(n: int, facts: Facts) -> int:
    """The facts that share a tag index with this one. A field's facts with the same partners are a list."""
    if facts[n].link is not Link.INDEX:
        return 0
    return mask_of(m for m, other in enumerate(facts) if m != n and other.shares_entity(facts[n]))


class Grounding:
    """`available` are the facts that this sentence may say."""

    def __init__(self, brief: Brief, available: Iterable[int]) -> None:
        self.brief, self.facts, self.available = brief, brief.facts, frozenset(available)
        self.places: dict[str, list[int]] = {}
        for n, fact in enumerate(brief.facts):
            self.places.setdefault(fact.field, []).append(n)

    def productions(self, rule: Rule, body: Template, misfits: int = 0) -> Iterator[Production]:
        if any(not claim.field and not self._holds(claim, None) for claim in body.claims):
            return
        needs: list[tuple[int, Slot | Claim]] = [(at, s) for at, s in body.slots() if not is_phrase(s)]
        needs += [(at, claim) for at, claim in enumerate(body.claims) if claim.field]
        if all(part.field in self.places for _, part in needs):
            ways = self._bind(body, needs, {}, {}, {}, misfits)
            for fills, about, assigned in islice(ways, _MOST_WAYS):
                if production := self._production(rule, body, fills, about, assigned, misfits):
                    yield production

    def _bind(
        self,
        body: Template,
        needs: list[tuple[int, Slot | Claim]],
        fills: dict[int, Fill],
        about: dict[int, int],
        assigned: Assignment,
        used: int,
    ) -> Iterator[tuple[dict[int, Fill], dict[int, int], Assignment]]:
        if not needs:
            yield fills, about, assigned
            return
        at, part = needs[0]
        beside = self._slot_beside(body, part, fills) if isinstance(part, Claim) else None
        says = beside is None and (part.says if isinstance(part, Claim) else not part.derive)
        for fill in [beside] if beside else self._fills(part, says):
            taken = mask_of(fill) if says else 0
            if taken & used or (isinstance(part, Claim) and not self._holds(part, fill[0])):
                continue
            # The objects of a list of triples differ, so only their subject is bound.
            listed = says and len(fill) > 1 and self.facts[fill[0]].link is Link.TRIPLE
            for extended in assignments(
                part.entities[: 1 if listed else None], self.facts[fill[0]], assigned
            ):
                bound = (
                    (fills, about | {at: fill[0]}) if isinstance(part, Claim) else (fills | {at: fill}, about)
                )
                yield from self._bind(body, needs[1:], *bound, extended, used | taken)

    def _slot_beside(self, body: Template, claim: Claim, fills: dict[int, Fill]) -> Fill | None:
        """The facts of the nearest slot that a claim is about. Wording that says one must enclose it."""
        alike = [
            (max(claim.start - at, at - claim.end + 1, 0), at)
            for at, slot in body.slots()
            if (slot.field, slot.entities) == (claim.field, claim.entities)
            and at in fills
            and not slot.derive
        ]
        return fills[min(alike)[1]] if alike and not (claim.says and min(alike)[0]) else None

    def _fills(self, part: Slot | Claim, says: bool) -> Iterator[Fill]:
        places = [n for n in self.places[part.field] if not says or n in self.available]
        if isinstance(part, Claim):
            yield from ((n,) for n in places)
            return
        groups: dict[object, list[int]] = {}
        for n in places:
            fact = self.facts[n]
            whole = fact.link is Link.ITEM and not part.entities
            shared = () if whole else fact.entities[: 1 if fact.link is Link.TRIPLE else None]
            groups.setdefault((partners(n, self.facts) or shared) if part.many else (n,), []).append(n)
        for group in groups.values():
            others = [self._companions(group[0], field) for field in part.others]
            fill = (*group, *(found[0] for found in others if found))
            if all(len(found) == 1 for found in others) and self.brief.spells(part, fill):
                yield fill

    def _companions(self, own: int, field: str) -> list[int]:
        fact = self.facts[own]
        return [
            n
            for n in self.places.get(field, ())
            if n != own
            and (not (fact.entities and self.facts[n].entities) or fact.shares_entity(self.facts[n]))
        ]

    def _holds(self, claim: Claim, about: int | None) -> bool:
        fact = None if about is None else self.facts[about]
        return all(condition.holds(self.facts, fact) for condition in claim.conditions)

    def _production(
        self,
        rule: Rule,
        body: Template,
        fills: dict[int, Fill],
        about: dict[int, int],
        assigned: Assignment,
        misfits: int,
    ) -> Production | None:
        said = {at: fills[at] for at, slot in body.slots() if not slot.derive}
        for n, claim in enumerate(body.claims):
            if claim.says:
                inside = [said.pop(at) for at in range(claim.start, claim.end) if at in said]
                said[claim.start] = tuple(dict.fromkeys((about[n], *(m for fill in inside for m in fill))))
        places = [at for at, token in enumerate(body.tokens) if is_phrase(token)]
        if rule.head not in places and rule.head not in said:
            return None
        terms = body.terms
        runs = [
            Run(terms[start + 1 : end], tuple(n for at in range(start + 1, end) for n in said.get(at, ())))
            for start, end in zip([-1, *places], [*places, len(terms)], strict=True)
        ]
        return Production(
            rule,
            body,
            tuple(fills.get(at, ()) for at in range(len(terms))),
            tuple(about.get(n, -1) for n in range(len(body.claims))),
            assigned,
            tuple(slot for _, slot in body.slots() if is_phrase(slot)),
            tuple(runs),
            "" if is_phrase(body.tokens[0]) else opening_of(body.tokens[0]),
            mask_of(n for run in runs for n in run.facts),
            (*(fill[0] for fill in fills.values()), *about.values()),
            places.index(rule.head) if rule.head in places else -1,
            said.get(rule.head, (-1,))[0],
            misfits,
        )
