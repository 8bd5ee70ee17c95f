"""A* search for the sentences nearest to any instance (Varges and Mellish, section 5.3 and Figure 5).

A sentence scores (1 − λ) · cosine + λ · coverage (6.2). Each edge has a table of the most that it
could still score with each instance, taking coverage to be full (6.2.1). An instance is relevant
while that exceeds the threshold: the score of the n-th best sentence so far (5.3.4). A new edge
looks only at instances relevant to all its daughters, and is dropped when none is left.

An edge waits on the agenda under its daughters' lowest expectations (step 1.b.i). Its own are
computed only when its turn comes, which for most edges it never does. And a first pass starts with
the threshold just short of a perfect score, so that each edge keeps only the instances it is part of.
"""

from bisect import insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from heapq import heappop, heappush

import numpy as np
from msgspec.structs import replace

from factloom.methods.chart.chart import Chart
from factloom.methods.chart.edges import Edge
from factloom.methods.chart.joining import Meeting
from factloom.methods.chart.outcomes import Candidate, Outcome
from factloom.methods.chart.productions import Production
from factloom.methods.chart.records import grams, is_goal
from factloom.methods.chart.settings import Settings
from factloom.methods.chart.similarity import Places, Ranker, Scores

# Scores that differ by less are equal.
_DIGITS, _SAME = 9, 1e-9
# Partial matches count against the bound too, at this rate, or long rules could run on unchecked.
_MATCHES_AN_EDGE = 20


def search(
    productions: Sequence[Production],
    meeting: Meeting,
    ranker: Ranker,
    goal: int,
    settings: Settings,
    count: int = 1,
    accepts: Callable[[Edge], bool] = lambda edge: True,
) -> Outcome:
    """`goal` is the mask of the facts that count as coverage; `accepts` has the last word on a sentence."""
    first = Outcome(())
    if settings.order == "expectation":
        hopeful = replace(settings, edges=settings.edges // 4)
        first = _Search(productions, meeting, ranker, goal, hopeful, count, accepts).run(perfect=True)
        if len(first.best) >= count and not first.bounded:
            return first
    rest = replace(settings, edges=settings.edges - first.edges)
    second = _Search(productions, meeting, ranker, goal, rest, count, accepts).run(known=first.best)
    return replace(second, edges=first.edges + second.edges, candidates=first.candidates + second.candidates)


class _Search:
    def __init__(
        self,
        productions: Sequence[Production],
        meeting: Meeting,
        ranker: Ranker,
        goal: int,
        settings: Settings,
        count: int,
        accepts: Callable[[Edge], bool],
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
        # The expectation at or below which an instance cannot lead past the threshold.
        self.floor = -1.0
        self.best: list[Candidate] = []
        self.tables: dict[Edge, Scores] = {}
        self.expectations: dict[Edge, float] = {}
        self.agenda: list[tuple[int, float, int, int, Edge]] = []
        self.seen: set[object] = set()
        self.charted: Counter[object] = Counter()
        self.everyone: Places = np.arange(ranker.size)
        self.edges = self.candidates = 0
        self.bounded = False

    def run(self, perfect: bool = False, known: Iterable[Candidate] = ()) -> Outcome:
        weight = self.settings.coverage_weight
        if perfect:
            self._raise_to(1 - weight + weight * self.fullest - 2 * _SAME)
        for candidate in known:
            self._keep(candidate)
        going = self._take(self.chart.start())
        while going and self.agenda:
            turn, priority, size, number, edge = heappop(self.agenda)
            # Blocking (5.3.5): the threshold may have risen while the edge waited.
            if not self._alive(edge):
                continue
            cell = (edge.category, edge.opening, edge.mask)
            due = self.charted[cell].bit_length() if self.settings.spread and not self.blind else 0
            if turn < due:
                heappush(self.agenda, (due, priority, size, number, edge))
            elif not self.blind and edge not in self.tables:
                self._rank(edge, turn, number)
            else:
                self.charted[cell] += 1
                going = self._take(self.chart.add(edge))
        return Outcome(tuple(self.best), self.edges, self.candidates, self.ranker.computations, self.bounded)

    def _alive(self, edge: Edge) -> bool:
        return self.blind or self.expectations[edge] > self.floor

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
        return (lowest > self.floor).nonzero()[0]

    def _queue(self, edge: Edge) -> None:
        order = self.settings.order
        if self.blind:
            heappush(self.agenda, (0, self.edges * (-1 if order == "depth-first" else 1), 0, 0, edge))
        elif order == "cosine":
            self._rank(edge, 0, self.edges)
        else:
            self.expectations[edge] = min((self.expectations[one] for one in edge.daughters), default=1.0)
            self._push(edge, self.expectations[edge], 0, self.edges)

    def _rank(self, edge: Edge, turn: int, number: int) -> None:
        among = self._relevant(edge)
        if not len(among):
            return
        bag = grams(edge.terms, self.settings.orders)
        self.tables[edge] = table = np.full(self.ranker.size, -np.inf)
        table[among] = found = self.ranker.expectations(bag, among)
        self.expectations[edge] = highest = float(found.max())
        if highest > self.floor:
            if self.settings.order == "cosine":
                highest = float(self.ranker.cosines(bag, among, counted=False).max())
            self._push(edge, highest, turn, number)

    def _push(self, edge: Edge, worth: float, turn: int, number: int) -> None:
        # Of equal edges, the one with more facts is nearer to a sentence.
        heappush(self.agenda, (turn, -round(worth, _DIGITS), -len(edge.facts), number, edge))

    def _consider(self, edge: Edge) -> None:
        self.candidates += 1
        weight, coverage = self.settings.coverage_weight, self._coverage(edge.mask)
        if not self.blind and 1 - weight + weight * coverage <= self.threshold:
            return
        among = self._relevant(edge)
        if not len(among):
            return
        bag = grams(edge.terms, self.settings.orders, whole=True)
        cosines = self.ranker.cosines(bag, among).round(_DIGITS)
        cosine = float(cosines.max())
        score = (1 - weight) * cosine + weight * coverage
        if score <= self.threshold:
            return
        if any((one.edge.terms, one.edge.facts) == (edge.terms, edge.facts) for one in self.best):
            return
        if self.accepts(edge):
            self._keep(Candidate(edge, round(score, _DIGITS), cosine, coverage, int(among[cosines.argmax()])))

    def _keep(self, candidate: Candidate) -> None:
        insort(self.best, candidate, key=lambda one: -one.score)
        if len(self.best) < self.count:
            return
        ties = self.settings.all_best
        self._raise_to(self.best[self.count - 1].score + (-2 if ties else 2) * _SAME)
        self.best = (
            [one for one in self.best if one.score > self.threshold] if ties else self.best[: self.count]
        )

    def _raise_to(self, threshold: float) -> None:
        weight, self.threshold = self.settings.coverage_weight, threshold
        self.floor = max((threshold - weight * self.fullest) / max(1 - weight, _SAME), -1.0)

    def _coverage(self, mask: int) -> float:
        return (mask & self.goal).bit_count() / max(self.goal.bit_count(), 1)
