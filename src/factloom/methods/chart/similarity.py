"""Similarity between a phrase and the instances, as bags of n-grams (Varges and Mellish, section 5).

With `w` a term's weight, and `e` and `i` its counts in the phrase and in an instance:

    cosine       Σ w² · min(e, i) · i  /  (|e| · |i|)
    expectation  a / (√(a + x) · |i|),   where x = Σ w² · max(e − i, 0)²

`a` is |i|², less the terms that the row can never attain (6.1.3). The expectation is the cosine that
the phrase would have if it gained every missing term and no other. It never rises as the phrase
grows, and the cap in the cosine's numerator (5.3.2) makes it a bound on every sentence that follows.
"""

from collections import Counter
from collections.abc import Callable, Container, Sequence

import numpy as np
from numpy.typing import NDArray

from factloom.methods.chart.records import Gram

Scores = NDArray[np.float64]
Places = NDArray[np.intp]


class Ranker:
    """`vocabulary` has the tokens that can be generated; None excludes no term."""

    def __init__(
        self,
        instances: Sequence[Sequence[Gram]],
        weight: Callable[[Gram], float],
        binary: bool = False,
        vocabulary: Container[str] | None = None,
    ) -> None:
        self.size, self.computations = len(instances), 0
        self._weight, self._binary = weight, binary
        self._rows: dict[Gram, int] = {}
        rows = [self._rows.setdefault(gram, len(self._rows)) for bag in instances for gram in bag]
        self._counts = np.zeros((len(self._rows), self.size))
        np.add.at(self._counts, (rows, [n for n, bag in enumerate(instances) for _ in bag]), 1)
        if binary:
            self._counts = np.minimum(self._counts, 1)
        self._squares = np.array([weight(gram) ** 2 for gram in self._rows])
        self._foreign: dict[Gram, float] = {}
        within = [vocabulary is None or all(token in vocabulary for token in gram) for gram in self._rows]
        # An instance shorter than every n-gram has no terms, and is like nothing.
        self._lengths = np.maximum(np.sqrt(self._squares @ self._counts**2), 1e-12)
        self._attainable = (self._squares * within) @ self._counts**2
        self._highest: Scores = np.sqrt(self._attainable) / self._lengths

    def expectations(self, grams: Sequence[Gram], among: Places) -> Scores:
        if not grams:
            return self._highest[among]
        own, theirs, squares, foreign = self._compare(grams, among)
        extra = squares @ np.maximum(own - theirs, 0) ** 2 + foreign
        attainable = self._attainable[among]
        scores: Scores = attainable / (np.sqrt(attainable + extra + 1e-24) * self._lengths[among])
        return scores

    def cosines(self, grams: Sequence[Gram], among: Places, counted: bool = True) -> Scores:
        """A cosine that comes with an expectation is not `counted` as a computation of its own."""
        own, theirs, squares, foreign = self._compare(grams, among, counted)
        length = np.sqrt(squares @ own[:, 0] ** 2 + foreign + 1e-24)
        scores: Scores = squares @ (np.minimum(own, theirs) * theirs) / (length * self._lengths[among])
        return scores

    def _compare(
        self, grams: Sequence[Gram], among: Places, counted: bool = True
    ) -> tuple[Scores, Scores, Scores, float]:
        """Both sides' counts and the squared weights of shared terms; the squared length of the rest."""
        self.computations += len(among) * counted
        rows, own, foreign = [], [], 0.0
        for gram, count in (dict.fromkeys(grams, 1) if self._binary else Counter(grams)).items():
            if (row := self._rows.get(gram)) is not None:
                rows.append(row)
                own.append(count)
            else:
                if gram not in self._foreign:
                    self._foreign[gram] = self._weight(gram) ** 2
                foreign += self._foreign[gram] * count * count
        places = np.array(rows, dtype=np.intp)
        theirs = self._counts.take(places, 0).take(among, 1)
        return np.array(own, dtype=np.float64)[:, None], theirs, self._squares.take(places), foreign
