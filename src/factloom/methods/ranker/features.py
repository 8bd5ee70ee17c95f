"""The fourteen features of Kondadadi, Howald and Schilder (2013), section 3.4.

They fall into four groups by what they depend on, so that a search can keep each group's share of
the score. The two priors are "iterated for the last three positions": a column each for the
sequences of one, two and three sentences that end in the candidate. A probability p enters as
log(1 + p / floor), since most are tiny and an unseen sequence must count as zero.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import log1p
from operator import mul

from msgspec import Struct
from rapidfuzz.distance import Levenshtein

from factloom.methods.ranker.records import RankedTemplate
from factloom.methods.ranker.statistics import Statistics
from factloom.methods.ranker.tuning import PRIOR_FLOOR

OF_UNIT = (
    "unit given position",
    "overlap of fields",
    "prior unit, 1",
    "prior unit, 2",
    "prior unit, 3",
    "likeliest unit given position and previous unit",
)
OF_TEMPLATE = (
    "difference in words",
    "difference in words given position",
    "difference in facts",
    "most frequent verb for the position",
    "distance from the unit's likeliest template",
    "distance from the unit's likeliest template given position",
    "prior template, 1",
    "prior template, by its fields",
)
OF_SEQUENCE = ("prior template, 2", "prior template, 3")
OF_PROGRESS = ("unused data", "words used", "facts used")
NAMES = OF_UNIT + OF_TEMPLATE + OF_SEQUENCE + OF_PROGRESS

# The number of a template that is not in the bank.
UNSEEN = -1

_KEPT = 20_000

Values = tuple[float, ...]


class SoFar(Struct, frozen=True):
    """The text before a candidate: its last two templates and units, and its size."""

    position: int = 0
    templates: tuple[int, ...] = ()
    units: tuple[int, ...] = ()
    words: int = 0
    facts: int = 0

    def then(self, number: int, entry: RankedTemplate) -> "SoFar":
        return SoFar(
            self.position + 1,
            (*self.templates[-1:], number),
            (*self.units[-1:], entry.unit),
            self.words + entry.words,
            self.facts + len(entry.says),
        )


class Features:
    def __init__(self, statistics: Statistics) -> None:
        self.statistics = statistics
        self._of_unit = lru_cache(_KEPT)(self._unit_values)

    def values(
        self,
        number: int,
        entry: RankedTemplate,
        so_far: SoFar,
        unused: float,
        own: tuple[int, RankedTemplate] | None = None,
    ) -> Values:
        """All columns, as in NAMES. `own` is the archive's sentence here, which must not vouch for itself."""
        itself = bool(own and own[0] == number)
        same_fields = bool(own and own[1].says == entry.says)
        return (
            *self.of_unit(entry.unit, so_far),
            *self.of_template(number, entry, so_far.position, itself, same_fields),
            *self.of_sequence(number, so_far, itself),
            *self.of_progress(unused, so_far.words + entry.words, so_far.facts + len(entry.says)),
        )

    def of_unit(self, unit: int, so_far: SoFar) -> Values:
        return self._of_unit(unit, so_far.position, so_far.units)

    def _unit_values(self, unit: int, position: int, before: tuple[int, ...]) -> Values:
        known = self.statistics
        likeliest = known.likeliest_unit(position)
        priors = (
            known.unit_runs.probability(before[len(before) - size :], (unit,), position)
            if size <= len(before)
            else 0.0
            for size in range(3)
        )
        return (
            unit == likeliest,
            len(known.usual_fields[unit] & known.usual_fields[likeliest]),
            *(log1p(prior / PRIOR_FLOOR) for prior in priors),
            unit == known.likeliest_unit(position, before[-1:]),
        )

    def of_template(
        self, number: int, entry: RankedTemplate, position: int, own: int = 0, same: int = 0
    ) -> Values:
        known = self.statistics
        place, unit, terms = known.place(position), known.units[entry.unit], entry.terms.split()
        here = unit.at(place)
        return (
            abs(entry.words - unit.overall.words),
            abs(entry.words - here.words),
            abs(len(entry.says) - known.positions[place].facts),
            entry.verb == known.verbs[place],
            Levenshtein.distance(terms, unit.overall.leader.split()),
            Levenshtein.distance(terms, here.leader.split()),
            log1p(known.template_runs.probability((), (number,), position, own) * known.sentences),
            # Most templates occur once or twice, so their prior is backed by that of their fields.
            log1p(known.field_runs.probability((), entry.says, position, same) * known.sentences),
        )

    def of_sequence(self, number: int, so_far: SoFar, own: int = 0) -> Values:
        runs, before = self.statistics.template_runs, so_far.templates
        pair = runs.probability(before[-1:], (number,), so_far.position, own) if before else 0.0
        triple = runs.probability(before, (number,), so_far.position, own) if pair and before[1:] else 0.0
        return log1p(pair / PRIOR_FLOOR), log1p(triple / PRIOR_FLOOR)

    def of_progress(self, unused: float, words: float, facts: float) -> Values:
        """With the candidate counted in: else these are equal for all candidates, and cancel."""
        ranking = self.statistics.ranking
        return unused, words / (ranking.words or 1), facts / (ranking.facts or 1)


class Weighted:
    """Each group's share of the score under the learned weights."""

    def __init__(self, statistics: Statistics) -> None:
        self.features = Features(statistics)
        weights = statistics.ranking.weights
        self._unit, self._template, self._sequence, progress = (
            [weights.get(name, 0.0) for name in group]
            for group in (OF_UNIT, OF_TEMPLATE, OF_SEQUENCE, OF_PROGRESS)
        )
        # Progress is linear, so a search can weigh all its candidates at once.
        self.per_unused, self.per_word, self.per_fact = map(mul, progress, self.features.of_progress(1, 1, 1))

    def of_unit(self, unit: int, so_far: SoFar) -> float:
        return _dot(self._unit, self.features.of_unit(unit, so_far))

    def of_template(self, number: int, entry: RankedTemplate, position: int) -> float:
        return _dot(self._template, self.features.of_template(number, entry, position))

    def of_sequence(self, number: int, so_far: SoFar) -> float:
        return _dot(self._sequence, self.features.of_sequence(number, so_far))


def _dot(weights: Sequence[float], values: Values) -> float:
    return float(sum(map(mul, weights, values)))
