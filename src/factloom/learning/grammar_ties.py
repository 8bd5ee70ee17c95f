"""Fields that complete each other, as a company completes a post in "chairman of Acme".

A grammar of flat tags would as soon write "chairman of this brewer", or just "chairman", for a row
whose chairman sits at Acme. So where the archive nearly always keeps two fields within one stretch
of punctuation, the first must join the second before any field that the archive does not show it
joining sooner.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate

from factloom.core.templates import Word
from factloom.learning.sentences import Sentence
from factloom.learning.trees import Input, Phrase
from factloom.model.grammar import Tie

_LEAST_SUPPORT = 3
_NEARLY_ALWAYS = 0.75
# A field that comes between the two this often, by count or by share, may do so.
_OFTEN, _OFTEN_SHARE = 3, 0.25


class Ties:
    def __init__(self) -> None:
        self.rows: Counter[tuple[str, str]] = Counter()
        self.close: Counter[tuple[str, str]] = Counter()
        self.chances: Counter[tuple[str, str, str]] = Counter()
        self.sooner: Counter[tuple[str, str, str]] = Counter()

    def add(self, sentence: Sentence, inputs: Sequence[Input], tree: Phrase) -> None:
        facts, tokens = sentence.example.facts, sentence.template.tokens
        stretch = list(accumulate(isinstance(token, Word) and token.text in ",;:()–—" for token in tokens))
        stretches: dict[str, set[int]] = {}
        for one in inputs:
            stretches.setdefault(facts[one.fact].field, set()).add(stretch[one.start])
        self.rows.update((f, h) for f in stretches for h in {fact.field for fact in facts} if f != h)
        close = [(f, h) for f in stretches for h in stretches if f != h and stretches[f] & stretches[h]]
        self.close.update(close)
        phrases = [
            {facts[one.fact].field for one in inputs if phrase.start <= one.start < phrase.end}
            for phrase in _branching(tree)
        ]
        for f, h in close:
            self.chances.update((f, h, g) for g in stretches)
            sooner = {g for fields in phrases if f in fields and h not in fields for g in fields}
            self.sooner.update((f, h, g) for g in sooner if g != f)

    def learned(self) -> list[Tie]:
        unless: dict[tuple[str, str], list[str]] = {}
        for (f, h, g), count in sorted(self.sooner.items()):
            if count >= min(_OFTEN, _OFTEN_SHARE * self.chances[f, h, g]):
                unless.setdefault((f, h), []).append(g)
        return [
            Tie(*pair, tuple(unless.get(pair, ())))
            for pair, count in sorted(self.close.items())
            if count >= max(_LEAST_SUPPORT, _NEARLY_ALWAYS * self.rows[pair])
        ]


def _branching(phrase: Phrase) -> Iterator[Phrase]:
    if len(phrase.children) > 1:
        yield phrase
    for child in phrase.children:
        yield from _branching(child)
