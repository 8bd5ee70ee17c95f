"""Where writers always remark on something, a sentence that does not remark on it denies it.

If every broken record is told as broken, "The course record is {record}" was only ever written of one that
still stands. It has no word to hang that on, so its figure takes the condition. Likewise, if every cut
in price is told beside the old price, "It costs {price}" is kept to rows that have no cut.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import Compare, Has
from factloom.core.facts import Facts
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

_OPPOSITES = {"<": ">=", ">": "<="}
# Chance would keep all the sentences with no remark from the rows that call for one this seldom.
_BY_CHANCE = 0.01


class Silences:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._lone = _lone_figures(sentences, grammar)
        silent: dict[str, list[Facts]] = defaultdict(list)
        remarks: dict[tuple[str, Compare], int] = defaultdict(int)
        for sentence in sentences:
            for _, field, orders in _figures(sentence):
                if not orders:
                    silent[field].append(sentence.example.facts)
                for order in orders:
                    remarks[field, order] += 1
        self._denials: dict[str, list[Compare]] = defaultdict(list)
        for (field, order), count in remarks.items():
            rows, denial = silent[field], replace(order, sign=_OPPOSITES[order.sign])
            unlikely = (len(rows) / (len(rows) + count)) ** len(rows) < _BY_CHANCE
            if unlikely and all(map(denial.holds, rows)):
                self._denials[field].append(denial)

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, field, orders in list(_figures(sentence)) if self._denials or self._lone else ():
            gaps = (Has((other,), present=False) for own, other in self._lone if own == field)
            tests = [
                *self._denials.get(field, ()),
                *(gap for gap in gaps if gap.holds(sentence.example.facts)),
            ]
            if tests and not orders:
                sentence = tightened(sentence, at, tests, sentence.fills[at][0])
        return sentence


def _lone_figures(sentences: Sequence[Sentence], grammar: Grammar) -> list[tuple[str, str]]:
    """Each figure that words of direction hold against another, and that is never given without it."""
    moved, apart = Counter[tuple[str, str]](), set[tuple[str, str]]()
    for sentence in sentences:
        given, present = {*sentence.template.says}, {fact.field for fact in sentence.example.facts}
        terms, ways = sentence.template.terms, grammar.rises | grammar.falls
        moves = {
            test
            for claim in sentence.template.claims
            if terms[claim.start] in ways
            for test in claim.conditions
        }
        for _, field, orders in _figures(sentence):
            apart.update((field, other) for other in present - given)
            moved.update(
                (field, other) for order in moves.intersection(orders) for other in {*order.fields} - {field}
            )
    return sorted(pair for pair, count in moved.items() if count > 1 and pair not in apart)


def _figures(sentence: Sentence) -> Iterator[tuple[int, str, list[Compare]]]:
    """Each of the row's own values, and the orders between it and another that the sentence claims."""
    tests = dict.fromkeys(sentence.template.conditions())
    orders = [t for t in tests if isinstance(t, Compare) and t.sign in _OPPOSITES and len(t.fields) == 2]
    for at, slot in sentence.template.slots():
        if not (slot.derive or slot.entities or slot.many):
            yield at, slot.field, [order for order in orders if slot.field in order.fields]
