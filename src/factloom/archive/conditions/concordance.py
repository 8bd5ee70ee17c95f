"""Where each phrase of an archive occurs: in which rows, or beside which entities."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence

import numpy as np
from scipy.sparse import csr_matrix

from factloom.archive.conditions.variables import Site
from factloom.core.templates import Slot
from factloom.model.lexicon import Side
from factloom.proof.claims.attachment import neighbour
from factloom.proof.claims.units import NEGATION, NEGATION_REACH, Run
from factloom.proof.sentences import Document, Sentence

Words = tuple[str, ...]
Cutter = Callable[[Words], Iterable[tuple[int, int]]]


class Concordance:
    """The runs of an archive by site. With no `side` a site is a row; else the entity beside the run."""

    def __init__(self, documents: Sequence[Document], runs: Sequence[list[list[Run]]], side: Side) -> None:
        self.side = side
        self.sites: list[Site] = []
        self._sites_of: defaultdict[Words, list[int]] = defaultdict(list)
        # The words outside slots; and those just before a slot, and in capitals.
        self.free: Counter[str] = Counter()
        self.framing: Counter[str] = Counter()
        self.capitalised: Counter[str] = Counter()
        # For each word, the fields whose slots it stands just before.
        self.leading: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for document, own in zip(documents, runs, strict=True):
            self._add(document, own)

    def _add(self, document: Document, runs: list[list[Run]]) -> None:
        facts = document[0].example.facts
        printed = [facts[n] for sentence in document for n in sentence.said]
        places: dict[tuple[str, ...], int] = {}
        for entities in dict.fromkeys(f.entities for f in facts if f.entities) if self.side else [()]:
            keys: dict[str, list[str]] = {}
            for fact in facts:
                if fact.entities == entities:
                    keys.setdefault(fact.field, []).append(fact.key)
            places[entities] = len(self.sites)
            self.sites.append(Site(keys, frozenset(f.field for f in printed if f.entities == entities)))
        for sentence, own in zip(document, runs, strict=True):
            for run in own:
                beside = neighbour(sentence, run[0].start, run[-1].end, self.side) if self.side else None
                place = places.get(beside.entities if beside else ())
                if place is not None:
                    self._sites_of[tuple(unit.text for unit in run)].append(place)
                    self._note_words(sentence, run)

    def _note_words(self, sentence: Sentence, run: Run) -> None:
        tokens = sentence.template.tokens
        for unit in run:
            token = tokens[unit.start]
            if not isinstance(token, Slot):
                self.free[unit.text] += 1
                self.leading[unit.text].update(t.field for t in tokens[unit.end :][:1] if isinstance(t, Slot))
                if unit.start and token.text[0].isupper():
                    self.capitalised[unit.text] += 1
        if not run[-1].slot and any(sentence.fills[run[-1].end : run[-1].end + 2]):
            self.framing[run[-1].text] += 1

    @property
    def runs(self) -> Iterable[tuple[Words, int]]:
        return ((words, len(sites)) for words, sites in self._sites_of.items())

    def uses(self, cut: Cutter, least: int) -> tuple[list[str], csr_matrix]:
        """The phrases that `cut` finds at `least` sites, and a matrix of phrases by sites."""
        found: defaultdict[str, list[int]] = defaultdict(list)
        for words, sites in self._sites_of.items():
            negated = NEGATION in words
            for start, end in cut(words):
                if not negated or not _beside_negation(words, start, end):
                    found[" ".join(words[start:end])] += sites
        kept = {phrase: np.unique(found[phrase]) for phrase in sorted(found) if len(found[phrase]) >= least}
        ends = np.cumsum([0, *map(len, kept.values())])
        places = np.concatenate([np.zeros(0, int), *kept.values()])
        return list(kept), csr_matrix((np.ones(len(places)), places, ends), (len(kept), len(self.sites)))


def _beside_negation(words: Words, start: int, end: int) -> bool:
    """There, a phrase shows nothing of what it means alone."""
    around = (*words[max(0, start - NEGATION_REACH) : start], *words[end : end + 1])
    return NEGATION in around and NEGATION not in words[start:end]
