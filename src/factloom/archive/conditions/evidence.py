"""How strongly a phrase goes with a set of rows, for many phrases at once.

Evidence is the log-likelihood ratio of a 2×2 table, in nats (Dunning 1993, "Accurate methods for
the statistics of surprise and coincidence"): `n` of `total` rows have the phrase, `size` rows are in
the set, and `inside` rows are both. Chance alone gives evidence `e` about once in exp(e) trials.
"""

from math import log

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import xlogy

Numbers = NDArray[np.float64]

# A rule: this share of a word's uses meet it, and the word is this much rarer where it fails. Writers slip.
PURE, LEAK = 0.8, 0.1


def evidence(inside: ArrayLike, n: ArrayLike, size: ArrayLike, total: ArrayLike) -> Numbers:
    """Zero where the phrase is no commoner inside the set than outside it."""
    a, n, size, total = (np.asarray(x, dtype=float) for x in (inside, n, size, total))
    cells = (a, n - a, size - a, total - n - size + a, total)
    margins = (n, total - n, size, total - size)
    gain = sum(xlogy(x, x) for x in cells) - sum(xlogy(x, x) for x in margins)
    return np.where(a * total > n * size, gain, 0.0)


def one_evidence(inside: int, n: int, size: int, total: int) -> float:
    """The same for a single table, without the cost of arrays."""
    cells = (inside, n - inside, size - inside, total - n - size + inside, total)
    gain = sum(x * log(x) for x in cells if x > 0)
    gain -= sum(x * log(x) for x in (n, total - n, size, total - size) if x > 0)
    return gain if inside * total > n * size else 0.0


def repetition(used: NDArray[np.bool_], where: NDArray[np.bool_], witnesses: NDArray[np.int_]) -> float:
    """How many times over a table counts its evidence, because the sites of one witness agree.

    It is the design effect of Rao and Scott (1981): the variance of the table's score when that is summed
    by witness, over its variance by site. It is 1 if each site has a witness of its own.
    """
    scores = (used - used.mean()) * (where - where.mean())
    return max(1.0, float(share((np.bincount(witnesses, scores) ** 2).sum(), (scores**2).sum())))


def leak(inside: ArrayLike, n: ArrayLike, size: ArrayLike, total: ArrayLike) -> Numbers:
    """The phrase's rate outside the set over its rate inside: 0 for a strict rule, 1 for none."""
    a, n, size, total = (np.asarray(x, dtype=float) for x in (inside, n, size, total))
    return np.where((a > 0) & (total > size), share((n - a) * size, a * (total - size)), 1.0)


def share(part: ArrayLike, whole: ArrayLike) -> Numbers:
    return np.asarray(np.asarray(part, dtype=float) / np.maximum(whole, 1e-9))


def departure(counts: Numbers, base: Numbers) -> float:
    """The nats by which `counts` depart from the rest of `base`, which includes them."""
    table = np.stack([counts, np.maximum(base - counts, 0)])
    margins = (table.sum(0), table.sum(1))
    gain = xlogy(table, table).sum() + xlogy(table.sum(), table.sum())
    return float(gain - sum(xlogy(x, x).sum() for x in margins))
