"""The search exactly as Varges and Mellish give it (Figure 5), in the four agenda orders of section 6.1.

It is the paper's basic version: a sentence scores its cosine alone. Each edge has a table of its
expectation with each instance. An instance is relevant while that exceeds the threshold, the cosine of
the best sentence so far. A new edge is compared only with the instances relevant to all its daughters,
and is dropped when none is left. The two blind orders compare only sentences, and prune nothing.

`--method chart` uses `search`. This one is for repeating the paper's measurements.
"""

from collections import Counter
from heapq import heappop, heappush
from typing import Literal

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from factloom.methods.chart.chart import Chart
from factloom.methods.chart.edges import Edge, identity
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.joining import EdgeJoiner
from factloom.methods.chart.problems import Outcome, SearchProblem, Solution
from factloom.methods.chart.productions import mask_of
from factloom.methods.chart.records import Gram, grams
from factloom.methods.chart.search import DIGITS
from factloom.methods.chart.similarity import Scores, Similarity
from factloom.planning.binding import Binder
from factloom.planning.plans import Brief

Order = Literal["expectation", "cosine", "breadth-first", "depth-first"]


def paper_problem(
    base: InstanceBase, brief: Brief, orders: tuple[int, ...], binary: bool = False
) -> SearchProblem:
    """Every rule and instance, with no guards: any phrase of a daughter's category will do.

    So its sentences may put a fact on the wrong thing, and are for measuring only.
    """
    facts = sorted(brief.wanted | brief.optional)
    binder, productions = Binder(brief, facts), []
    for parsed in filter(None, map(base.parsed, range(len(base.rules)))):
        for one in parsed.productions(binder):
            daughters = tuple(replace(slot, format="") for slot in one.daughters)
            productions.append(replace(one, rule=replace(one.rule, leans=False), daughters=daughters))
    bags = {n: grams(base.terms(n), orders) for n in range(len(base.instances))}
    similarity = Similarity(bags, (lambda gram: 1) if binary else base.squares(orders), binary)
    return SearchProblem(productions, EdgeJoiner(brief, facts), similarity, mask_of(facts))


class PaperSearch:
    """`orders` are the lengths of the n-grams. The paper has no terms for the start and end of a sentence.

    Nor does it say which of two equal edges leaves the agenda first: the older, or the `newer`.
    """

    def __init__(
        self, problem: SearchProblem, order: Order, orders: tuple[int, ...], newer: bool = False
    ) -> None:
        self._problem, self._order, self._orders, self._newer = problem, order, orders, newer
        self._blind = order in ("breadth-first", "depth-first")
        self._threshold = -1.0
        self._best: tuple[Solution, ...] = ()
        self._tables: dict[Edge, Scores] = {}
        self._highest: dict[Edge, float] = {}
        self._agenda: list[tuple[float, int, Edge]] = []
        self._computations: Counter[int] = Counter()

    def run(self, bound: int, merge: bool = False) -> Outcome:
        """Build at most `bound` edges. The paper does not `merge` equal ones."""
        edges = candidates = 0
        seen: set[object] = set()
        chart = Chart(self._problem.productions, self._problem.joiner, self._alive, bound)
        built = chart.start()
        while True:
            for edge in built:
                if self._threshold >= 1 or edges >= bound or chart.spent:
                    return Outcome(self._best, edges, candidates, self._threshold < 1, self._computations)
                if edge is None or (merge and identity(edge) in seen):
                    continue
                seen.add(identity(edge))
                edges += 1
                if edge.production.is_goal:
                    candidates += 1
                    self._consider(edge)
                else:
                    self._queue(edge, edges)
            if not self._agenda:
                return Outcome(self._best, edges, candidates, False, self._computations)
            # Blocking (5.3.5): the threshold may have risen while the edge waited.
            waiting = heappop(self._agenda)[-1]
            built = chart.add(waiting) if self._alive(waiting) else iter(())

    def _alive(self, edge: Edge) -> bool:
        return self._blind or self._highest[edge] > self._threshold

    def _relevant(self, edge: Edge, bag: list[Gram]) -> NDArray[np.intp]:
        """Steps 1.b.i and ii. Each instance left is one computation, of expectation and cosine both."""
        among = np.arange(len(self._problem.similarity.numbers))
        if edge.daughters and not self._blind:
            among = among[np.minimum.reduce([self._tables[one] for one in edge.daughters]) > self._threshold]
        self._computations[len(bag)] += len(among)
        return among

    def _queue(self, edge: Edge, age: int) -> None:
        """Steps 1 and 2."""
        if self._blind:
            heappush(self._agenda, (0, -age if self._order == "depth-first" else age, edge))
            return
        similarity, bag = self._problem.similarity, grams(edge.terms, self._orders)
        if not len(among := self._relevant(edge, bag)):
            return
        self._tables[edge] = table = np.full(len(similarity.numbers), -np.inf)
        table[among] = similarity.expectations(bag, among).round(DIGITS)
        worth = self._highest[edge] = float(table.max())
        if self._alive(edge):
            if self._order == "cosine":
                worth = float(similarity.cosines(bag, among).max().round(DIGITS))
            heappush(self._agenda, (-worth, -age if self._newer else age, edge))

    def _consider(self, edge: Edge) -> None:
        """Step 3."""
        problem, bag = self._problem, grams(edge.terms, self._orders)
        if len(among := self._relevant(edge, bag)):
            cosines = problem.similarity.cosines(bag, among).round(DIGITS)
            if (cosine := float(cosines.max())) > self._threshold:
                nearest = problem.similarity.numbers[among[cosines.argmax()]]
                self._best = (Solution(edge, cosine, cosine, problem.coverage(edge.mask), nearest),)
                self._threshold = cosine
