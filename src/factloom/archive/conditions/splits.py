"""The tests that a feature offers, each scored by how well it tells where a word is used.

A site is one mention of a field. A split is a condition, and the sites at which it holds.
"""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple, Protocol

import numpy as np
from numpy import count_nonzero as count
from numpy.typing import NDArray

from factloom.archive.conditions.evidence import Numbers, evidence
from factloom.core.conditions import (
    Among,
    Between,
    Call,
    Compare,
    Condition,
    Constant,
    Feature,
    OneOf,
    Operation,
    Term,
)

Mask = NDArray[np.bool_]
Places = NDArray[np.int_]

# A value goes with a word if the word is at least this common for it as for its commonest value.
_SUPPORT = 0.25
# The shares of a word's uses that a range may leave out at each end, as its writers' slips.
_TRIMS = (0.0, 0.03, 0.1, 0.25, 0.4)
# A word's range may end where it was last seen if chance would leave so many sites beyond that this seldom,
# or if they are this share of all.
_UNLIKELY_END, _WIDE_END = 0.15, 1 / 3
# Among more values than these, a word is bound to miss some.
_FEW_VALUES = 12


class Split(NamedTuple):
    """`evidence` is in nats, less the price of choosing this test among those that its feature offers."""

    condition: Condition
    where: Mask
    evidence: float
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


class Splitter(Protocol):
    def splits(self, uses: Places, among: Mask) -> Iterator[Split]: ...

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]: ...


def _scored(condition: Condition, where: Mask, uses: Places, among: Mask, price: float) -> Split:
    table = (int(count(where[uses])), len(uses), int(count(where & among)), int(count(among)))
    inside, n, size, total = table
    leak = (n - inside) * size / (inside * (total - size)) if inside and total > size else 1.0
    # Where the word is nearly as common outside, the test is of no use however much evidence it has.
    return Split(condition, where, float(evidence(*table)) - price if leak < 0.5 else 0.0, inside / n, leak)


def _chance(where: Mask, uses: Places, among: Mask) -> float:
    return float((count(where & among) / count(among)) ** len(uses))


class ByTests:
    """A few conditions, given in advance."""

    def __init__(self, tests: Sequence[tuple[Condition, Mask]], orders: bool = False) -> None:
        self._tests, self._orders = tests, orders

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]:
        for condition, where in self._tests:
            if 2 * count(where[uses]) > len(uses) and not where[among].all():
                yield _scored(condition, where, uses, among, math.log(len(self._tests)))

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        for condition, where in self._tests:
            if where[uses].all():
                yield Doubt(condition, where, _chance(where, uses, among), self._orders)
                return


class ByValue:
    """Which of a few values a feature has. A site with none has the code -1."""

    def __init__(self, feature: Feature, keys: Sequence[str], codes: Places) -> None:
        self._feature, self._keys, self._codes = feature, keys, codes + 1

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]:
        counts, sizes = (
            np.bincount(self._codes[own], minlength=len(self._keys) + 1) for own in (uses, among)
        )
        # A value seen twice must not set the standard for one seen a thousand times.
        rates = (counts / (sizes + 3))[1:]
        chosen = (counts[1:] > 0) & (counts[1:] >= _SUPPORT * rates.max() * sizes[1:])
        if chosen.any() and (sizes[1:][~chosen].any() or sizes[0]):
            price = math.log(math.comb(int((sizes[1:] > 0).sum()), int(chosen.sum())))
            yield _scored(*self._among(chosen), uses, among, price)

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        counts = np.bincount(self._codes[uses], minlength=len(self._keys) + 1)
        if not counts[0] and len(self._keys) <= _FEW_VALUES:
            condition, where = self._among(counts[1:] > 0)
            # The first use with each value shows nothing, as it had to have some value.
            repeats = uses[count(counts) :]
            yield Doubt(condition, where, _chance(where, repeats, among & (self._codes > 0)))

    def _among(self, chosen: Mask) -> tuple[Condition, Mask]:
        keys, feature = tuple(self._keys[n] for n in np.flatnonzero(chosen).tolist()), self._feature
        condition = OneOf(feature.field, keys) if isinstance(feature, Term) else Among(feature, keys)
        return condition, np.append(False, chosen)[self._codes]


class ByRange:
    """Where a number lies. Only an `endless` feature lets a word for its extremes go past the last seen."""

    def __init__(self, feature: Feature, numbers: Numbers, signed: bool, endless: bool) -> None:
        self._feature, self._numbers, self._endless = feature, numbers, endless
        self._place = isinstance(feature, Call) and feature.name == "rank"
        self._gap = signed and endless
        self._known = ~np.isnan(numbers)
        signs = {"=": numbers == 0, ">": numbers > 0, "<": numbers < 0, "!=": self._known & (numbers != 0)}
        tests = [(self._against_zero(sign), where) for sign, where in signs.items()] if signed else []
        first = [self._range(1, 1)] if self._place else []
        self._by_sign, self._by_order = ByTests(tests + first), ByTests(tests[:3], orders=True)

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]:
        among = among & self._known
        own = np.sort(self._numbers[uses[self._known[uses]]])
        if 2 * len(own) <= len(uses):
            return
        known, share = uses[self._known[uses]], len(own) / len(uses)
        yield from (s._replace(purity=s.purity * share) for s in self._by_sign.splits(known, among))
        sites = np.sort(self._numbers[among])
        below = np.searchsorted(own, own, "right") / len(own) - np.searchsorted(sites, own, "right") / len(
            sites
        )
        if max(np.abs(below).max(), (sites < own[0]).mean()) ** 2 * len(own) < 1:
            return  # Its uses spread as all the sites do, by the test of Kolmogorov and Smirnov.
        trims = [int(trim * len(own)) for trim in _TRIMS]
        lows = np.array([*own[trims], sites[0]])[:, None]
        highs = np.array([*own[::-1][trims], sites[-1]])[None, :]
        inside, size = (np.searchsorted(n, highs, "right") - np.searchsorted(n, lows) for n in (own, sites))
        price = math.log(len(np.unique(sites))) / 2 * (1.0 * (lows > sites[0]) + (highs < sites[-1]) + 1)
        scores = evidence(inside, len(own), size, len(sites)) - price
        if self._gap:
            # "No more than zero" would pass for a fall, and be said of no change.
            scores[(lows <= 0) & (highs >= 0) & ((lows == sites[0]) | (highs == sites[-1]))] = 0
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        if scores[row, column] > 0:
            low, high = lows[row, 0], highs[0, column]
            ends = (low > sites[0] or not self._endless, high < sites[-1] or not self._endless)
            condition, where = self._range(low if ends[0] else None, high if ends[1] else None)
            split = _scored(condition, where, known, among, price[row, column])
            yield split._replace(purity=split.purity * share, range=True)

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        if not self._known[uses].all():
            return
        among = among & self._known
        for doubt in self._by_order.doubts(uses, among):
            yield doubt
            among = among & doubt.where
        sites, own = self._numbers[among], self._numbers[uses]
        if self._place and own.min() == own.max() and len(own) > 2:
            # Always the first, or always the second: whoever is not told may be anywhere else.
            yield Doubt(*self._range(own[0], own[0]), 0.0, order=True)
            return
        beyond = ((sites < own.min()).mean(), (sites > own.max()).mean())
        low, high = (share > _WIDE_END or (1 - share) ** len(uses) < _UNLIKELY_END for share in beyond)
        if low or high:
            condition, where = self._range(own.min() if low else None, own.max() if high else None)
            # Some two uses must be the ends, so those show nothing.
            yield Doubt(condition, where, _chance(where, uses[int(low) + int(high) :], among), range=True)

    def _range(self, low: float | None, high: float | None) -> tuple[Condition, Mask]:
        numbers, feature = self._numbers, self._feature
        where = (numbers >= (-math.inf if low is None else low)) & (
            numbers <= (math.inf if high is None else high)
        )
        if low is not None and high is not None and low != high:
            return Between(_exact(low), feature, _exact(high)), where
        sign, bound = ("<=", high) if low is None else (">=" if high is None else "=", low)
        return Compare(feature, sign, Constant(_exact(bound or 0))), where

    def _against_zero(self, sign: str) -> Condition:
        feature = self._feature
        if isinstance(feature, Operation) and feature.left and feature.sign == "-":
            return Compare(feature.left, sign, feature.right)
        return Compare(feature, sign, Constant(Decimal()))


def _exact(number: float) -> Decimal:
    return Decimal(int(number)) if number == int(number) else Decimal(repr(float(number)))
