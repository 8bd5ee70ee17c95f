"""A figure that is held against a range is held against both its ends.

"Above its estimate of {low} to {high}" may be well explained by the lower end alone, where few prices fell
between the two. Yet a reader takes it of the upper end as well.
"""

from collections.abc import Iterator
from decimal import Decimal
from itertools import pairwise

from factloom.archive.licensing.pairs import side_by_side
from factloom.core.conditions import Compare, Term
from factloom.core.facts import Facts
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.plain.spans import spans_among
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence


def with_both_ends(sentence: Sentence, language: Language) -> Sentence:
    for ends in _ranges(sentence, language):
        figures = _figures(sentence.example.facts)
        for claim in sentence.template.claims:
            pairs = ({*test.fields} for test in claim.conditions if isinstance(test, Compare))
            held = {field for pair in pairs if len(pair) == 2 and pair & ends for field in pair - ends}
            tests = [
                _order(field, end, figures) for field in sorted(held & figures.keys()) for end in sorted(ends)
            ]
            sentence = tightened(sentence, claim.start, tests) if tests else sentence
    return sentence


def _ranges(sentence: Sentence, language: Language) -> Iterator[set[str]]:
    slots = [(at, slot.field) for at, slot in sentence.template.slots() if not (slot.derive or slot.entities)]
    for (first, low), (second, high) in pairwise(slots):
        if side_by_side(sentence.template.terms, first, second, language.grammar):
            spans = spans_among({low: low, high: high}, phrase_book(language.code))
            ends = ({*span.fields} for span in spans if span.form == "range")
            yield from (own for own in ends if own <= _figures(sentence.example.facts).keys())


def _figures(facts: Facts) -> dict[str, Decimal]:
    return {f.field: number for f in facts if not f.entities and (number := as_number(f.value)) is not None}


def _order(field: str, end: str, figures: dict[str, Decimal]) -> Compare:
    gap = figures[field] - figures[end]
    return Compare(Term(field), ">" if gap > 0 else "<" if gap < 0 else "=", Term(end))
