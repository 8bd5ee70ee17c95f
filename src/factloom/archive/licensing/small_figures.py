"""The "only" of "only {stock} left" is true of a small figure.

Where texts give no other figure, nothing contrasts with it. So such a word keeps to the figures that it was
seen with, if those are among the field's smallest.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from statistics import median

from factloom.core.conditions import Between, Term
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence


class SmallFigures:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._words = grammar.slight - grammar.hedges
        seen: dict[tuple[str, str], list[Decimal]] = defaultdict(list)
        for sentence in sentences:
            for at, field, number in self._uses(sentence):
                seen[sentence.template.terms[at], field].append(number)
        values: dict[str, list[Decimal]] = {field: [] for _, field in seen}
        for fact in (f for s in sentences if values and not s.position for f in s.example.facts):
            if fact.field in values and (value := as_number(fact.value)) is not None:
                values[fact.field].append(value)
        self._bounds = {
            (word, field): Between(min(own), Term(field), max(own))
            for (word, field), own in seen.items()
            if values[field] and max(own) < median(values[field])
        }

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, field, _ in list(self._uses(sentence)) if self._bounds else ():
            if bound := self._bounds.get((sentence.template.terms[at], field)):
                sentence = tightened(sentence, at, [bound], sentence.fills[at + 1][0])
        return sentence

    def _uses(self, sentence: Sentence) -> Iterator[tuple[int, str, Decimal]]:
        for at, slot in sentence.template.slots():
            sized = at and sentence.template.terms[at - 1] in self._words and not slot.derive
            if (
                sized
                and (number := as_number(sentence.example.facts[sentence.fills[at][0]].value)) is not None
            ):
                yield at - 1, slot.field, number
