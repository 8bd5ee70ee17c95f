"""Training data for the ranker (Kondadadi et al., section 3.4).

Each sentence of an archive text is a query. Its candidates are the templates that the text's
remaining data could fill, ranked by Levenshtein distance from the sentence's own template.

The paper keeps the ten nearest. A ranker that sees only those never meets a bad template, so some
distant ones are added. And since a new text's best sentence is seldom in the bank already, a
sentence is kept out of its own statistics: a template seen only once is not its own candidate.
"""

from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist

from factloom.methods.ranker.features import Features, SoFar
from factloom.methods.ranker.filtering import Floats, Ints, TemplateFilter, fields_of
from factloom.methods.ranker.statistics import Statistics
from factloom.methods.ranker.tuning import DISTANT, NEAREST
from factloom.proof.sentences import Document


class Query(Struct, frozen=True):
    """The features of some candidates, nearest first; and those of the archive's own sentence."""

    position: int
    numbers: Ints
    distances: Ints
    features: Floats
    own: tuple[float, ...]


class Queries:
    def __init__(self, statistics: Statistics, topic: str, seed: int) -> None:
        self.entries, self.features = statistics.entries, Features(statistics)
        self.filter = TemplateFilter(self.entries)
        self.again = {topic, *statistics.ranking.reused}
        self.random = np.random.default_rng(seed)
        # With a character for each term, distances between templates are distances between strings.
        letters: dict[str, str] = {}
        spelled = [
            "".join([letters.setdefault(term, chr(len(letters) % 0xD800)) for term in entry.terms.split()])
            for entry in self.entries
        ]
        self.spelled = np.array(spelled, object)

    def of(self, document: Document, numbers: Sequence[int]) -> Iterator[Query]:
        """The data of a training text is what it says, as in the paper."""
        facts = document[0].example.facts
        data = left = frozenset[int]().union(*(sentence.said for sentence in document))
        whole = fields_of(facts, data).total() or 1
        candidates, so_far = self.filter.candidates(facts, data), SoFar()
        for sentence, own in zip(document, numbers, strict=True):
            entry, counts = self.entries[own], fields_of(facts, left)
            unused = (counts.total() - candidates.uses(counts)) / whole
            allowed = candidates.within(counts, self.again)
            if sum(entry.counts) == 1:
                allowed &= candidates.numbers != own
            left -= sentence.said
            places, distances = self._ranked(own, candidates.numbers, np.flatnonzero(allowed))
            chosen = candidates.numbers[places]
            rows = [
                self.features.values(n, self.entries[n], so_far, share, (own, entry))
                for n, share in zip(chosen.tolist(), unused[places].tolist(), strict=True)
            ]
            rest = fields_of(facts, left).total() / whole
            itself = self.features.values(own, entry, so_far, rest, (own, entry))
            yield Query(so_far.position, chosen, distances, np.array(rows, np.float64), itself)
            so_far = so_far.then(own, entry)

    def _ranked(self, own: int, numbers: Ints, places: Ints) -> tuple[Ints, Ints]:
        others = self.spelled[numbers[places]].tolist()
        distances = cdist([self.spelled[own]], others, scorer=Levenshtein.distance)[0].astype(np.intp)
        # Ties are broken by chance: by number, the frequent would always be the nearest.
        order = np.lexsort((self.random.random(len(places)), distances))
        rest = order[NEAREST:]
        far = np.sort(self.random.choice(len(rest), min(DISTANT, len(rest)), replace=False))
        kept = np.concatenate([order[:NEAREST], rest[far]])
        return places[kept], distances[kept]
