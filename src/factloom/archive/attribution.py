"""Which field each word of the archive serves.

A word is put down to one of the fields that its sentence says, by expectation maximisation, as IBM
Model 1 aligns words: "born" comes to belong to the birthplace, although the name is always there
too. In an archive of triples the entities compete as well, so that a word which is true of some
subjects ("astronaut") is not taken for the wording of a relation.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import lru_cache

import numpy as np

from factloom.core.caching import shared
from factloom.core.facts import Link
from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.proof.claims.anchors import FAR, anchors_of, nearness
from factloom.proof.sentences import AT_HAND, Sentence

_ROUNDS = 5

Rivals = tuple[tuple[str, float], ...]


def content_words(sentence: Sentence, grammar: Grammar) -> list[tuple[int, str]]:
    """The words that mean something, but for those that say a fact."""
    return [*_content_words(sentence.template, grammar.function_words)]


@lru_cache(AT_HAND)
def _content_words(template: Template, small: frozenset[str]) -> tuple[tuple[int, str], ...]:
    tokens, stated = template.tokens, template.stated
    own = [(n, term) for n, term in enumerate(template.terms) if term not in small and n not in stated]
    return tuple([(n, term) for n, term in own if isinstance(t := tokens[n], Word) and t.text[-1].isalnum()])


class Attribution:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self._mentions: Counter[str] = Counter()
        self._uses: Counter[str] = Counter()
        cases: Counter[tuple[str, Rivals]] = Counter()
        alike: dict[Template, list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            alike[sentence.template].append(sentence)
        for sentence, times in ((group[0], len(group)) for group in alike.values()):
            anchors, entities = anchors_of(sentence), subjects_of(sentence)
            self._mentions.update(dict.fromkeys([anchor.field for anchor in anchors] + entities, times))
            for n, word in content_words(sentence, grammar):
                rivals = dict.fromkeys(entities, FAR)
                weights = nearness(sentence, anchors, n, grammar.conjunctions)
                for anchor, weight in zip(anchors, weights, strict=True):
                    rivals[anchor.field] = max(weight, rivals.get(anchor.field, 0.0))
                self._uses[word] += times
                cases[word, shared(tuple(sorted(rivals.items())))] += times
        self._counts = _shared_out(cases, self._mentions)
        self._labels: dict[str, dict[str, float]] = defaultdict(dict)
        for word, field in self._counts:
            self._labels[field][word] = self.rate(word, field)

    def rate(self, word: str, field: str) -> float:
        """The share of the field's sentences in which this word serves it."""
        return self._counts.get((word, field), 0.0) / (self._mentions[field] or 1)

    def loyalty(self, word: str, field: str) -> float:
        """The share of the word's uses that serve this field."""
        return self._counts.get((word, field), 0.0) / (self._uses[word] or 1)

    def words_of(self, field: str, least: float) -> set[str]:
        """Those that serve the field at this rate or more."""
        return {word for word, rate in self._labels[field].items() if rate >= least}


def subjects_of(sentence: Sentence) -> list[str]:
    """The entities that its triples are about."""
    firsts = {entity for _, slot in sentence.template.slots() for entity in slot.entities[:1]}
    return sorted(entity for entity in firsts if entity.startswith(Link.TRIPLE.value))


def _shared_out(cases: Counter[tuple[str, Rivals]], mentions: Counter[str]) -> dict[tuple[str, str], float]:
    """How many uses of each word fall to each field."""
    pairs: dict[tuple[str, str], int] = {}
    sizes = [len(rivals) for _, rivals in cases]
    if not any(sizes):
        return {}
    case = np.repeat(np.arange(len(cases)), sizes)
    times = np.repeat([*cases.values()], sizes)
    pair = np.array([pairs.setdefault((word, field), len(pairs)) for word, own in cases for field, _ in own])
    prior = np.array([prior for _, rivals in cases for _, prior in rivals])
    chances = np.array([mentions[field] for _, field in pairs], dtype=float)
    counts = chances
    for _ in range(_ROUNDS):
        weights = prior * (counts / chances)[pair]
        counts = np.bincount(pair, times * weights / np.bincount(case, weights)[case])
    return dict(zip(pairs, counts.tolist(), strict=True))
