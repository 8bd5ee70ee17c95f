"""Filter out the templates that ask for what a row lacks (Kondadadi et al., sections 3.4 and 3.5).

The filter works on all templates at once and parses none. It lets through whatever might be true:
`binding` has the last word.
"""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from factloom.core.conditions import Condition, parse_conditions
from factloom.core.facts import NAME, Fact, Facts
from factloom.methods.ranker.records import RankedTemplate

K = TypeVar("K")

Ints = NDArray[np.intp]
Mask = NDArray[np.bool_]
Floats = NDArray[np.float64]


def inverted(pairs: Iterable[tuple[K, int]]) -> dict[K, Ints]:
    """The numbers that go with each key."""
    found: dict[K, list[int]] = {}
    for key, number in pairs:
        found.setdefault(key, []).append(number)
    return {key: np.array(numbers, np.intp) for key, numbers in found.items()}


class TemplateFilter:
    def __init__(self, entries: Sequence[RankedTemplate]) -> None:
        self.size = len(entries)
        self.saying = inverted((field, n) for n, entry in enumerate(entries) for field in entry.says)
        self.listing = inverted((field, n) for n, entry in enumerate(entries) for field in entry.many)
        self.demands = np.array([len(entry.says) + len(entry.needs) for entry in entries], np.intp)
        self.needing: dict[str, list[tuple[tuple[Condition, ...], Ints]]] = {}
        needs = inverted((need, n) for n, entry in enumerate(entries) for need in entry.needs)
        for (field, when), numbers in needs.items():
            self.needing.setdefault(field, []).append((parse_conditions(when) if when else (), numbers))

    def candidates(self, facts: Facts, sayable: Iterable[int]) -> "Candidates":
        """The templates that say only fields of the `sayable` facts, and whose conditions the row meets."""
        fields = [f for f in dict.fromkeys(facts[n].field for n in sorted(sayable)) if f in self.saying]
        met = [self.saying[field] for field in fields]
        for field in ("", *dict.fromkeys(fact.field for fact in facts)):
            abouts: list[Fact | None] = [fact for fact in facts if fact.field == field]
            for conditions, numbers in self.needing.get(field, ()):
                if any(all(test.holds(facts, about) for test in conditions) for about in abouts or [None]):
                    met.append(numbers)
        numbers = np.flatnonzero(self._tally(np.concatenate(met) if met else None) == self.demands)
        says = np.zeros((len(fields), len(numbers)), np.intp)
        lists = np.zeros(says.shape, np.bool_)
        for row, field in enumerate(fields):
            says[row] = self._tally(self.saying[field])[numbers]
            if field in self.listing:
                lists[row] = self._tally(self.listing[field])[numbers]
        return Candidates(numbers, fields, says, lists)

    def _tally(self, numbers: Ints | None) -> Ints:
        return np.zeros(self.size, np.intp) if numbers is None else np.bincount(numbers, minlength=self.size)


class Candidates:
    """The templates left for one row. `says` has a line for each field and a column for each template."""

    def __init__(self, numbers: Ints, fields: Sequence[str], says: Ints, lists: Mask) -> None:
        self.numbers, self.fields, self.says, self.lists = numbers, fields, says, lists

    def within(self, left: Counter[str], again: Iterable[str]) -> Mask:
        """Which of them say no field more often than it has facts `left`, unless it may be said `again`."""
        free = {NAME, *again}
        rows = [row for row, field in enumerate(self.fields) if field not in free]
        return np.asarray((self.says[rows] <= self._column(left)[rows]).all(axis=0))

    def uses(self, left: Mapping[str, int]) -> Ints:
        """How many of the facts `left` each would say."""
        most = self._column(left)
        return np.asarray(np.where(self.lists, most, np.minimum(self.says, most)).sum(axis=0))

    def _column(self, counts: Mapping[str, int]) -> Ints:
        return np.array([counts.get(field, 0) for field in self.fields], np.intp).reshape(-1, 1)


def fields_of(facts: Facts, places: Iterable[int]) -> Counter[str]:
    """How many of these facts each field has. The name of a triple's subject is no fact to be used up."""
    return Counter(facts[n].field for n in places if facts[n].field != NAME)
