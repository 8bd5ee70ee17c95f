"""The tests that a number offers: its sign, and the range in which a word is used."""

import math
from collections.abc import Iterator
from decimal import ROUND_CEILING, ROUND_FLOOR, Context, Decimal

import numpy as np

from factloom.archive.conditions.evidence import Numbers, evidence
from factloom.archive.conditions.splits import ByTests, Doubt, Mask, Places, Split, chance_of, scored
from factloom.core.conditions import Between, Call, Compare, Condition, Constant, Feature, Operation

# A range may leave out uses at each end as its writers' slips: any number up to this, or these shares.
_SLIPS, _TRIMS = 8, (0.03, 0.1, 0.25, 0.4)
# A word's range ends where it was last seen if chance would leave so many sites beyond that this seldom,
# or if they are this share of all. Where its rivals differ by degree, a far smaller share will do.
_UNLIKELY_END, _WIDE_END, _GRADED_END = 0.15, 1 / 3, 0.05
# A word keeps to the one rank that it was seen with if chance would give that this seldom.
_UNLIKELY_PLACE = 0.05
# A band may call one use a slip, or this share of them, if it gains so many nats for each.
_SLIP_SHARE, _SLIP_PRICE = 0.1, 0.5
# A computed bound is rounded outwards to so many digits. A writer's own threshold has no more.
_DIGITS = 3


class ByRange:
    """Where a number lies. Only an `endless` feature lets a word for its extremes go past the last seen."""

    def __init__(self, feature: Feature, numbers: Numbers, signed: bool, endless: bool) -> None:
        self._feature, self.numbers, self._endless = feature, numbers, endless
        self._place = isinstance(feature, Call) and feature.name == "rank"
        self._gap = signed and endless
        self._known = ~np.isnan(numbers)
        self._order = np.argsort(numbers)[: np.count_nonzero(self._known)]
        signs = {"=": numbers == 0, ">": numbers > 0, "<": numbers < 0, "!=": self._known & (numbers != 0)}
        tests = [(_against_zero(feature, sign), where) for sign, where in signs.items()] if signed else []
        first = [self._range(1, 1)] if self._place else []
        bounds = {">=": numbers >= 0, "<=": numbers <= 0} if self._gap and feature.fields[1:] else {}
        orders = [*tests[:3], *((_against_zero(feature, sign), where) for sign, where in bounds.items())]
        self._by_sign, self._by_order = ByTests(tests + first), ByTests(orders, orders=True)
        self.classes = self._by_sign.classes

    def splits(self, uses: Places, among: Mask) -> Iterator[Split]:
        known, among = uses[self._known[uses]], among & self._known
        if 2 * len(known) <= len(uses):
            return
        share = len(known) / len(uses)
        yield from (s._replace(purity=s.purity * share) for s in self._by_sign.splits(known, among))
        own, sites = np.sort(self.numbers[known]), self._sorted(among)
        below = np.searchsorted(own, own, "right") / len(own)
        below -= np.searchsorted(sites, own, "right") / len(sites)
        if max(np.abs(below).max(), np.searchsorted(sites, own[0]) / len(sites)) ** 2 * len(own) < 1:
            return  # Its uses spread as all the sites do, by the test of Kolmogorov and Smirnov.
        lows, highs, _, gains = _ranges(own, sites)
        choices = math.log(1 + np.count_nonzero(np.diff(sites))) / 2
        price = choices * (1.0 * (lows > sites[0]) + (highs < sites[-1]) + 1)
        scores = gains - price
        if self._gap:
            # "No more than zero" would pass for a fall, and be said of no change.
            scores[(lows <= 0) & (highs >= 0) & ((lows == sites[0]) | (highs == sites[-1]))] = 0
        row, column = np.unravel_index(scores.argmax(), scores.shape)
        if scores[row, column] > 0:
            low, high = lows[row, 0], highs[0, column]
            ends = (low > sites[0] or not self._endless, high < sites[-1] or not self._endless)
            condition, where = self._range(low if ends[0] else None, high if ends[1] else None)
            split = scored(condition, where, known, among, price[row, column])
            yield split._replace(purity=split.purity * share, range=True)

    def doubts(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        if not self._known[uses].all():
            return
        among = among & self._known
        for doubt in self._by_order.doubts(uses, among):
            yield doubt
            among = among & doubt.where
        own = self.numbers[uses]
        if self._place and own.min() == own.max() and len(own) > 2:
            # Always the first, or always the second. Where all sites are, the others were not told.
            condition, where = self._range(own[0], own[0])
            if not _UNLIKELY_PLACE < chance_of(where, len(own), among) < 1:
                yield Doubt(condition, where, 0.0, order=True)
        else:
            yield from self._seen(own, among, _WIDE_END)

    def band(self, uses: Places, among: Mask) -> Iterator[Doubt]:
        """The range of a word whose rivals are known to differ by degree, less its likely slips."""
        own, sites = np.sort(self.numbers[uses[self._known[uses]]]), self._sorted(among)
        if len(own):
            lows, highs, inside, gains = _ranges(own, sites)
            slips = len(own) - inside
            scores = np.where(slips <= max(1, _SLIP_SHARE * len(own)), gains - _SLIP_PRICE * slips, -1.0)
            row, column = np.unravel_index(scores.argmax(), scores.shape)
            kept = own[(own >= lows[row, 0]) & (own <= highs[0, column])]
            yield from self._seen(kept, among & self._known, _GRADED_END)

    def _seen(self, own: Numbers, among: Mask, wide: float) -> Iterator[Doubt]:
        sites, least, most = self.numbers[among], own.min(), own.max()
        beyond = (np.count_nonzero(side) / len(sites) for side in (sites < least, sites > most))
        low, high = (bool(share > wide or (1 - share) ** len(own) < _UNLIKELY_END) for share in beyond)
        if low or high:
            condition, where = self._range(least if low else None, most if high else None)
            # Some two uses must be the ends, so those show nothing.
            yield Doubt(condition, where, chance_of(where, max(0, len(own) - low - high), among), range=True)

    def _sorted(self, among: Mask) -> Numbers:
        return self.numbers[self._order[among[self._order]]]

    def _range(self, low: float | None, high: float | None) -> tuple[Condition, Mask]:
        where = self.numbers >= (-math.inf if low is None else low)
        where &= self.numbers <= (math.inf if high is None else high)
        least, most = self._bound(low or 0, ROUND_FLOOR), self._bound(high or 0, ROUND_CEILING)
        if low is None or high is None:
            sign, bound = ("<=", most) if low is None else (">=", least)
            return Compare(self._feature, sign, Constant(bound)), where
        point = Compare(self._feature, "=", Constant(least))
        return point if least == most else Between(least, self._feature, most), where

    def _bound(self, number: float, rounding: str) -> Decimal:
        exact = Decimal(int(number)) if number == int(number) else Decimal(repr(float(number)))
        computed = getattr(self._feature, "name", "") == "change" or getattr(self._feature, "sign", "") == "/"
        return Context(_DIGITS, rounding).plus(exact) if computed else exact


def _ranges(own: Numbers, sites: Numbers) -> tuple[Numbers, Numbers, Places, Numbers]:
    """A column of lower ends and a row of upper ones; and for each pair, its uses and its evidence."""
    most = int(_TRIMS[-1] * len(own))
    trims = sorted({*range(min(most, _SLIPS) + 1), *(int(trim * len(own)) for trim in _TRIMS)})
    lows, highs = np.append(own[trims], sites[0])[:, None], np.append(own[::-1][trims], sites[-1])[None, :]
    inside, size = (np.searchsorted(n, highs, "right") - np.searchsorted(n, lows) for n in (own, sites))
    return lows, highs, inside, evidence(inside, len(own), size, len(sites))


def _against_zero(feature: Feature, sign: str) -> Condition:
    if isinstance(feature, Operation) and feature.left and feature.sign == "-":
        return Compare(feature.left, sign, feature.right)
    return Compare(feature, sign, Constant(Decimal()))
