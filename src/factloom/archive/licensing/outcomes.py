"""Wording that the archive keeps for a win, a defeat or a draw is kept for that outcome alone.

"Took the points" may be too rare for the learner, or pass for a way to say that the row is a result. In a
sentence that names a side, a word is neutral only once it has been seen with other outcomes too. So is a
value: a `record` that is only ever given beside the winner's name is the winner's.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from factloom.core.conditions import Compare, Condition, Term, parse_conditions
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
        self._score = _score(sentences, sides)
        parts = [f"part({write_name(name)}, {n})" for name in sides.paired[:1] for n in (1, 2)]
        figures = [*map(write_name, self._score)] or parts
        self._tests = [parse_conditions(f" {sign} ".join(figures))[0] for sign in "><=" if figures]
        self._uses: dict[str, Counter[Condition]] = defaultdict(Counter)
        for sentence in sentences:
            for at, outcome in self._words(sentence):
                self._uses[sentence.template.terms[at]][self._facing(outcome, sentence)] += 1
            for at, fate, _ in self._values(sentence):
                self._uses[sentence.template.terms[at]][fate] += 1

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, outcome in self._words(sentence):
            uses = self._uses[sentence.template.terms[at]]
            if uses[self._facing(outcome, sentence)] >= _MOSTLY * uses.total():
                sentence = tightened(sentence, at, (outcome,))
        for at, fate, tests in list(self._values(sentence)):
            uses = self._uses[sentence.template.terms[at]]
            if uses[fate] == uses.total() > 1:
                for n in (
                    n for n, slot in sentence.template.slots() if n == at or slot.field in self._sides.twins
                ):
                    sentence = tightened(sentence, n, tests, sentence.fills[n][0])
        return self._with_both_level(sentence)

    def _with_both_level(self, sentence: Sentence) -> Sentence:
        """One figure that is both sides', with neither named, needs them equal: "Each scored {tries}"."""
        facts, twins = sentence.example.facts, self._sides.twins
        own = [
            (at, slot) for at, slot in sentence.template.slots() if slot.field in twins and not slot.entities
        ]
        if len(own) != 1:
            return sentence
        at, slot = own[0]
        n, level = sentence.fills[at][0], Compare(Term(slot.field), "=", Term(twins[slot.field]))
        if slot.derive or as_number(facts[n].value) is None or not level.holds(facts):
            return sentence
        return tightened(sentence, at, [level], n)

    def _values(self, sentence: Sentence) -> Iterator[tuple[int, Condition, list[Condition]]]:
        """The row's own values in a sentence that names one side, how that side fared, and the tests of that.

        Another field may hold the side's name, as the top scorer's team does.
        """
        facts, twins = sentence.example.facts, self._sides.twins
        names = (
            {f.key: f.field for f in facts if f.path in twins and f.value[0].isalpha()} if self._tests else {}
        )
        shown = {at: facts[sentence.fills[at][0]] for at, _ in sentence.template.slots() if names}
        named = {(fact.field, names[fact.key]) for fact in shown.values() if fact.key in names}
        for field, side in named if len(named) == 1 else ():
            for outcome in (test for test in self._tests if test.holds(facts)):
                same: list[Condition] = [Compare(Term(field), "=", Term(side))] * (field != side)
                own = (at for at, f in shown.items() if f.path == f.field not in (field, *twins))
                yield from (
                    (at, self._turned(outcome, side in self._sides.second), [outcome, *same]) for at in own
                )

    def _facing(self, outcome: Condition, sentence: Sentence) -> Condition:
        """As the side that is named first has it."""
        return self._turned(outcome, self._sides.leads_with_second(sentence.template))

    def _turned(self, outcome: Condition, turned: bool) -> Condition:
        ahead, behind, level = self._tests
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
