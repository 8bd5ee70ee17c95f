"""Words that tell which way a figure went, or who is ahead.

The archive shows what "up" compares for each field. Any other word for a rise or a fall compares the same
there, so it is judged although the archive never had it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import Compare, Condition, parse_conditions
from factloom.core.facts import Link
from factloom.core.sides import Sides
from factloom.languages import Grammar
from factloom.model.lexicon import Licence
from factloom.proof.check.points import Point
from factloom.proof.claims.anchors import FAR, Anchor, anchors_of, nearness
from factloom.proof.sentences import Sentence

_TURNED = {"<": ">", ">": "<"}
_HABIT = 0.75


class Directions:
    def __init__(self, licences: Sequence[Licence], sides: Sides, grammar: Grammar) -> None:
        self._sides, self._grammar = sides, grammar
        self._signs = dict.fromkeys(grammar.rises, ">") | dict.fromkeys(grammar.falls, "<")
        votes: defaultdict[str, Counter[Compare]] = defaultdict(Counter)
        # A word's own comparison comes first: beside one figure, "beat" may compare and "up" give a sign.
        self._own: dict[tuple[str, str], Compare] = {}
        signed = [(one, sign, _orders(one)) for one in licences if (sign := self._signs.get(one.word))]
        # What holds in every row tells no direction, if words for a rise and for a fall both need it.
        needs = {(one.field, test, sign) for one, sign, tests in signed for test in tests}
        idle = {test for field, test, sign in needs if (field, test, _TURNED[sign]) in needs}
        idle &= {test for one, _, tests in signed if 0 < one.open == one.sites for test in tests}
        for licence, sign, tests in signed:
            sure = licence.proven or licence.word in grammar.directions or not licence.rows
            # A figure above zero may only go with the word, where a comparison of two decides it.
            test = max(
                (one for one in tests if one not in idle), key=lambda one: len(one.fields), default=None
            )
            if test and sure and not licence.usual:
                rising = test if sign == ">" else replace(test, sign=_TURNED[test.sign])
                self._own[licence.word, licence.field] = rising
                votes[licence.field][rising] += licence.rows or 1
        self._rising = {field: own.most_common(1)[0][0] for field, own in votes.items()}
        # The archive has these whichever way the figure goes: "metres above sea level".
        self._neutral = {(one.word, one.field) for one in licences if not one.when and one.rate > _HABIT}
        self._neutral |= {
            (one.word, one.field) for one, _, tests in signed if tests and idle.issuperset(tests)
        }
        self._words = self._signs.keys() | grammar.levels if votes else set()

    def read(self, sentence: Sentence) -> Iterator[Point]:
        terms, grammar = sentence.template.terms, self._grammar
        turned = self._sides.leads_with_second(sentence.template)
        for at, word in enumerate(terms):
            if word not in self._words or not grammar.negations.isdisjoint(terms[max(0, at - 2) : at]):
                continue
            # In "8 or less", it only bounds the figure.
            if (
                word in grammar.loaded
                and at > 1
                and terms[at - 1] in grammar.conjunctions
                and sentence.fills[at - 2]
            ):
                continue
            anchors = anchors_of(sentence)
            weights = nearness(sentence, anchors, at, grammar.conjunctions)
            if anchors and (word, anchors[weights.index(max(weights))].field) in self._neutral:
                continue
            near = [
                (weight, anchor, test)
                for anchor, weight in zip(anchors, weights, strict=True)
                if weight >= FAR * max(weights) and _may_serve(sentence, anchors, anchor, at)
                if (word, anchor.field) not in self._neutral
                for field in [self._sides.twin(anchor.field) if turned else anchor.field]
                if (test := self._own.get((word, field)) or self._rising.get(field))
            ]
            if near:
                _, anchor, rising = max(near, key=lambda one: one[0])
                sign = {">": rising.sign, "<": _TURNED[rising.sign]}.get(self._signs.get(word, ""), "=")
                claimed: Condition = replace(rising, sign=sign)
                claimed = self._sides.condition(claimed) if turned else claimed
                if not self._may_be_reversed(terms, at, anchors, claimed):
                    yield Point(sentence, at, at + 1, anchor.fact, conditions=(claimed,))

    def _may_be_reversed(self, terms: Sequence[str], at: int, anchors: list[Anchor], test: Condition) -> bool:
        """As in "was beaten by {away}", and in "the average of {average} is higher"."""
        following = next((anchor for anchor in anchors if anchor.start > at), None)
        if following and not following.figure and not self._grammar.agents.isdisjoint(terms[at + 1 : at + 2]):
            return True
        last = next((anchor for anchor in reversed(anchors) if anchor.end <= at), None)
        if last is None or last.field not in test.fields[1:]:
            return False
        return all(term.isalpha() and term not in self._grammar.conjunctions for term in terms[last.end : at])


def _orders(licence: Licence) -> list[Compare]:
    tests = parse_conditions(licence.when) if licence.when else ()
    return [test for test in tests if isinstance(test, Compare) and test.sign in _TURNED]


def _may_serve(sentence: Sentence, anchors: list[Anchor], anchor: Anchor, at: int) -> bool:
    """In a series, such a word tells of the next step alone."""
    if not anchor.field.endswith(Link.SERIES.value):
        return True
    facts, following = sentence.example.facts, [one for one in anchors if one.start > at]
    return anchor in following and facts[anchor.fact].entities == facts[following[0].fact].entities
