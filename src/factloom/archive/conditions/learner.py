"""The one learner of conditions: where a word is used, among all the places where it could have been.

1. Rivals. If a feature decides between the words of its place, the word keeps to its own side of that.
2. Evidence. The test that best tells its uses from the other sites is taken, if chance cannot explain
   it, given how many were tried; then the best among the sites that are left, and so on. Texts that
   tell the same fact of the same thing are one witness. A test of another field only narrows the word's
   use, unless chance could not have given it to any of the archive's words.
3. Doubt. Whatever else all the uses have in common is kept too, unless the word was used often enough
   to show that it does not matter. So a word seen twice serves only rows like those two.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from factloom.archive.conditions.candidates import (
    Candidate,
    Category,
    Hedge,
    Scale,
    Tests,
    fields_of,
    measures,
)
from factloom.archive.conditions.doubt import (
    SUSPICIOUS,
    TOO_FEW,
    OfferedFeature,
    Tried,
    Usage,
    is_kept,
    meets_a_standard,
)
from factloom.archive.conditions.evidence import LEAK, PURE, repetition
from factloom.archive.conditions.ranges import ByRange
from factloom.archive.conditions.rivals import Decider, Suspect, deciders
from factloom.archive.conditions.sites import FeatureTable, WordSite
from factloom.archive.conditions.splits import Mask, Places, Split
from factloom.core.conditions import Condition, Has

# Nats of evidence that chance gives about one test in fifty.
_EVIDENCE = 4.0
# More proven tests than these would not be read at a glance.
_MOST_TESTS = 3
# A leaning is no rule, but a word that has one is not neutral.
_LEANING, _LEANING_LEAK = 0.6, 0.35
# So many uses against a feature that decides the word's place may be slips, however few the others are.
_SLIPS = 1
_MOST_ROWS = 0.75


class Explanation(NamedTuple):
    """A word is false where `when` fails, and untried where `like` does.

    `proven` tells that evidence stands behind some of `when`, and `own` that it tests the size of
    a figure in the word's own sentence. `rate` is the share of the sites that meet the proven conditions
    which have the word, and `where` has the sites that meet all. Those that are `open` meet `when`, if any.
    """

    where: Mask
    when: tuple[Condition, ...] = ()
    like: tuple[Condition, ...] = ()
    proven: bool = False
    own: bool = False
    rate: float = 0.0
    open: Mask | None = None


class _Inquiry:
    """What is known of one word so far. `usage` has the sites that are left."""

    def __init__(self, usage: Usage) -> None:
        self.usage, self.orders = usage, set[frozenset[str]]()
        # The sites that the word's own field leaves.
        self.unexplained = usage.among
        self.found = Explanation(usage.among, rate=len(usage.uses) / int(usage.among.sum()))

    def narrow(self, condition: Condition, where: Mask, certain: bool, own: bool) -> None:
        usage, found = self.usage, self.found
        self.unexplained = self.unexplained & where if own else self.unexplained
        if condition in (*found.when, *found.like):
            return
        self.usage = usage._replace(uses=usage.uses[where[usage.uses]], among=usage.among & where)
        when, like = (*found.when, condition), (*found.like, condition)
        true = where if found.open is None else where & found.open
        found = found._replace(where=self.usage.among)
        self.found = found._replace(when=when, open=true) if certain else found._replace(like=like)

    def take(self, split: Split, offer: OfferedFeature, evident: bool) -> None:
        rule, telling = _is_rule(split), offer.own and measures(offer.candidate)
        self.narrow(split.condition, split.where, rule and (evident or offer.own), offer.own)
        if rule and telling:
            self.orders.add(offer.fields)
        if evident:
            found, rate = self.found, len(self.usage.uses) / int(self.usage.among.sum())
            # Nearly any word leans to some range of a figure: "cloudy" to mild days.
            beside = rule and measures(offer.candidate) and offer.fields.issubset(self.usage.beside)
            own = found.own or beside or (telling and (rule or not split.range))
            self.found = found._replace(proven=found.proven or rule, own=own, rate=rate)


class ConditionLearner:
    """`own` are the fields that wording at these sites is about. So many `words` are tried in all."""

    def __init__(
        self,
        sites: Sequence[WordSite],
        candidates: Sequence[Candidate],
        own: Collection[str],
        table: FeatureTable,
        words: int = 1,
    ) -> None:
        self._witnesses, self._words = table.witnesses(sites), words
        offers = (
            OfferedFeature(candidate, fields, splitter, not fields.isdisjoint(own))
            for candidate, splitter in zip(candidates, table.splitters(sites, candidates), strict=True)
            if splitter and (fields := frozenset(fields_of(candidate)))
        )
        # The simplest first, so that a sign is not put down to a comparison that goes with it.
        self._offers = sorted(offers, key=lambda offer: (not offer.own, len(offer.fields)))
        self._suspects = [Suspect(o.splitter, o.fields, self._price(o)) for o in self._offers]
        others = [o.candidate for o in self._offers if not o.own and o.candidate.caution != "none"]
        self._tried = Tried(len(others), sum(isinstance(one, Scale) and one.signed for one in others))
        self.everywhere = np.ones(len(sites), bool)

    def deciding(self, rivals: Sequence[Places]) -> list[Decider]:
        """What decides between words of one place, given the sites of each."""
        return list(deciders([self._one_each(sites) for sites in rivals], self._suspects))

    def explain(
        self, usage: Usage, deciding: Sequence[Decider] = (), doubt: bool = True
    ) -> Explanation | None:
        """None for a word whose few uses disagree in what decides its place: either may be the slip."""
        inquiry = _Inquiry(usage)
        classes = [self._offers[n] for n, graded in deciding if not graded and not usage.small]
        # A neutral word is no step of a scale, but the one that writers fall back on: "weighs", "a mere".
        level = usage.small or usage.direction or (usage.neutral and not usage.label)
        scales = [self._offers[n] for n, graded in deciding if graded and not level]
        if not all(self._take_side(inquiry, offer) for offer in classes):
            return None
        while len(inquiry.found.when + inquiry.found.like) < _MOST_TESTS and not self._is_rare(inquiry.usage):
            if not (best := max(self._splits(inquiry.usage, scales), key=lambda one: one[0], default=None)):
                break
            margin, split, offer = best
            inquiry.take(split, offer, evident=offer.own or margin > math.log(self._words))
        if doubt:
            self._add_its_cause(inquiry, usage)
            self._doubt(inquiry, scales)
        return inquiry.found

    def best(self, uses: Places, among: Mask) -> Iterator[Split]:
        """Every split that chance cannot explain."""
        for offer in self._offers:
            splits = offer.splitter.splits(uses, among)
            yield from (split for split in splits if self._margin(split, uses, among, self._price(offer)) > 0)

    def ranges(self, uses: Places, among: Mask) -> Iterator[Condition]:
        """The ranges of figures that the uses keep to, and that chance would seldom give them."""
        doubts = (doubt for offer in self._offers for doubt in offer.splitter.doubts(uses, among))
        return (doubt.condition for doubt in doubts if doubt.range and doubt.chance < SUSPICIOUS)

    def _margin(self, split: Split, uses: Places, among: Mask, price: float) -> float:
        """The nats that a split has to spare."""
        if split.evidence <= split.price + price:
            return 0.0
        used = np.zeros(len(among), bool)
        used[uses] = True
        times = repetition(used[among], split.where[among], self._witnesses[among])
        return split.evidence / times - split.price - price

    def _one_each(self, sites: Places) -> Places:
        return sites[np.unique(self._witnesses[sites], return_index=True)[1]]

    def _is_rare(self, usage: Usage) -> bool:
        return len(self._one_each(usage.uses)) <= TOO_FEW

    def _take_side(self, inquiry: _Inquiry, offer: OfferedFeature) -> bool:
        uses, among = inquiry.usage.uses, inquiry.usage.among
        # A word for a rise is no hedge as well, and one that has no degree claims its order alone.
        needless = isinstance(offer.candidate, Hedge) or (inquiry.usage.direction and not offer.own)
        if (inquiry.orders and needless) or _is_beside_the_point(offer, inquiry.usage):
            return True
        splits = [split for split in offer.splitter.splits(uses, among) if not split.range]
        sides = [s for s in splits if _leans(s) or round((1 - s.purity) * len(uses)) <= _SLIPS]
        if side := max(sides, key=lambda s: (s.evidence and s.evidence - s.price, s.purity), default=None):
            # Rivals show that the feature matters. That another field's side is this word's takes more.
            shown = self._margin(side, uses, among, 0 if offer.own else _EVIDENCE / 2) > 0
            # A word that most rows may have is the neutral one of its place: "a month earlier", for "in May".
            if not (shown or offer.own) and side.where[among].mean() >= _MOST_ROWS:
                return True
            inquiry.take(side, offer, shown and _is_rule(side) and not self._is_rare(inquiry.usage))
        return bool(side) or len(uses) > 2 * _SLIPS or any(offer.splitter.doubts(uses, among))

    def _splits(
        self, usage: Usage, scales: Sequence[OfferedFeature]
    ) -> Iterator[tuple[float, Split, OfferedFeature]]:
        for offer in self._offers:
            if _is_beside_the_point(offer, usage):
                continue
            may_lean = (
                offer.own and measures(offer.candidate) and not (usage.small or usage.label or usage.neutral)
            )
            # A measure has a range only where a rival takes over from it: "a week", "a month".
            alone = usage.label and not scales
            may_range = not (usage.direction or usage.small or alone or _is_outdone(offer, scales))
            for split in offer.splitter.splits(usage.uses, usage.among):
                fits = (_is_rule(split) or (may_lean and _leans(split))) and (may_range or not split.range)
                margin = self._margin(split, usage.uses, usage.among, self._price(offer)) if fits else 0.0
                # Style changes with what a row has, so that takes proof even to narrow a word.
                stylistic = isinstance(split.condition, Has) or (usage.small and not offer.own)
                if margin > stylistic * math.log(self._words):
                    yield margin, split, offer

    def _add_its_cause(self, inquiry: _Inquiry, usage: Usage) -> None:
        """Where a category picks out just the same sites, either may be the cause, so the word needs both.

        "Wired" goes with an empty `battery_hours`, but that is only because `wireless` is "no".
        """
        if usage.small or not inquiry.found.proven:
            return
        left = inquiry.found.where
        tested = {field for test in inquiry.found.when for field in test.fields}
        others = (offer for offer in self._offers if offer.fields.isdisjoint(tested))
        for offer in (offer for offer in others if isinstance(offer.candidate, Category)):
            for split in offer.splitter.splits(usage.uses, usage.among):
                if ((split.where & usage.among) == left).all():
                    inquiry.narrow(split.condition, split.where, True, offer.own)

    def _doubt(self, inquiry: _Inquiry, scales: Sequence[OfferedFeature]) -> None:
        tested = inquiry.usage
        for offer in scales:
            if isinstance(offer.splitter, ByRange):
                for band in offer.splitter.band(tested.uses, tested.among):
                    if band.where[inquiry.usage.uses].any():
                        inquiry.narrow(band.condition, band.where, False, offer.own)
        for offer in (offer for offer in self._offers if offer.own or not tested.small):
            doubts = offer.splitter.doubts(inquiry.usage.uses, inquiry.usage.among)
            if not offer.own and len(offer.fields) > 1:
                # Of two things that explain the same uses, either may be the cause. So both are kept.
                wider = offer.splitter.doubts(inquiry.usage.uses, inquiry.unexplained)
                doubts = iter(
                    [*(one for one in wider if one.order), *(one for one in doubts if not one.order)]
                )
            for doubt in doubts:
                settled = doubt.range and any(scale.fields == offer.fields for scale in scales)
                witnesses = len(self._one_each(inquiry.usage.uses))
                if not settled and is_kept(
                    doubt, offer, inquiry.usage, inquiry.orders, self._tried, witnesses
                ):
                    certain = (doubt.order and offer.own) or meets_a_standard(doubt, offer, tested)
                    inquiry.narrow(doubt.condition, doubt.where, certain, offer.own)
                    inquiry.orders.update([offer.fields] * doubt.order)

    def _price(self, offer: OfferedFeature) -> float:
        return _EVIDENCE + (0 if offer.own else math.log(len(self._offers)))


def _is_beside_the_point(offer: OfferedFeature, usage: Usage) -> bool:
    """What the language knows of a word rules some tests out: "is" tells no size, and "fell" is no hedge."""
    if usage.relating:
        code = isinstance(offer.candidate, Category) and (offer.own or offer.candidate.caution == "guard")
        return not (code or (isinstance(offer.candidate, Scale) and offer.candidate.signed))
    # A small word only agrees with its own figure, or tells that another is absent: "since".
    if usage.small and not (offer.own or (isinstance(offer.candidate, Tests) and not offer.candidate.orders)):
        return True
    if isinstance(offer.candidate, Hedge):
        return (usage.compares or usage.label) and not usage.hedging
    return usage.empty and isinstance(offer.candidate, Scale)


def _is_rule(split: Split) -> bool:
    return split.purity >= PURE and split.leak <= LEAK


def _leans(split: Split) -> bool:
    return split.purity >= _LEANING and split.leak <= _LEANING_LEAK


def _is_outdone(offer: OfferedFeature, scales: Sequence[OfferedFeature]) -> bool:
    """Whether the word's rivals show that another measure of the same fields gives the degree."""
    alike = [scale for scale in scales if scale.fields == offer.fields]
    return bool(alike) and not any(scale is offer for scale in alike)
