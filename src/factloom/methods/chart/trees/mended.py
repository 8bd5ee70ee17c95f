"""Mend a parse with what tag indices show.

In "Ida, head of Acme, and Max were elected", parsers join Max to Acme. The indices tell that "head
of Acme" is Ida's, and that Max is her like; so no phrase may hold those two without her.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.core.facts import Fact, Link
from factloom.methods.chart.trees.brackets import JOINT_SUBJECT, NOUN_PHRASE, VERB_PHRASE, Bracket, Input


def mended(brackets: list[Bracket], inputs: Sequence[Input], facts: Sequence[Fact]) -> list[Bracket]:
    for first, second in _peers(inputs, facts):
        between = [one for one in inputs if first.start < one.start < second.start]
        own = [one.start for one in between if facts[one.fact].shares_entity(facts[first.fact])]
        if not own:
            continue
        verbs = [b.start for b in brackets if b.label == VERB_PHRASE and b.start > second.start]
        end, kept = between[-1].end, []
        for bracket in brackets:
            if bracket.end <= second.start or bracket.start > own[-1]:
                kept.append(bracket)
            elif bracket.start > first.start:
                kept.append(Bracket(bracket.label, bracket.start, end))
            elif bracket.label == NOUN_PHRASE and any(bracket.end <= at <= bracket.end + 1 for at in verbs):
                kept += [
                    Bracket(JOINT_SUBJECT, bracket.start, bracket.end),
                    Bracket(NOUN_PHRASE, bracket.start, end),
                ]
            elif bracket.label != NOUN_PHRASE:
                kept.append(bracket)
        brackets = kept
    return brackets


def _peers(inputs: Sequence[Input], facts: Sequence[Fact]) -> Iterator[tuple[Input, Input]]:
    """Successive inputs of the first indexed field that have no index in common."""
    indexed = [one for one in inputs if facts[one.fact].link is Link.INDEX]
    alike = [one for one in indexed if facts[one.fact].field == facts[indexed[0].fact].field]
    return ((a, b) for a, b in pairwise(alike) if not facts[a.fact].shares_entity(facts[b.fact]))
