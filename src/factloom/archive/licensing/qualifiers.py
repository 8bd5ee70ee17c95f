"""Wording that lacks its qualifier is kept from the values that the archive always qualifies.

"Poor" is written for an index of 4 and of 5, and "very" for 5 alone, so each word is true of 5. Yet "poor"
by itself names the band of 4, and "an hour" without "and a half" is no way to say 90 minutes. Small words
qualify too, where no figure is printed: "in stock" is kept from the figures of "out of stock".
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import permutations, takewhile
from typing import NamedTuple

from factloom.core.conditions import Compare, Condition, Constant, Term, tells_number
from factloom.core.facts import Link
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

# So many uses of each form show that the writers keep them apart.
_ENOUGH = 3


class Grade(NamedTuple):
    """The `words` of a sentence that depend on one figure alone, and the small ones that lead to them."""

    field: str
    words: frozenset[str]
    lead: tuple[str, ...]

    def is_qualified_by(self, other: "Grade") -> bool:
        return self.field == other.field and self.words <= other.words


class Qualifiers:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._leading = grammar.prepositions
        seen: dict[Grade, Counter[Decimal]] = defaultdict(Counter)
        for sentence in sentences:
            for grade, _, number in _grades(sentence, self._leading):
                seen[grade][number] += 1
        usual = [grade for grade, numbers in seen.items() if numbers.total() >= _ENOUGH]
        self._limits: dict[Grade, list[Condition]] = defaultdict(list)
        for bare, qualified in permutations(usual, 2):
            if bare.is_qualified_by(qualified):
                self._limits[bare] += _apart(Term(bare.field), seen[bare], seen[qualified])

    def narrowed(self, sentence: Sentence) -> Sentence:
        for grade, at, _ in list(_grades(sentence, self._leading)) if self._limits else ():
            if limits := self._limits.get(grade):
                sentence = tightened(sentence, at, limits)
        return sentence


def _grades(sentence: Sentence, leading: frozenset[str]) -> Iterator[tuple[Grade, int, Decimal]]:
    """With the place of its first word, and the figure."""
    places: dict[str, list[int]] = defaultdict(list)
    for claim in sentence.template.claims:
        sizes = (
            test for test in claim.conditions if len(test.fields) == 1 and not _only_counts(test, sentence)
        )
        for field in dict.fromkeys(test.fields[0] for test in sizes):
            places[field] += range(claim.start, claim.end)
    terms = sentence.template.terms
    for fact in sentence.example.facts if places else ():
        own = places.get(fact.field) if fact.link is Link.NONE else None
        if own and (number := as_number(fact.value)) is not None:
            before = () if fact.field in sentence.template.says else reversed(terms[: own[0]])
            lead = tuple(takewhile(leading.__contains__, before))
            yield Grade(fact.field, frozenset(terms[n] for n in own), lead), own[0], number


def _only_counts(test: Condition, sentence: Sentence) -> bool:
    """The "miles" after a figure is no grade of it."""
    return tells_number(test) and any(slot.field in test.fields for _, slot in sentence.template.slots())


def _apart(term: Term, bare: Counter[Decimal], qualified: Counter[Decimal]) -> Iterator[Condition]:
    """Only if no qualified figure lies among the bare ones."""
    low, high = min(bare), max(bare)
    if not any(low <= number <= high for number in qualified):
        if below := [number for number in qualified if number < low]:
            yield Compare(term, ">", Constant(max(below)))
        if above := [number for number in qualified if number > high]:
            yield Compare(term, "<", Constant(min(above)))
