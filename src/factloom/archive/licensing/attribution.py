"""Which field each word of the archive serves.

A word is put down to one of the fields that its sentence says, by expectation maximisation, as IBM
Model 1 aligns words: "born" comes to belong to the birthplace, although the name is always there
too. In an archive of triples the entities compete as well, so that a word which is true of some
subjects ("astronaut") is not taken for the wording of a relation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable

import numpy as np

from factloom.core.facts import NAME
from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

_ROUNDS = 5
# How much less likely a word is to serve a field that is not said right beside it.
_FAR = 0.3

Anchors = tuple[tuple[int, int, str], ...]
Rivals = tuple[tuple[str, float], ...]


def anchors(sentence: Sentence) -> Anchors:
    return sentence.template.anchors


def content_words(sentence: Sentence, grammar: Grammar) -> list[tuple[int, str]]:
    """The words that neither a claim nor the grammar accounts for."""
    claimed = {n for claim in sentence.template.claims for n in range(claim.start, claim.end)}
    return [
        (n, word)
        for n, token in enumerate(sentence.template.tokens)
        if isinstance(token, Word)
        and n not in claimed
        and token.text[-1].isalnum()
        and (word := token.text.lower()) not in grammar.function_words
    ]


class Ties:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self.mentions: Counter[str] = Counter()
        self.uses: Counter[str] = Counter()
        cases: Counter[tuple[str, Rivals]] = Counter()
        alike: dict[Template, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            alike[sentence.template].append(sentence)
        for sentence, times in ((group[0], len(group)) for group in alike.values()):
            found, entities = anchors(sentence), _entities(sentence)
            self.mentions.update(dict.fromkeys([field for *_, field in found] + entities, times))
            for n, word in content_words(sentence, grammar):
                self.uses[word] += times
                cases[word, _rivals(found, entities, n)] += times
        self._counts = _shared_out(cases, self.mentions)

    def count(self, word: str, field: str) -> float:
        return self._counts.get((word, field), 0.0)

    def rate(self, word: str, field: str) -> float:
        """The share of the field's sentences in which this word serves it."""
        return self._counts.get((word, field), 0.0) / (self.mentions[field] or 1)

    def loyalty(self, word: str, field: str) -> float:
        """The share of the word's uses that serve this field."""
        return self.count(word, field) / (self.uses[word] or 1)


def _shared_out(cases: Counter[tuple[str, Rivals]], mentions: Counter[str]) -> dict[tuple[str, str], float]:
    """How many uses of each word fall to each field."""
    pairs: dict[tuple[str, str], int] = {}
    claims = [
        (case, pairs.setdefault((word, field), len(pairs)), prior, times)
        for case, ((word, rivals), times) in enumerate(cases.items())
        for field, prior in rivals
    ]
    if not claims:
        return {}
    case, pair, prior, times = map(np.array, zip(*claims, strict=True))
    chances = np.array([mentions[field] for _, field in pairs], dtype=float)
    counts = chances
    for _ in range(_ROUNDS):
        weights = prior * (counts / chances)[pair]
        counts = np.bincount(pair, times * weights / np.bincount(case, weights)[case])
    return dict(zip(pairs, counts.tolist(), strict=True))


def _entities(sentence: Sentence) -> list[str]:
    slots = [
        slot for _, slot in sentence.template.slots() if slot.entities[:1] and slot.entities[0][0] == "="
    ]
    return sorted({slot.entities[0] for slot in slots})


def _rivals(found: Anchors, entities: list[str], at: int) -> Rivals:
    priors = {field: _FAR for *_, field in found}
    before = [field for start, _, field in found if start < at]
    for field in (*before[-1:], *(field for *_, field in found[len(before) :][:1])):
        priors[field] = 1.0
    if NAME in priors:
        priors[NAME] = _FAR
    return tuple(sorted((priors | dict.fromkeys(entities, _FAR)).items()))
