"""The places where a word could have been used, and the value of each feature there.

A feature is worked out once for a row, or for an item of it, however many fields and words ask for it.
"""

import math
from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

import numpy as np

from factloom.archive.conditions.candidates import Candidate, Category, Hedge, Scale, Tests, fields_of
from factloom.archive.conditions.evidence import Numbers
from factloom.archive.conditions.ranges import ByRange
from factloom.archive.conditions.splits import ByTests, ByValue, FeatureTests, Places
from factloom.core.conditions import Call, Has, Indexed, Term
from factloom.core.conditions.features import key_of
from factloom.core.conditions.scope import in_scope
from factloom.core.facts import Fact, Facts, Link
from factloom.proof.claims.hedges import hedge

_UNKNOWN = -math.inf


class WordSite(NamedTuple):
    """One mention of a fact. `rounding` is the figure that it prints, if that is not the value itself."""

    facts: Indexed
    about: Fact | None
    rounding: Call | None = None


class FeatureTable:
    """Each feature's values so far, as numbers: a choice by its code, and tests by a bit for each."""

    def __init__(self) -> None:
        self._rows: dict[int, tuple[Facts, Indexed]] = {}
        self._places: dict[object, int] = {}
        self._sites: list[WordSite] = []
        self._values: dict[Candidate, Numbers] = {}
        self._codes: dict[str, int] = {}
        self._alike: dict[Indexed, int] = {}
        self._originals: dict[int, int] = {}

    def row(self, facts: Facts) -> Indexed:
        if id(facts) not in self._rows:
            self._rows[id(facts)] = facts, Indexed.of(facts)
        return self._rows[id(facts)][1]

    def witnesses(self, sites: Sequence[WordSite]) -> Places:
        """A number for each site, shared by those that tell the same fact of the same thing.

        Ten texts for one row are one witness, and so are ten rows that have the same triple.
        """
        numbers: dict[object, int] = {}
        return np.array([numbers.setdefault(self._told(site), len(numbers)) for site in sites], int)

    def _told(self, site: WordSite) -> object:
        facts, entities = site.facts, site.about.entities if site.about else ()
        if site.about and site.about.link is Link.TRIPLE:
            return entities
        if id(facts) not in self._originals:
            self._originals[id(facts)] = self._alike.setdefault(facts, len(self._alike))
        return self._originals[id(facts)], entities

    def splitters(
        self, sites: Sequence[WordSite], candidates: Sequence[Candidate]
    ) -> list[FeatureTests | None]:
        """None for a feature that has no value at any site, or is a presence that never varies."""
        by_item, by_fact = (np.array([self._place(s, exact) for s in sites], int) for exact in (False, True))
        asked = {site.about.field for site in sites if site.about}
        return [
            _by_hedge(candidate, sites)
            if isinstance(candidate, Hedge)
            else self._splitter(candidate, by_item if asked.isdisjoint(fields_of(candidate)) else by_fact)
            for candidate in candidates
        ]

    def _place(self, site: WordSite, exact: bool) -> int:
        """Sites share a place if they are about the same item; or, if `exact`, the same fact of a list."""
        about = site.about
        several = about and exact and (about.entities or about.path.endswith("]"))
        key = (id(site.facts), about.entities if about else (), about if several else None)
        if key not in self._places:
            self._places[key] = len(self._sites)
            self._sites.append(site if several or (about and about.entities) else WordSite(site.facts, None))
        return self._places[key]

    def _splitter(self, candidate: Scale | Category | Tests, places: Places) -> FeatureTests | None:
        known = self._values.get(candidate, np.empty(0))
        known = self._values[candidate] = np.append(known, np.full(len(self._sites) - len(known), _UNKNOWN))
        for n in np.unique(places[known[places] == _UNKNOWN]).tolist():
            known[n] = self._value(candidate, self._sites[n].facts, self._sites[n].about)
        found = known[places]
        if isinstance(candidate, Tests):
            masks = [found.astype(int) & (1 << n) > 0 for n in range(len(candidate.conditions))]
            always = isinstance(candidate.conditions[0], Has) and any(mask.all() for mask in masks)
            tests = list(zip(candidate.conditions, masks, strict=True))
            return ByTests(tests, candidate.orders) if found.any() and not always else None
        if np.isnan(found).all():
            return None
        if isinstance(candidate, Scale):
            return ByRange(candidate.feature, found, candidate.signed, candidate.endless)
        seen = {*found.tolist()}
        keys = sorted((key for key, code in self._codes.items() if code in seen), key=_naturally)
        codes = np.full(len(found), -1)
        for n, key in enumerate(keys):
            codes[found == self._codes[key]] = n
        return ByValue(candidate.feature, keys, codes)

    def _value(self, candidate: Scale | Category | Tests, facts: Indexed, about: Fact | None) -> float:
        if isinstance(candidate, Tests):
            return sum(test.holds(facts, about) << n for n, test in enumerate(candidate.conditions))
        feature = candidate.feature
        if isinstance(candidate, Category):
            if isinstance(feature, Term):
                keys = [fact.key for fact in in_scope(feature.field, facts, about)]
            else:
                keys = list(map(key_of, feature.values(facts, about)))
            return self._codes.setdefault(keys[0], len(self._codes)) if len(keys) == 1 else math.nan
        if candidate.unless and any(candidate.unless.values(facts, about)):
            return math.nan
        values = feature.values(facts, about)
        return float(values[0]) if len(values) == 1 and isinstance(values[0], Decimal) else math.nan


def _naturally(key: str) -> tuple[int, str]:
    return len(key) if key.isdigit() else 0, key


def _by_hedge(candidate: Hedge, sites: Sequence[WordSite]) -> FeatureTests | None:
    """Each site is tested against its own figure."""
    masks = {
        sign: np.array([bool(s.rounding and hedge(s.rounding, sign).holds(s.facts, s.about)) for s in sites])
        for sign in "<>"
    }
    tests = [(hedge(candidate.feature, sign), where) for sign, where in masks.items()]
    return ByTests(tests, orders=True) if any(where.any() for where in masks.values()) else None
