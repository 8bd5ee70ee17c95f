"""Where two fields hold the same kind of name, the data may decide which of them a sentence takes.

"The match went to {team}" and "The match went to {opponent}" differ in no word, so no word's condition tells
them apart. Here the slot gets the condition. Fields that are named as twins need none of this: see `Sides`.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations

from factloom.core.conditions import Compare, Condition, OneOf, Term
from factloom.core.facts import Facts, Link
from factloom.core.sides import Sides
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.proof.values.matches import spread

# Fields are rivals if they share so many values. A field with no more values than this is a code.
_SHARED, _CODES = 3, 4
# Pairs are tried among this many fields of figures, and on this many sentences.
_FIGURES, _SENTENCES = 12, 400
# The nats that a question must explain beyond its price, and the share of the writers' choices.
_EVIDENCE, _EXPLAINED = 5.0, 0.6
_MOSTLY = 0.9

# The answers that a row may give: that one figure is more than another, less, or the same.
Question = tuple[Condition, ...]
# The nearest word that means something, and whether it stands before the slot.
Cue = tuple[str, bool]
Use = tuple[Cue, str, Facts]


class RivalNames:
    def __init__(self, sentences: Sequence[Sentence], sides: Sides, grammar: Grammar) -> None:
        self._small = grammar.small_words | grammar.function_words
        values: dict[str, set[str]] = defaultdict(set)
        for fact in (f for s in sentences if not s.position for f in s.example.facts if f.link is Link.NONE):
            values[fact.field].add(fact.key)
        figures = [f for f, keys in values.items() if all(as_number(key) is not None for key in keys)]
        names = [f for f in values if f not in figures and f not in sides.twins]
        self._rivals = {a for a, b in permutations(names, 2) if len(values[a] & values[b]) >= _SHARED}
        uses = [(cue, field, s.example.facts) for s in sentences for _, cue, field in self._slots(s)]
        questions: list[Question] = [
            tuple(Compare(Term(a), sign, Term(b)) for sign in "><=")
            for a, b in combinations(figures[:_FIGURES], 2)
        ]
        questions += [
            tuple(OneOf(field, (key,)) for key in sorted(values[field]))
            for field in names
            if 1 < len(values[field]) <= _CODES
        ]
        self._answers: dict[tuple[Cue, str], Counter[Condition | None]] = defaultdict(Counter)
        if question := _deciding(questions, spread(uses, _SENTENCES)):
            for cue, field, facts in uses:
                self._answers[cue, field][_answer(question, facts)] += 1

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, cue, field in list(self._slots(sentence)) if self._answers else ():
            answers = self._answers[cue, field]
            for answer, count in answers.most_common(1):
                if answer and count >= _MOSTLY * answers.total():
                    sentence = tightened(sentence, at, [answer], sentence.fills[at][0])
        return sentence

    def _slots(self, sentence: Sentence) -> Iterator[tuple[int, Cue, str]]:
        terms = sentence.template.terms
        for at, slot in sentence.template.slots() if self._rivals else ():
            if slot.field in self._rivals:
                near = (n for n in (at - 1, at - 2, at + 1, at + 2, at - 3) if 0 <= n < len(terms))
                n = next((n for n in near if terms[n].isalpha() and terms[n] not in self._small), at)
                yield at, (terms[n] if n != at else "", n < at), slot.field


def _answer(question: Question, facts: Facts) -> Condition | None:
    return next((answer for answer in question if answer.holds(facts)), None)


def _deciding(questions: Sequence[Question], uses: Sequence[Use]) -> Question | None:
    """The question whose answer best tells which field a cue takes, unless chance explains that."""
    doubt, groups = _doubt([(cue, field) for cue, field, _ in uses])
    best, most = None, _EVIDENCE + math.log(len(questions) or 1)
    for question in questions if doubt > most else ():
        left, split = _doubt([((cue, _answer(question, facts)), field) for cue, field, facts in uses])
        # Any split takes away half a nat or so for each group that it adds.
        if (gain := doubt - left - (split - groups) / 2) > most and left <= (1 - _EXPLAINED) * doubt:
            best, most = question, gain
    return best


def _doubt(choices: Sequence[tuple[object, str]]) -> tuple[float, int]:
    """The nats that it takes to name each field once its group is known, and the number of groups."""
    sizes = Counter(group for group, _ in choices)
    return -sum(n * math.log(n / sizes[group]) for (group, _), n in Counter(choices).items()), len(sizes)
