"""Sequels: sentences that say a value of the item just told, and print nothing. "It sold out."

Such a sentence has no slot to show whose it is. It belongs to the one item of the sentence before it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.facts import Link, items_among
from factloom.core.notation import write_template
from factloom.core.templates import Claim, Template
from factloom.core.values import NO, YES
from factloom.proof.sentences import Document, Sentence

_LEAST_USES = 4
# It must follow this share of the items that have its value, which leaves room for other ways to say it.
_USUAL = 0.25
# And chance must be so unlikely to have put it only after those.
_BY_CHANCE = 0.001

# A yes/no field, and one of its two values.
Answer = tuple[str, str]


class SequelFinder:
    def __init__(self, documents: Sequence[Document]) -> None:
        told: Counter[Answer] = Counter()
        uses: dict[tuple[str, ...], list[set[Answer]]] = defaultdict(list)
        for document in documents:
            facts = document[0].example.facts if document else ()
            items = {facts[n].entities for sentence in document for n in sentence.said}
            told.update((f.field, f.key) for f in facts if f.link is Link.ITEM and f.entities in items)
            for at, answers in _after_items(document):
                uses[document[at].template.terms].append({*answers})
        self._answers: dict[tuple[str, ...], Answer] = {}
        for terms, own in uses.items():
            for field, key in sorted(set.intersection(*own)):
                chance = (told[field, key] / (told[field, YES] + told[field, NO])) ** len(own)
                if len(own) >= max(_LEAST_USES, _USUAL * told[field, key]) and chance < _BY_CHANCE:
                    self._answers.setdefault(terms, (field, key))

    def marked(self, document: Document) -> list[Sentence]:
        sentences = list(document)
        for at, answers in _after_items(document) if self._answers else ():
            if (answer := self._answers.get(document[at].template.terms)) in answers:
                sentences[at] = _saying(document[at], answers[answer])
        return sentences


def templates_of_sequels(documents: Sequence[Document]) -> list[str]:
    templates = (sentence.template for document in documents for sentence in document)
    return list(dict.fromkeys(write_template(one.renamed()) for one in templates if one.is_sequel))


def _after_items(document: Document) -> Iterator[tuple[int, dict[Answer, int]]]:
    """Each sentence with no slot that follows one about a single item, and that item's yeses and noes."""
    for at in range(1, len(document)):
        facts, before = document[at].example.facts, document[at - 1]
        items = items_among(facts, before.said)
        if len(items) == 1 and not (any(document[at].fills) or document[at].block):
            own = ((n, fact) for n, fact in enumerate(facts) if fact.entities in items)
            yield at, {(f.field, f.key): n for n, f in own if f.key in (YES, NO) and n not in before.said}


def _saying(sentence: Sentence, n: int) -> Sentence:
    fact, terms = sentence.example.facts[n], sentence.template.terms
    end = len(terms) - (not terms[-1].isalnum())
    claim = Claim(0, end, (OneOf(fact.field, (fact.key,)),), fact.field, fact.entities, says=True)
    return replace(sentence, template=Template(sentence.template.tokens, (claim,)), about=(n,), faults=())
