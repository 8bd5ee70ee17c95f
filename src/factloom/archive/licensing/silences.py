"""Where writers always remark on something, a sentence that does not remark on it denies it.

If every broken record is told as broken, "The course record is {record}" was only ever written of one that
still stands. It has no word to hang that on, so its figure takes the condition.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import Compare
from factloom.core.facts import Facts
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

_OPPOSITES = {"<": ">=", ">": "<="}
# Chance would keep all the sentences with no remark from the rows that call for one this seldom.
_BY_CHANCE = 0.01


class Silences:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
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
        for at, field, orders in list(_figures(sentence)) if self._denials else ():
            if not orders and field in self._denials:
                sentence = tightened(sentence, at, self._denials[field], sentence.fills[at][0])
        return sentence


def _figures(sentence: Sentence) -> Iterator[tuple[int, str, list[Compare]]]:
    """Each of the row's own values, and the orders between it and another that the sentence claims."""
    tests = dict.fromkeys(sentence.template.conditions())
    orders = [t for t in tests if isinstance(t, Compare) and t.sign in _OPPOSITES and len(t.fields) == 2]
    for at, slot in sentence.template.slots():
        if not (slot.derive or slot.entities or slot.many):
            yield at, slot.field, [order for order in orders if slot.field in order.fields]
