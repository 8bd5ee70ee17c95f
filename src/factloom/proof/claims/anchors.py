"""The facts that a word may be about. In "rose to {sales}", {sales} is the anchor of "rose"."""

from functools import lru_cache
from typing import NamedTuple

from factloom.core.conditions import Call
from factloom.core.facts import NAME, Link
from factloom.core.templates import PRONOUN, Slot
from factloom.proof.sentences import AT_HAND, Sentence

# How much less likely a word is to be about a fact, for each thing that stands between the two: another
# fact, or the end of a clause. Words also lead up to a fact more than they trail it, and are about
# figures more than about the names around them.
FAR, _TRAILING, _FIGURE = 0.3, 0.7, 2.0
_BREAKS = frozenset(",;:()–—")
SERIES = Link.SERIES.value


class Anchor(NamedTuple):
    """Tokens `start` to `end` print or say the fact `fact`, which is -1 for a total."""

    start: int
    end: int
    field: str
    fact: int
    figure: bool


def anchors_of(sentence: Sentence) -> list[Anchor]:
    return [*_anchors(sentence)]


@lru_cache(AT_HAND)
def _anchors(sentence: Sentence) -> tuple[Anchor, ...]:
    template, facts = sentence.template, sentence.example.facts
    said = {c.start: n for c, n in zip(template.claims, sentence.about, strict=True) if c.says}
    found = []
    for start, end, field in template.anchors:
        fact = said[start] if start in said else sentence.fills[start][0]
        # "No fee" stands for a figure too.
        figure = start in said and facts[fact].value == "0"
        if isinstance(token := template.tokens[start], Slot):
            feature = token.feature
            # An earlier month only dates the figure beside it.
            if token.derive == PRONOUN or (isinstance(feature, Call) and token.format.startswith("date ")):
                continue
            figure |= facts[fact].value.lstrip("-")[:1].isdigit() and not token.refers
            if feature and facts[fact].entities and not token.entities:
                # A figure over a whole list is about no one item.
                field, fact, figure = token.derive, -1, True
        found.append(Anchor(start, end, field, fact, figure))
    return tuple(found)


def nearness(sentence: Sentence, anchors: list[Anchor], at: int, joining: frozenset[str]) -> list[float]:
    """For each anchor, how likely the word `at` is to be about it, by their places alone.

    `joining` are the conjunctions.
    """
    terms, facts = sentence.template.terms, sentence.example.facts
    weights = [0.0] * len(anchors)
    after = [n for n, anchor in enumerate(anchors) if anchor.end > at]
    for order in (after, range(len(anchors) - len(after) - 1, -1, -1)):
        passed = figures = broken = False
        edge, item = at, None
        for n in order:
            start, end, field, number, figure = anchors[n]
            fact = facts[number]
            # No word reaches past one item of a list to the next.
            listed = fact.entities and number >= 0 and fact.link is Link.ITEM
            if listed and (item := item or fact.entities) != fact.entities:
                break
            if not broken:
                between = terms[edge + 1 : start] if end > at else terms[end:edge]
                # A figure in brackets is part of the name before it.
                between = between[1:] if end <= at and between[:1] == (")",) else between
                broken = not (_BREAKS.isdisjoint(between) and joining.isdisjoint(between))
            # The figures of a series' item count for no more than its other values.
            figure = figure and not field.endswith(SERIES)
            weight = _FIGURE if figure else FAR if field == NAME else 1.0
            weight *= (FAR if (figures if figure else passed) else 1.0) * (FAR if broken else 1.0)
            weights[n] = weight * (_TRAILING if end < at else 1.0)
            passed, figures = True, figures or figure
            edge = end - 1 if end > at else start
    return weights
