"""A verb may tell which way a grade has moved, though nothing shows the order of the grades.

"Upgraded from {previous_grade} to {grade}" is therefore kept to the very steps that it was seen with.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.archive.syntax.parses import main_verb
from factloom.core.conditions import Either, OneOf
from factloom.core.facts import Fact
from factloom.languages import Grammar
from factloom.languages.stems import is_earlier
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence


class Steps:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._seen: dict[tuple[str, str], set[tuple[str, str]]] = defaultdict(set)
        for sentence in sentences:
            for verb, old, new in self._steps(sentence):
                self._seen[sentence.template.terms[verb], old.field].add((old.key, new.key))

    def narrowed(self, sentence: Sentence) -> Sentence:
        for verb, old, new in list(self._steps(sentence)):
            steps = sorted(self._seen[sentence.template.terms[verb], old.field])
            ways = tuple((OneOf(old.field, (a,)), OneOf(new.field, (b,))) for a, b in steps)
            sentence = tightened(sentence, verb, [Either(ways)] if ways[1:] else ways[0])
        return sentence

    def _steps(self, sentence: Sentence) -> Iterator[tuple[int, Fact, Fact]]:
        """Its telling verb, where it has an earlier value and a present one, both in ordinary words."""
        grammar, terms, verb = self._grammar, sentence.template.terms, main_verb(sentence)
        if verb is None or (sentence.syntax or ())[verb].lemma in grammar.neutral:
            return
        slots = (at for at, slot in sentence.template.slots() if not (slot.derive or slot.entities))
        for first, second in pairwise(at for at in slots if at and sentence.written(at, at + 1).islower()):
            facts = {terms[at - 1]: sentence.example.facts[sentence.fills[at][0]] for at in (first, second)}
            old = next((fact for link, fact in facts.items() if link in grammar.level_since), None)
            new = next((fact for link, fact in facts.items() if link in grammar.arriving), None)
            if old and new and old.key[0].isalpha() and is_earlier(old.field, grammar.earlier):
                yield verb, old, new
