"""The tests that a feature offers, each scored by how well it tells where a word is used.

A split is a condition, and the sites at which it holds. `uses` are the sites that have the word, and
`among` those that could have had it.
"""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple, Protocol

import numpy as np
from numpy import count_nonzero as count
from numpy.typing import NDArray

from factloom.archive.conditions.evidence import one_evidence
from factloom.core.conditions import Among, Condition, Feature, OneOf, Term

Mask = NDArray[np.bool_]
Places = NDArray[np.int_]

# A value goes with a word if the word is at least this common for it as for its commonest value.
_SUPPORT = 0.25
# One use with a value is a slip if the word's rate would have given the value so many.
_LONE = 1.5
# Among more values than these, a word is bound to miss some.
FEW_VALUES = 12


class Split(NamedTuple):
    """`evidence` is in nats, and so is the `price` of choosing this test among those of its feature.

    `purity` is the share of the uses that meet it, and `leak` the word's rate outside over that inside.
    """

    condition: Condition
    where: Mask
    evidence: float
    price: float
    purity: float
    leak: float
    range: bool = False


class Doubt(NamedTuple):
    """A condition that all of a word's uses meet, and the `chance` of that if the word were neutral.

    An `order` is a sign or a comparison, which extends to values never seen. A `range` does not.
    """

    condition: Condition
    where: Mask
    chance: float
    order: bool = False
    range: bool = False


class FeatureTests(Protocol):
    @property
    def classes(self) -> Places | None:
        """A code for each site, if the feature sorts them into a few kinds: by value, or by sign."""

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]: ...

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]: ...


def scored(condition: Condition, where: Mask, uses: Places, among: Mask, price: float) -> Split:
    inside, n, size, total = int(count(where[uses])), len(uses), int(count(where & among)), int(count(among))
    leak = (n - inside) * size / (inside * (total - size)) if inside and total > size else 1.0
    # Where the word is nearly as common outside, the test is of no use however much evidence it has.
    evidence = one_evidence(inside, n, size, total) if leak < 0.5 else 0.0
    return Split(condition, where, evidence, price, inside / n, leak)


def chance_of(where: Mask, uses: int, among: Mask) -> float:
    return float((count(where & among) / count(among)) ** uses)


class ByTests:
    """A few conditions, given in advance."""

    def __init__(self, tests: Sequence[tuple[Condition, Mask]], orders: bool = False) -> None:
        self._tests, self._orders = tests, orders

    @cached_property
    def classes(self) -> Places | None:
        bits = [where * (1 << n) for n, (_, where) in enumerate(self._tests)]
        return np.sum(bits, axis=0) if bits else None

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]:
        for condition, where in self._tests:
            if 2 * count(where[uses]) > len(uses) and count(among & ~where):
                yield scored(condition, where, uses, among, math.log(len(self._tests)))

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        for condition, where in self._tests:
            if count(where[uses]) == len(uses):
                yield Doubt(condition, where, chance_of(where, len(uses), among), self._orders)
                return


class ByValue:
    """Which of a few values a feature has. A site with none has the code -1."""

    def __init__(self, feature: Feature, keys: Sequence[str], codes: Places) -> None:
        self._feature, self._keys, self.classes = feature, keys, codes + 1

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]:
        counts, sizes = self._counted(uses), self._counted(among)
        # A value seen twice must not set the standard for one seen a thousand times.
        expected = (counts / (sizes + 3))[1:].max() * sizes[1:]
        chosen = counts[1:] >= np.maximum(_SUPPORT * expected, 1 + (expected >= _LONE))
        # To have any weekday at all is only to have a date.
        if chosen.any() and (sizes[1:][~chosen].any() or (sizes[0] and isinstance(self._feature, Term))):
            price = math.log(math.comb(int(count(sizes[1:])), int(count(chosen))))
            yield scored(*self._among(chosen), uses, among, price)

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        counts = self._counted(uses)
        if not counts[0] and len(self._keys) <= FEW_VALUES:
            condition, where = self._among(counts[1:] > 0)
            # Any other set of as many values would have looked as striking.
            sets = math.comb(len(self._keys), int(count(counts)))
            chance = sets * chance_of(where, len(uses), among & (self.classes > 0))
            yield Doubt(condition, where, min(1.0, chance))

    def _counted(self, sites: Places | Mask) -> Places:
        return np.bincount(self.classes[sites], minlength=len(self._keys) + 1)

    def _among(self, chosen: Mask) -> tuple[Condition, Mask]:
        keys, feature = tuple(self._keys[n] for n in np.flatnonzero(chosen).tolist()), self._feature
        condition = OneOf(feature.field, keys) if isinstance(feature, Term) else Among(feature, keys)
        return condition, np.append(False, chosen)[self.classes]
