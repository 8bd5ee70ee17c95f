"""Learn the order of a document: where each field comes, and by what the items of a list are ordered."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, pairwise
from statistics import median

from factloom.core.conditions import Feature, Indexed, Operation, Term
from factloom.core.facts import Fact, Link, list_of
from factloom.core.sides import Sides
from factloom.model.records import Outline
from factloom.proof.sentences import Document

# The share of pairs that an order must get right, and by which it must beat the order of the row.
_AGREES, _BETTER = 0.6, 0.05


def learn_outline(documents: Sequence[Document], sides: Sides) -> Outline:
    places: dict[str, list[float]] = defaultdict(list)
    right: dict[str, Counter[Feature | None]] = defaultdict(Counter)
    pairs: Counter[str] = Counter()
    joint = 0
    for document in (
        documents if any(f.link is Link.ITEM for d in documents if d for f in d[0].example.facts) else ()
    ):
        if not document:
            continue
        facts = Indexed.of(document[0].example.facts)
        told = [(s.position, facts[n]) for s in document for n in sorted(s.said)]
        for field, at in {fact.field: at for at, fact in reversed(told)}.items():
            for own in {field, sides.twin(field)}:
                places[own].append(at / len(document))
        joint += any(len({facts[n].entities for n in s.said} - {()}) > 1 for s in document)
        for name, first, second in _neighbours([fact for _, fact in told], sides):
            pairs[name] += 1
            right[name].update(_orders(first, second, facts, sides))
    orders = {}
    for name, counts in sorted(right.items()):
        # Rows that come sorted show their order only through the feature that they are sorted by.
        lead = _BETTER * pairs[name] * (-1 if counts[None] == pairs[name] else 1)
        feature, count = max(counts.items(), key=lambda pair: pair[1] + (pair[0] is None) * lead)
        if feature and count >= _AGREES * pairs[name]:
            orders[name] = str(feature)
    usual = {field: round(median(own), 3) for field, own in sorted(places.items())}
    return Outline(usual, orders, joint=2 * joint > len(documents))


def _neighbours(told: Sequence[Fact], sides: Sides) -> Iterator[tuple[str, Fact, Fact]]:
    """Each two items of a list, the one told first before the other; and the first of each side's lists."""
    lists: dict[str, dict[tuple[str, ...], Fact]] = defaultdict(dict)
    for fact in told:
        if fact.link is Link.ITEM:
            lists[list_of(fact.field)].setdefault(fact.entities, fact)
    for name, items in lists.items():
        yield from ((name, first, second) for first, second in combinations(items.values(), 2))
    firsts = [next(iter(items.values())) for items in lists.values()]
    yield from (("", a, b) for a, b in pairwise(firsts) if {a.field, b.field} <= sides.twins.keys())


def _orders(first: Fact, second: Fact, facts: Indexed, sides: Sides) -> Iterator[Feature | None]:
    """The features that are larger for the first; and None, if the row has it first too."""
    if list_of(first.field) == list_of(second.field):
        yield from [None] * (facts.index(first) < facts.index(second))
        own = [field for field in facts.by_field if list_of(field) == list_of(first.field)]
        sizes = {f: (Term(f).values(facts, first), Term(f).values(facts, second)) for f in own}
    else:
        turned = first.field in sides.second
        yield from [None] * (not turned)
        flat = (pair for pair in sides.pairs if not any(f.entities for f in facts.by_field.get(pair[0], ())))
        sizes = {
            a: (Term(b if turned else a).values(facts, None), Term(a if turned else b).values(facts, None))
            for a, b in flat
        }
    for field, (ours, theirs) in sizes.items():
        if [*map(type, (*ours, *theirs))] == [Decimal, Decimal] and ours != theirs:
            yield (
                Term(field)
                if Decimal(str(ours[0])) > Decimal(str(theirs[0]))
                else Operation(None, "-", Term(field))
            )
