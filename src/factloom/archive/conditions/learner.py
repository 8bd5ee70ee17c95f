"""The one learner of conditions: where a word is used, among all the places where it could have been.

1. Rivals. If a feature decides between the words of its place, the word keeps to its own side of that.
2. Evidence. The test that best tells its uses from the other sites is taken, if chance cannot explain
   it, given how many were tried; then the best among the sites that are left, and so on.
3. Doubt. Whatever else all the uses have in common is kept too, unless the word was used often enough
   to show that it does not matter. So a word seen twice serves only rows like those two.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from factloom.archive.conditions.candidates import Candidate, Hedge, Tests, fields_of, measures
from factloom.archive.conditions.doubt import TOO_FEW, OfferedFeature, Usage, is_kept
from factloom.archive.conditions.ranges import ByRange
from factloom.archive.conditions.rivals import Decider, Suspect, deciders
from factloom.archive.conditions.sites import FeatureTable, WordSite
from factloom.archive.conditions.splits import Mask, Places, Split
from factloom.core.conditions import Condition

# Nats of evidence that chance gives about one test in fifty.
_EVIDENCE = 4.0
# More proven tests than these would not be read at a glance.
_MOST_TESTS = 3
# A rule: this share of the uses meet it, and the word is this much rarer where it fails. Writers slip.
_PURE, _LEAK = 0.8, 0.1
# A leaning is no rule, but a word that has one is not neutral.
_LEANING, _LEANING_LEAK = 0.6, 0.35
# So many uses against a feature that decides the word's place may be slips, however few the others are.
_SLIPS = 1


class Explanation(NamedTuple):
    """A word is false where `when` fails, and untried where `like` does.

    `proven` tells that evidence stands behind some of `when`, and `own` that it tests the word's own
    field. `rate` is the share of the sites that meet the proven conditions which have the word.
    """

    when: tuple[Condition, ...] = ()
    like: tuple[Condition, ...] = ()
    proven: bool = False
    own: bool = False
    rate: float = 0.0


class _Inquiry:
    """What is known of one word so far. `usage` has the sites that are left."""

    def __init__(self, usage: Usage) -> None:
        self.usage, self.orders = usage, set[frozenset[str]]()
        self.found = Explanation(rate=len(usage.uses) / int(usage.among.sum()))

    def narrow(self, condition: Condition, where: Mask, certain: bool) -> None:
        usage, found = self.usage, self.found
        self.usage = usage._replace(uses=usage.uses[where[usage.uses]], among=usage.among & where)
        when, like = (*found.when, condition), (*found.like, condition)
        self.found = found._replace(when=when) if certain else found._replace(like=like)

    def take(self, split: Split, offer: OfferedFeature, evident: bool) -> None:
        rule, telling = _is_rule(split), offer.own and measures(offer.candidate)
        self.narrow(split.condition, split.where, certain=rule and (evident or offer.own))
        if rule and telling:
            self.orders.add(offer.fields)
        if evident:
            found, rate = self.found, len(self.usage.uses) / int(self.usage.among.sum())
            self.found = found._replace(proven=found.proven or rule, own=found.own or telling, rate=rate)


class ConditionLearner:
    """`own` are the fields that wording at these sites is about."""

    def __init__(
        self,
        sites: Sequence[WordSite],
        candidates: Sequence[Candidate],
        own: Collection[str],
        table: FeatureTable,
    ) -> None:
        offers = (
            OfferedFeature(candidate, fields, splitter, not fields.isdisjoint(own))
            for candidate, splitter in zip(candidates, table.splitters(sites, candidates), strict=True)
            if splitter and (fields := frozenset(fields_of(candidate)))
        )
        # The simplest first, so that a sign is not put down to a comparison that goes with it.
        self._offers = sorted(offers, key=lambda offer: (not offer.own, len(offer.fields)))
        self._suspects = [Suspect(o.splitter, o.fields, self._price(o)) for o in self._offers]
        self._tried = sum(not offer.own and offer.candidate.caution != "none" for offer in self._offers)
        self.everywhere = np.ones(len(sites), bool)

    def deciding(self, rivals: Sequence[Places]) -> list[Decider]:
        """What decides between words of one place, given the sites of each."""
        return list(deciders(rivals, self._suspects))

    def explain(
        self, usage: Usage, deciding: Sequence[Decider] = (), doubt: bool = True
    ) -> Explanation | None:
        """None for a word whose few uses disagree in what decides its place: either may be the slip."""
        inquiry = _Inquiry(usage)
        classes = [self._offers[n] for n, graded in deciding if not graded and not usage.small]
        scales = [
            self._offers[n] for n, graded in deciding if graded and not (usage.small or usage.direction)
        ]
        if not all(self._take_side(inquiry, offer) for offer in classes):
            return None
        while (
            len(inquiry.found.when + inquiry.found.like) < _MOST_TESTS and len(inquiry.usage.uses) > TOO_FEW
        ):
            if not (best := max(self._splits(inquiry.usage, scales), key=lambda one: one[0], default=None)):
                break
            inquiry.take(*best[1:], evident=True)
        if doubt:
            self._doubt(inquiry, scales)
        return inquiry.found

    def best(self, uses: Places, among: Mask) -> Iterator[Split]:
        """Every split that chance cannot explain."""
        for offer in self._offers:
            yield from (s for s in offer.splitter.splits(uses, among) if s.evidence > self._price(offer))

    def _take_side(self, inquiry: _Inquiry, offer: OfferedFeature) -> bool:
        uses, among = inquiry.usage.uses, inquiry.usage.among
        if inquiry.orders and isinstance(offer.candidate, Hedge):
            return True  # A word for a rise is no hedge as well.
        splits = [split for split in offer.splitter.splits(uses, among) if not split.range]
        sides = [s for s in splits if _leans(s) or round((1 - s.purity) * len(uses)) <= _SLIPS]
        if side := max(sides, key=lambda split: (split.evidence, split.purity), default=None):
            # Rivals show that the feature matters. That another field's side is this word's takes more.
            shown = side.evidence > (0 if offer.own else _EVIDENCE / 2)
            evident = shown and len(uses) > TOO_FEW and _is_rule(side)
            inquiry.take(side, offer, evident)
        return bool(side) or len(uses) > 2 * _SLIPS or any(offer.splitter.doubts(uses, among))

    def _splits(
        self, usage: Usage, scales: Sequence[OfferedFeature]
    ) -> Iterator[tuple[float, Split, OfferedFeature]]:
        for offer in self._offers:
            # A small word only agrees with its own figure, or tells that another is absent: "since".
            if usage.small and not (offer.own or isinstance(offer.candidate, Tests)):
                continue
            may_lean = offer.own and measures(offer.candidate) and not usage.small
            may_range = not (usage.direction or _is_outdone(offer, scales))
            for split in offer.splitter.splits(usage.uses, usage.among):
                fits = (_is_rule(split) or (may_lean and _leans(split))) and (may_range or not split.range)
                if fits and (margin := split.evidence - self._price(offer)) > 0:
                    yield margin, split, offer

    def _doubt(self, inquiry: _Inquiry, scales: Sequence[OfferedFeature]) -> None:
        tested = inquiry.usage
        for offer in scales:
            if isinstance(offer.splitter, ByRange):
                for band in offer.splitter.band(tested.uses, tested.among):
                    if band.where[inquiry.usage.uses].any():
                        inquiry.narrow(band.condition, band.where, certain=False)
        for offer in (offer for offer in self._offers if offer.own or not tested.small):
            for doubt in offer.splitter.doubts(inquiry.usage.uses, inquiry.usage.among):
                settled = doubt.range and any(scale.fields == offer.fields for scale in scales)
                if not settled and is_kept(doubt, offer, inquiry.usage, inquiry.orders, self._tried):
                    inquiry.narrow(doubt.condition, doubt.where, certain=doubt.order and offer.own)
                    inquiry.orders.update([offer.fields] * doubt.order)

    def _price(self, offer: OfferedFeature) -> float:
        return _EVIDENCE + (0 if offer.own else math.log(len(self._offers)))


def _is_rule(split: Split) -> bool:
    return split.purity >= _PURE and split.leak <= _LEAK


def _leans(split: Split) -> bool:
    return split.purity >= _LEANING and split.leak <= _LEANING_LEAK


def _is_outdone(offer: OfferedFeature, scales: Sequence[OfferedFeature]) -> bool:
    """Whether the word's rivals show that another measure of the same fields gives the degree."""
    alike = [scale for scale in scales if scale.fields == offer.fields]
    return bool(alike) and not any(scale is offer for scale in alike)
