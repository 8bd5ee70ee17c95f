"""Wording that the archive keeps for a win, a defeat or a draw is kept for that outcome alone.

"Took the points" may be too rare for the learner, or pass for a way to say that the row is a result. In a
sentence that names a side, a word is neutral only once it has been seen with other outcomes too.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from factloom.core.conditions import Condition, parse_conditions
from factloom.core.conditions.features import write_name
from factloom.core.sides import Sides
from factloom.core.templates import Word
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

_MOSTLY = 2 / 3


class Outcomes:
    def __init__(self, sentences: Sequence[Sentence], sides: Sides, grammar: Grammar) -> None:
        self._sides, self._grammar = sides, grammar
        self._score = () if sides.paired else _score(sentences, sides)
        parts = [f"part({write_name(name)}, {n})" for name in sides.paired[:1] for n in (1, 2)]
        figures = parts or [*map(write_name, self._score)]
        self._tests = [parse_conditions(f" {sign} ".join(figures))[0] for sign in "><=" if figures]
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
                    yield from [(at, outcome)] * (not self._score or self._leads_to_the_score(sentence, at))

    def _leads_to_the_score(self, sentence: Sentence, at: int) -> bool:
        """Where the sides have many figures, only these words are sure to be about the result."""
        ahead = (slot.field for n, slot in sentence.template.slots() if n > at)
        figure = next((f for f in ahead if f in self._score or f not in self._sides.twins), "")
        named = any(n < at and slot.field in self._sides.twins for n, slot in sentence.template.slots())
        return named and figure in self._score and (not sentence.syntax or sentence.syntax[at].kind == "VERB")


def _score(sentences: Sequence[Sentence], sides: Sides) -> tuple[str, ...]:
    """The two twin figures that opening sentences give most often, if they mostly do."""
    openings = [sentence for sentence in sentences if not sentence.position]
    given: Counter[tuple[str, ...]] = Counter()
    for sentence in openings if sides.pairs else ():
        facts = (sentence.example.facts[n] for n in sentence.said)
        figures = {fact.field for fact in facts if as_number(fact.value) is not None and not fact.entities}
        given.update(pair for pair in sides.pairs if figures.issuperset(pair))
    return next((pair for pair, count in given.most_common(1) if 2 * count > len(openings)), ())
