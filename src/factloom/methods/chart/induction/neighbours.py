"""Which fields the archive sets side by side.

Where only a comma, a preposition or the like parts two values, a reader takes the second to be
about the first, whatever the rules meant. So the chart may only do it as the archive does.

Parsers make the reader's mistake too: in "named Ida Voss president" they see one noun phrase. So a
pair that the archive seldom shows is not trusted to be a phrase, and stays with its verb.
"""

from collections import Counter
from collections.abc import Iterable, Iterator

from factloom.core.templates import term
from factloom.languages import Grammar
from factloom.methods.chart.induction.thresholds import SELDOM_BESIDE
from factloom.methods.chart.records import CONJUNCTION, PREPOSITION, Neighbours, contacts
from factloom.proof.sentences import Sentence

_NOMINAL = frozenset({"NOUN", "PROPN", "NUM", "ADJ"})
_VERBAL = frozenset({"VERB", "AUX"})


class Contacts:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self.grammar = grammar
        self.pairs: Counter[tuple[str, str, str]] = Counter()
        self.uses: Counter[str] = Counter()
        self.nominal: Counter[str] = Counter()
        for sentence in sentences:
            terms, syntax = sentence.template.terms, sentence.syntax
            for at, slot in sentence.template.slots():
                self.uses[term(slot)] += 1
                self.nominal[term(slot)] += not syntax or syntax[at].kind in _NOMINAL
            for left, link, at in contacts(terms, grammar, whole=True):
                # In "manager, north, of Acme" the comma is the value's own.
                self.pairs[left, PREPOSITION if PREPOSITION in link else link, terms[at]] += 1

    def neighbours(self) -> list[Neighbours]:
        follows: dict[str, list[tuple[str, str]]] = {slot: [] for slot in sorted(self.uses)}
        for left, link, right in sorted(self.pairs):
            follows.setdefault(right, []).append((left, link))
        return [Neighbours(slot, tuple(lefts)) for slot, lefts in follows.items() if self._is_nominal(slot)]

    def doubts(self, sentence: Sentence) -> Iterator[list[int]]:
        """For each doubtful pair of a parsed sentence, the tokens that must stay in one rule."""
        terms, syntax = sentence.template.terms, sentence.syntax
        if not syntax:
            return
        for left, link, at in contacts(terms, self.grammar):
            right = terms[at]
            count = self.pairs[left, link, right]
            if link == CONJUNCTION:
                # "Of Acme and its unit" says more than that the row has both.
                doubtful = count == 1
            else:
                parsed = not sentence.example.row.tree
                doubtful = parsed and PREPOSITION not in link and count <= SELDOM_BESIDE * self.uses[right]
            if doubtful and left != right and self._is_nominal(right):
                first = max(n for n in range(at) if terms[n] == left)
                verbs = [n for n in range(first) if syntax[n].kind in _VERBAL]
                yield [*verbs[-1:], first, at]

    def _is_nominal(self, slot: str) -> bool:
        """A field of verbs or adverbials is about the clause, not about its neighbour."""
        return slot[0] == "{" and 2 * self.nominal[slot] > self.uses[slot]
