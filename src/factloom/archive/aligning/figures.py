"""Learn in which wording a figure is a field's value, and in which it only equals that value by luck.

For the words on each side, the figures that match the field are counted against those that would match if
rows and texts were shuffled. "17 points" always matches. "Second half" matches two blocks no more often
than any row's blocks are two.

Two like fields may take turns in one place, as the winner's and the loser's goals do after "beat". A figure
that the one explains is then no evidence against the other.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence

from factloom.archive.aligning.contexts import smoothed
from factloom.languages.stems import are_twins
from factloom.proof.values.contexts import Terms, luck_of, source_of
from factloom.proof.values.finder import FIGURE, Found, outermost
from factloom.proof.values.matches import longest_first, overlaps, spread
from factloom.proof.values.quantities import Numbers
from factloom.spelling.tables import NumberReading, Surroundings

_VALUES_KEPT = 200
# Matches within this many standard deviations of what luck gives count for nothing.
_DEVIATIONS = 3.0
_NEARLY_ALL = 0.95


class _Count:
    def __init__(self) -> None:
        self.figures = self.matches = self.lucky = self.twins = 0.0

    def beyond_luck(self) -> tuple[float, float]:
        """The matches, and the figures, that luck does not account for."""
        shared = self.matches > 1 and self.matches + self.twins >= _NEARLY_ALL * self.figures
        figures = self.figures - self.twins * shared
        lucky = self.lucky * figures / max(self.figures, 1)
        margin = _DEVIATIONS * math.sqrt(lucky) if self.matches < figures else 0.0
        return max(0.0, self.matches - lucky - margin), figures - lucky


def learn_figures(found: Sequence[Found]) -> Iterator[Surroundings]:
    readings: dict[str, dict[NumberReading, None]] = defaultdict(dict)
    for match in (match for one in found for match in one.matches):
        if (source := source_of(match)) and source[0] == FIGURE:
            readings[source][match.reading] = None
    numbers = [Numbers(one.example.facts) for one in found]
    rows = [
        {source: {q.fills: q for r in own for q in row.quantities(r)} for source, own in readings.items()}
        for row in numbers
    ]
    values = {
        source: tuple(
            spread(sorted(abs(q.value) for row in rows for q in row[source].values()), _VALUES_KEPT)
        )
        for source in readings
    }
    counts: dict[str, dict[tuple[int, str], _Count]] = {source: defaultdict(_Count) for source in readings}
    flat = {fact.field for one in found for fact in one.example.facts if fact.path == fact.field}
    plain = {s: r.field for s, own in readings.items() for r in own if r.field in flat and not r.derive}
    twins = {s: [t for t in plain if s in plain and are_twins(plain[s], plain[t])] for s in readings}
    for one, row in zip(found, rows, strict=True):
        terms, facts = Terms(one), one.example.facts
        worded = [group[0] for group in longest_first(one.matches) if not group[0].specs]
        matched = {(match.start, source_of(match)) for match in one.matches}
        for figure in (f for f in outermost(one.figures) if not overlaps(f.start, f.end, worded)):
            contexts = [
                (side, c) for side, own in enumerate(terms.around(figure.start, figure.end)) for c in own
            ]
            for source, quantities in row.items():
                offered = sum(
                    "==" in source or one.focus.allows(facts[fills[0]], figure.start) for fills in quantities
                )
                if offered and source.endswith("º") == figure.ordinal:
                    luck = min(0.5, offered * luck_of(values[source], figure))
                    hit = (figure.start, source) in matched
                    twin = not hit and any((figure.start, other) in matched for other in twins[source])
                    for count in map(counts[source].__getitem__, [(0, ""), *contexts]):
                        count.figures += 1
                        count.matches += hit
                        count.twins += twin
                        count.lucky += luck
    for source, own in sorted(counts.items()):
        matches, figures = own.pop((0, ""), _Count()).beyond_luck()
        share = (matches + 0.05) / (figures + 0.1)
        before, after = (
            smoothed(
                {c: count.beyond_luck() for (s, c), count in own.items() if s == side and count.figures > 1},
                share,
            )
            for side in (0, 1)
        )
        yield Surroundings(source, round(share, 3), 0, 0, 0, (), before, after, values[source])
