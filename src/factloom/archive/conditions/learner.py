"""The one learner of conditions: where a word is used, among all the places where it could have been.

First the evidence. The test that best tells the uses from the other sites is taken, if chance cannot
explain it, given how many were tried; then the best among the sites that are left, and so on.

Then the doubt. Whatever else all the uses have in common is kept too, unless the word was used often
enough to show that it does not matter. So a word seen twice serves only rows like those two.
"""

import math
from collections.abc import Collection, Iterator, Sequence
from datetime import datetime
from typing import NamedTuple

import numpy as np

from factloom.archive.conditions.candidates import Candidate, Choice, Scale, Tests, fields_of
from factloom.archive.conditions.splits import ByRange, ByTests, ByValue, Doubt, Mask, Places, Split, Splitter
from factloom.core.conditions import Advances, Condition, Has, Indexed, Pairs, Term
from factloom.core.conditions.features import key_of
from factloom.core.conditions.scope import in_scope
from factloom.core.facts import Fact

# Nats of evidence that chance gives about one test in fifty.
_EVIDENCE = 4.0
_MOST_TESTS = 3
# A rule: this share of the uses meet it, and the word is this much rarer where it fails. Writers slip.
_PURE, _LEAK = 0.8, 0.1
# A leaning of the word's own figure is no rule, but a word that has one is not neutral.
_LEANING, _LEANING_LEAK = 0.6, 0.35
# With so few uses, nothing can be tested. With more, what they share by this small a chance is kept.
_TOO_FEW, _SUSPICIOUS = 3, 0.03
# A value that a few uses share is kept only if as few others would share it at most this often.
_SHARED = 0.5


class Site(NamedTuple):
    facts: Indexed
    about: Fact | None


class Usage(NamedTuple):
    """The sites that have a word, among those that could. `company` are the fields in all its sentences.

    A `small` word is taken for neutral unless evidence shows otherwise. A `counted` one stands after a
    count, and keeps to the counts that it was seen with. A `direction` has no degree.
    """

    uses: Places
    among: Mask
    company: Collection[str] = ()
    small: bool = False
    counted: bool = False
    direction: bool = False


class _Feature(NamedTuple):
    candidate: Candidate
    fields: tuple[str, ...]
    splitter: Splitter
    own: bool

    @property
    def measures(self) -> bool:
        """Whether it tells how large the word's own value is, or how that has changed."""
        candidate = self.candidate
        moves = isinstance(candidate, Tests) and isinstance(candidate.conditions[0], Advances | Pairs)
        return self.own and (moves or isinstance(candidate, Scale))


class Explanation(NamedTuple):
    """A word is false where `when` fails, and untried where `like` does.

    `proven` tells that evidence stands behind some of `when`, and `own` that it tests the word's own
    field. `rate` is the share of the sites that meet the proven conditions which have the word.
    """

    when: tuple[Condition, ...]
    like: tuple[Condition, ...]
    proven: bool
    own: bool
    rate: float


class ConditionLearner:
    """`own` are the fields that wording at these sites is about. `known` keeps features from site to site."""

    def __init__(
        self,
        sites: Sequence[Site],
        candidates: Sequence[Candidate],
        own: Collection[str],
        known: dict[Candidate, dict[object, object]],
    ) -> None:
        self._features: list[_Feature] = []
        # A feature is worked out once for each row, or for each item or fact that it is about.
        by_item = [(id(facts), about and about.entities) for facts, about in sites]
        by_fact = [(id(facts), about and about.path) for facts, about in sites]
        asked = {about.field for _, about in sites if about}
        for candidate in candidates:
            fields, values = fields_of(candidate), known.setdefault(candidate, {})
            keys: Sequence[object] = by_item if asked.isdisjoint(fields) else by_fact
            for key, site in zip(keys, sites, strict=True):
                if key not in values:
                    values[key] = _value(candidate, *site)
            found = list(map(values.__getitem__, keys))
            if splitter := _splitter(candidate, found):
                self._features.append(_Feature(candidate, fields, splitter, any(f in own for f in fields)))
        # The simplest first, so that a sign is not put down to a comparison that goes with it.
        self._features.sort(key=lambda feature: (not feature.own, len(feature.fields)))
        self.everywhere = np.ones(len(sites), bool)

    def explain(self, usage: Usage) -> Explanation:
        when: list[Condition] = []
        like: list[Condition] = []
        own = False
        while len(when) + len(like) < _MOST_TESTS and len(usage.uses) > _TOO_FEW:
            found = max(self._splits(usage), key=lambda one: one[0], default=None)
            if found is None:
                break
            _, split, feature = found
            (when if _is_rule(split) else like).append(split.condition)
            usage = usage._replace(uses=usage.uses[split.where[usage.uses]], among=usage.among & split.where)
            own |= feature.measures
        proven, rate, among = bool(when), len(usage.uses) / int(usage.among.sum()), usage.among
        for feature in self._features:
            ordered = any(condition.fields == feature.fields for condition in when)
            for doubt in feature.splitter.doubts(usage.uses, among) if feature.own or not usage.small else ():
                if doubt.condition not in when and _is_kept(doubt, feature, usage, ordered):
                    (when if doubt.order and feature.own else like).append(doubt.condition)
                    among, ordered = among & doubt.where, ordered or doubt.order
        return Explanation(tuple(when), tuple(like), proven, own, rate)

    def best(self, uses: Places, among: Mask) -> Iterator[Split]:
        """Every split that chance cannot explain."""
        for feature in self._features:
            yield from (
                split for split in feature.splitter.splits(uses, among) if self._margin(split, feature) > 0
            )

    def _splits(self, usage: Usage) -> Iterator[tuple[float, Split, _Feature]]:
        for feature in self._features:
            # A small word only agrees with its own figure, or tells that another is absent: "since".
            if usage.small and not (feature.own or isinstance(feature.candidate, Tests)):
                continue
            may_lean = feature.measures and not usage.small
            for split in feature.splitter.splits(usage.uses, usage.among):
                leans = may_lean and split.purity >= _LEANING and split.leak <= _LEANING_LEAK
                fits = (leans or _is_rule(split)) and not (split.range and usage.direction)
                if fits and (margin := self._margin(split, feature)) > 0:
                    yield margin, split, feature

    def _margin(self, split: Split, feature: _Feature) -> float:
        return split.evidence - _EVIDENCE - (0 if feature.own else math.log(len(self._features)))


def _is_rule(split: Split) -> bool:
    return split.purity >= _PURE and split.leak <= _LEAK


def _is_count(candidate: Candidate) -> bool:
    if isinstance(candidate, Choice):
        return str(candidate.feature).startswith("plural(")
    return isinstance(candidate, Tests) and candidate.counts


def _is_kept(doubt: Doubt, feature: _Feature, usage: Usage, ordered: bool) -> bool:
    """`ordered` tells that the word is already tied to this feature's sign, and so may have a degree."""
    candidate, own, few = feature.candidate, feature.own, len(usage.uses) <= _TOO_FEW
    suspicious, at_hand = doubt.chance < _SUSPICIOUS, all(field in usage.company for field in feature.fields)
    if _is_count(candidate):
        return own and (usage.counted or (suspicious and len(usage.uses) <= _TOO_FEW))
    if usage.small:
        return False
    if doubt.range:
        degree = ordered and at_hand and candidate.caution != "none"
        return own and not usage.direction and (suspicious or degree or (few and len(feature.fields) == 1))
    if doubt.chance == 1 or candidate.caution == "none":
        return own and doubt.order and candidate.caution == "guard" and (at_hand or usage.direction)
    if doubt.order:
        return (
            (suspicious and (own or doubt.chance > 0))
            or (own and (at_hand or few or usage.direction))
            or (few and at_hand)
        )
    return suspicious or (few and doubt.chance <= _SHARED)


def _value(candidate: Candidate, facts: Indexed, about: Fact | None) -> object:
    if isinstance(candidate, Tests):
        return tuple(condition.holds(facts, about) for condition in candidate.conditions)
    if isinstance(candidate, Choice) and isinstance(candidate.feature, Term):
        keys = [fact.key for fact in in_scope(candidate.feature.field, facts, about)]
        return keys[0] if len(keys) == 1 else None
    values = candidate.feature.values(facts, about)
    if isinstance(candidate, Choice):
        return key_of(values[0]) if len(values) == 1 else None
    if candidate.unless and any(candidate.unless.values(facts, about)):
        return math.nan
    return math.nan if len(values) != 1 or isinstance(values[0], str | datetime) else float(values[0])


def _splitter(candidate: Candidate, found: list[object]) -> Splitter | None:
    """None if the feature has no value at any site, or is a presence that never varies."""
    if isinstance(candidate, Scale):
        numbers = np.array(found, float)
        absent = np.isnan(numbers).all()
        return None if absent else ByRange(candidate.feature, numbers, candidate.signed, candidate.endless)
    if isinstance(candidate, Choice):
        keys = {key: n for n, key in enumerate(sorted({str(key) for key in found if key is not None}))}
        codes = np.array([keys.get(str(key), -1) if key is not None else -1 for key in found])
        return ByValue(candidate.feature, list(keys), codes) if keys else None
    masks = np.array(found, bool).T
    if not masks.any() or (isinstance(candidate.conditions[0], Has) and masks.all(1).any()):
        return None
    return ByTests(list(zip(candidate.conditions, masks, strict=True)))
