"""A figure that is one part of a count passes for the whole only where the other parts are nil.

"{baths_full} baths" was only ever written of a house with no half bath. Where it had one, writers put "2.5".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from factloom.core.conditions import OneOf
from factloom.core.facts import Fact, Link
from factloom.core.values import NO, as_number
from factloom.languages.stems import names_field, pieces
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

_NIL = ("0", NO)
_ENOUGH = 3


class PartFigures:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        seen: dict[tuple[str, str], list[Fact]] = defaultdict(list)
        for sentence in sentences:
            for at, field, other in _parts(sentence):
                own = as_number(sentence.example.facts[sentence.fills[at][0]].value)
                if as_number(sentence.written(at, at + 1)) in (None, own):
                    seen[field, other.field].append(other)
        self._nil = {
            pair: OneOf(pair[1], tuple(sorted({other.key for other in others})))
            for pair, others in seen.items()
            if len(others) >= _ENOUGH and all(other.value in _NIL for other in others)
        }

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, field, other in list(_parts(sentence)) if self._nil else ():
            if nil := self._nil.get((field, other.field)):
                sentence = tightened(sentence, at, [nil], sentence.fills[at][0])
        return sentence


def _parts(sentence: Sentence) -> Iterator[tuple[int, str, Fact]]:
    """Each figure before a noun, with any other field that has this noun in its name and is not given."""
    facts, template = sentence.example.facts, sentence.template
    for at, slot in template.slots():
        noun = next((term for term in template.terms[at + 1 : at + 3] if term != "-"), "")
        counts = noun.isalpha() and as_number(facts[sentence.fills[at][0]].value) is not None
        if (
            counts
            and not (slot.derive or slot.entities)
            and pieces(slot.field)[1:]
            and names_field(noun, slot.field)
        ):
            others = (fact for fact in facts if fact.link is Link.NONE and fact.field not in template.says)
            yield from ((at, slot.field, fact) for fact in others if names_field(noun, fact.field))
