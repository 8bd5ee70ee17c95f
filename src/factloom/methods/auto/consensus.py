"""Closeness to the archive's instances, taken together."""

import math
from collections.abc import Iterator, Mapping, Sequence

_LONGEST = 4


def runs(terms: Sequence[str]) -> Iterator[str]:
    for size in range(2, _LONGEST + 1):
        for at in range(len(terms) - size + 1):
            yield " ".join(terms[at : at + size])


def closeness(terms: Sequence[str], chances: Mapping[str, float]) -> float:
    """Each distinct run counts once. The root keeps a few stock runs from outweighing all the rest."""
    return sum(math.sqrt(chances.get(run, 0.0)) for run in dict.fromkeys(runs(terms)))
