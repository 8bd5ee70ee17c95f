"""What a search is given, and what it gives back."""

from collections.abc import Callable, Sequence

from msgspec import Struct

from factloom.methods.chart.edges import Edge
from factloom.methods.chart.joining import EdgeJoiner
from factloom.methods.chart.productions import Production
from factloom.methods.chart.similarity import Similarity


class SearchProblem(Struct, frozen=True):
    """`goal` is the mask of the facts that count as coverage.

    `accepts` has the last word on each phrase that is about to be built on, and on each sentence.
    """

    productions: Sequence[Production]
    joiner: EdgeJoiner
    similarity: Similarity
    goal: int
    accepts: Callable[[Edge], bool] = lambda edge: True

    def coverage(self, mask: int) -> float:
        return (mask & self.goal).bit_count() / max(self.goal.bit_count(), 1)


class Solution(Struct, frozen=True):
    """A sentence with its score. `nearest` is the number of the instance that gave its cosine."""

    edge: Edge
    score: float
    cosine: float
    coverage: float
    nearest: int

    def says_as(self, edge: Edge) -> bool:
        return (self.edge.terms, self.edge.facts) == (edge.terms, edge.facts)


class Outcome(Struct, frozen=True):
    """The best sentences, best first, and the work done. `bounded`: the search was cut short.

    `candidates` counts the edges that are sentences. Only the paper's own search counts its
    `computations` of similarity, by the number of terms in the edge.
    """

    best: tuple[Solution, ...] = ()
    edges: int = 0
    candidates: int = 0
    bounded: bool = False
    computations: dict[int, int] = {}

    def after(self, earlier: "Outcome", count: int) -> "Outcome":
        """With the work of an earlier search, and those of its sentences that this one did not reach."""
        missed = [old for old in earlier.best if not any(old.says_as(new.edge) for new in self.best)]
        best = sorted([*self.best, *missed], key=lambda one: -one.score)[: max(count, len(self.best))]
        return Outcome(
            tuple(best), self.edges + earlier.edges, self.candidates + earlier.candidates, self.bounded
        )
