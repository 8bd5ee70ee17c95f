"""The bottom-up chart (Varges and Mellish, section 4.4).

The daughters of all productions lie in a trie, in place of the paper's Rete network. A partial match
belongs to a node, not to a rule, so rules that begin alike match their beginning once.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

from msgspec import Struct

from factloom.methods.chart.edges import Edge
from factloom.methods.chart.joining import EdgeJoiner
from factloom.methods.chart.productions import Production

# A category, and the opening asked of it; empty for any.
_Key = tuple[str, str]
# Partial matches count against the bound on edges too, at this rate, or long rules could run on unchecked.
_MATCHES_AN_EDGE = 20


class _Node:
    __slots__ = ("children", "productions")

    def __init__(self) -> None:
        self.children: dict[_Key, _Node] = defaultdict(_Node)
        self.productions: list[Production] = []


class _Match(Struct, frozen=True, gc=False):
    """Edges that lead to the mother of `node`, and wait for the edge that leads on to it."""

    node: _Node
    edges: tuple[Edge, ...]
    mask: int


class Chart:
    """`alive` tells whether an edge is still worth building on. `matches` counts partial matches.

    It is `spent` once those are too many for a `bound` on edges.
    """

    def __init__(
        self, productions: Iterable[Production], joiner: EdgeJoiner, alive: Callable[[Edge], bool], bound: int
    ) -> None:
        self.joiner, self.alive, self.matches, self.spent = joiner, alive, 0, False
        self._most = bound * _MATCHES_AN_EDGE
        self._root = _Node()
        self._edges: dict[_Key, list[Edge]] = defaultdict(list)
        self._waiting: dict[_Key, list[_Match]] = defaultdict(list)
        for production in productions:
            node = self._root
            for daughter in production.daughters:
                node = node.children[daughter.field, daughter.format]
            node.productions.append(production)

    def start(self) -> Iterator[Edge | None]:
        """The edges of the input rules."""
        return self._reach(self._root, (), 0)

    def add(self, edge: Edge) -> Iterator[Edge | None]:
        """The edges that this one completes. None marks a step that gave none, so that a caller can stop."""
        loose, strict, mask = (edge.category, ""), (edge.category, edge.opening), edge.mask
        self._edges[loose].append(edge)
        self._edges[strict].append(edge)
        for match in self._waiting[loose] + self._waiting[strict]:
            if not match.mask & mask and all(map(self.alive, match.edges)):
                yield from self._reach(match.node, (*match.edges, edge), match.mask | mask)

    def _reach(self, node: _Node, edges: tuple[Edge, ...], mask: int) -> Iterator[Edge | None]:
        self.matches += 1
        self.spent = self.matches > self._most
        yield None
        for production in node.productions:
            yield self.joiner.edge(production, edges, mask)
        for key, child in node.children.items():
            self._waiting[key].append(_Match(child, edges, mask))
            for edge in self._edges[key]:
                if not edge.mask & mask and self.alive(edge):
                    yield from self._reach(child, (*edges, edge), mask | edge.mask)
