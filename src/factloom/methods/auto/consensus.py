"""Closeness to the archive's instances, taken together."""

import math
from collections.abc import Iterator, Mapping, Sequence
from itertools import chain

_LONGEST = 4


def runs(terms: Sequence[str]) -> Iterator[str]:
    shifted = [terms[at:] for at in range(_LONGEST)]
    sizes = range(2, _LONGEST + 1)
    return chain.from_iterable(map(" ".join, zip(*shifted[:size], strict=False)) for size in sizes)


def closeness(terms: Sequence[str], chances: Mapping[str, float]) -> float:
    """Each distinct run counts once. The root keeps a few stock runs from outweighing all the rest."""
    return sum(map(math.sqrt, filter(None, map(chances.get, dict.fromkeys(runs(terms))))), 0.0)
