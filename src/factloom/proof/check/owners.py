"""Whether each value stands with its own entity: a figure with its team, a speed with its step."""

from collections.abc import Container, Iterator, Sequence
from itertools import groupby, pairwise
from operator import itemgetter
from typing import NamedTuple

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.conditions.scope import step_of
from factloom.core.facts import Fact, Link
from factloom.model.records import Profile
from factloom.proof.check.points import Point
from factloom.proof.sentences import Sentence

# In "3-1" and "3 to 1", the order tells whose each figure is, and not the name before them.
_PAIR = 2
_ANOTHERS = "belongs to another than the one that the text speaks of"


class _Shown(NamedTuple):
    at: int
    n: int
    fact: Fact


def misattributed(sentences: Sequence[Sentence], profile: Profile) -> Iterator[Point]:
    named: dict[str, list[Fact]] = {}
    for sentence in sentences:
        facts = sentence.example.facts
        shown = [
            _Shown(at, n, facts[n])
            for at, slot in sentence.template.slots()
            for n in sentence.fills[at]
            if slot.refers or not slot.derive
        ]
        if profile.cast.owners:
            yield from _given_to_another(
                sentence, [one for one in shown if not sentence.fills[one.at][1:]], profile
            )
        names = [one.fact for one in shown if one.fact.field in profile.cast.naming and one.fact.entities]
        named |= {name.field: [other for other in names if other.field == name.field] for name in names}
        for value, reason in _adrift(sentence, shown, named, profile):
            yield Point(sentence, value.at, value.at + 1, value.n, reason=reason, firm=False)


def for_the_others_listed(point: Point, joining: Container[str]) -> Iterator[Point]:
    """In "We have sent A, B and C", the verb needs the same state of each item as it does of the first."""
    sentence, facts = point.sentence, point.sentence.example.facts
    if point.about < 0 or facts[point.about].link is not Link.ITEM:
        return
    first = facts[point.about]
    own = {fact.field for fact in facts if fact.entities == first.entities}
    tests = tuple(test for test in point.conditions if isinstance(test, OneOf) and test.field in own)
    seen: set[tuple[str, ...]] = set()
    for at in range(point.end, len(sentence.spans)) if tests else ():
        fill, term = sentence.fills[at], sentence.template.terms[at]
        if fill and facts[fill[0]].field in own:
            if seen and facts[fill[0]].entities not in seen:
                yield replace(point, about=fill[0], conditions=tests, by_nearness=False)
            seen.add(facts[fill[0]].entities)
        elif seen and term != "," and term not in joining:
            return


def _adrift(
    sentence: Sentence, shown: list[_Shown], named: dict[str, list[Fact]], profile: Profile
) -> Iterator[tuple[_Shown, str]]:
    """Values that a reader may take for another entity's. `named` has the items that were named last."""
    facts, cast = sentence.example.facts, profile.cast
    steps = [one for one in shown if one.fact.link is Link.SERIES]
    for one, following in pairwise(steps):
        if step_of(following.fact) < step_of(one.fact):
            yield following, "is told after a later step"
    linked = [one.fact for one in shown if one.fact.entities]
    things = {fact.entities[-1] for fact in linked}
    for one in shown:
        last = [name for field in cast.owners.get(one.fact.field, ()) for name in named.get(field, ())]
        if last and not any(cast.names(name, one.fact) for name in last):
            yield one, _ANOTHERS
        if one.fact.link is Link.TRIPLE and one.fact.entities[0] not in things:
            yield one, "is said of something that its sentence does not name"
    for at, slot in sentence.template.slots():
        fact = facts[sentence.fills[at][0]]
        if slot.derive and slot.entities and linked and not any(map(fact.shares_entity, linked)):
            yield _Shown(at, sentence.fills[at][0], fact), _ANOTHERS


def _given_to_another(sentence: Sentence, shown: list[_Shown], profile: Profile) -> Iterator[Point]:
    """A value goes with the names just before it, or with those after it if the first have had theirs."""
    cast, sides, brackets = profile.cast, profile.sides, _brackets(sentence.template.terms)
    for value in shown:
        if not (naming := cast.owners.get(value.fact.field)):
            continue
        twin = sides.twins.get(value.fact.field)
        if any(one.fact.field == twin and abs(one.at - value.at) <= _PAIR for one in shown):
            continue
        rivals = {*naming, *map(sides.twin, naming)}
        alike = [
            one
            for one in shown
            if one.fact.field in (*rivals, value.fact.field, twin)
            and brackets[one.at] in (0, brackets[value.at])
        ]
        marked = [(one.fact.field in rivals, one) for one in alike]
        runs = [[one for _, one in run] for _, run in groupby(marked, itemgetter(0))]
        place = next(n for n, run in enumerate(runs) if value in run)
        before, after = runs[place - 1] if place else [], runs[place + 1] if runs[place + 1 :] else []
        names = before + after if not before or value != runs[place][0] or place > 1 else before
        # "Beat world number {rank} {name}"
        if after and after[0].at == value.at + 1 and not (before and before[-1].at == value.at - 1):
            names = [*names, after[0]]
        if names and not any(cast.names(name.fact, value.fact) for name in names):
            reason = f"stands with \"{names[0].fact.value}\", but is the row's '{value.fact.path}'"
            yield Point(sentence, value.at, value.at + 1, value.n, reason=reason)


def _brackets(terms: Sequence[str]) -> list[int]:
    """For each term, a number for the pair of brackets that it stands in, or 0."""
    found = [0]
    for n, term in enumerate(terms, 1):
        found.append(n if term == "(" else 0 if term == ")" else found[-1])
    return found[1:]
