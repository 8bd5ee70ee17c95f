"""The question about a row whose answer a choice between like forms of wording gives away."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from factloom.archive.conditions.splits import FEW_VALUES
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import Compare, Condition, Constant, Has, OneOf, Term
from factloom.core.facts import Facts, Link

# Pairs are tried among this many fields of figures.
_FIGURES = 12
# The nats that forms must save beyond a question's price, and the share of the doubt that they may leave.
_EVIDENCE, _LEFT = 4.0, 0.4
# An answer with a smaller share of a form's uses is a slip.
_SLIP = 0.1

# The answers that a row may give: that one figure is more than another, less, or the same.
Question = tuple[Condition, ...]
# How often each group has each answer.
Tally = Counter[tuple[Hashable, int]]


class FormUse(NamedTuple):
    """A writer took this `form` for this row, among those that have the same `gist`."""

    gist: Hashable
    form: Hashable
    facts: Facts
    # The conditions that its words have already.
    tests: tuple[Condition, ...]


def about_values(columns: Mapping[str, Column]) -> list[Question]:
    flat = _flat(columns)
    closed = (c for c in flat if (c.worded or c.coded_number) and 1 < len(c.values) <= FEW_VALUES)
    return [
        *_of_figures([column for column in flat if column.ordered][:_FIGURES]),
        *(tuple(OneOf(column.field, (key,)) for key in sorted(column.values)) for column in closed),
    ]


def about_gaps(columns: Mapping[str, Column]) -> list[Question]:
    """Whether a row has a field that others lack, such as a year of death."""
    flat = _flat(columns)
    rows = max((column.values.total() for column in flat), default=0)
    optional = ((column.field,) for column in flat if column.values.total() < rows)
    return [(Has(field), Has(field, present=False)) for field in optional]


class Questions:
    def __init__(self, questions: Sequence[Question]) -> None:
        self._questions = questions
        self._answers: dict[int, list[int]] = {}

    def deciding(self, uses: Sequence[FormUse], apart: Collection[str], tried: int) -> Question | None:
        """The one whose answer the forms tell far better than their gists do, unless chance explains that.

        It is none about the fields `apart`. So many sets of uses are `tried` in all. Texts that
        have one form for one row count once.
        """
        forms = Counter(gist for gist, _ in {use[:2] for use in uses})
        rows = [(one, self._answered(one.facts)) for one in dict.fromkeys(uses) if forms[one.gist] > 1]
        known = {test for use in uses for test in use.tests}
        best, most = None, 0.0
        for n, question in enumerate(self._questions if len(rows) > _EVIDENCE else ()):
            if all(field not in apart for field in question[0].fields):
                by_gist = Tally((one.gist, answers[n]) for one, answers in rows if answers[n] >= 0)
                by_form = Tally((one[:2], answers[n]) for one, answers in rows if answers[n] >= 0)
                # A question that decides a word of these forms is no random pick among those tried.
                price = _EVIDENCE + known.isdisjoint(question) * math.log(tried * len(self._questions))
                saved = _saved(by_gist, by_form) - price
                if saved > most and _doubt(by_form) <= _LEFT * _doubt(by_gist):
                    best, most = question, saved
        return best

    def _answered(self, facts: Facts) -> list[int]:
        if id(facts) not in self._answers:
            self._answers[id(facts)] = [_answer(question, facts) for question in self._questions]
        return self._answers[id(facts)]


def condition_for(question: Question, rows: Sequence[Facts]) -> Condition | None:
    """What a form's rows answer. None if that is too many things for it to tell any."""
    counts = Counter(_answer(question, facts) for facts in rows)
    usual = sorted(n for n, count in counts.items() if count > _SLIP * len(rows))
    if not usual or usual[0] < 0 or len(usual) == len(question):
        return None
    answers = [question[n] for n in usual]
    keys = tuple(key for answer in answers if isinstance(answer, OneOf) for key in answer.values)
    if keys:
        return OneOf(answers[0].fields[0], keys)
    return None if answers[1:] else answers[0]


def _flat(columns: Mapping[str, Column]) -> list[Column]:
    return [column for column in columns.values() if column.link is Link.NONE and not column.listed]


def _of_figures(columns: Sequence[Column]) -> Iterator[Question]:
    for column in (column for column in columns if column.low < 0 < column.high):
        yield tuple(Compare(Term(column.field), sign, Constant(Decimal())) for sign in "><=")
    for a, b in combinations(columns, 2):
        if a.numeric == b.numeric:
            yield tuple(Compare(Term(a.field), sign, Term(b.field)) for sign in "><=")


def _answer(question: Question, facts: Facts) -> int:
    return next((n for n, answer in enumerate(question) if answer.holds(facts)), -1)


def _groups(counts: Tally) -> list[dict[int, int]]:
    groups: dict[Hashable, dict[int, int]] = defaultdict(dict)
    for (group, answer), count in counts.items():
        groups[group][answer] = count
    return list(groups.values())


def _doubt(counts: Tally) -> float:
    """The nats that it takes to name each answer, once its group's shares are known."""
    return -sum(n * math.log(n / sum(own.values())) for own in _groups(counts) for n in own.values())


def _saved(by_gist: Tally, by_form: Tally) -> float:
    """The nats that forms save, if their shares must be learned too. A gist may also tell nothing at all."""
    overall = Counter(answer for _, answer in by_gist.elements())
    shares = {answer: count / overall.total() for answer, count in overall.items()}

    def learned(own: dict[int, int]) -> float:
        seen = sum(math.lgamma(n + shares[answer]) - math.lgamma(shares[answer]) for answer, n in own.items())
        return math.lgamma(sum(own.values()) + 1) - seen

    def untold(own: dict[int, int]) -> float:
        return -sum(n * math.log(shares[answer]) for answer, n in own.items())

    without_forms = sum(min(learned(own), untold(own)) for own in _groups(by_gist))
    return without_forms - sum(map(learned, _groups(by_form)))
