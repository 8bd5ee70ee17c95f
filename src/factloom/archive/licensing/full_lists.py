"""A word that holds an item against the rest of its list needs that rest.

The only item is not the least, nor does it lead or trail where every list had more. And where every item of
the archive has a figure, one that lacks it may be the highest, and leaves the total unknown.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal

from factloom.core.conditions import Between, Call, Compare, Condition, Constant, Feature, Operation, Term
from factloom.core.facts import Link, list_of
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Document, Sentence


class FullLists:
    def __init__(self, documents: Sequence[Document], grammar: Grammar) -> None:
        self._superlatives = tuple(grammar.superlatives)
        facts = (fact for document in documents if document for fact in document[0].example.facts)
        own_facts = [fact for fact in facts if fact.link is Link.ITEM and fact.path[-1] != "]"]
        counts = Counter(fact.field for fact in own_facts)
        figures = {fact.field for fact in own_facts if fact.value[-1].isdigit()}
        # The fields of which some row has just one item.
        rows = (
            Counter(fact.field for fact in document[0].example.facts) for document in documents if document
        )
        self._lone = {field for row in rows for field, count in row.items() if count == 1}
        # For each field that no item lacks, another such field of its list: its name, which is the surest.
        self._fellows: dict[str, str] = {}
        for field, count in counts.items():
            own = {
                other: n for other, n in counts.items() if other != field and list_of(other) == list_of(field)
            }
            if own and count == max(own.values()):
                self._fellows[field] = max(own, key=lambda other: (own[other], other not in figures))

    def narrowed(self, sentence: Sentence) -> Sentence:
        for claim, about in zip(sentence.template.claims, sentence.about, strict=True):
            words = sentence.template.terms[claim.start : claim.end]
            needs: list[Condition] = []
            for field in dict.fromkeys(field for test in claim.conditions for field in _compared(test)):
                if field in self._fellows:
                    needs.append(Compare(_count(field), "=", _count(self._fellows[field])))
                if field not in self._lone or any(word.endswith(self._superlatives) for word in words):
                    needs.append(Compare(_count(field), ">", Constant(Decimal(1))))
            sentence = tightened(sentence, claim.start, needs, about) if needs else sentence
        return sentence


def _count(field: str) -> Call:
    return Call("count", (Term(field),))


def _compared(part: Condition | Feature | None) -> Iterator[str]:
    """The fields whose first place or total a test asks for."""
    match part:
        case Compare(left=Call(name="rank") as call, sign="=", right=Constant(value=1)) | (
            Call(name="sum") as call
        ):
            yield call.fields[0]
        case Compare() | Operation():
            yield from (*_compared(part.left), *_compared(part.right))
        case Between():
            yield from _compared(part.feature)
