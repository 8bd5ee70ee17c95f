"""Print numbers, and work out the ones that follow from several facts."""

from collections.abc import Iterator, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal, localcontext

from factloom.core.conditions.features import LARGEST_LOSS
from factloom.core.values import as_number
from factloom.languages.numerals import Numerals, ScaleWord
from factloom.spelling.formats import NEGATIVE, POSITIVE, Format, Pattern

COUNT, SUM, DIFFERENCE, CHANGE = "count", "sum", "difference", "change"
ARITHMETIC = (COUNT, SUM, DIFFERENCE, CHANGE)

# Wide enough for the longest number that a row can hold, whatever context the caller has set.
# Three numbers are as quickly read as their range.
_SHORTEST_RUN = 4
_EXACT = Context(prec=400, rounding=ROUND_HALF_UP)
_CHANGE_DECIMALS, _SCALE_DECIMALS = 6, 3
_MINUTE = 60


def derive(function: str, values: Sequence[str]) -> Decimal | None:
    """A difference is the first value less the second; a change, that in percent of the second."""
    if function == COUNT:
        return Decimal(len(values))
    numbers = [number for value in values if (number := as_number(value)) is not None]
    if len(numbers) != len(values):
        return None
    with localcontext(_EXACT):
        if function == SUM:
            return sum(numbers, Decimal(0))
        if len(numbers) != 2:
            return None
        new, old = numbers
        if function == DIFFERENCE:
            return new - old
        # A percentage of nothing, or across zero, means nothing to a reader.
        if function == CHANGE and old > 0 and new >= 0:
            return round((new - old) / old * 100, _CHANGE_DECIMALS).normalize()
    return None


def write_number(number: Decimal, form: Format, numerals: Numerals) -> str | None:
    if (form.sign == POSITIVE and number <= 0) or (form.sign == NEGATIVE and number >= 0):
        return None
    if form.count:
        return form.count[1] if number == form.count[0] else None
    pattern = form.pattern or Pattern()
    with localcontext(_EXACT):
        sign = numerals.marks.minus if number < 0 and not form.sign else "+" * (pattern.plus and number > 0)
        size = abs(number) * (100 if form.percent else 1) * (form.times or 1)
        if form.nearest:
            size = _rounded(size / form.nearest, 0) * form.nearest or size
        whole = size == size.to_integral_value()
        if form.ordinal and (number <= 0 or not whole):
            return None
        words = numerals.ordinals if form.ordinal else numerals.cardinals
        if whole and not sign and size < min(form.words, len(words)) and words[int(size)]:
            return words[int(size)]
        if form.clock and size >= _MINUTE:
            return sign + _on_a_clock(size, numerals)
        if scales := numerals.scales_from(pattern.suffix):
            figure = _scaled(size, scales, pattern, form, numerals)
        else:
            figure = _figure(_shown(size, pattern), pattern, form, numerals)
            figure += (numerals.suffix(int(size)) if form.ordinal else "") + pattern.suffix
    return sign + pattern.prefix + figure


def _on_a_clock(seconds: Decimal, numerals: Numerals) -> str:
    rest, (hours, minutes) = seconds % _MINUTE, divmod(int(seconds // _MINUTE), _MINUTE)
    lead = f"{hours}:{minutes:02}" if hours else str(minutes)
    return f"{lead}:{_figure(rest, Pattern(width=2), Format(), numerals)}"


def _scaled(
    size: Decimal, scales: Sequence[ScaleWord], pattern: Pattern, form: Format, numerals: Numerals
) -> str:
    """In the largest scale that the number fills, or in full if it fills none."""
    for scale in scales[:1] if form.fixed else reversed(scales):
        exact = size.scaleb(-scale.power)
        shown = _shown(exact, pattern, LARGEST_LOSS)
        # 999,960,000 is 1.0 billion, since in millions it would round to 1,000.0.
        carries = scale is not scales[0] and _shown(exact.scaleb(3), pattern) >= 1000
        if pattern.most is None and exact != _rounded(exact, _SCALE_DECIMALS):
            break  # "1.234567 million" is harder to read than the figure.
        # With no sign of money before it, the "m" of "380m" may as well be a unit, which no figure can lose.
        if exact >= (LARGEST_LOSS * bool(pattern.prefix) if form.fixed else 1) or carries:
            figure = _figure(shown, pattern, form, numerals)
            return figure + numerals.scale_after(figure, scale)
    return _figure(size, Pattern(grouped=True), form, numerals)


def _shown(size: Decimal, pattern: Pattern, loss: Decimal | None = None) -> Decimal:
    """Rounded as the pattern says, but with more decimals where that would leave nothing or lose too much."""
    if pattern.most is None or not size:
        return size
    places = pattern.significant - size.adjusted() - 1 if pattern.significant else pattern.most
    while not (shown := _rounded(size, places)) or (loss and abs(shown - size) > loss * size):
        places += 1
    return shown


def _rounded(size: Decimal, places: int) -> Decimal:
    return size.quantize(Decimal(1).scaleb(-places))


def _figure(size: Decimal, pattern: Pattern, form: Format, numerals: Numerals) -> str:
    digits, _, decimals = f"{size:f}".partition(".")
    decimals = decimals.rstrip("0")
    if decimals or not form.whole:
        decimals = decimals.ljust(pattern.least, "0")
    if pattern.grouped:
        digits = f"{int(digits):,}".replace(",", numerals.marks.group)
    return digits.zfill(pattern.width) + (numerals.marks.decimal + decimals if decimals else "")


def runs_in(values: Sequence[str]) -> Iterator[range]:
    """The places of each long run of consecutive whole numbers, and of each other value by itself."""
    start = 0
    for n, value in enumerate(values, 1):
        if not (value.isdecimal() and n < len(values) and values[n] == str(Decimal(value) + 1)):
            run, start = range(start, n), n
            yield from [run] if len(run) >= _SHORTEST_RUN else (range(at, at + 1) for at in run)
