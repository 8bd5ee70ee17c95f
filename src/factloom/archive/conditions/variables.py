"""The things that wording can depend on, and for each phrase the condition that fits it best.

A site is a row, or one entity of a row. A variable gives each site an outcome, and turns the counts
of a phrase over those outcomes into a condition: a set of values, or a field's presence.
"""

import math
from collections.abc import Iterator, Sequence
from typing import Protocol

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from scipy.sparse import csr_matrix

from factloom.archive.conditions.evidence import Numbers, evidence, leak, share
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import Condition, Has, OneOf
from factloom.core.facts import Link

Mask = NDArray[np.bool_]

# A value has real support when the phrase is at least this common for it as for its commonest value.
SUPPORT = 0.25
_LOOSE_SUPPORT = 0.1


class Site(Struct, frozen=True):
    """The keys of each field at one site, and the fields that a slot prints there."""

    keys: dict[str, list[str]]
    printed: frozenset[str]


class ConditionFit(Struct, frozen=True):
    """A condition for a phrase, and the sites at which it holds.

    `evidence` ties the phrase to the condition; `contrast` is the part of it that tells one value
    from another. `purity` is the share of the phrase's sites that meet the condition, and `recall`
    the share of those that meet it which have the phrase.
    """

    condition: Condition
    evidence: float
    contrast: float
    purity: float
    leak: float
    recall: float
    where: Mask
    loosely: tuple[str, ...] = ()


class Variable(Protocol):
    field: str
    present: Mask

    def fits(self, uses: csr_matrix, among: Mask, least: float) -> Iterator[tuple[int, ConditionFit]]:
        """A fit for each row of `uses` (phrases by sites) that has `least` evidence `among` these sites."""


class ValueVariable:
    """Which value a closed field has."""

    def __init__(self, column: Column, sites: Sequence[Site]) -> None:
        self.field = column.field
        self.keys = sorted(column.values)
        # Of picking so many of the values, in nats.
        self._cost = np.array([math.log(math.comb(len(self.keys), k)) for k in range(len(self.keys) + 1)])
        self._linked = column.link is not Link.NONE
        code = {key: n for n, key in enumerate(self.keys)}
        found = (site.keys.get(self.field, ()) for site in sites)
        self._codes = np.array([code.get(keys[0] if len(keys) == 1 else "", len(code)) for keys in found])
        self.present = self._codes < len(self.keys)
        self._unsaid = np.array([self.field not in site.printed for site in sites])

    def counts(self, uses: csr_matrix, among: Mask) -> tuple[Numbers, Numbers]:
        """Each phrase's sites, and all sites, by value. The last place is for sites with none."""
        return _tally(uses, self._codes, len(self.keys) + 1, among)

    def fits(self, uses: csr_matrix, among: Mask, least: float) -> Iterator[tuple[int, ConditionFit]]:
        # Wording strays across the border between two items, so one that lacks the field shows nothing.
        among = among & self.present if self._linked else among
        counts, sizes = self.counts(uses, among)
        n, total = counts.sum(1), sizes.sum()
        # A value seen twice must not set the standard for one seen a thousand times.
        standard = (counts[:, :-1] / (sizes[:-1] + 3)).max(1, keepdims=True)
        support = share(share(counts[:, :-1] - 0.5, sizes[:-1]), standard)
        chosen = (support >= SUPPORT) & (counts[:, :-1] >= np.minimum(2, sizes[:-1]).clip(1))
        inside, size = (counts[:, :-1] * chosen).sum(1), chosen @ sizes[:-1]
        price = self._cost[chosen.sum(1)]
        contrast = evidence(inside, n - counts[:, -1], size, total - sizes[-1]) - price
        # Wording that says a fact also shows itself by standing where no slot does.
        unsaid, unsaid_sizes = self.counts(uses, among & self._unsaid)
        instead = evidence((unsaid[:, :-1] * chosen).sum(1), n, chosen @ unsaid_sizes[:-1], total)
        found = np.maximum(evidence(inside, n, size, total), instead) - price
        leaks = leak(inside, n, size, total)
        for row in np.flatnonzero((found >= least) & (inside >= 0.6 * n) & (leaks <= 0.2)):
            keys = tuple(self.keys[k] for k in np.flatnonzero(chosen[row]))
            # Slips fall on all other values alike, and a looser sense on a few.
            slips = np.median(support[row][~chosen[row]].clip(0)) if len(keys) < len(self.keys) else 0.0
            favoured = (counts[row, :-1] >= 3) & (support[row] >= max(0.02, 3 * slips))
            loosely = np.flatnonzero(~chosen[row] & (favoured | (support[row] >= _LOOSE_SUPPORT)))
            yield int(row), ConditionFit(
                OneOf(self.field, keys),
                found[row],
                contrast[row],
                inside[row] / n[row],
                leaks[row],
                inside[row] / size[row],
                np.append(chosen[row], False)[self._codes],
                tuple(self.keys[k] for k in loosely),
            )  # fmt: skip


class Presence:
    """Whether a site has a field, or any of a family of fields."""

    def __init__(self, fields: Sequence[str], sites: Sequence[Site]) -> None:
        self.field = fields[0]
        self._condition = Has(tuple(fields))
        self.present = np.array([any(field in site.keys for field in fields) for site in sites])

    def fits(self, uses: csr_matrix, among: Mask, least: float) -> Iterator[tuple[int, ConditionFit]]:
        counts, sizes = _tally(uses, self.present.astype(int), 2, among)
        table = (counts[:, 1], counts.sum(1), sizes[1], sizes.sum())
        found, leaks = evidence(*table), leak(*table)
        for row in np.flatnonzero(found >= least):
            purity, recall = counts[row, 1] / counts[row].sum(), counts[row, 1] / sizes[1]
            yield (
                int(row),
                ConditionFit(self._condition, found[row], 0.0, purity, leaks[row], recall, self.present),
            )


def variables(columns: Sequence[Column], sites: Sequence[Site]) -> list[Variable]:
    found: list[Variable] = []
    for column in columns:
        # A few numbers that no text prints, such as hours, are codes.
        if column.closed and not column.listed and (not column.numeric or column.coded_number):
            found.append(ValueVariable(column, sites))
        found.append(Presence([column.field], sites))
    return found


def _tally(uses: csr_matrix, codes: NDArray[np.int_], width: int, among: Mask) -> tuple[Numbers, Numbers]:
    weights = among.astype(float)
    phrases = len(uses.indptr) - 1
    cells = np.repeat(np.arange(phrases) * width, np.diff(uses.indptr)) + codes[uses.indices]
    counts = np.bincount(cells, weights[uses.indices], phrases * width).reshape(phrases, width)
    return counts.astype(float), np.bincount(codes, weights, width).astype(float)
