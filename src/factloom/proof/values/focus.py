"""Which items of a list a value may belong to: those that its sentence names, or else the last one named.

Among two dozen players, nearly any small number is someone's. Among the one or two at hand, it is not.
"""

from bisect import bisect_right
from collections.abc import Sequence
from functools import lru_cache

from factloom.core.facts import Fact, Link
from factloom.languages import Language
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Match, longest_first


class Focus:
    def __init__(self, example: Example, worded: Sequence[Match], language: Language) -> None:
        facts = example.facts
        # A value that several facts have, such as a scorer's team, names none of them.
        alone = (group[0] for group in longest_first(worded) if len({match.fills for match in group}) == 1)
        named = [
            (match.start, facts[match.fills[0]].entities)
            for match in alone
            if facts[match.fills[0]].link is Link.ITEM and not match.specs
        ]
        # The figures of a list whose items the text never names are free.
        self._lists = {_list_of(item) for _, item in named}
        taken = [(group[0].start, group[0].end) for group in longest_first(worded)] if named else []
        self._starts = [start for start, _ in language.sentences(example.text, taken)] if named else []
        self._items: list[set[tuple[str, ...]]] = [set() for _ in self._starts]
        for at, item in named:
            self._items[bisect_right(self._starts, at) - 1].add(item)
        for n, start in enumerate(self._starts):
            last = max((pair for pair in named if pair[0] < start), default=None)
            self._items[n] = self._items[n] or ({last[1]} if last else set())

    def allows(self, fact: Fact, at: int) -> bool:
        if not self._lists or fact.link is not Link.ITEM or _list_of(fact.entities) not in self._lists:
            return True
        return fact.entities in self._items[bisect_right(self._starts, at) - 1]


@lru_cache(4096)
def _list_of(item: tuple[str, ...]) -> str:
    """Without the names of those that own it, so that the players of two teams are one list."""
    return item[-1].rpartition("[")[0].rpartition(".")[2]
