"""Wording around a figure has been tried only with the kinds of number that it was seen with.

"{n} {item}" that only ever had a one has shown no plural. "{sum} is overdue" that only ever had a debt is no
way to give a credit, nor "gained {n}%" to give a loss.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from factloom.core.conditions import Compare, Constant, Term
from factloom.core.templates import Slot
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of

_ENOUGH = 3


class UntriedFigures:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._moves = grammar.rises | grammar.falls
        seen: dict[tuple[str, ...], list[Decimal]] = defaultdict(list)
        for sentence in sentences:
            for at, slot, number in _figures(sentence):
                seen[slot.field,].append(number)
                seen[sentence.template.terms[at : at + 2]].append(number)
        self._negative = {key[0] for key, own in seen.items() if min(own) < 0}
        self._nil = {key[0] for key, own in seen.items() if min(own) <= 0}
        self._ones = {key for key, own in seen.items() if len(own) >= _ENOUGH and {*own} == {1}}

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, slot, _ in list(_figures(sentence)):
            form, terms, tests = format_of(slot), sentence.template.terms[at : at + 2], list[Compare]()
            if terms in self._ones and any(sentence.fills[at + 1 : at + 2]):
                tests.append(Compare(Term(slot.field), "=", Constant(Decimal(1))))
            moved = not self._moves.isdisjoint(sentence.template.terms[max(at - 1, 0) : at])
            # A verb whose object is a percentage has a sign of its own: "added {change}%".
            moved |= terms[1:] == ("%",) and bool(
                sentence.syntax and at and sentence.syntax[at - 1].kind == "VERB"
            )
            # "{change}% higher" is no way to give a fall, nor no change at all.
            after = sentence.template.terms[at + 1 : at + 3]
            if (
                after[:1] == ("%",)
                and after[-1] in self._moves
                and not form.sign
                and slot.field not in self._nil
            ):
                tests.append(Compare(Term(slot.field), ">", Constant(Decimal())))
            elif (
                (moved or (form.pattern and form.pattern.prefix))
                and not form.sign
                and slot.field not in self._negative
            ):
                tests.append(Compare(Term(slot.field), ">=", Constant(Decimal())))
            sentence = tightened(sentence, at, tests, sentence.fills[at][0]) if tests else sentence
        return sentence


def _figures(sentence: Sentence) -> Iterator[tuple[int, Slot, Decimal]]:
    for at, slot in sentence.template.slots() if sentence.example.row.marks is None else ():
        number = as_number(sentence.example.facts[sentence.fills[at][0]].value)
        if number is not None and not (slot.derive or slot.many):
            yield at, slot, number
