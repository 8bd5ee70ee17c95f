"""What a search gives back."""

from msgspec import Struct

from factloom.methods.chart.edges import Edge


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
