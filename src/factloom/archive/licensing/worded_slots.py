"""The slots that print a value in words, and what stands around each."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from factloom.core.facts import Fact, Link
from factloom.core.templates import Slot
from factloom.core.values import as_moment, as_number
from factloom.proof.sentences import AT_HAND, Sentence

# So many uses show how a value is used.
ENOUGH = 3

Setting = tuple[str, ...]


@lru_cache(AT_HAND)
def worded_slots(sentence: Sentence) -> tuple[tuple[int, Slot, Fact], ...]:
    """Those that print one value in words, of a row's own."""
    found = []
    for at, slot in sentence.template.slots():
        fact = sentence.example.facts[sentence.fills[at][0]]
        worded = as_number(fact.value) is None and not as_moment(fact.value)
        if worded and fact.link in (Link.NONE, Link.ITEM) and not (slot.derive or slot.many):
            found.append((at, slot, fact))
    return tuple(found)


def values_told(sentences: Sequence[Sentence]) -> dict[str, Counter[str]]:
    """The rows with each value of each field. An item that its text leaves out does not count."""
    values: dict[str, Counter[str]] = defaultdict(Counter)
    listing = (s for s in sentences if any(fact.entities for fact in s.example.facts))
    told = {(s.example, s.example.facts[n].entities) for s in listing for n in s.said}
    for example in (sentence.example for sentence in sentences if not sentence.position):
        for fact in (f for f in example.facts if f.link is not Link.ITEM or (example, f.entities) in told):
            values[fact.field][fact.key] += 1
    return values


def setting_of(sentence: Sentence, at: int) -> Setting:
    return ("", *sentence.template.terms, "")[at : at + 3]


def modifies(sentence: Sentence, at: int) -> bool:
    """Whether the value stands before a noun of the template's own."""
    parse, terms = sentence.syntax or (), sentence.template.terms
    following = "".join(terms[at + 1 : at + 2])
    if following == "-" or following == terms[at].strip("{}"):
        return True  # Whatever the parse, a value describes its own field's name: "on-street parking".
    return at + 1 < len(parse) and parse[at + 1].kind == "NOUN" and parse[at].head > at


def stands_alone(sentence: Sentence, at: int) -> bool:
    """Not as the "Green" of "Green Ada Pike" does."""
    return not (modifies(sentence, at) or any(sentence.fills[at + 1 : at + 2]))
