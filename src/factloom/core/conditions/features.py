"""Features: small expressions on a row, such as `sales - prior`, `hour(start)` or `rank(players.points)`.

A feature has no value where a field that it needs is absent, or where it would mean nothing, and several
where a field has several. To let wording depend on a new kind of thing, add a line to `FUNCTIONS`.
"""

import json
import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import cache, lru_cache
from itertools import product
from typing import Any, Literal

from msgspec import Struct

from factloom.core.conditions.scope import Indexed, beside, in_scope, of_field, step_of, whole_list
from factloom.core.facts import Fact, Link
from factloom.core.values import as_moment, as_number, as_seconds

BARE_NAME = re.compile(r"[^\W\d][\w.#]*")
KEYWORDS = frozenset({"and", "or", "in", "not", "has", "lacks", "advances", "count", "previous"})
# Wide enough for the longest number that a row can hold. What has no result gives none, and no error.
_EXACT = Context(prec=200, rounding=ROUND_HALF_UP, traps=[])
_OPERATIONS = {"+": _EXACT.add, "-": _EXACT.subtract, "*": _EXACT.multiply, "/": _EXACT.divide}
# A scale word hides what was rounded away, so it may cost no more than this share of the value.
LARGEST_LOSS = Decimal("0.1")
_PAST_TRILLIONS = 15
_PARTS = re.compile(r"\d{1,30}(?:\.\d{1,30})?")

Value = Decimal | datetime | str
Row = Sequence[Fact]


class Term(Struct, frozen=True):
    """A field."""

    field: str

    @property
    def fields(self) -> tuple[str, ...]:
        return (self.field,)

    def values(self, facts: Row, about: Fact | None) -> list[Value]:
        if about is not None and about.field == self.field:
            return [_value(about.value)]
        return [_value(fact.value) for fact in beside(self.field, facts, about)]

    def __str__(self) -> str:
        return write_name(self.field)


class Constant(Struct, frozen=True):
    value: Decimal | str

    @property
    def fields(self) -> tuple[str, ...]:
        return ()

    def values(self, facts: Row, about: Fact | None) -> list[Value]:
        return [self.value]

    def __str__(self) -> str:
        return write_keys(self.value) if isinstance(self.value, str) else f"{self.value:f}"


class Operation(Struct, frozen=True, cache_hash=True):
    """Arithmetic. With no `left`, the sign of `right` is turned. Two dates differ by days."""

    left: "Feature | None"
    sign: str
    right: "Feature"

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*(self.left.fields if self.left else ()), *self.right.fields)))

    def values(self, facts: Row, about: Fact | None) -> list[Value]:
        lefts = self.left.values(facts, about) if self.left else [Decimal()]
        found: list[Value] = []
        for a, b in product(lefts, self.right.values(facts, about)):
            if isinstance(a, Decimal) and isinstance(b, Decimal):
                found += [n for n in [_OPERATIONS[self.sign](a, b)] if n.is_finite()]
            elif isinstance(a, datetime) and isinstance(b, datetime) and self.sign == "-":
                found.append(Decimal((a - b).total_seconds()) / 86_400)
        return found

    def __str__(self) -> str:
        left, right = (f"({x})" if isinstance(x, Operation) else str(x) for x in (self.left, self.right))
        return f"{left} {self.sign} {right}" if self.left else f"-{right}"


class Call(Struct, frozen=True, cache_hash=True):
    name: str
    arguments: tuple["Feature", ...]

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(field for argument in self.arguments for field in argument.fields))

    def values(self, facts: Row, about: Fact | None) -> list[Value]:
        return FUNCTIONS[self.name].values(self.arguments, facts, about)

    def __str__(self) -> str:
        return f"{self.name}({', '.join(map(str, self.arguments))})"


Feature = Term | Constant | Operation | Call
Arguments = tuple[Feature, ...]
Tried = Literal["", "range", "value"]


class Function(Struct, frozen=True):
    """`example` shows its arguments to an editor, and so also tells how many it takes.

    A function of one value may be `tried` by `learn` on each field of the kind that it `takes`: wording can
    then follow a "range" of its results, or each "value". If it is `cautious`, even a word too rare to prove
    anything keeps to the results that it was seen with, unless chance explains them; and no word goes on past
    the last of those, as "afternoon" would into the night.
    """

    example: str
    values: Callable[[Arguments, Row, Fact | None], list[Value]]
    takes: tuple[type, ...] = ()
    tried: Tried = ""
    cautious: bool = False


def _each(
    example: str,
    kinds: tuple[type, ...],
    work: Callable[..., Value | int | None],
    tried: Tried = "",
    cautious: bool = False,
) -> Function:
    """A function of single values. It has no result for a value of another kind."""

    def values(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
        found: list[Value] = []
        for one in product(*[argument.values(facts, about) for argument in arguments]):
            if all(map(isinstance, one, kinds)) and (value := work(*one)) is not None:
                found.append(Decimal(value) if isinstance(value, int) else value)
        return found

    return Function(example, values, kinds, tried, cautious)


def _as_written(example: str, work: Callable[..., Decimal | None]) -> Function:
    """A function of a field's text, which must not be taken for a time of day: "21:19"."""

    def values(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
        texts = [fact.value for field in arguments[0].fields for fact in in_scope(field, facts, about)]
        given = product(texts, *(argument.values(facts, about) for argument in arguments[1:]))
        found = (work(*one) for one in given if all(isinstance(value, Decimal) for value in one[1:]))
        return [value for value in found if value is not None]

    return Function(example, values)


def _over_list(example: str, work: Callable[[list[Decimal], list[Value]], Decimal | int | None]) -> Function:
    """A function of a feature's numbers on all items of a list, in order of size, and of the item's own."""

    def values(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
        feature, row = arguments[0], Indexed.of(facts)
        key = (feature, about.entities[:-1] if about else (), about and about.path.endswith("]") and about)
        if (numbers := row.standings.get(key)) is None:
            items = whole_list(feature.fields[0], row, about)
            found = [value for item in items for value in feature.values(row, item)]
            numbers = [value for value in found if isinstance(value, Decimal)]
            numbers = row.standings[key] = sorted(numbers) if len(numbers) == len(found) else []
        result = work(numbers, feature.values(row, about) if about else []) if numbers else None
        return [] if result is None else [Decimal(result)]

    return Function(example, values)


def _margin(numbers: list[Decimal], _: list[Any]) -> Decimal | None:
    """Of the highest over the next. A tie has none."""
    return (numbers[-1] - numbers[-2] or None) if numbers[1:] else None


def _rank(numbers: list[Decimal], own: list[Any]) -> int | None:
    return len(numbers) - bisect_right(numbers, own[0]) + 1 if len(own) == 1 else None


def _ties(numbers: list[Decimal], own: list[Any]) -> int | None:
    return bisect_right(numbers, own[0]) - bisect_left(numbers, own[0]) - 1 if len(own) == 1 else None


def _count(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
    items = whole_list(arguments[0].fields[0], facts, about)
    return [Decimal(len(items))] if items else []


def _previous(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
    """The value on the last earlier item of a series that has the field."""
    step = step_of(about) if about and about.link is Link.SERIES else 0
    earlier = [fact for fact in of_field(arguments[0].fields[0], facts) if 0 < step_of(fact) < step]
    return arguments[0].values(facts, max(earlier, key=step_of)) if earlier else []


def _leader(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
    """The first feature, on the one item of a list for which the second is highest."""
    row, rank = Indexed.of(facts), Call("rank", arguments[1:])
    items = whole_list(arguments[1].fields[0], row, None)
    first = [item for item in items if rank.values(row, item) == [1]]
    return arguments[0].values(row, first[0]) if len(first) == 1 else []


def _per_item(usage: str, count: Callable[[Sequence[Fact]], Iterable[int]]) -> Function:
    """A count for each item of a list, worked out for the whole list when the first is asked for."""

    def values(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
        field, row = arguments[0].fields[0], Indexed.of(facts)
        own = in_scope(field, row, about) if about and about.link is Link.ITEM else []
        if len(own) != 1:
            return []
        if (usage, own[0]) not in row.standings:
            items = whole_list(field, row, own[0])
            for item, n in zip(items, count(items), strict=True):
                row.standings[usage, item] = [Decimal(n)]
        return [*row.standings.get((usage, own[0]), ())]

    return Function(usage, values)


def _tally(items: Sequence[Fact]) -> Iterable[int]:
    """How many of the items up to and with each have its value, less how many have not: a side's lead."""
    seen: Counter[str] = Counter()
    for n, item in enumerate(items, 1):
        seen[item.key] += 1
        yield 2 * seen[item.key] - n


def _following(items: Sequence[Fact]) -> Iterable[int]:
    """How many items come after each, in the row's order."""
    return reversed(range(len(items)))


def _sharing(items: Sequence[Fact]) -> Iterable[int]:
    """How many items have the value of each."""
    counts = Counter(item.key for item in items)
    return (counts[item.key] for item in items)


def _share(arguments: Arguments, facts: Row, about: Fact | None) -> list[Value]:
    """The part of a list's items that have a value."""
    keys = [item.key for item in whole_list(arguments[0].fields[0], facts, about)]
    wanted = map(key_of, arguments[1].values(facts, about) if keys else ())
    return [Decimal(keys.count(key.casefold())) / len(keys) for key in wanted]


def _within(value: str, name: str) -> int:
    """1 if a word of the value is in the name, by its first letters: "Hooded" is in "Ada Hoodie"."""
    ours, theirs = ({word[:4].rstrip("s") for word in re.findall(r"\w{3,}", text)} for text in (value, name))
    return int(not ours.isdisjoint(theirs))


def _change(new: Decimal, old: Decimal) -> Decimal | None:
    """A percentage of nothing, or across zero, means nothing to a reader."""
    if old <= 0 or new < 0:
        return None
    return _EXACT.quantize(_EXACT.divide(_EXACT.subtract(new, old) * 100, old), Decimal("1e-6")).normalize()


def _round(number: Decimal, step: Decimal) -> Decimal | None:
    """None where nothing would be left, since no format prints such a number as zero."""
    steps = _EXACT.to_integral_value(_EXACT.divide(number, step))
    return _EXACT.multiply(steps, step) if steps and steps.is_finite() else None


def _scaled(number: Decimal, step: Decimal) -> Decimal | None:
    """As a scale word prints it: `step` grows a thousandfold from millions to billions, and so on."""
    scale = -(-step.adjusted() // 3) * 3
    if step <= 0 or not scale <= number.adjusted() < _PAST_TRILLIONS:
        return None
    shown = _round(number, step.scaleb((number.adjusted() - scale) // 3 * 3))
    return shown if shown and abs(shown - number) <= LARGEST_LOSS * abs(number) else None


def _back(at: datetime, months: Decimal) -> datetime | None:
    """The start of the month so many months earlier."""
    year, month = divmod(at.year * 12 + at.month - 1 - int(months), 12)
    return datetime(year, month + 1, 1) if datetime.min.year <= year <= datetime.max.year else None


def _part(text: str, place: Decimal) -> Decimal | None:
    parts = _PARTS.findall(text)
    return Decimal(parts[int(place) - 1]) if 1 <= place <= len(parts) else None


@cache
def _plural_rule(language: str) -> Callable[[Decimal], str] | None:
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(language.replace("_", "-").partition("-")[0]).plural_form
    except (ValueError, UnknownLocaleError):
        return None


def _plural(number: Decimal, language: str) -> str | None:
    rule = _plural_rule(language)
    return rule(abs(number)) if rule else None


FUNCTIONS = {
    "abs": _each("abs(change)", (Decimal,), Decimal.copy_abs),
    "change": _each("change(sales, prior_sales)", (Decimal, Decimal), _change),
    "round": _each("round(visitors, 1000)", (Decimal, Decimal), _round),
    "scaled": _each("scaled(takings, 1000000)", (Decimal, Decimal), _scaled),
    "part": _as_written("part(score, 1)", _part),
    "seconds": _as_written("seconds(lap)", as_seconds),
    "plural": _each('plural(days, "ru")', (Decimal, str), _plural),
    "side": _each('side(team, "home")', (str, str), lambda own, first: 1 if own == first else -1),
    "within": _each("within(style, name)", (str, str), _within),
    "starts": _each('starts(name, "the ")', (str, str), lambda text, start: int(text.startswith(start))),
    "ends": _each('ends(name, "s")', (str, str), lambda text, ending: int(text.endswith(ending))),
    "words": _each("words(colour)", (str,), lambda text: len(text.split())),
    "digits": _each("digits(score)", (str,), lambda text: sum(map(str.isdigit, text))),
    "hour": _each("hour(start)", (datetime,), lambda at: at.hour, tried="range", cautious=True),
    "year": _each("year(start)", (datetime,), lambda at: at.year, tried="range"),
    "weekday": _each("weekday(start)", (datetime,), datetime.isoweekday, tried="value"),
    "weekend": _each("weekend(start)", (datetime,), lambda at: int(at.isoweekday() > 5), tried="value"),
    "day": _each("day(start)", (datetime,), lambda at: at.day),
    "month": _each("month(start)", (datetime,), lambda at: at.month, tried="value"),
    "back": _each("back(month, 12)", (datetime, Decimal), _back),
    "previous": Function("previous(speed_#)", _previous),
    "count": Function("count(extras)", _count),
    "sum": _over_list("sum(products.units)", lambda numbers, _: sum(numbers, Decimal())),
    "highest": _over_list("highest(products.units)", lambda numbers, _: numbers[-1]),
    "lowest": _over_list("lowest(products.units)", lambda numbers, _: numbers[0]),
    "margin": _over_list("margin(candidates.votes)", _margin),
    "rank": _over_list("rank(products.units)", _rank),
    "ties": _over_list("ties(products.units)", _ties),
    "leader": Function("leader(candidates.party, candidates.votes)", _leader),
    "tally": _per_item("tally(goals.team)", _tally),
    "share": Function('share(items.status, "sent")', _share),
    "following": _per_item("following(lines.item)", _following),
    "sharing": _per_item("sharing(goals.team)", _sharing),
}


def ties_in(way: Feature) -> Call:
    """How many others share an item's rank, from whichever end it is counted."""
    return Call("ties", (way.right if isinstance(way, Operation) and way.left is None else way,))


def magnitude(text: str) -> Decimal | datetime | None:
    """A value as something that has an order."""
    value = _value(text)
    return None if isinstance(value, str) else value


def _value(text: str) -> Value:
    """Names seldom recur, and would push the figures out of the cache."""
    return text.casefold() if text[:1].isalpha() else _parsed(text)


@lru_cache(maxsize=16_384)
def _parsed(text: str) -> Value:
    if (number := as_number(text)) is not None:
        return number
    moment = as_moment(text.upper())
    return moment.at.replace(tzinfo=None) if moment else text.casefold()


def key_of(value: Value) -> str:
    return f"{value:f}" if isinstance(value, Decimal) else str(value)


def write_name(field: str) -> str:
    if BARE_NAME.fullmatch(field) and field not in KEYWORDS:
        return field
    return "`" + field.replace("`", "``") + "`"


def write_keys(keys: str | Sequence[str]) -> str:
    return json.dumps(keys, ensure_ascii=False)
