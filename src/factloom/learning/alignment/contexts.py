"""Judge a match by the words around it, from what the rest of the archive has there.

Texts are full of things that look like a field's value: any figure, or any value that the field holds in
some row. Where such a look-alike nearly always equals its own row's value, the place is the field's; where
it does so only as often as luck would have it ("high price", for a rating), it is not. That share is counted
for up to three terms on each side, each estimate smoothed towards that of the shorter context, and the two
sides are joined as independent evidence.
"""

import math
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import accumulate

from factloom.core.facts import Link
from factloom.core.templates import TOKEN
from factloom.learning.alignment.finder import FIGURE, Codes, Found, outermost
from factloom.learning.alignment.matches import Kind, Match, longest_first, lowered, overlaps
from factloom.learning.alignment.wording import is_name
from factloom.model.spelling_records import Surroundings

_DEPTH = 3
_SMOOTHING = 2.0
_SURE = 0.98
# A context is saved only if it moves the odds by this much, as a natural logarithm.
_WORTH_SAVING = 0.4
_EDGE = "|"
_LONGEST_VALUE = 6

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
        return f"{FIGURE}{match.reading.source}"
    return match.reading.field if match.in_words or match.kind is Kind.CODE else None


def likelihood(known: Surroundings, sides: Sides) -> float:
    """How likely a look-alike in this place is the field's value, beyond what luck gives."""
    odds = -_logit(known.share)
    for contexts, table in zip(sides, (known.before, known.after), strict=True):
        odds += _logit(next((table[c] for c in reversed(contexts) if c in table), known.share))
    share = 1 / (1 + math.exp(-odds))
    return max(0.01, (share - known.chance) / (1 - known.chance))


def neighbourly(known: Surroundings, sides: Sides) -> float:
    """The share by the better of the two next words. Longer contexts are too particular to trust so far."""
    tables = (known.before, known.after)
    return max(table.get(contexts[0], known.share) for contexts, table in zip(sides, tables, strict=True))


class _Tally:
    def __init__(self) -> None:
        self.seen: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self.right: tuple[Counter[str], Counter[str]] = (Counter(), Counter())
        self.written: Counter[str] = Counter()
        self.rivals: Counter[str] = Counter()
        self.texts: set[int] = set()
        self.count = self.strays = 0

    def add(self, sides: Sides, written: str | None, stray: bool) -> None:
        self.count += 1
        self.strays += stray
        for side, contexts in enumerate(sides):
            self.seen[side].update(contexts)
            if written is not None:
                self.right[side].update(contexts)
        if written is not None:
            self.written[written] += 1

    def record(self, source: str, rows: int) -> Surroundings:
        hits = self.written.total()
        share = (hits + 0.5) / (self.count + 1)
        chance = sum(n * (n - 1) for n in self.written.values()) / max(1, hits * (hits - 1))
        before, after = (dict(self._table(side, share)) for side in (0, 1))
        figures = (share, min(chance, 0.5), self.strays / self.count, len(self.texts) / rows)
        share, chance, strays, said = (round(figure, 3) for figure in figures)
        return Surroundings(source, share, chance, strays, said, tuple(sorted(self.rivals)), before, after)

    def _table(self, side: int, share: float) -> Iterator[tuple[str, float]]:
        estimates = {"": share}
        saved = {"": share}
        for context in sorted(c for c, count in self.seen[side].items() if count > 1):
            shorter = context.rpartition(" ")[0]
            right = self.right[side][context] + _SMOOTHING * estimates.get(shorter, share)
            estimate = estimates[context] = right / (self.seen[side][context] + _SMOOTHING)
            saved[context] = saved.get(shorter, share)
            if abs(_logit(estimate) - _logit(saved[context])) > _WORTH_SAVING:
                saved[context] = estimate
                yield context, round(estimate, 2)


def learn_contexts(found: Sequence[Found], codes: Codes) -> list[Surroundings]:
    """For the columns of a row; the entities of triples are too various to be mistaken for one another."""
    found = [one for one in found if all(fact.link is not Link.TRIPLE for fact in one.example.facts)]
    vocabulary = _vocabulary(found, codes)
    first_words = {phrase[0] for phrase in vocabulary}
    numeric = {
        s: m.reading.field for one in found for m in one.matches if (s := source_of(m)) and s[0] == FIGURE
    }
    tallies: dict[str, _Tally] = {}
    rows: Counter[str] = Counter()
    for number, one in enumerate(found):
        terms, lower = Terms(one), lowered(one.example.text)
        held = {fact.field for fact in one.example.facts}
        rows.update(held)
        figures = [source for source, field in numeric.items() if field in held]
        for start, end, hits, alike in _look_alikes(one, lower, vocabulary, first_words):
            sides = terms.around(start, end)
            sources = dict.fromkeys((*hits, *(figures if alike is None else held.intersection(alike))))
            for source in sources:
                tally = tallies.setdefault(source, _Tally())
                tally.add(sides, lower[start:end] if source in hits else None, stray=not hits)
                if source in hits:
                    tally.texts.add(number)
                if alike:
                    tally.rivals.update(field for field in alike if field != source)
    written = sorted(source for source, tally in tallies.items() if tally.written)
    return [tallies[source].record(source, rows[numeric.get(source, source)]) for source in written]


def _vocabulary(found: Sequence[Found], codes: Codes) -> dict[tuple[str, ...], list[str]]:
    """The fields that hold each recurring value, under all its spellings."""
    facts = (fact for one in found for fact in one.example.facts if fact.field not in codes)
    counts = Counter((fact.field, fact.key) for fact in facts if is_name(fact))
    for one in found:
        worded = (
            m for m in one.matches if m.in_words and (m.kind is not Kind.EXACT or m.reading.field in codes)
        )
        counts.update((m.reading.field, lowered(one.example.text[m.start : m.end])) for m in worded)
    values = [pair for pair, count in counts.items() if count > 1]
    values += [(field, phrase.lower()) for field, table in codes.items() for phrase in table.values()]
    vocabulary: dict[tuple[str, ...], list[str]] = {}
    for field, value in values:
        if len(words := tuple(TOKEN.findall(value))) <= _LONGEST_VALUE:
            vocabulary.setdefault(words, []).append(field)
    return vocabulary


def _look_alikes(
    found: Found, lower: str, vocabulary: Mapping[tuple[str, ...], list[str]], first_words: set[str]
) -> Iterator[tuple[int, int, list[str], Sequence[str] | None]]:
    """Each with the sources that it does match, and the fields that it looks like: None for a figure."""
    groups = longest_first(found.matches)
    for group in groups:
        start, end = group[0].start, group[0].end
        if hits := [source for match in group if (source := source_of(match))]:
            alike = vocabulary.get(tuple(TOKEN.findall(lower, start, end)), ())
            yield start, end, hits, None if hits[0][0] == FIGURE else alike
    own = [group[0] for group in groups]
    for figure in outermost(found.figures):
        if not overlaps(figure.start, figure.end, own):
            yield figure.start, figure.end, [], None
    tokens = list(TOKEN.finditer(lower))
    words = [token[0] for token in tokens]
    taken = 0
    for n, word in enumerate(words):
        if n >= taken and word in first_words:
            for last in range(min(n + _LONGEST_VALUE, len(words)), n, -1):
                if fields := vocabulary.get(tuple(words[n:last])):
                    start, end, taken = tokens[n].start(), tokens[last - 1].end(), last
                    if not overlaps(start, end, own):
                        yield start, end, [], fields
                    break


@lru_cache(maxsize=1024)
def _logit(share: float) -> float:
    share = min(max(share, 1 - _SURE), _SURE)
    return math.log(share / (1 - share))
