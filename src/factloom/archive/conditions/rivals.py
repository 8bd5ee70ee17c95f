"""What decides between the words that compete for one place: "edged", "beat" and "routed".

Each may be too rare to prove anything. Together they can show that the choice follows a feature, and
then none of them is taken for neutral until its own uses show that it is.

A feature that sorts sites into classes is scored by the table of words against classes, and a number by
the words' mean ranks (Kruskal and Wallis 1952). Both are summed over the classes of the features found
before, so that a degree is looked for on each side of zero.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import chdtrc, xlogy

from factloom.archive.conditions.evidence import Numbers
from factloom.archive.conditions.ranges import ByRange
from factloom.archive.conditions.splits import FeatureTests, Places

# The share of the choice that a feature must explain. In a large archive, nearly all explain a little.
_STRENGTH = 0.15
# A degree is a common thing to find once there is a sign, and to miss one is to print a falsehood: it is
# suspected on this share of the evidence that anything else needs.
_DEGREE = 0.5
# Features within so many nats cannot be told apart. Of a difference and a ratio, both are then kept.
_CLOSE = 2.0


class Suspect(NamedTuple):
    """A feature that may decide, and the nats of evidence that it needs."""

    splitter: FeatureTests
    fields: frozenset[str]
    price: float


class Decider(NamedTuple):
    """The feature with this `number` decides by its classes or, if `graded`, by degree."""

    number: int
    graded: bool


def deciders(rivals: Sequence[Places], suspects: Sequence[Suspect]) -> Iterator[Decider]:
    """At most a class, then another or a degree. `rivals` has each word's sites; simple suspects lead."""
    sites = np.concatenate(rivals)
    words = np.repeat(np.arange(len(rivals)), [len(own) for own in rivals])
    groups, signed = [np.arange(len(sites))], frozenset[str]()
    for _ in range(2):
        margins: dict[Decider, float] = {}
        for n, (splitter, fields, price) in enumerate(suspects):
            if (classes := splitter.classes) is not None:
                tables = [_by_class(words[group], classes[sites[group]]) for group in groups]
                margins[Decider(n, False)] = _evidence(tables) - price
            if isinstance(splitter, ByRange):
                tables = [_by_rank(words[group], splitter.numbers[sites[group]]) for group in groups]
                margins[Decider(n, True)] = _evidence(tables) - price * (_DEGREE if fields == signed else 1)
        best = max(margins, key=margins.__getitem__, default=None)
        if best is None or margins[best] <= 0:
            return
        # Of two classes that do about as well, the simpler: a sign, and not a comparison that goes with it.
        close = (one for one in margins if not one.graded and margins[one] > max(0, margins[best] - _CLOSE))
        best = best if best.graded else next(close)
        splitter, fields, _ = suspects[best.number]
        if best.graded or splitter.classes is None:
            alike = (one for one in margins if one.graded and suspects[one.number].fields == fields)
            yield from (one for one in alike if margins[one] > max(0, margins[best] - _CLOSE))
            return
        yield best
        codes, signed = splitter.classes[sites], fields
        groups = [np.flatnonzero(codes == code) for code in np.unique(codes)]


def _evidence(tables: Sequence[tuple[float, int, int]]) -> float:
    """Each table has a statistic that chance spreads as χ², its degrees of freedom, and its sites."""
    statistic, freedom, size = map(sum, zip(*tables, strict=True))
    if not freedom or statistic - freedom < _STRENGTH * size:
        return 0.0
    # Past what a float can hold, the stronger still comes first.
    chance = chdtrc(freedom, statistic)
    return float(-np.log(chance)) if chance > 0 else 750 + statistic


def _by_class(words: Places, classes: Places) -> tuple[float, int, int]:
    """Pearson's statistic overrates a rare class, and the likelihood ratio a sparse table: take the less."""
    if classes.min() == classes.max():
        return 0.0, 0, 0
    width = int(classes.max()) + 1
    table = np.bincount(words * width + classes, minlength=(words.max() + 1) * width).reshape(-1, width)
    table = table[table.any(1)][:, table.any(0)]
    expected = np.outer(table.sum(1), table.sum(0)) / len(words)
    statistic = min(((table - expected) ** 2 / expected).sum(), 2 * xlogy(table, table / expected).sum())
    return float(statistic), (table.shape[0] - 1) * (table.shape[1] - 1), len(words)


def _by_rank(words: Places, numbers: Numbers) -> tuple[float, int, int]:
    words, numbers = words[~np.isnan(numbers)], numbers[~np.isnan(numbers)]
    ordered = np.sort(numbers)
    if not len(words) or ordered[0] == ordered[-1]:
        return 0.0, 0, 0
    ranks = np.searchsorted(ordered, numbers) + np.searchsorted(ordered, numbers, "right") - len(words)
    sizes, sums = np.bincount(words), np.bincount(words, ranks)
    between = (sums**2 / np.maximum(sizes, 1)).sum() / (ranks**2).sum()
    return float((len(words) - 1) * between), int(np.count_nonzero(sizes)) - 1, len(words)
