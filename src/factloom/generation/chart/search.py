"""A* search for the sentences nearest to any instance (Varges and Mellish, section 5.3 and Figure 5).

A sentence scores (1 − λ) · cosine + λ · coverage (6.2). Each edge has a table of the most that it
could still score with each instance, taking coverage to be full (6.2.1). An instance is relevant
while that exceeds the threshold: the score of the n-th best sentence so far (5.3.4). A new edge
looks only at instances relevant to all its daughters, and is dropped when none is left.
"""

from bisect import insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush

import numpy as np
from msgspec import Struct

from factloom.generation.chart.chart import Chart
from factloom.generation.chart.edges import Edge
from factloom.generation.chart.meeting import Meeting
from factloom.generation.chart.productions import Production
from factloom.generation.chart.ranker import Places, Ranker, Scores
from factloom.generation.chart.settings import Settings
from factloom.model.grammar import grams, is_goal

# Scores that differ by less are equal.
_DIGITS, _SAME = 9, 1e-9
# Partial matches count against the bound too, at this rate, or long rules could run on unchecked.
_MATCHES_AN_EDGE = 20


class Candidate(Struct, frozen=True):
    """`nearest` is a place among the ranker's instances."""

    edge: Edge
    score: float
    cosine: float
    coverage: float
    nearest: int


class Outcome(Struct, frozen=True):
    """The best candidates, best first, and the work done. `bounded`: the search was cut short."""

    best: tuple[Candidate, ...]
    edges: int = 0
    candidates: int = 0
    computations: int = 0
    bounded: bool = False


class Search:
    """`goal` is the mask of the facts that count as coverage; `accepts` has the last word on a sentence."""

    def __init__(
        self,
        productions: Sequence[Production],
        meeting: Meeting,
        ranker: Ranker,
        goal: int,
        settings: Settings,
        count: int = 1,
        accepts: Callable[[Edge], bool] = lambda edge: True,
    ) -> None:
        self.ranker, self.goal, self.settings = ranker, goal, settings
        self.count, self.accepts = count, accepts
        self.chart = Chart(productions, meeting, self._alive)
        self.blind = settings.order in ("breadth-first", "depth-first")
        sayable = 0
        for production in productions:
            sayable |= production.mask
        self.fullest = self._coverage(sayable) if settings.exclusion else 1.0
        self.threshold = -1.0
        self.best: list[Candidate] = []
        self.tables: dict[Edge, Scores] = {}
        self.expectations: dict[Edge, float] = {}
        self.agenda: list[tuple[int, float, int, int, Edge]] = []
        self.seen: set[object] = set()
        self.charted: Counter[object] = Counter()
        self.everyone: Places = np.arange(ranker.size)
        self.edges = self.candidates = 0
        self.bounded = False

    def run(self) -> Outcome:
        going = self._take(self.chart.start())
        while going and self.agenda:
            turn, priority, size, number, edge = heappop(self.agenda)
            # Blocking (5.3.5): the threshold may have risen while the edge waited.
            if self._alive(edge):
                cell = (edge.category, edge.opening, edge.mask)
                due = self.charted[cell].bit_length() if self.settings.spread and not self.blind else 0
                if turn < due:
                    heappush(self.agenda, (due, priority, size, number, edge))
                else:
                    self.charted[cell] += 1
                    going = self._take(self.chart.add(edge))
        return Outcome(tuple(self.best), self.edges, self.candidates, self.ranker.computations, self.bounded)

    def _alive(self, edge: Edge) -> bool:
        return self.blind or self.expectations[edge] > self.threshold

    def _take(self, edges: Iterable[Edge | None]) -> bool:
        """Rank new edges. False once the search must stop."""
        bound = self.settings.edges
        for edge in edges:
            if self.edges >= bound or self.chart.matches > bound * _MATCHES_AN_EDGE:
                self.bounded = True
                return False
            if edge is None or not self._is_new(edge):
                continue
            self.edges += 1
            if not is_goal(edge.category):
                self._queue(edge)
            elif edge.mask & self.goal:
                self._consider(edge)
                if self.blind and self.threshold >= 1:
                    return False
        return True

    def _is_new(self, edge: Edge) -> bool:
        size = len(self.seen)
        manner = (edge.owes_comma, edge.opening, edge.head, edge.leans)
        self.seen.add((edge.category, edge.terms, edge.facts, manner))
        return len(self.seen) > size

    def _relevant(self, edge: Edge) -> Places:
        if self.blind or not edge.daughters:
            return self.everyone
        lowest = self.tables[edge.daughters[0]]
        for daughter in edge.daughters[1:]:
            lowest = np.minimum(lowest, self.tables[daughter])
        return (lowest > self.threshold).nonzero()[0]

    def _queue(self, edge: Edge) -> None:
        order, weight = self.settings.order, self.settings.coverage_weight
        if self.blind:
            heappush(self.agenda, (0, self.edges * (-1 if order == "depth-first" else 1), 0, 0, edge))
            return
        among = self._relevant(edge)
        if not len(among):
            return
        bag = grams(edge.terms, self.settings.orders)
        nearness = self.ranker.expectations(bag, among)
        highest = float(nearness.max())
        expectation = (1 - weight) * highest + weight * self.fullest
        if expectation > self.threshold:
            table = np.full(self.ranker.size, -np.inf)
            table[among] = (1 - weight) * nearness + weight * self.fullest
            self.tables[edge], self.expectations[edge] = table, expectation
            if order == "cosine":
                highest = float(self.ranker.cosines(bag, among, counted=False).max())
            # Of equal edges, the one with more facts is nearer to a sentence.
            heappush(self.agenda, (0, -round(highest, _DIGITS), -len(edge.facts), self.edges, edge))

    def _consider(self, edge: Edge) -> None:
        self.candidates += 1
        weight, coverage = self.settings.coverage_weight, self._coverage(edge.mask)
        among = self._relevant(edge)
        if not len(among) or (not self.blind and 1 - weight + weight * coverage <= self.threshold):
            return
        cosines = self.ranker.cosines(grams(edge.terms, self.settings.orders, whole=True), among).round(
            _DIGITS
        )
        cosine = float(cosines.max())
        score = (1 - weight) * cosine + weight * coverage
        if score <= self.threshold:
            return
        if any((one.edge.terms, one.edge.facts) == (edge.terms, edge.facts) for one in self.best):
            return
        if self.accepts(edge):
            found = Candidate(edge, round(score, _DIGITS), cosine, coverage, int(among[cosines.argmax()]))
            insort(self.best, found, key=lambda one: -one.score)
            if len(self.best) >= self.count:
                last, ties = self.best[self.count - 1].score, self.settings.all_best
                self.threshold = last + (-2 if ties else 2) * _SAME
                self.best = (
                    [one for one in self.best if one.score > self.threshold]
                    if ties
                    else self.best[: self.count]
                )

    def _coverage(self, mask: int) -> float:
        return (mask & self.goal).bit_count() / max(self.goal.bit_count(), 1)
