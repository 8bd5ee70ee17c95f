"""Learn words for a change from one value to another, such as "upgraded" or a wind's "veering".

Such a word goes with a pair of values and not with its reverse. If the pairs of all such words agree
with one circle of the values, they extend to pairs never seen. The circle starts as the phases of
the leading eigenvector of the antisymmetric matrix of pair counts (angular synchronisation: Singer
2011), and then single values are moved while that puts more pairs right.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from factloom.archive.conditions.sites import WordSite
from factloom.core.conditions import Advances, Call, Condition, Pairs, Term
from factloom.core.conditions.features import key_of
from factloom.core.conditions.kinds import BETWEEN_VALUES

PairCounts = Counter[tuple[str, str]]

_LEAST_REPEATS = 14
_MOST_VALUES = 40


def changes_of(
    field: str, sites: Sequence[WordSite], uses: Mapping[str, Sequence[WordSite]]
) -> list[Condition]:
    """The tests of how a series' value follows the one before, for the words that seem to tell that."""
    before, now = Call("previous", (Term(field),)), Term(field)

    def pairs(own: Sequence[WordSite]) -> PairCounts:
        items = {(id(facts), about and about.entities): (facts, about) for facts, about, _ in own}.values()
        return Counter(
            (key_of(a), key_of(b)) for site in items for a in before.values(*site) for b in now.values(*site)
        )

    everywhere = pairs(sites)
    counted = {word: pairs(own) for word, own in uses.items()} if everywhere else {}
    words = {word: own for word, own in counted.items() if own and _has_direction(own, everywhere)}
    if cycles := _learn_cycle(words):
        return [Advances(field, cycle) for cycle in dict.fromkeys(cycles.values())]
    return [Pairs(before, now, _seen_pairs(own)) for own in words.values()]


def _has_direction(own: PairCounts, everywhere: PairCounts) -> bool:
    """Whether a word's pairs recur but are seldom reversed, though the archive has their reverses."""
    same = sum(count * (count - 1) for count in own.values())
    reverse = sum(count * (own[b, a] - (a == b)) for (a, b), count in own.items())
    could = sum(count * everywhere[b, a] for (a, b), count in own.items())
    expected = could * own.total() / everywhere.total()
    return same >= _LEAST_REPEATS and expected >= _LEAST_REPEATS / 2 and reverse <= 0.1 * min(same, expected)


def _seen_pairs(own: PairCounts) -> tuple[tuple[str, str], ...]:
    return tuple(sorted((a, b) for (a, b), count in own.items() if count > 4 * own[b, a]))


def _learn_cycle(words: Mapping[str, PairCounts]) -> dict[str, tuple[str, ...]]:
    """For each word, the circle on which its pairs advance; nothing if the values form no circle."""
    if not words:
        return {}
    uses = Counter(
        part for own in words.values() for pair in own.elements() for key in pair for part in _parts(key)
    )
    atoms = sorted(atom for atom, count in uses.items() if count >= 4)
    if not 3 <= len(atoms) <= _MOST_VALUES:
        return {}
    ends = {word: _weights(own, atoms) for word, own in words.items()}
    flows = {word: start.T @ end - end.T @ start for word, (start, end) in ends.items()}
    main = flows[max(words, key=lambda word: words[word].total())]
    forward = {word: float((flow * main).sum()) > 0 for word, flow in flows.items()}
    starts = np.vstack([pair[not forward[word]] for word, pair in ends.items()])
    stops = np.vstack([pair[forward[word]] for word, pair in ends.items()])
    if len(starts) < 5 * len(atoms):
        return {}
    order = _improved(_synchronised(starts, stops), starts, stops)
    if not _is_closed(order, starts, stops):
        return {}
    cycle = tuple(atoms[n] for n in order)
    return {word: cycle if ahead else cycle[::-1] for word, ahead in forward.items()}


Table = NDArray[np.float64]


def _parts(key: str) -> list[str]:
    return BETWEEN_VALUES.split(key)


def _weights(own: PairCounts, atoms: list[str]) -> tuple[Table, Table]:
    """Each use as two rows over the atoms: where it starts, and where it stops."""
    pairs = [pair for pair in own.elements() if all(part in atoms for key in pair for part in _parts(key))]
    rows = np.array([[[atom in _parts(key) for atom in atoms] for key in pair] for pair in pairs], float)
    rows = rows.reshape(-1, 2, len(atoms))
    rows /= rows.sum(2, keepdims=True)
    return rows[:, 0], rows[:, 1]


def _synchronised(starts: Table, stops: Table) -> list[int]:
    flow = starts.T @ stops - stops.T @ starts
    scale = 1 / np.sqrt(np.maximum(np.abs(flow).sum(1), 1))
    vector = np.linalg.eigh(1j * flow * np.outer(scale, scale))[1][:, -1]
    order = [
        int(n) for n in np.argsort(np.angle(vector / vector[np.abs(vector).argmax()]).round(9), kind="stable")
    ]
    return max(order, order[::-1], key=lambda own: _agreement(own, starts, stops))


def _bearings(order: list[int], ends: Table) -> Table:
    return np.asarray(np.angle(ends @ np.exp(2j * np.pi * np.argsort(order) / len(order))))


def _turns(order: list[int], starts: Table, stops: Table) -> Table:
    return np.asarray((_bearings(order, stops) - _bearings(order, starts) + np.pi) % (2 * np.pi) - np.pi)


def _agreement(order: list[int], starts: Table, stops: Table) -> float:
    """The pairs that advance; and, to break ties, how short their turns and how close a value's parts are."""
    turns = _turns(order, starts, stops)
    points = np.exp(2j * np.pi * np.argsort(order) / len(order))
    close = np.abs(starts @ points).sum() + np.abs(stops @ points).sum()
    return round(float((turns > 1e-6).sum() + 0.1 * np.cos(turns).sum() + close), 6)


def _improved(order: list[int], starts: Table, stops: Table) -> list[int]:
    best, before = _agreement(order, starts, stops), -np.inf
    while best > before:
        before = best
        for atom in list(order):
            rest = [n for n in order if n != atom]
            for place in range(len(order)):
                moved = [*rest[:place], atom, *rest[place:]]
                if (score := _agreement(moved, starts, stops)) > best:
                    best, order = score, moved
    return order[order.index(0) :] + order[: order.index(0)]


def _is_closed(order: list[int], starts: Table, stops: Table) -> bool:
    """Whether nearly all pairs advance, and some cross every step: on a scale of grades, one is not."""
    turns = _turns(order, starts, stops)
    steps = 2 * np.pi * (np.arange(len(order)) + 0.5) / len(order)
    crossed = (steps[:, None] - _bearings(order, starts)) % (2 * np.pi) <= turns
    return bool((turns > 1e-6).mean() >= 0.93 and crossed.sum(1).min() >= 3)
