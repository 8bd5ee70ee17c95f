"""Where two fields of a row are equal, a mention of their value goes to the one that writers give.

Rows in which a field has a value of its own show how often that is. "Ely beat Ayr" names the home side,
which every text does, and not the top scorer's team, which is Ely too.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from factloom.core.facts import Facts, Link
from factloom.core.sides import Sides
from factloom.core.templates import Template
from factloom.proof.sentences import Document, Sentence

# How much more often the other field must be given.
_CLEARLY = 0.3


def with_equals_settled(documents: Sequence[Document], sides: Sides) -> list[list[Sentence]]:
    alone: Counter[str] = Counter()
    given: Counter[str] = Counter()
    for document in filter(None, documents):
        own = {min(fields) for fields in _holders(document[0].example.facts).values() if len(fields) == 1}
        alone.update(own)
        given.update(own.intersection(field for sentence in document for field in sentence.template.says))
    rates = {field: given[field] / (count + 1) for field, count in alone.items()}
    return [[*_settled(document, rates, sides)] for document in documents]


def _holders(facts: Facts) -> dict[str, dict[str, int]]:
    """For each value, the row's own fields that hold it, with their facts."""
    found: dict[str, dict[str, int]] = {}
    for n, fact in enumerate(facts):
        if fact.link is Link.NONE and fact.path == fact.field:
            found.setdefault(fact.key, {})[fact.field] = n
    return found


def _settled(document: Document, rates: Mapping[str, float], sides: Sides) -> Iterator[Sentence]:
    """No mention moves to a field that its text gives elsewhere, or from a place that someone has marked."""
    said = {field for sentence in document for field in sentence.template.says}
    holders = _holders(document[0].example.facts) if document and not document[0].example.row.marks else {}
    for sentence in document:
        tokens, fills = list(sentence.template.tokens), list(sentence.fills)
        for at, slot in sentence.template.slots():
            fields = holders.get(sentence.example.facts[fills[at][0]].key, {})
            free = sorted(fields.keys() - said - {sides.twin(slot.field)}) if slot.field in fields else []
            best = max(free, key=lambda field: rates.get(field, 0), default="")
            if not slot.derive and rates.get(best, 0) > rates.get(slot.field, 0) + _CLEARLY:
                tokens[at], fills[at] = replace(slot, field=best), (fields[best],)
                said.add(best)
        moved = replace(sentence, template=Template(tuple(tokens)), fills=tuple(fills))
        yield sentence if moved.fills == sentence.fills else moved
