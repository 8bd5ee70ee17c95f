"""Learn how a document is built: where each field comes, and how the items of a list follow one another."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from statistics import median

from factloom.core.conditions import Call, Feature, Indexed, Operation, Term
from factloom.core.facts import Fact, Link, list_of
from factloom.core.sides import Sides
from factloom.model.records import Outline, Seam
from factloom.proof.sentences import Document

# The share of pairs that an order must get right, and by which it must beat the order of the row.
_AGREES, _BETTER = 0.6, 0.05
# From the fourth on, the items of a list are set alike.
_PLACES = 4
# A figure over a list is told if this share of the texts has it, as a field is.
_USUAL = 0.3

# Each fact of a text in reading order, with the number of its sentence.
Told = list[tuple[int, Fact]]


def learn_outline(documents: Sequence[Document], sides: Sides) -> Outline:
    # A headline has no place among the sentences.
    bodies = (d[1:] if d[1:] and d[0].block == "heading" else d for d in documents if d)
    texts = [(body, _told(body)) for body in bodies]
    if not any(fact.link is Link.ITEM for document, _ in texts for fact in document[0].example.facts):
        return Outline()
    places: dict[str, list[float]] = defaultdict(list)
    for document, told in texts:
        for field, at in {fact.field: at for at, fact in reversed(told)}.items():
            for own in {field, sides.twin(field)}:
                places[own].append(at / len(document))
        for name, items in _items(told).items():
            places[name] += [at / len(document) for at, _ in items if at][:1]
    usual = {field: round(median(own), 3) for field, own in sorted(places.items()) if own}
    joint = sum(
        any(len({s.example.facts[n].entities for n in s.said} - {()}) > 1 for s in d) for d, _ in texts
    )
    return Outline(
        usual,
        _list_orders(texts, sides),
        joint=2 * joint > len(texts),
        seams=_seams(texts, sides),
        figures=_figures(texts),
        companions=_companions([told for _, told in texts]),
    )


def _told(document: Document) -> Told:
    return [
        (at, sentence.example.facts[n])
        for at, sentence in enumerate(document)
        for said in [sentence.said]
        for n in (*(n for fill in sentence.fills for n in fill), *sentence.about)
        if n in said
    ]


def _items(told: Told) -> dict[str, Told]:
    """The first fact of each item, list by list."""
    lists: dict[str, dict[tuple[str, ...], tuple[int, Fact]]] = defaultdict(dict)
    for at, fact in told:
        if fact.link is Link.ITEM:
            lists[list_of(fact.field)].setdefault(fact.entities, (at, fact))
    return {name: list(items.values()) for name, items in lists.items()}


def _seams(texts: Sequence[tuple[Document, Told]], sides: Sides) -> dict[str, tuple[Seam, ...]]:
    votes: dict[str, dict[int, Counter[Seam]]] = defaultdict(lambda: defaultdict(Counter))
    for document, told in texts:
        for items in _items(told).values():
            for n, (at, fact) in enumerate(items):
                # The item before may have been named in the lead, and again here.
                shown = (document[at].example.facts[m] for fill in document[at].fills for m in fill)
                joined = n and (items[n - 1][0] == at or any(map(items[n - 1][1].shares_entity, shown)))
                seam: Seam = "" if joined else "paragraph" if document[at].block else "sentence"
                for name in {list_of(fact.field), list_of(sides.twin(fact.field))}:
                    votes[name][min(n, _PLACES - 1)][seam] += 1
    return {name: tuple(own.most_common(1)[0][0] for own in votes[name].values()) for name in sorted(votes)}


def _figures(texts: Sequence[tuple[Document, Told]]) -> dict[str, bool]:
    early: dict[str, list[bool]] = defaultdict(list)
    for document, told in texts:
        starts = (at for items in _items(told).values() for at, _ in items if at)
        start = min(starts, default=len(document))
        for at, sentence in enumerate(document):
            for _, slot in sentence.template.slots():
                if slot.feature and not slot.entities:
                    early[str(slot.feature)].append(at < start)
    return {f: 2 * sum(own) > len(own) for f, own in sorted(early.items()) if len(own) >= _USUAL * len(texts)}


def _companions(texts: Sequence[Told]) -> tuple[str, ...]:
    """Past the opening: "{name} won {votes} votes, a majority of {majority}"."""
    beside: dict[str, list[bool]] = defaultdict(list)
    for told in texts:
        first = next((at for at, fact in told if fact.link is Link.ITEM), 0)
        for field, at in {fact.field: at for at, fact in reversed(told) if not fact.entities}.items():
            beside[field].append(0 < at == first)
    return tuple(field for field, own in sorted(beside.items()) if 2 * sum(own) > len(own))


def _list_orders(texts: Sequence[tuple[Document, Told]], sides: Sides) -> dict[str, str]:
    right: dict[str, Counter[Feature | None]] = defaultdict(Counter)
    pairs: Counter[str] = Counter()
    for document, told in texts:
        facts = Indexed.of(document[0].example.facts)
        for name, first, second in _neighbours(told, sides):
            pairs[name] += 1
            right[name].update(_orders(first, second, facts, sides))
    orders = {}
    for name, counts in sorted(right.items()):
        # Rows that come sorted show their order only through the feature that they are sorted by.
        lead = _BETTER * pairs[name] * (-1 if counts[None] == pairs[name] else 1)
        ranked = ((count + (feature is None) * lead, count, feature) for feature, count in counts.items())
        _, count, feature = max(ranked, key=lambda one: one[0], default=(0, 0, None))
        if feature and count >= _AGREES * pairs[name]:
            orders[name] = str(feature)
    return orders


def _neighbours(told: Told, sides: Sides) -> Iterator[tuple[str, Fact, Fact]]:
    """Each two items of a list, the one told first before the other; and the two sides, as they are named."""
    for name, items in _items(told).items():
        yield from ((name, first, second) for (_, first), (_, second) in combinations(items, 2))
    sided = [fact for _, fact in told if fact.field in sides.twins]
    others = [fact for fact in sided if (fact.field in sides.second) != (sided[0].field in sides.second)]
    yield from (("", sided[0], other) for other in others[:1])


def _orders(first: Fact, second: Fact, facts: Indexed, sides: Sides) -> Iterator[Feature | None]:
    """The features that are larger for the first; and None, if the row has it first too."""
    if first.entities and list_of(first.field) == list_of(second.field):
        yield from [None] * (facts.index(first) < facts.index(second))
        own = [field for field in facts.by_field if list_of(field) == list_of(first.field)]
        measures: list[Feature] = [one for f in own for one in (Term(f), Call("seconds", (Term(f),)))]
        sizes = {one: (one.values(facts, first), one.values(facts, second)) for one in measures}
    else:
        turned = first.field in sides.second
        yield from [None] * (not turned)
        flat = (pair for pair in sides.pairs if not any(f.entities for f in facts.by_field.get(pair[0], ())))
        sizes = {
            Term(a): (
                Term(b if turned else a).values(facts, None),
                Term(a if turned else b).values(facts, None),
            )
            for a, b in flat
        }
    for size, (ours, theirs) in sizes.items():
        if [*map(type, (*ours, *theirs))] == [Decimal, Decimal] and ours != theirs:
            yield size if Decimal(str(ours[0])) > Decimal(str(theirs[0])) else Operation(None, "-", size)
