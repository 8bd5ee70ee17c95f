"""Changes to a row that make its text false, and changes to a plan that make it wrong."""

from collections.abc import Collection, Iterator, Sequence
from random import Random
from typing import Any

from msgspec.structs import replace

from factloom.core.templates import Template
from factloom.planning.plans import Plan

Data = dict[str, Any]
# What was done, the kind of finding that it calls for, and the new row.
Change = tuple[str, str, Data]

# Values that mean the same, so that one in place of the other is no fault.
SYNONYMS = (
    {"cheap", "less than £20", "low", "1 out of 5"},
    {"moderate", "£20-25", "average", "3 out of 5"},
    {"high", "more than £30", "5 out of 5"},
)


def restaurants(data: Data, text: str, others: Sequence[Data], rng: Random) -> Iterator[Change]:
    field = rng.choice(sorted(data))
    yield "a fact taken from the row", "unsupported", {name: data[name] for name in data if name != field}
    alike = next((group for group in SYNONYMS if data[field] in group), {data[field]})
    if values := sorted({other[field] for other in others if field in other} - alike):
        yield "a value changed", "contradicted", data | {field: rng.choice(values)}
    if absent := sorted({pair for other in others for pair in other.items() if pair[0] not in data}):
        yield "a fact added to the row", "missing", data | dict([rng.choice(absent)])


def triples(data: Data, text: str, others: Sequence[Data], rng: Random) -> Iterator[Change]:
    first, *rest = rng.sample(data["triples"], len(data["triples"]))
    foreign = [one for other in others for one in other["triples"] if one[2].lower() not in text.lower()]
    yield (
        "a fact added to the row",
        "missing",
        {"triples": [first, *rest, [first[0], *rng.choice(foreign)[1:]]]},
    )
    foreign = [one for one in foreign if one[2] != first[2]]
    value = rng.choice([one for one in foreign if one[1] == first[1]] or foreign)[2]
    yield "a value changed", "contradicted", {"triples": [[*first[:2], value], *rest]}
    yield "a relation reversed", "contradicted", {"triples": [first[::-1], *rest]}
    if rest:
        yield "a fact taken from the row", "unsupported", {"triples": rest}
    if rest and first[1] != rest[0][1] and first[2] != rest[0][2]:
        exchanged = [[*first[:2], rest[0][2]], [*rest[0][:2], first[2]], *rest[1:]]
        yield "two values exchanged", "contradicted", {"triples": exchanged}


def prices(data: Data, text: str, others: Sequence[Data], rng: Random) -> Iterator[Change]:
    for field in ("monthly_change", "annual_change"):
        if data.get(field) and f"{abs(data[field])}%" in text:
            yield "a rise for a fall, or the reverse", "contradicted", data | {field: -data[field]}
    for one, other in (("sales", "sales_year_ago"), ("price", "region_price")):
        if all(f"{data.get(field, -1):,}" in text for field in (one, other)):
            yield "two values exchanged", "contradicted", data | {one: data[other], other: data[one]}


CHANGES = {"e2e": restaurants, "webnlg": triples, "prices": prices}


def corrupted(plan: Plan, verbs: Collection[str], rng: Random) -> Iterator[tuple[str, Plan]]:
    sentences = list(plan.sentences)
    slots = [(n, at, slot) for n, one in enumerate(sentences) for at, slot in one.template.slots()]
    slots = [place for place in slots if not place[2].derive]
    if pairs := [(a, b) for a in slots for b in slots if a[2].field < b[2].field]:
        (a, i, _), (b, j, _) = rng.choice(pairs)
        fills = [list(sentence.fills) for sentence in sentences]
        fills[a][i], fills[b][j] = fills[b][j], fills[a][i]
        yield (
            "exchanged",
            Plan(tuple(replace(s, fills=tuple(f)) for s, f in zip(sentences, fills, strict=True))),
        )
    sentence = sentences[n := rng.randrange(len(sentences))]
    kept = [at for at, term in enumerate(sentence.template.terms) if term not in verbs]
    if len(kept) < len(sentence.fills):
        template = Template(sentence.template.select(kept).tokens)
        sentences[n] = replace(
            sentence, template=template, fills=tuple(sentence.fills[at] for at in kept), about=()
        )
        yield "no verb", Plan(tuple(sentences))
