"""Learn how texts give numbers other than as they stand: rounded, in percent, derived, or merely near.

Each possible reading is tried on the figures that nothing explains yet. It is kept if, beside some one
word, it explains most of them, and if luck could not have done as well for any of the readings tried.
"""

import math
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, permutations

from msgspec import Struct

from factloom.core.conditions import Term
from factloom.core.facts import Link, list_of
from factloom.core.templates import SHORT_NAME
from factloom.core.values import as_moment
from factloom.languages import Language
from factloom.languages.stems import akin
from factloom.proof.values.dates import DateReader, earlier_months, moment_of
from factloom.proof.values.figures import Figure
from factloom.proof.values.finder import Found, frame_of
from factloom.proof.values.matches import overlaps, spread
from factloom.proof.values.quantities import ROUNDED, WAYS, YEAR, Numbers, Quantity
from factloom.proof.values.wording import IN_PART, WordedText, is_name
from factloom.spelling.formats import NEGATIVE
from factloom.spelling.numbers import CHANGE, COUNT, DIFFERENCE, SUM
from factloom.spelling.tables import NumberReading

_ROWS, _ROWS_FOR_PAIRS = 1000, 400
_FIELDS_FOR_PAIRS, _FIELDS_OF_AN_ITEM = 16, 3
_DECOYS = 40
_VARIED = 3
_SMALL = 50
_PRECISION = 0.7
_FALSE_ALARM = 0.01
# Twice what luck gives a weekday. Texts also name the days of other events.
_OFTEN_RIGHT = 2 / 7
_SHORT_NAME_SHARE, _IN_PART_SHARE = 0.04, 0.25


class _Open(Struct, frozen=True):
    """A row's numbers, and each figure of its text that is still unexplained, with the words beside it."""

    numbers: Numbers
    figures: list[tuple[Figure, tuple[str, str]]]


def learn_ways(found: Sequence[Found], language: Language) -> list[NumberReading]:
    """The readings of one field at a time."""
    rows = spread(_unexplained(found), _ROWS)
    # A small whole number has nothing to round away.
    own = ((field, n) for row in rows for field, numbers in row.numbers.fields.items() for _, n in numbers)
    numeric = dict.fromkeys(field for field, n in own if not (n.is_integer() and 0 <= n < _SMALL))
    dated = dict.fromkeys(f.field for row in rows for f in row.numbers.facts if as_moment(f.value))
    tried = [NumberReading(field, way) for way in WAYS for field in numeric]
    tried += [NumberReading(field, YEAR) for field in dated]
    return [*_supported(tried, rows, 2), *_named_days(found, language), *_partial_names(found, language)]


def learn_derivations(found: Sequence[Found]) -> list[NumberReading]:
    rows = spread(_unexplained(found), _ROWS_FOR_PAIRS)
    facts = [fact for row in rows for fact in row.numbers.facts]
    lists = dict.fromkeys(f.field for f in facts if f.path.endswith("]") and f.link is not Link.TRIPLE)
    items = dict.fromkeys(fact.field for fact in facts if fact.link is Link.ITEM)
    flat = {fact.field for fact in facts} - lists.keys() - items.keys()
    said = Counter(match.reading.field for one in found for match in one.matches)
    numeric = dict.fromkeys(field for row in rows for field in row.numbers.fields if field in flat)
    tried = [NumberReading(field, ROUNDED, function) for field in lists for function in (COUNT, SUM)]
    over_lists = ("=sum({})", "=count({})", "=margin({})", "=margin(-{})")
    tried += [NumberReading(f, ROUNDED, way.format(Term(f))) for f in items for way in over_lists]
    groups = [sorted(numeric, key=lambda field: -said[field])[:_FIELDS_FOR_PAIRS]]
    figures = {field for row in rows for field in row.numbers.fields if field in items}
    groups += _item_groups([field for field, _ in said.most_common() if field in figures], figures)
    for first, second in (pair for group in groups for pair in permutations(group, 2)):
        ways = [
            (ROUNDED, DIFFERENCE),
            (ROUNDED, CHANGE),
            (NEGATIVE, CHANGE),
            *[(ROUNDED, SUM)] * (first < second),
        ]
        tried += [NumberReading(first, way, function, (second,)) for way, function in ways]
    return list(_supported(tried, rows, 4))


def _item_groups(said: Sequence[str], figures: Collection[str]) -> Iterator[list[str]]:
    """For each list, the figures that texts give most, and the kindred ones that those may be set against."""
    for name in dict.fromkeys(map(list_of, said)):
        usual = [field for field in said if list_of(field) == name][:_FIELDS_OF_AN_ITEM]
        others = (field for field in sorted(figures) if list_of(field) == name and field not in usual)
        kin = (f for f in others if any(akin(f[len(name) :], one[len(name) :]) for one in usual))
        yield [*usual, *islice(kin, _FIELDS_OF_AN_ITEM)]


def _unexplained(found: Sequence[Found]) -> list[_Open]:
    rows = []
    for one in found:
        # Where a row counts in millions, its value is in the text, but not yet the word that goes with it.
        figures = [
            f for f in one.figures if not overlaps(f.end - 1 if f.scale else f.start, f.end, one.matches)
        ]
        if figures:
            framed = [(figure, frame_of(one.example.text, figure)) for figure in figures]
            rows.append(_Open(Numbers(one.example.facts), framed))
    return rows


def _supported(tried: Sequence[NumberReading], rows: Sequence[_Open], least: int) -> Iterator[NumberReading]:
    """Best first, each taking its figures out of play, so that a reading is not kept for echoing another."""
    support = {reading: count for reading in tried if (count := _support(reading, rows, least, len(tried)))}
    for reading in sorted(support, key=lambda reading: -support[reading]):
        if _support(reading, rows, least, len(tried)):
            yield reading
            for row in rows:
                quantities = list(row.numbers.quantities(reading))
                taken = {figure.start for figure, _ in row.figures if any(q.fits(figure) for q in quantities)}
                row.figures[:] = [pair for pair in row.figures if pair[0].start not in taken]


def _support(reading: NumberReading, rows: Sequence[_Open], least: int, tried: int) -> int:
    """How many figures the reading explains; 0 unless that is beyond doubt."""
    expected = [list(row.numbers.quantities(reading)) for row in rows]
    hits: dict[tuple[int, str], list[Figure]] = {}
    for row, quantities in zip(rows, expected, strict=True):
        for quantity in quantities:
            for figure, frame in row.figures:
                if quantity.fits(figure):
                    for cue in enumerate(frame):
                        hits.setdefault(cue, []).append(figure)
    for (side, word), figures in hits.items():
        # Two fields that move together differ by much the same in every row, as any fixed figure does.
        varied = not reading.others or len({figure.value for figure in figures}) >= _VARIED
        if len(figures) >= least and varied:
            # Of a difference and its reverse, texts give the one that is above zero.
            asked = zip(rows, (sum(q.value > 0 for q in own) for own in expected), strict=True)
            seen = sum(
                min(n, len({f.start for f, at in row.figures if at[side] == word})) for row, n in asked
            )
            if len(figures) >= _PRECISION * seen and _beyond_luck(figures, seen, expected, tried):
                return sum(map(len, hits.values()))
    return 0


def _beyond_luck(
    figures: Sequence[Figure], seen: int, expected: Sequence[Sequence[Quantity]], tried: int
) -> bool:
    """A union bound, with each figure's luck measured against the numbers of other rows."""
    decoys = spread([quantities for quantities in expected if quantities], _DECOYS)
    odds = math.log(tried * math.comb(max(seen, len(figures)), len(figures)))
    for figure in figures:
        lucky = sum(any(q.fits(figure) for q in quantities) for quantities in decoys)
        # A figure of several digits is no likelier to fit by luck for the archive's being small.
        digits = abs(figure.value) / figure.step
        odds += math.log(lucky / len(decoys) if lucky > 1 else 1 / max(len(decoys), digits))
    return odds < math.log(_FALSE_ALARM)


def _named_days(found: Sequence[Found], language: Language) -> Iterator[NumberReading]:
    """A weekday, a month or an earlier month gives a date if it is right far more often than by luck."""
    reader = DateReader(language)
    right: Counter[NumberReading] = Counter()
    seen: Counter[NumberReading] = Counter()
    for one in found:
        facts = one.example.facts
        dated = [n for n, fact in enumerate(facts) if as_moment(fact.value)]
        for date in reader.read(one.example.text) if dated else ():
            written = date.lastgroup or ""
            for n in () if overlaps(*date.span(), one.matches) else dated:
                own = [NumberReading(facts[n].field, written)] * bool(written)
                # Of several dates, none is the one that a text looks back from.
                for reading in own + earlier_months(facts[n].field, written) * (len(dated) == 1):
                    seen[reading] += 1
                    moment = moment_of(reading, facts, n)
                    right[reading] += bool(moment and reader.specs(date, moment))
    return (reading for reading, count in right.items() if count >= max(4, _OFTEN_RIGHT * seen[reading]))


def _partial_names(found: Sequence[Found], language: Language) -> Iterator[NumberReading]:
    """The fields whose names texts shorten once they have given them, or give only a part of."""
    uses: Counter[NumberReading] = Counter()
    rows: Counter[str] = Counter()
    for one in found:
        text = WordedText(one.example, language)
        for n, fact in enumerate(one.example.facts):
            if fact.link is not Link.TRIPLE and " " in fact.value and is_name(fact):
                rows[fact.field] += 1
                uses[NumberReading(fact.field, derive=SHORT_NAME)] += any(text.shortened(one.matches, n))
                uses[NumberReading(fact.field, IN_PART)] += bool(text.excerpted(one.matches, n))
    for reading, count in uses.items():
        if count >= max(2, (_SHORT_NAME_SHARE if reading.derive else _IN_PART_SHARE) * rows[reading.field]):
            yield reading
