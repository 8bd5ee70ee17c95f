"""Similarity between a phrase and the instances, as bags of n-grams (Varges and Mellish, section 5).

With `w` a term's weight, and `e` and `i` its counts in the phrase and in an instance:

    cosine       Σ w² · min(e, i) · i  /  (|e| · |i|)
    expectation  a / (√(a + x) · |i|),   where x = Σ w² · max(e − i, 0)²

`a` is |i|², less the terms that the row can never attain (6.1.3). The expectation is the cosine that
the phrase would have if it gained every missing term and no other. It never rises as the phrase
grows, and the cap in the cosine's numerator (5.3.2) makes it a bound on every sentence that follows.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from itertools import starmap, zip_longest
from math import sqrt
from operator import truediv
from struct import Struct

import numpy as np
from numpy.typing import NDArray

from factloom.methods.chart.records import Gram

Scores = NDArray[np.float64]
Places = NDArray[np.intp] | slice

_EVERY = slice(None)
# Keeps a division from 0 / 0 where a phrase or an instance is shorter than every n-gram.
_TINY = 1e-24
# The unit of a lane. It leaves room for 16 million, and errs by far less than scores are rounded.
_ONE = 2.0**40


class Similarity:
    """`instances` has the n-grams of each by its number, and `square` gives the squared weight of one.

    `vocabulary` has the tokens that can be generated; None excludes no term.
    """

    def __init__(
        self,
        instances: Mapping[int, Sequence[Gram]],
        square: Callable[[Gram], float],
        binary: bool = False,
        vocabulary: set[str] | None = None,
    ) -> None:
        self.numbers, self._square, self._binary = list(instances), square, binary
        self._rows: dict[Gram, int] = {}
        rows = [self._rows.setdefault(gram, len(self._rows)) for bag in instances.values() for gram in bag]
        # For each n-gram, its count in each instance.
        self._counts = np.zeros((len(self._rows), len(instances)))
        np.add.at(self._counts, (rows, [n for n, bag in enumerate(instances.values()) for _ in bag]), 1)
        if binary:
            self._counts = np.minimum(self._counts, 1)
        self._squares = np.array(list(map(square, self._rows)))
        within = [vocabulary is None or vocabulary.issuperset(gram) for gram in self._rows]
        self._lengths: Scores = np.sqrt(self._squares @ self._counts**2 + _TINY)
        self._attainable: Scores = (self._squares * within) @ self._counts**2

    def bound(self, orders: Sequence[int]) -> Callable[[Sequence[str]], float]:
        """For a phrase's terms, the highest expectation with any instance, in one sum.

        It lets the phrase repeat a right term, and so is still a bound. A window is too small for arrays to
        pay, so each instance has a lane of 64 bits in one long integer, and one addition serves them all.
        """
        lanes, rows, square = Struct(f"<{len(self.numbers)}Q"), self._rows, self._square
        extra = (self._squares[:, None] * (self._counts == 0) * _ONE).round().astype("<u8")
        every = int.from_bytes(lanes.pack(*[1] * len(self.numbers)), "little")
        start = int.from_bytes((self._attainable * _ONE + 1).astype("<u8").tobytes(), "little")
        peaks = ((self._attainable / self._lengths) ** 2 * _ONE).tolist()
        shifts = [slice(n, None) for n in range(max(orders))]

        @cache
        def added(*ahead: str) -> int:
            """What the n-grams that begin at one place add to `x`."""
            total = 0
            for order in orders:
                if (row := rows.get(gram := ahead[:order])) is not None:
                    total += int.from_bytes(extra[row].tobytes(), "little")
                elif gram[-1]:
                    total += round(square(gram) * _ONE) * every
            return total

        def highest(terms: Sequence[str]) -> float:
            total = sum(starmap(added, zip_longest(*map(terms.__getitem__, shifts), fillvalue="")), start)
            return sqrt(max(map(truediv, peaks, lanes.unpack(total.to_bytes(lanes.size, "little")))))

        return highest

    def expectations(self, grams: Sequence[Gram], among: Places = _EVERY) -> Scores:
        own, theirs, squares, foreign = self._compare(grams, among)
        extra = squares @ np.maximum(own - theirs, 0) ** 2 + foreign
        attainable = self._attainable[among]
        scores: Scores = attainable / (np.sqrt(attainable + extra + _TINY) * self._lengths[among])
        return scores

    def cosines(self, grams: Sequence[Gram], among: Places = _EVERY) -> Scores:
        own, theirs, squares, foreign = self._compare(grams, among)
        length = np.sqrt(squares @ own[:, 0] ** 2 + foreign + _TINY)
        scores: Scores = squares @ (np.minimum(own, theirs) * theirs) / (length * self._lengths[among])
        return scores

    def _compare(self, grams: Sequence[Gram], among: Places) -> tuple[Scores, Scores, Scores, float]:
        """Both sides' counts and the squared weights of shared terms; the squared length of the rest."""
        rows, own, foreign = [], [], 0.0
        for gram, count in (dict.fromkeys(grams, 1) if self._binary else Counter(grams)).items():
            if (row := self._rows.get(gram)) is not None:
                rows.append(row)
                own.append(count)
            else:
                foreign += self._square(gram) * count * count
        places = np.array(rows, dtype=np.intp)
        theirs = self._counts.take(places, 0)[:, among]
        return np.array(own, dtype=np.float64)[:, None], theirs, self._squares.take(places), foreign
