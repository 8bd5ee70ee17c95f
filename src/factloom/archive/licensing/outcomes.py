"""Wording that the archive keeps for a win, a defeat or a draw is kept for that outcome alone.

"Took the points" may be too rare for the learner, or pass for a way to say that the row is a result. In a
sentence that names a side, a word is neutral only once it has been seen with other outcomes too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from factloom.core.conditions import Condition, parse_conditions
from factloom.core.conditions.features import write_name
from factloom.core.sides import Sides
from factloom.core.templates import Word
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

_MOSTLY = 2 / 3


class Outcomes:
    """Only for a score that is one value, "3-1". Two fields are compared by the learner of conditions."""

    def __init__(self, sentences: Iterable[Sentence], sides: Sides, grammar: Grammar) -> None:
        self._sides, self._grammar = sides, grammar
        self._tests = [
            parse_conditions(f"part({name}, 1) {sign} part({name}, 2)")[0]
            for name in map(write_name, sides.paired[:1])
            for sign in "><="
        ]
        self._uses: dict[str, Counter[Condition]] = defaultdict(Counter)
        for sentence in sentences:
            for at, outcome in self._words(sentence):
                self._uses[sentence.template.terms[at]][self._facing(outcome, sentence)] += 1

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, outcome in self._words(sentence):
            uses = self._uses[sentence.template.terms[at]]
            if uses[self._facing(outcome, sentence)] >= _MOSTLY * uses.total():
                sentence = tightened(sentence, at, (outcome,))
        return sentence

    def _facing(self, outcome: Condition, sentence: Sentence) -> Condition:
        """As the side that is named first has it."""
        ahead, behind, level = self._tests
        turned = self._sides.leads_with_second(sentence.template)
        return {ahead: behind, behind: ahead, level: level}[outcome] if turned else outcome

    def _words(self, sentence: Sentence) -> Iterator[tuple[int, Condition]]:
        if self._sides.twins.keys().isdisjoint(sentence.template.says):
            return
        for outcome in (test for test in self._tests if test.holds(sentence.example.facts)):
            for at, token in enumerate(sentence.template.tokens):
                worded = isinstance(token, Word) and token.text.isalpha()
                if worded and sentence.template.terms[at] not in self._grammar.function_words:
                    yield at, outcome
