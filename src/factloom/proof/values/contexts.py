"""Judge a match by the words around it, from what the rest of the archive has there.

Texts are full of things that look like a field's value: any figure, or any value that the field holds in
some row. Where such a look-alike nearly always equals its own row's value, the place is the field's; where
it does so only as often as luck would have it ("high price", for a rating), it is not. That share is counted
for up to three terms on each side, each estimate smoothed towards that of the shorter context, and the two
sides are joined as independent evidence.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate

from factloom.core.templates import TOKEN
from factloom.proof.values.figures import Figure
from factloom.proof.values.finder import FIGURE, Found, outermost
from factloom.proof.values.matches import Kind, Match, longest_first, lowered
from factloom.spelling.tables import Surroundings

_DEPTH = 3
_SURE, LEAST = 0.98, 0.005
_EDGE = "|"

Sides = tuple[list[str], list[str]]


class Terms:
    """A text with each figure and each match as one term."""

    def __init__(self, found: Found) -> None:
        lower = lowered(found.example.text)
        units = [(figure.start, figure.end, FIGURE) for figure in outermost(found.figures)]
        for group in longest_first(m for m in found.matches if m.kind not in (Kind.FIGURE, Kind.NEAR)):
            fields = sorted({match.reading.field for match in group})
            units.append((group[0].start, group[0].end, "{" + "/".join(fields) + "}"))
        self.terms: list[str] = []
        self.starts: list[int] = []
        at = 0
        for start, end, term in (*sorted(units, key=lambda u: (u[0], -u[1])), (len(lower), 0, _EDGE)):
            if start >= at:
                for token in TOKEN.finditer(lower, at, start):
                    self.terms.append(token[0])
                    self.starts.append(token.start())
                self.terms.append(term)
                self.starts.append(start)
                at = end

    def around(self, start: int, end: int) -> Sides:
        """The contexts on each side, shortest first."""
        first, last = bisect_right(self.starts, start) - 1, bisect_right(self.starts, end - 1)
        before = [*self.terms[max(0, first - _DEPTH) : max(0, first)][::-1], _EDGE][:_DEPTH]
        after = self.terms[last : last + _DEPTH]
        return list(accumulate(before, _longer)), list(accumulate(after, _longer))


def _longer(context: str, term: str) -> str:
    return f"{context} {term}"


def source_of(match: Match) -> str | None:
    """The name under which a match is judged; None for one that needs no judging, such as a whole date."""
    if match.kind is Kind.FIGURE or (match.kind is Kind.DATE and match.weak):
        return f"{FIGURE}{match.reading.source}" + "º" * any("ordinal" in spec for spec in match.specs[:1])
    return match.reading.field if match.in_words or match.kind is Kind.CODE else None


def likelihood(known: Surroundings, sides: Sides) -> float:
    """How likely a look-alike in this place is the field's value, beyond what luck gives."""
    odds = -logit(known.share)
    for contexts, table in zip(sides, (known.before, known.after), strict=True):
        odds += logit(next((table[c] for c in reversed(contexts) if c in table), known.share))
    share = 1 / (1 + math.exp(-odds))
    return max(0.0, (share - known.chance) / (1 - known.chance))


def luck_of(values: Sequence[float], figure: Figure) -> float:
    """How likely another row's value is to be written as this figure."""
    size, half = abs(figure.value), figure.unit / 2
    alike = bisect_right(values, size + half) - bisect_left(values, size - half)
    # A figure of several digits is no likelier to fit by luck for the archive's being small.
    return (alike - 1) / len(values) if alike > 1 else 1 / max(2 * len(values), size / figure.step)


@lru_cache(maxsize=1024)
def logit(share: float) -> float:
    share = min(max(share, LEAST), _SURE)
    return math.log(share / (1 - share))
