"""Rows are full of zeros, so a "no" may meet one by chance: "no damage", in a row with 0 aftershocks."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from factloom.archive.licensing.frames import NEGATION
from factloom.languages import Grammar
from factloom.proof.claims.stems import names_field
from factloom.proof.sentences import Fault, Sentence

# What is counted is named within this many words of its count.
_REACH = 3


class Zeros:
    """A denial stands for a zero only before words that name its field, or that follow its other counts."""

    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._counted: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            for at, slot in sentence.template.slots():
                if not self._denies(sentence, at):
                    self._counted[slot.field].update(self._after(sentence, at))

    def faults(self, sentence: Sentence) -> Iterator[Fault]:
        for at, slot in sentence.template.slots():
            if self._denies(sentence, at) and (words := self._after(sentence, at)):
                own = {w for w in words if w in self._counted[slot.field] or names_field(w, slot.field)}
                others = {fact.field for fact in sentence.example.facts} - {*sentence.template.says}
                if not own or any(names_field(word, field) for word in words - own for field in others):
                    yield Fault(at, at + 1, NEGATION)

    def _denies(self, sentence: Sentence, at: int) -> bool:
        zero = bool(sentence.fills[at]) and sentence.example.facts[sentence.fills[at][0]].key == "0"
        return zero and sentence.written(at, at + 1).lower() in self._grammar.negations

    def _after(self, sentence: Sentence, at: int) -> set[str]:
        words = takewhile(str.isalpha, sentence.template.terms[at + 1 : at + 1 + _REACH])
        return {*words} - self._grammar.small_words - self._grammar.conjunctions
