"""Whether a difference is more than chance: the paired bootstrap (Koehn 2004), and chi-square tests.

The bootstrap draws the test's rows again with replacement, many times, and scores each draw. Every
system is scored on the same draws, so the spread of their differences leaves out how hard the rows are.
The chi-square tests are those of Kondadadi, Howald and Schilder's section 4, with one degree of freedom.
"""

import math
from collections.abc import Iterator

import numpy as np
from msgspec import Struct

from factloom.evaluation.metrics import Counts

DRAWS = 1000
# No bootstrap of that many draws can show a smaller p.
LEAST_P = 2 / (DRAWS + 1)
Interval = tuple[float, float]


class Difference(Struct, frozen=True):
    """The second score less the first, its 95% interval, and the two-sided p of there being none."""

    value: float
    interval: Interval
    p: float


class ChiSquare(Struct, frozen=True):
    """`sparse` tells that some expected count is under five, so that `p` is only rough."""

    statistic: float
    p: float
    sparse: bool


def resampled(counts: Counts, seed: int) -> Iterator[Counts]:
    """The sum of the lines in each draw. Equal seeds and lengths give equal draws."""
    chance, rows = np.random.default_rng(abs(seed)), len(counts)
    for _ in range(DRAWS):
        yield np.bincount(chance.integers(rows, size=rows), minlength=rows) @ counts


def interval(draws: Counts) -> Interval:
    low, high = np.percentile(draws, [2.5, 97.5])
    return float(low), float(high)


def difference(value: float, draws: Counts) -> Difference:
    rarer = min(int((draws <= 0).sum()), int((draws >= 0).sum()))
    return Difference(value, interval(draws), min(1.0, 2 * (rarer + 1) / (len(draws) + 1)))


def two_shares(first: int, first_total: int, second: int, second_total: int) -> ChiSquare:
    """Pearson's test that two shares are equal, without Yates's correction."""
    total, hits = first_total + second_total, first + second
    spread = first_total * second_total * hits * (total - hits)
    statistic = total * (first * second_total - second * first_total) ** 2 / spread if spread else 0.0
    return _tested(statistic, min(first_total, second_total) * min(hits, total - hits) / max(total, 1))


def even_split(wins: int, losses: int) -> ChiSquare:
    """The test that wins and losses are equally likely. On paired rows this is McNemar's."""
    return _tested((wins - losses) ** 2 / max(wins + losses, 1), (wins + losses) / 2)


def _tested(statistic: float, least_expected: float) -> ChiSquare:
    return ChiSquare(statistic, math.erfc(math.sqrt(statistic / 2)), least_expected < 5)
