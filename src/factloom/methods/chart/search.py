"""A* search for the sentences nearest to any instance, as `--method chart` runs it (section 5.3).

A sentence scores (1 − λ) · cosine + λ · coverage (6.2). An edge's expectation is the most that its
cosine could still become. The edge is dropped once that, with full coverage (6.2.1), cannot pass the
threshold: the score of the n-th best sentence so far (5.3.4).

A search that finishes finds the same scores as `paper_search`, with less work. Equal edges are merged.
An edge waits under its daughters' lowest expectation, and gets its own only when its turn comes.
"""

from bisect import insort
from collections.abc import Iterable
from heapq import heappop, heappush

from factloom.methods.chart.chart import Chart
from factloom.methods.chart.edges import Edge, identity
from factloom.methods.chart.problems import Outcome, SearchProblem, Solution
from factloom.methods.chart.records import grams
from factloom.methods.chart.settings import ChartSettings

# Scores that differ by less are equal.
DIGITS, SAME = 9, 1e-9


class ChartSearch:
    """For the `count` best sentences, of those that score above `threshold`."""

    def __init__(
        self, problem: SearchProblem, settings: ChartSettings, count: int = 1, threshold: float = -1
    ) -> None:
        self._problem, self._settings, self._count = problem, settings, count
        sayable = 0
        for production in problem.productions:
            sayable |= production.mask
        self._fullest = problem.coverage(sayable)
        self._raise_to(threshold)
        self._best: list[Solution] = []
        self._expectations: dict[Edge, float] = {}
        # Turn, expectation, facts, age, whether the expectation is its own. Of edges that are otherwise
        # equal, the one with more facts is nearer to a sentence.
        self._agenda: list[tuple[int, float, int, int, bool, Edge]] = []
        self._seen: set[object] = set()
        self._candidates = 0

    def run(self) -> Outcome:
        agenda, expectations = self._agenda, self._expectations
        highest = self._problem.similarity.bound(self._settings.orders)
        charted: dict[object, int] = {}
        # The chart refers to the search. Were that mutual, both would wait for the garbage collector.
        chart = Chart(self._problem.productions, self._problem.joiner, self._alive, self._settings.edges)
        going = self._take(chart, chart.start())
        while going and agenda:
            turn, worth, size, age, ranked, edge = heappop(agenda)
            # Blocking (5.3.5): the threshold may have risen while the edge waited.
            if expectations[edge] <= self._floor:
                continue
            # An edge lets others go first if the chart has several like it. So a search that meets
            # the bound has by then tried many arrangements, and not just many wordings of one.
            cell = (edge.category, edge.opening, edge.mask)
            like = charted.get(cell, 0)
            if turn < like.bit_length():
                heappush(agenda, (like.bit_length(), worth, size, age, ranked, edge))
            elif not ranked:
                expectations[edge] = own = round(highest(edge.terms), DIGITS)
                if own > self._floor:
                    heappush(agenda, (turn, -own, size, age, True, edge))
            elif self._problem.accepts(edge):
                charted[cell] = like + 1
                going = self._take(chart, chart.add(edge))
        return Outcome(tuple(self._best), len(self._seen), self._candidates, not going)

    def _alive(self, edge: Edge) -> bool:
        return self._expectations[edge] > self._floor

    def _take(self, chart: Chart, edges: Iterable[Edge | None]) -> bool:
        """Queue new edges. False once the search must stop."""
        seen, expectations, bound = self._seen, self._expectations, self._settings.edges
        count = len(seen)
        for edge in edges:
            if count >= bound or chart.spent:
                return False
            if edge is None:
                continue
            seen.add(identity(edge))
            if len(seen) == count:
                continue
            count += 1
            hope = 1.0
            for daughter in edge.daughters:
                if expectations[daughter] < hope:
                    hope = expectations[daughter]
            if not edge.production.is_goal:
                expectations[edge] = hope
                heappush(self._agenda, (0, -hope, -len(edge.facts), count, False, edge))
            elif edge.mask & self._problem.goal:
                self._consider(edge, hope)
        return True

    def _consider(self, edge: Edge, hope: float) -> None:
        self._candidates += 1
        problem, weight = self._problem, self._settings.coverage_weight
        coverage = problem.coverage(edge.mask)
        if (1 - weight) * hope + weight * coverage <= self._threshold:
            return
        cosines = problem.similarity.cosines(grams(edge.terms, self._settings.orders, whole=True)).round(
            DIGITS
        )
        nearest = int(cosines.argmax())
        score = round((1 - weight) * float(cosines[nearest]) + weight * coverage, DIGITS)
        if (
            score <= self._threshold
            or any(one.says_as(edge) for one in self._best)
            or not problem.accepts(edge)
        ):
            return
        found = Solution(edge, score, float(cosines[nearest]), coverage, problem.similarity.numbers[nearest])
        insort(self._best, found, key=lambda one: -one.score)
        if len(self._best) >= self._count:
            ties = self._settings.all_best
            self._raise_to(self._best[self._count - 1].score + (-2 if ties else 2) * SAME)
            kept = sum(one.score > self._threshold for one in self._best) if ties else self._count
            del self._best[kept:]

    def _raise_to(self, threshold: float) -> None:
        weight, self._threshold = self._settings.coverage_weight, threshold
        # The expectation at or below which an edge cannot lead past the threshold.
        self._floor = max((threshold - weight * self._fullest) / max(1 - weight, SAME), -1.0)
