"""Keep each fact with its own entity: how a template's variables stand for the entities of a row."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Fact, Facts, Link
from factloom.planning.plans import Brief

Assignment = dict[str, str]


def assignments(variables: tuple[str, ...], fact: Fact, assigned: Assignment) -> Iterator[Assignment]:
    """The ways to extend `assigned` over one fact. Distinct variables are distinct entities."""
    if not variables or not fact.entities:
        yield assigned
        return
    if len(variables) > len(fact.entities):
        return
    # Tag indices are a set; all other entities have their places.
    orders = permutations(fact.entities, len(variables)) if fact.link is Link.INDEX else [fact.entities]
    for entities in orders:
        extended = dict(assigned)
        for variable, entity in zip(variables, entities, strict=False):
            if variable not in extended and entity not in extended.values():
                extended[variable] = entity
            if extended.get(variable) != entity:
                break
        else:
            yield extended


def may_belong(one: Fact, other: Fact) -> bool:
    """Whether nothing in the row sets two facts apart."""
    return not (one.entities and other.entities) or one.shares_entity(other)


def list_key(fact: Fact, facts: Facts) -> object:
    """What the facts of one list share: their entities, or the facts that tag indices tie them to."""
    if fact.link is not Link.INDEX:
        return fact.entities
    return tuple(one for one in facts if one.field != fact.field and one.shares_entity(fact)) or fact.entities


def printed_entity(fact: Fact) -> str:
    """The entity that the value of a triple, or of its subject's name, spells."""
    return fact.entities[-1]


def belong_together(sentence: Bound, facts: Facts) -> bool:
    """Whether a reader will tie the sentence's facts as the row does, where no variable sees to it."""
    parts = [(part, bool(variables)) for part, variables in _linked_parts(sentence, facts)]
    for (ones, tied), (others, also_tied) in combinations(parts, 2):
        if not (tied and also_tied) and any(_apart(facts[a], facts[b]) for a in ones for b in others):
            return False
    printed = [
        facts[n]
        for at, slot in sentence.template.slots()
        if slot.refers or not slot.derive
        for n in sentence.fills[at]
    ]
    visible = {printed_entity(fact) for fact in printed if fact.link is Link.TRIPLE}
    return all(facts[n].entities[0] in visible for n in sentence.said if facts[n].link is Link.TRIPLE)


def in_series_order(sentence: Bound, brief: Brief, before: Sequence[Bound]) -> bool:
    """A series is told forwards. Wording that compares its steps also needs none to be skipped."""
    facts = brief.facts
    steps = list(dict.fromkeys(_steps(sentence, facts)))
    if not steps:
        return True
    last = max((step for earlier in before for step in _steps(earlier, facts)), default=0)
    if steps != sorted(steps) or steps[0] < last:
        return False
    if not any(claim.conditions for claim in sentence.template.claims):
        return True
    wanted = (_step(facts[n]) for n in brief.wanted if facts[n].link is Link.SERIES)
    return all(step in steps for step in wanted if last < step < steps[-1])


def follows_its_item(sentence: Bound, facts: Facts, before: Sequence[Bound]) -> bool:
    """Whether a reader can tell which item of a list each fact belongs to.

    "She joined in 2004" is taken to go on with the item last spoken of. So a sentence may not return
    to any other item, nor bring in a new one only by fields that would as well continue the last.
    """
    told: dict[str, set[str]] = {}
    last: dict[str, list[str]] = {}
    for earlier in before:
        items = _items(earlier, facts)
        for item, fields in items.items():
            told.setdefault(item, set()).update(fields)
            last[_list_of(item)] = [other for other in items if _list_of(other) == _list_of(item)]
    for item, fields in _items(sentence, facts).items():
        recent = last.get(_list_of(item), [item])
        if recent != [item] and fields.isdisjoint(told.get(item) or told[recent[-1]]):
            return False
    return True


def _items(sentence: Bound, facts: Facts) -> dict[str, set[str]]:
    """The list items that a sentence speaks of, each with the fields that it says or refers to."""
    referred = [sentence.fills[at][0] for at, slot in sentence.template.slots() if slot.refers]
    found: dict[str, set[str]] = {}
    for n in [*sorted(sentence.said), *referred]:
        if facts[n].link is Link.ITEM:
            found.setdefault(facts[n].entities[0], set()).add(facts[n].field)
    return found


def _list_of(item: str) -> str:
    return item.rpartition("[")[0]


def _linked_parts(sentence: Bound, facts: Facts) -> list[tuple[tuple[int, ...], tuple[str, ...]]]:
    """The facts and the variables of each slot and claim whose facts have entities, in reading order."""
    template = sentence.template
    parts = [(at, sentence.fills[at], slot.entities) for at, slot in template.slots()]
    parts += [(c.start, (n,), c.entities) for c, n in zip(template.claims, sentence.about, strict=True)]
    return [(fill, names) for _, fill, names in sorted(parts) if fill[0] >= 0 and facts[fill[0]].entities]


def _apart(one: Fact, other: Fact) -> bool:
    if one.link is not other.link or (one.field == other.field != NAME and one.link is not Link.TRIPLE):
        return False
    if one.link is Link.TRIPLE:
        return one.entities[0] != other.entities[0]
    if one.link is Link.ITEM:
        pairs = zip(one.entities, other.entities, strict=False)
        return any(a != b and _list_of(a) == _list_of(b) for a, b in pairs)
    return not one.shares_entity(other)


def _steps(sentence: Bound, facts: Facts) -> Iterator[int]:
    said = sentence.said
    for fill, _ in _linked_parts(sentence, facts):
        yield from (_step(facts[n]) for n in fill if n in said and facts[n].link is Link.SERIES)


def _step(fact: Fact) -> int:
    return int(fact.entities[0][1:])
