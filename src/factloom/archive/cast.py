"""Learn which fields name the sides, the nested objects and the items of an archive's rows."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache, partial
from itertools import pairwise

from factloom.archive.sides import side_named
from factloom.core.cast import Cast
from factloom.core.facts import Fact, Link
from factloom.core.sides import PAIRED, Sides
from factloom.proof.sentences import Document
from factloom.proof.values.wording import is_name

# A name stands in at least this share of the sentences about its thing, and has more values than a kind has.
_NAMED, _KINDS = 0.6, 12
_ALONE = 0.1


def find_cast(documents: Sequence[Document], sides: Sides, topic: str) -> Cast:
    named_for = cache(partial(side_named, pairs=sides.pairs))

    def owner(fact: Fact) -> str:
        if fact.link not in (Link.NONE, Link.ITEM):
            return ""
        field = named_for(fact.field) or fact.field
        side = ("=2" if field in sides.second else "=1") if field in sides.twins else ""
        return fact.field.rpartition(".")[0] or side

    fields: dict[str, set[str]] = defaultdict(set)
    values: dict[str, set[str]] = defaultdict(set)
    rows: Counter[str] = Counter()
    for fact in (fact for document in documents if document for fact in document[0].example.facts):
        fields[owner(fact)].add(fact.field)
        rows[fact.field] += 1
        is_a_name = is_name(fact) and not (fact.value.islower() or PAIRED.fullmatch(fact.value))
        values[fact.field].update([fact.key] * is_a_name)
    sentences: dict[str, list[set[str]]] = defaultdict(list)
    for document in documents:
        # An item is named once and may be "it" from then on, so all that is said of it counts as one.
        mentions: dict[tuple[str, object], set[str]] = defaultdict(set)
        for at, sentence in enumerate(document):
            for fact in (sentence.example.facts[n] for fill in sentence.fills for n in fill):
                mentions[owner(fact), fact.entities or at].add(fact.field)
        for (own, _), shown in mentions.items():
            sentences[own] += [shown] * bool(own)
    sentences.pop("", None)
    owners: dict[str, tuple[str, ...]] = {}
    for own, shown_fields in sorted(sentences.items()):
        # A small league has few teams, but its sides were found by their names.
        few = [f for f in sorted(fields[own]) if len(values[f]) > 2]
        names = [f for f in sorted(fields[own]) if len(values[f]) > min(_KINDS, rows[f] / 2)] or [
            f for f in few if f in sides.twins or _tells_items_apart(f, documents)
        ]
        if any(
            fact.link is Link.ITEM
            for d in documents[:20]
            if d
            for fact in d[0].example.facts
            if owner(fact) == own
        ):
            # Items may share a value, as scorers do a team. Their name is what tells them apart best.
            names = sorted(names, key=lambda field: -len(values[field]))[:1]
        named = sum(not shown.isdisjoint(names) for shown in shown_fields)
        if named >= _NAMED * len(shown_fields) and topic not in names:
            # A party can stand for its candidate, as a figure cannot.
            free = {f for f in fields[own] if values[f] and _stands_alone(f, names, documents)}
            owners |= {field: tuple(names) for field in sorted(fields[own] - free) if field not in names}
    # What one side's name owns, the other's does too.
    twins = {sides.twin(f): tuple(map(sides.twin, own)) for f, own in owners.items() if f in sides.twins}
    owners = twins | owners
    return Cast(owners, _in_turn(documents, sides, owners))


def _tells_items_apart(field: str, documents: Sequence[Document]) -> bool:
    """Whether rows have several items, and never two with one value, as with the parties of a vote."""
    rows = (document[0].example.facts for document in documents if document)
    keys = [[fact.key for fact in facts if fact.field == field and fact.link is Link.ITEM] for facts in rows]
    return 2 * sum(len(own) > 2 for own in keys) > len(keys) and all(len({*own}) == len(own) for own in keys)


def _stands_alone(field: str, names: Sequence[str], documents: Sequence[Document]) -> bool:
    """Whether many sentences open with an item's value in this field, and do not name the item."""
    opened = (s for document in documents for s in document if field in s.template.says[:1])
    alone = sum(all(slot.field not in names for _, slot in s.template.slots()) for s in opened)
    return alone >= max(3, _ALONE * len(documents))


def _in_turn(
    documents: Sequence[Document], sides: Sides, owners: dict[str, tuple[str, ...]]
) -> dict[str, str]:
    """All but the figures that nearly always stand in one order, whichever side is named first."""
    firsts: Counter[str] = Counter()
    crossed: Counter[str] = Counter()
    for sentence in (sentence for document in documents for sentence in document if sides.pairs):
        shown = [slot.field for _, slot in sentence.template.slots()]
        for first, second in pairwise(shown):
            if first in owners and sides.twins.get(first) == second:
                named = next((f for f in shown if f in (*owners[first], *owners.get(second, ()))), "")
                firsts[first] += 1
                crossed[first] += named in owners.get(second, ())
    fixed = {f for f in firsts if crossed[f] > 1 and firsts[sides.twin(f)] < crossed[f] / 2}
    return {a: b for a, b in sides.twins.items() if firsts[a] + firsts[b] and not {a, b} & fixed}
