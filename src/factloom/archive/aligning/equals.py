"""Where two fields of a row are equal, a mention of their value goes to the one that writers give.

Rows in which a field has a value of its own show how often that is. "Ely beat Ayr" names the home side,
which every text does, and not the top scorer's team, which is Ely too. A field such as `winner` never has
a value of its own. It takes the places where the value is always its own, and only at times another's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from factloom.core.facts import Facts
from factloom.core.sides import Sides
from factloom.languages.stems import names_field
from factloom.proof.sentences import Document, Sentence

# How much more often the other field must be given.
_CLEARLY = 0.3
# So many uses of a place show whose it is.
_ENOUGH = 3

# The one or two terms before a slot, and the one after it.
Place = tuple[str, ...]


def with_equals_settled(documents: Sequence[Document], sides: Sides) -> list[list[Sentence]]:
    alone: Counter[str] = Counter()
    given: Counter[str] = Counter()
    for document in filter(None, documents):
        own = {min(fields) for fields in holders_of(document[0].example.facts).values() if len(fields) == 1}
        alone.update(own)
        given.update(own.intersection(field for sentence in document for field in sentence.template.says))
    rates = {field: given[field] / (count + 1) for field, count in alone.items()}
    settled = [[*map(_as_named, _settled(document, rates, sides))] for document in documents]
    owners = _owners_of_places(settled, sides)
    return [[_in_its_places(sentence, owners, sides) for sentence in document] for document in settled]


def _mentions(sentence: Sentence) -> Iterator[tuple[int, str, Place, dict[str, int]]]:
    """Each name that a slot prints: where, as which field, between which words, and who holds it."""
    facts, terms = sentence.example.facts, ("", *sentence.template.terms, "")
    holders = {} if sentence.example.row.marks else holders_of(facts)
    for at, slot in sentence.template.slots():
        fact = facts[sentence.fills[at][0]]
        if not slot.derive and fact.value[0].isalpha() and slot.field in holders.get(fact.key, ()):
            for start in range(max(0, at - 1), at + 1):
                yield at, slot.field, (*terms[start : at + 1], terms[at + 2]), holders[fact.key]


def _owners_of_places(documents: Sequence[Document], sides: Sides) -> dict[Place, str]:
    """Two sides count as one field, the first's, since either may stand wherever the other does."""
    given: dict[Place, Counter[str]] = defaultdict(Counter)
    common: dict[Place, set[str]] = {}
    for sentence in (sentence for document in documents for sentence in document):
        for _, field, place, holders in _mentions(sentence):
            given[place][sides.first_of(field)] += 1
            own = {*map(sides.first_of, holders)}
            common[place] = common.get(place, own) & own
    return {
        place: min(fields & given[place].keys() or fields)
        for place, fields in common.items()
        if fields and len(given[place]) > 1 and given[place].total() >= _ENOUGH
        # The sides' figures go by their names, so they give up no place, and take one only beyond doubt.
        if sides.twins.keys().isdisjoint(given[place]) or fields <= sides.twins.keys()
    }


def _in_its_places(sentence: Sentence, owners: Mapping[Place, str], sides: Sides) -> Sentence:
    tokens, fills = list(sentence.template.tokens), list(sentence.fills)
    for at, _, place, holders in _mentions(sentence) if owners else ():
        owner = next((field for field in holders if sides.first_of(field) == owners.get(place)), "")
        if owner and (holders[owner],) not in fills:
            tokens[at], fills[at] = replace(tokens[at], field=owner), (holders[owner],)
    return sentence.refilled(tokens, fills)


def _as_named(sentence: Sentence) -> Sentence:
    """A figure goes to the field that the next word names: "two-bathroom", in a flat on floor 2."""
    tokens, fills, terms = list(sentence.template.tokens), list(sentence.fills), sentence.template.terms
    facts = sentence.example.facts
    figures = [(at, s) for at, s in sentence.template.slots() if facts[fills[at][0]].key.isdigit()]
    holders = holders_of(facts) if figures and not sentence.example.row.marks else {}
    for at, slot in figures:
        fields = holders.get(facts[fills[at][0]].key, {})
        word = next((term for term in terms[at + 1 : at + 3] if term != "-"), "")
        named = [field for field in fields if word.isalpha() and word[3:] and names_field(word, field)]
        if len(named) == 1 and slot.field in fields and not slot.derive:
            tokens[at], fills[at] = replace(slot, field=named[0]), (fields[named[0]],)
    return sentence.refilled(tokens, fills)


def holders_of(facts: Facts) -> dict[str, dict[str, int]]:
    """For each value, the row's own fields that hold it, with their facts."""
    found: dict[str, dict[str, int]] = {}
    for n, fact in enumerate(facts):
        if fact.path == fact.field and not fact.entities:
            found.setdefault(fact.key, {})[fact.field] = n
    return found


def _settled(document: Document, rates: Mapping[str, float], sides: Sides) -> Iterator[Sentence]:
    """No mention moves to a field that its text gives elsewhere, or from a place that someone has marked."""
    said = {field for sentence in document for field in sentence.template.says}
    holders = holders_of(document[0].example.facts) if document and not document[0].example.row.marks else {}
    for sentence in document:
        tokens, fills = list(sentence.template.tokens), list(sentence.fills)
        for at, slot in sentence.template.slots():
            fields = holders.get(sentence.example.facts[fills[at][0]].key, {})
            free = sorted(fields.keys() - said - {sides.twin(slot.field)}) if slot.field in fields else []
            best = max(free, key=lambda field: rates.get(field, 0), default="")
            if not slot.derive and rates.get(best, 0) > rates.get(slot.field, 0) + _CLEARLY:
                tokens[at], fills[at] = replace(slot, field=best), (fields[best],)
                said.add(best)
        yield sentence.refilled(tokens, fills)
