"""Wording that the archive keeps mostly for whoever is first in a list is kept for them alone.

"Paced the bench with" is said of anyone, and hides from the learner that "paced {team} with" is not. So
each word is also judged together with the one after it. Doubt only narrows, so a few uses are enough.
"""

from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import pairwise

from factloom.core.conditions import Call, Compare, Condition, Constant, Term
from factloom.core.facts import Link
from factloom.core.sides import Sides
from factloom.languages import Grammar
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

_MOSTLY = 2 / 3

Setting = tuple[str, ...]


class Leaders:
    def __init__(self, sentences: Iterable[Sentence], sides: Sides, grammar: Grammar) -> None:
        self._sides, self._grammar = sides, grammar
        self._uses: Counter[tuple[Setting, bool]] = Counter()
        for sentence in sentences:
            for _, fact, setting in self._verbs(sentence):
                own = sentence.example.facts[fact]
                leads = _leading(own.field)[0].holds(sentence.example.facts, own)
                self._uses.update([(setting, leads), (setting[:2], leads), (setting[:1], leads)])

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, n, setting in self._verbs(sentence):
            shares = [self._share(setting[:size]) for size in (1, 2, 3)]
            # Where only the first is told at all, the wording shows nothing by going with it.
            if shares[0] < _MOSTLY <= max(shares[1:]):
                sentence = tightened(sentence, at, _leading(sentence.example.facts[n].field), n)
        return sentence

    def _share(self, setting: Setting) -> float:
        return self._uses[setting, True] / (self._uses[setting, True] + self._uses[setting, False])

    def _verbs(self, sentence: Sentence) -> Iterator[tuple[int, int, Setting]]:
        """Each word between an item's name and its first figure, with that figure and the word's setting."""
        facts, terms = sentence.example.facts, sentence.template.terms
        anchors = [a for a in anchors_of(sentence) if a.fact >= 0 and facts[a.fact].link is Link.ITEM]
        for name, figure in pairwise(anchors):
            if figure.figure and not name.figure and facts[name.fact].entities == facts[figure.fact].entities:
                field = min(figure.field, self._sides.twin(figure.field))
                words = [
                    n for n in range(name.end, figure.start) if terms[n] not in self._grammar.function_words
                ]
                after = ["{}" if terms[n][0] == "{" else terms[n] for n in words[1:]]
                for at, following in zip(words, [*after, ""], strict=False):
                    yield from [(at, figure.fact, (field, terms[at], following))] * terms[at].isalpha()


def _leading(field: str) -> tuple[Condition, ...]:
    first, alone = (
        Compare(Call(name, (Term(field),)), "=", Constant(Decimal(n)))
        for name, n in (("rank", 1), ("ties", 0))
    )
    return first, alone
