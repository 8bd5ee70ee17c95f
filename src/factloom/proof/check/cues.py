"""Values that changed places in wording that the archive never had, told by single words around them.

In "the capital is called {leader}, and {capital} leads it", neither has a word of its own field beside it,
and each has one of the other's.
"""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from factloom.core.facts import NAME
from factloom.model.lexicon import Licence
from factloom.proof.check.points import Point, row_has
from factloom.proof.claims.stems import names_field
from factloom.proof.sentences import Sentence

# A word that serves a field in this share of its mentions is a cue to it.
_CUE = 0.1


class _Among(NamedTuple):
    """The fact `n` at token `at`, and the words from the value before it to the value after it."""

    sentence: Sentence
    at: int
    n: int
    words: list[str]


class Cues:
    """The `naming` fields stand among any words."""

    def __init__(self, licences: Sequence[Licence], small: Container[str], naming: Container[str]) -> None:
        self._small, self._naming = small, naming
        self._cues: defaultdict[str, set[str]] = defaultdict(set)
        for licence in licences:
            if licence.rate >= _CUE:
                self._cues[licence.word].add(licence.field)

    def swaps(self, sentences: Sequence[Sentence]) -> Iterator[Point]:
        facts = sentences[0].example.facts if sentences else ()
        values = (value for sentence in sentences for value in self._values(sentence))
        strangers = [value for value in values if not self._is_cued(value, facts[value.n].field)]
        for one, other in combinations(strangers, 2):
            turns = (one, other.n), (other, one.n)
            differ = facts[one.n].key != facts[other.n].key
            if differ and all(self._is_cued(value, facts[due].field) for value, due in turns):
                for value, due in turns:
                    yield Point(value.sentence, value.at, value.at + 1, due, reason=row_has(facts[due]))

    def _values(self, sentence: Sentence) -> Iterator[_Among]:
        terms, slots = sentence.template.terms, [at for at, _ in sentence.template.slots()]
        for before, (at, slot), after in zip(
            [-1, *slots], sentence.template.slots(), [*slots[1:], None], strict=False
        ):
            if not slot.derive and slot.field != NAME and slot.field not in self._naming:
                words = [
                    word for word in terms[before + 1 : after] if word.isalpha() and word not in self._small
                ]
                yield _Among(sentence, at, sentence.fills[at][0], words)

    def _is_cued(self, value: _Among, field: str) -> bool:
        return any(field in self._cues.get(word, ()) or names_field(word, field) for word in value.words)
