"""Match the figures of a text with the numbers of its row, and with what follows from them."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal

from msgspec import Struct

from factloom.core.conditions import parse_feature
from factloom.core.facts import Facts
from factloom.core.values import as_moment, as_number
from factloom.proof.values.figures import Figure
from factloom.proof.values.matches import Kind, Match
from factloom.spelling.formats import NEGATIVE, POSITIVE, join_steps
from factloom.spelling.numbers import CHANGE, COUNT, DIFFERENCE, SUM
from factloom.spelling.tables import NumberReading

ROUNDED, COARSE, PERCENT, YEAR = "rounded", "coarse", "percent", "year"
FALL_IN_PERCENT = join_steps(PERCENT, NEGATIVE)
# A row may count in thousands or millions, in cents, or in grams where its text has kilograms.
_UNITS = {f"times {factor}": float(factor) for factor in ("1000", "1000000", "0.01", "0.001")}
_UNITS |= {join_steps(way, NEGATIVE): -factor for way, factor in _UNITS.items() if factor > 1}
WAYS = (ROUNDED, PERCENT, NEGATIVE, FALL_IN_PERCENT, COARSE, *_UNITS)

_FACTORS = {PERCENT: 100, NEGATIVE: -1, FALL_IN_PERCENT: -100} | _UNITS
_SLACK = 1e-12


class Quantity(Struct, frozen=True, gc=False):
    """The number that a reading expects to see written, and the facts behind it."""

    reading: NumberReading
    fills: tuple[int, ...]
    value: float

    def equals(self, figure: Figure) -> bool:
        return abs(self.value - figure.value) <= _SLACK * abs(self.value)

    def fits(self, figure: Figure) -> bool:
        way = self.reading.way
        if way == YEAR:
            return self.value == figure.value and figure.digits.isdigit() and not figure.currency
        if not way or not figure.digits or figure.ordinal or not figure.value:
            return self.equals(figure)
        unit = figure.step if way == COARSE else figure.unit
        return abs(self.value - figure.value) <= unit / 2 + _SLACK * abs(self.value)


class Numbers:
    """The numbers of one row, by field."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self.fields: dict[str, list[tuple[int, float]]] = {}
        for n, fact in enumerate(facts):
            if fact.value[-1].isdigit() and (number := as_number(fact.value)) is not None:
                self.fields.setdefault(fact.field, []).append((n, float(number)))

    def plain(self) -> list[Quantity]:
        return [q for field in self.fields for q in self.quantities(NumberReading(field))]

    def quantities(self, reading: NumberReading) -> Iterator[Quantity]:
        factor = _FACTORS.get(reading.way, 1)
        for fills, value in self._values(reading):
            if factor > 0 or value < 0:
                yield Quantity(reading, fills, value * factor)

    def _values(self, reading: NumberReading) -> Iterator[tuple[tuple[int, ...], float]]:
        own = self.fields.get(reading.field, ())
        if reading.way == YEAR:
            for n, fact in enumerate(self.facts):
                if fact.field == reading.field and (moment := as_moment(fact.value)) and "y" in moment.parts:
                    yield (n,), moment.at.year
        elif not reading.derive:
            yield from (((n,), value) for n, value in own)
        elif reading.derive.startswith("="):
            first = next((n for n, fact in enumerate(self.facts) if fact.field == reading.field), None)
            found = parse_feature(reading.derive[1:]).values(self.facts, None)
            yield from (((first,), float(v)) for v in found if first is not None and isinstance(v, Decimal))
        elif reading.others:
            others = {self.facts[m].owner: (m, value) for m, value in self.fields.get(reading.others[0], ())}
            for n, value in own:
                if other := others.get(self.facts[n].owner):
                    yield from (((n, other[0]), v) for v in _combined(reading.derive, value, other[1]))
        else:
            items = tuple(n for n, fact in enumerate(self.facts) if fact.field == reading.field)
            if len({self.facts[n].entities for n in items}) == 1:
                if reading.derive == COUNT:
                    yield items, len(items)
                elif len(own) == len(items):
                    yield items, sum(value for _, value in own)


def _combined(function: str, first: float, second: float) -> Iterator[float]:
    if function == SUM:
        yield first + second
    elif function == DIFFERENCE and first != second:
        yield first - second
    elif function == CHANGE and second > 0 and first >= 0 and first != second:
        yield (first - second) / second * 100


def figure_matches(
    figures: Sequence[Figure], quantities: Iterable[Quantity], falling: frozenset[str]
) -> Iterator[Match]:
    """`falling` are the fields that texts give without their minus sign, leaving it to a word to say."""
    seen = set()
    exact: dict[float, list[Figure]] = {}
    for figure in figures:
        exact.setdefault(round(figure.value, 6), []).append(figure)
    for quantity in quantities:
        reading = quantity.reading
        for figure in figures if reading.way else exact.get(round(quantity.value, 6), ()):
            key = figure.start, figure.end, reading.derive, quantity.fills
            if not quantity.fits(figure) or key in seen:
                continue
            seen.add(key)
            if reading.way == YEAR:
                yield Match(figure.start, figure.end, quantity.fills, reading, Kind.DATE, ("date y",), True)
                continue
            steps = reading.way if reading.way in _FACTORS else ""
            directed = reading.derive in (DIFFERENCE, CHANGE) or (
                not reading.derive and reading.field in falling
            )
            if directed and NEGATIVE not in steps and not figure.sign and figure.value:
                steps = join_steps(steps, POSITIVE)
            specs = figure.specs(rounded=reading.derive == CHANGE or not quantity.equals(figure))
            if steps:
                specs = tuple(join_steps(spec, steps) for spec in specs)
            weak = bool(reading.derive) or reading.way == COARSE or not figure.digits or figure.labelled
            yield Match(figure.start, figure.end, quantity.fills, reading, Kind.FIGURE, specs, weak)
