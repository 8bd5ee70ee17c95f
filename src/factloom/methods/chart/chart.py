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
    """`alive` tells whether an edge is still worth building on. `matches` counts partial matches."""

    def __init__(
        self, productions: Iterable[Production], joiner: EdgeJoiner, alive: Callable[[Edge], bool]
    ) -> None:
        self.joiner, self.alive, self.matches = joiner, alive, 0
        self._root = _Node()
        self._edges: dict[_Key, list[Edge]] = defaultdict(list)
        self._waiting: dict[_Key, list[_Match]] = defaultdict(list)
        for production in productions:
            node = self._root
            for daughter in production.daughters:
                node = node.children[daughter.field, daughter.format]
            node.productions.append(production)

    def is_past(self, bound: int, edges: int) -> bool:
        return edges >= bound or self.matches > bound * _MATCHES_AN_EDGE

    def start(self) -> Iterator[Edge | None]:
        """The edges of the input rules."""
        return self._reach(self._root, (), 0)

    def add(self, edge: Edge) -> Iterator[Edge | None]:
        """The edges that this one completes. None marks a step that gave none, so that a caller can stop."""
        keys = ((edge.category, ""), (edge.category, edge.opening))
        for key in keys:
            self._edges[key].append(edge)
        for match in [match for key in keys for match in self._waiting[key] if not match.mask & edge.mask]:
            if all(map(self.alive, match.edges)):
                yield from self._reach(match.node, (*match.edges, edge), match.mask | edge.mask)

    def _reach(self, node: _Node, edges: tuple[Edge, ...], mask: int) -> Iterator[Edge | None]:
        self.matches += 1
        yield None
        for production in node.productions:
            yield self.joiner.edge(production, edges, mask)
        for key, child in node.children.items():
            self._waiting[key].append(_Match(child, edges, mask))
            for edge in self._edges[key]:
                if not edge.mask & mask and self.alive(edge):
                    yield from self._reach(child, (*edges, edge), mask | edge.mask)
