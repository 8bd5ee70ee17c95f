"""Every place where a text may give a value of its row. Choosing among them comes later."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence

from msgspec import Struct

from factloom.core.facts import Link
from factloom.core.templates import SHORT_NAME, TOKEN
from factloom.core.values import as_moment
from factloom.languages import Language
from factloom.languages.stems import are_twins
from factloom.proof.sentences import Example
from factloom.proof.values.counts import is_stray_denial, worded_counts
from factloom.proof.values.dates import DateReader, earlier_months, moment_of
from factloom.proof.values.endings import with_inflected
from factloom.proof.values.figures import Figure, FigureReader
from factloom.proof.values.focus import Focus
from factloom.proof.values.matches import Kind, Match, any_of, longest_first, overlaps
from factloom.proof.values.quantities import YEAR, Numbers, Quantity, figure_matches
from factloom.proof.values.wording import IN_PART, WordedText, is_name
from factloom.spelling.formats import NEGATIVE
from factloom.spelling.tables import AlignmentHabits, NumberReading

FIGURE = "#"
Codes = Mapping[str, Mapping[str, str]]


class Found(Struct, frozen=True):
    """A text's candidate matches, and its figures if its row has anything that a figure could give."""

    example: Example
    matches: Sequence[Match]
    figures: Sequence[Figure]
    focus: Focus


class Finder:
    def __init__(self, language: Language, habits: AlignmentHabits, codes: Codes) -> None:
        self._language, self._habits = language, habits
        self._figures, self._dates = FigureReader(language), DateReader(language)
        self._codes = [(field, table, any_of(table.values())) for field, table in codes.items()]
        self._short = {reading.field for reading in habits.readings if reading.derive == SHORT_NAME}
        self._excerpted = {reading.field for reading in habits.readings if reading.way == IN_PART}
        self._readings = [r for r in habits.readings if r.derive != SHORT_NAME and r.way != IN_PART]
        self._falling = frozenset(r.field for r in self._readings if NEGATIVE in r.way and not r.derive)
        self._frames = {frame: tracking for tracking in habits.tracking for frame in tracking.frames}

    def find(self, example: Example, *, every_figure: bool = False, in_part: bool = True) -> Found:
        facts = example.facts
        text = WordedText(example, self._language)
        matches = text.exact()
        matches += text.respelled(matches, self._habits.aliases)
        matches = with_inflected(example, matches, self._habits.aliases, self._language)
        for field, table, phrases in self._codes:
            matches += text.coded(field, table, phrases, self._habits.near_codes.get(field, {}))
        linked = [n for n, fact in enumerate(facts) if fact.link is Link.TRIPLE and is_name(fact)]
        figures: Sequence[Figure] = ()
        numbers = Numbers(facts)
        if every_figure or numbers.fields or self._readings or any(facts[n].value[-1] == ")" for n in linked):
            figures = self._figures.read(text.text, text.lower, any(fact.value == "0" for fact in facts))
        matches = self._with_numbers(example, matches, figures, numbers)
        if numbers.fields and ":" in text.text:
            plain = numbers.plain()
            matches += figure_matches([*self._figures.durations(text.text)], plain, frozenset())
            matches += _score_matches(self._figures.scores(text.text), plain)
        counted = self._habits.counted
        matches = [match for match in matches if not is_stray_denial(example, match, counted, self._language)]
        matches += worded_counts(example, counted, self._language)
        for n in (n for n, fact in enumerate(facts) if fact.field in self._excerpted):
            matches += text.excerpted(matches, n)
        named = linked or [n for n, fact in enumerate(facts) if fact.field in self._short]
        if named:
            whole = [match for group in longest_first(matches) for match in group]
            if linked and in_part:
                whole += text.partial(whole, figures, linked)
            short = [match for n in named for match in text.shortened(whole, n)]
            matches = (whole if linked else matches) + short
        focus = Focus(example, [m for m in matches if m.kind not in (Kind.FIGURE, Kind.DATE)], self._language)
        matches = [
            m for m in matches if m.reading.derive.startswith("=") or focus.allows(facts[m.fills[0]], m.start)
        ]
        return Found(example, matches, figures, focus)

    def _with_numbers(
        self, example: Example, worded: list[Match], figures: Sequence[Figure], numbers: Numbers
    ) -> list[Match]:
        dates = self._dates_of(example)
        if not figures and not dates:
            return worded
        quantities = numbers.plain() + [q for reading in self._readings for q in numbers.quantities(reading)]
        matches = list(figure_matches(figures, quantities, self._falling))
        # The year of another day is not this date.
        days = [date.span() for date in dates if not date.lastgroup]
        matches = [m for m in matches if m.reading.way != YEAR or not any(a <= m.start < b for a, b in days)]
        # A number as it stands is also a figure, and as a figure it comes with its sign and its currency.
        signed = [figure for figure in figures if figure.value < 0]
        for match in worded:
            if match.kind is not Kind.EXACT or is_name(example.facts[match.fills[0]]):
                matches.append(match)
                continue
            known = overlaps(match.start, match.end, (m for m in matches if m.fills == match.fills))
            if not known and not any(figure.start < match.start < figure.end for figure in signed):
                kind = Kind.DATE if as_moment(example.facts[match.fills[0]].value) else Kind.FIGURE
                matches.append(Match(match.start, match.end, match.fills, match.reading, kind, ("",)))
        matches += self._dated(example, dates, matches)
        return self._tracked(example.text, matches, figures, numbers) if self._frames else matches

    def _dates_of(self, example: Example) -> Sequence[re.Match[str]]:
        return self._dates.read(example.text) if any(as_moment(f.value) for f in example.facts) else ()

    def _dated(self, example: Example, dates: Sequence[re.Match[str]], known: Sequence[Match]) -> list[Match]:
        found = []
        for n, fact in enumerate(example.facts):
            for date in dates if as_moment(fact.value) else ():
                written = date.lastgroup or ""
                exact = [m for m in known if m.fills == (n,) and (m.start, m.end) == date.span()]
                for reading in (NumberReading(fact.field, written), *earlier_months(fact.field, written)):
                    if exact or ((written or reading.derive) and reading not in self._readings):
                        continue
                    moment = moment_of(reading, example.facts, n)
                    if specs := moment and self._dates.specs(date, moment):
                        found.append(Match(*date.span(), (n,), reading, Kind.DATE, specs))
        return found

    def _tracked(
        self, text: str, matches: list[Match], figures: Sequence[Figure], numbers: Numbers
    ) -> list[Match]:
        """In a frame that tracks a field, a figure is that field or nothing, whatever else it equals."""
        nearest: dict[tuple[int, ...], tuple[float, Match]] = {}
        for figure in outermost(figures):
            if tracking := self._frames.get(frame_of(text, figure)):
                matches = [m for m in matches if not figure.start <= m.start < m.end <= figure.end]
                for quantity in numbers.quantities(NumberReading(tracking.field)):
                    miss, best = abs(quantity.value - figure.value), nearest.get(quantity.fills)
                    if miss <= tracking.tolerance and (best is None or miss < best[0]):
                        nearest[quantity.fills] = miss, _near(figure, quantity, tracking.format)
        return matches + [match for _, match in nearest.values()]


def _score_matches(scores: Iterable[tuple[Figure, Figure]], plain: list[Quantity]) -> Iterator[Match]:
    """Both figures of each, for the fields of like names that hold them."""
    for score in scores:
        left, right = ([*figure_matches([figure], plain, frozenset())] for figure in score)
        pairs = [(a, b) for a in left for b in right if are_twins(a.reading.field, b.reading.field)]
        yield from dict.fromkeys(match for pair in pairs for match in pair)


def outermost(figures: Iterable[Figure]) -> Iterator[Figure]:
    """Each figure once, with its scale word if it has one."""
    start = -1
    for figure in figures:
        if figure.start != start:
            yield figure
        start = figure.start


def frame_of(text: str, figure: Figure) -> tuple[str, str]:
    """The words on either side."""
    before = TOKEN.findall(text, max(0, figure.start - 30), figure.start)
    after = TOKEN.search(text, figure.end)
    sides = (before[-1] if before else "", after[0] if after else "")
    left, right = (FIGURE if side[:1].isdigit() else side.lower() for side in sides)
    return left, right


def _near(figure: Figure, quantity: Quantity, spec: str) -> Match:
    specs = (spec,) if spec else figure.specs(rounded=False)
    return Match(figure.start, figure.end, quantity.fills, quantity.reading, Kind.NEAR, specs)
