"""The features that wording for a field might depend on. A function of one value is found in `FUNCTIONS`."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from decimal import Decimal
from itertools import combinations, product
from statistics import correlation, median

from factloom.archive.conditions.candidates import Candidate, Category, Caution, Scale, Tests, fields_of
from factloom.archive.conditions.splits import FEW_VALUES
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import Between, Call, Compare, Constant, Feature, Has, OneOf, Operation, Term
from factloom.core.conditions.features import FUNCTIONS, ties_in
from factloom.core.facts import NAME, Facts, Link, list_of
from factloom.core.sides import PAIRED, Sides
from factloom.core.values import FLAGS, as_moment, as_number, as_seconds
from factloom.languages import Language
from factloom.languages.stems import akin, is_earlier, pieces

# Pairs of fields that nothing relates are tried too, up to this many: a yardstick may never be printed.
_MOST_PAIRS = 40
# Two fields are related if this share of one's sentences has the other.
_TOGETHER = 0.2
# Or if their values go together so much.
_CORRELATED = 0.5
# Fields whose names share no word can measure the same thing if their usual values are within this factor.
_LIKE_SIZE = 2
# Two fields of words may be compared if this share of the values of one turns up in the other.
_SHARED = 0.5
_SIGNS = ("chf", "eur", "gbp", "pct", "percent", "usd")
_FEW_FIGURES = 3
_GIVEN = 0.75
_SOME = Decimal("0.001")
_ONE = Constant(Decimal(1))


class Offerer:
    """`shown_together` counts the sentences that show two fields."""

    def __init__(
        self,
        columns: Mapping[str, Column],
        rows: Sequence[Facts],
        shown_together: Counter[tuple[str, str]],
        sides: Sides,
        language: Language,
    ) -> None:
        self._columns, self._shown_together = columns, shown_together
        self._sides, self._language = sides, language
        self._days = [day.lower() for day in language.calendar.days]
        self._numbers = [
            {f.field: float(n) for f in row if (n := as_number(f.value)) is not None} for row in rows
        ]
        flat = self._flat = [column for column in columns.values() if column.link is Link.NONE]
        scores = [a for a, _ in sides.pairs if a in columns and columns[a] in flat and columns[a].numeric]
        best = sorted(scores, key=lambda field: -shown_together[field, sides.twin(field)])[:1]
        # The fields that tell which side is ahead.
        self.standing = (*best, *map(sides.twin, best)) or sides.paired
        # The fields of a list that part its items in two at most, and that do so in some row.
        parts: Counter[tuple[str, int]] = Counter()
        shared: set[str] = set()
        for row in rows:
            items = (f for f in row if f.link is Link.ITEM and not columns[f.field].ordered)
            named = Counter((fact.field, fact.key) for fact in items)
            parts.update(Counter(field for field, _ in named).items())
            shared.update(field for (field, _), count in named.items() if count > 1)
        self.tallied = shared & {f for f, n in parts if n == 2} - {f for f, n in parts if n > 2}
        self._of_row = [
            *self._of_fields(flat),
            *_equalities(flat, ()),
            *_leaders(columns, flat),
            *_margins(columns),
            *self._against_the_ends(flat),
        ]

    def offer(self, field: str, fellows: Sequence[str] = ()) -> list[Candidate]:
        """`fellows` are the fields that describe the same item as this one."""
        own = [self._columns[name] for name in dict.fromkeys((field, *fellows)) if name in self._columns]
        own = [column for column in own if column.link is not Link.NONE]
        of_item = (candidate for column in own for candidate in _of_item(column))
        # Triples are picked to be said, so which others a row has, and how many, tells nothing of a thing.
        picked = {column.field for column in own if column.link is Link.TRIPLE} - {field}
        told = (c for c in self._of_fields(own) if not (isinstance(c, Tests) and picked & {*fields_of(c)}))
        tallies = (Call("tally", (Term(c.field),)) for c in own if c.field in self.tallied)
        leads = (Scale(tally, signed=True, endless=True) for tally in tallies)
        shares = _parts_of_totals(own) if own else _shares(self._columns)
        return [*self._of_row, *told, *of_item, *leads, *shares, *_equalities(own, self._flat), *_ends(own)]

    def _of_fields(self, columns: Sequence[Column]) -> Iterator[Candidate]:
        gaps = list(self._gaps(columns))
        yield from gaps
        for column in columns:
            yield from self._of_field(column)
            if column.closed and len(column.values) == 2 and not column.listed:
                # A gap between two sides, from the side that a field names.
                side = Call("side", (Term(column.field), Constant(min(column.values))))
                for gap in (gap for gap in gaps if isinstance(gap, Scale)):
                    standing = {*gap.feature.fields} <= {*self.standing}
                    if (
                        standing
                        and isinstance(gap.feature, Operation)
                        and _may_pick(column, gap.feature, self._days)
                    ):
                        yield Scale(Operation(side, "*", gap.feature), signed=True, endless=True)
        for family in _families(columns):
            yield Tests((Has(family), Has(family, present=False)), "none")

    def _of_field(self, column: Column) -> Iterator[Candidate]:
        field, term = column.field, Term(column.field)
        yield Tests((Has((field,)), Has((field,), present=False)), "none")
        linked = column.link in (Link.TRIPLE, Link.INDEX)
        if column.listed or (linked and not column.ordered and field != NAME):
            count = Call("count", (term,))
            yield Tests((Compare(count, "=", _ONE), Compare(count, ">", _ONE)), counts=True)
        if linked and not column.ordered:
            # What such a field prints is mostly a name, which decides nothing. What it does not is a code.
            if column.closed and column.spelled < 0.5 and len(column.values) <= FEW_VALUES and field != NAME:
                yield Category(term)
            return
        if column.listed:
            common = (key for key, count in sorted(column.values.items()) if count > 2 and column.closed)
            yield from (Tests((OneOf(field, (key,)),), "none") for key in common)
        elif column.numeric:
            yield Scale(term, signed=column.low <= 0)
            yield from self._plurals(term)
        if not column.listed:
            yield from _functions_of(column)
        if column.closed and not column.listed and (not column.numeric or column.coded_number):
            yield Category(term, "some" if column.spelled else "guard")

    def _plurals(self, term: Term) -> Iterator[Candidate]:
        code = self._language.code
        forms = {self._language.plural_category(Decimal(n)) for n in (0, 2, 5, 21)}
        if len(forms) == 1:
            size = Call("abs", (term,)) if self._columns[term.field].low < 0 else term
            yield Tests((Compare(size, "=", _ONE), Compare(size, "!=", _ONE)), counts=True)
        else:
            yield Category(Call("plural", (term, Constant(code))))

    def _gaps(self, columns: Sequence[Column]) -> Iterator[Candidate]:
        """One field against another: their difference and, for degrees of it, their ratio."""
        for column in columns:
            if not column.listed and all(map(PAIRED.fullmatch, column.values)):
                first, second = (Call("part", (Term(column.field), Constant(Decimal(n)))) for n in (1, 2))
                yield Scale(Operation(first, "-", second), "guard", signed=True, endless=True)
        timed = (c for c in columns if not c.listed and _is_timed(c))
        for a, b in combinations((c for c in timed if c.field not in self._sides.paired), 2):
            if not (a.ordered and b.ordered):
                first, second = (Call("seconds", (Term(column.field),)) for column in (a, b))
                yield Scale(Operation(first, "-", second), "guard", signed=True, endless=True)
        # An unprinted `last_rank` is no code, beside a `rank` that is printed.
        figures = [_measure(c.field) for c in columns if c.numeric and c.spelled >= 0.5]
        codes = [
            c for c in columns if c.coded_number and not any(akin(_measure(c.field), f) for f in figures)
        ]
        ordered = sorted(
            (c for c in columns if c.ordered and not c.listed and c not in codes),
            key=lambda c: (len(c.field), c.field),
        )
        strangers = 0
        for a, b in (
            pair for pair in combinations(ordered, 2) if _is_a_clock(pair[0]) == _is_a_clock(pair[1])
        ):
            twins = self._sides.twin(a.field) == b.field
            correlated = self._correlation(a.field, b.field) >= _CORRELATED
            overlap = a.numeric == b.numeric and a.low <= b.high and b.low <= a.high
            overlap &= correlated or not a.numeric or self._are_of_a_size(a.field, b.field)
            seen = self._shown_together[a.field, b.field] >= _TOGETHER * max(
                1, self._shown_together[a.field, a.field]
            )
            kin = akin(_measure(a.field), _measure(b.field))
            alike = a.numeric == b.numeric and (not a.units or not b.units or not a.units.isdisjoint(b.units))
            together = seen or correlated
            terms = (Term(a.field), Term(b.field))
            caution: Caution = "guard" if twins or (kin and a.link is not Link.SERIES) else "some"
            if self._count_unlike_things(a, b):
                # Points may always outnumber rebounds, and yet no word is suspected of needing that.
                caution, alike = "none", alike and (seen or kin)
            if twins or (alike and together + kin + overlap > 1):
                yield Scale(Operation(terms[0], "-", terms[1]), caution, True, True)
                if a.numeric and min(a.low, b.low) > 0:
                    yield Scale(Call("change", terms), "none", endless=True)
            elif alike and overlap and a.link is Link.NONE and (strangers := strangers + 1) <= _MOST_PAIRS:
                yield Tests(tuple(Compare(terms[0], sign, terms[1]) for sign in "<>"), "none", orders=True)

    def _count_unlike_things(self, a: Column, b: Column) -> bool:
        small = self._language.grammar.small_words
        same = self._sides.twin(a.field) == b.field or is_earlier(a.field) or is_earlier(b.field)
        return not same and (a.counts_other_things(b, small) or b.counts_other_things(a, small))

    def _against_the_ends(self, flat: Sequence[Column]) -> Iterator[Candidate]:
        """A figure of the row against the best of a list: the record, and the winner's time."""
        items = [c for c in self._columns.values() if c.link is Link.ITEM and c.spelled and not c.listed]
        for item, own in product(items, (column for column in flat if column.spelled and not column.listed)):
            ours: Feature = Term(item.field)
            theirs: Feature = Term(own.field)
            if _is_timed(item) and _is_timed(own):
                ours, theirs = Call("seconds", (ours,)), Call("seconds", (theirs,))
            elif not (
                item.numeric
                and own.numeric
                and own.field not in self._sides.twins
                and self._straddles(item, own)
            ):
                continue
            for end in ("lowest", "highest"):
                yield Scale(Operation(Call(end, (ours,)), "-", theirs), "guard", signed=True, endless=True)

    def _straddles(self, item: Column, own: Column) -> bool:
        """Whether two figures are of one unit and size, and the row's is at times within the items' range."""
        overlap = item.low < own.high and own.low < item.high
        return overlap and not item.units.isdisjoint(own.units) and self._are_of_a_size(item.field, own.field)

    def _are_of_a_size(self, one: str, other: str) -> bool:
        rows = [row for row in self._numbers if one in row and other in row]
        sizes = [median(abs(row[field]) for row in rows) for field in (one, other) if rows]
        return bool(rows) and max(sizes) <= _LIKE_SIZE * min(sizes)

    def _correlation(self, one: str, other: str) -> float:
        pairs = [(row[one], row[other]) for row in self._numbers if one in row and other in row]
        varied = all(len({*own}) > 2 for own in zip(*pairs, strict=True))
        return correlation(*zip(*pairs, strict=True)) if pairs and varied else 0.0


def _functions_of(column: Column) -> Iterator[Candidate]:
    kind = Decimal if column.numeric else datetime if column.ordered else str
    for name, function in FUNCTIONS.items():
        if function.tried and function.takes == (kind,):
            call = Call(name, (Term(column.field),))
            caution: Caution = "some" if function.cautious else "none"
            scale = Scale(call, caution, endless=not function.cautious)
            yield scale if function.tried == "range" else Category(call, caution)


def _is_timed(column: Column) -> bool:
    return all(as_seconds(key) is not None for key in column.values)


def _is_a_clock(column: Column) -> bool:
    """A time of day is neither before nor after a date."""
    moment = as_moment(min(column.values).upper())
    return bool(moment and "y" not in moment.parts)


def _measure(field: str) -> str:
    """What a field's name says that it measures. A unit such as `_km` does not say."""
    return " ".join(
        piece for piece in pieces(field.rpartition(".")[2]) if len(piece) > 2 and piece not in _SIGNS
    )


def _of_item(column: Column) -> Iterator[Candidate]:
    """An item against the others of its list, or against the one before it in a series."""
    term = Term(column.field)
    if column.numeric and column.link is Link.SERIES and not column.coded_number:
        yield Scale(Operation(term, "-", Call("previous", (term,))), signed=True, endless=True)
    elif (column.numeric or _is_timed(column)) and column.link is Link.ITEM and not column.listed:
        size = term if column.numeric else Call("seconds", (term,))
        yield from (
            Scale(Call("rank", (way,)), endless=True, unless=ties_in(way))
            for way in (size, Operation(None, "-", size))
        )
        yield Tests((Compare(ties_in(size), ">", Constant(Decimal())),), "none")


def _ends(own: Sequence[Column]) -> Iterator[Candidate]:
    """Whether an item is the last of its list, by the field that most items have."""
    items = [column for column in own if column.link is Link.ITEM and not column.listed]
    for column in sorted(items, key=lambda c: (-c.values.total(), c.ordered, c.field))[:1]:
        following = Call("following", (Term(column.field),))
        yield Tests((Compare(following, "=", Constant(Decimal())),), "none")


def _equalities(columns: Sequence[Column], outer: Sequence[Column]) -> Iterator[Candidate]:
    """Two fields that draw on the same words, as a winner's party and the last one: "held" or "gained"."""
    pairs = (*combinations(columns, 2), *((one, other) for one in columns for other in outer))
    for a, b in pairs:
        if _share_values(a, b):
            yield Tests(tuple(Compare(Term(a.field), sign, Term(b.field)) for sign in ("=", "!=")))


def _leaders(columns: Mapping[str, Column], flat: Sequence[Column]) -> Iterator[Candidate]:
    """The same, of the item that leads a list by its most printed figure."""
    items = [column for column in columns.values() if column.link is Link.ITEM]
    for column, other in (pair for pair in product(items, flat) if _share_values(*pair)):
        figures = (c for c in items if c.numeric and c.spelled and list_of(c.field) == list_of(column.field))
        if figure := max(figures, key=lambda c: c.spelled, default=None):
            leader = Call("leader", (Term(column.field), Term(figure.field)))
            yield Tests(tuple(Compare(leader, sign, Term(other.field)) for sign in ("=", "!=")), "guard")


def _printed_figures(columns: Iterable[Column]) -> list[Column]:
    """Those of the items of lists."""
    return [c for c in columns if c.link is Link.ITEM and c.numeric and c.spelled and not c.listed]


def _parts_of_totals(own: Sequence[Column]) -> Iterator[Candidate]:
    """An item's part of its list's total. Among many figures, that would only stand in for its size."""
    figures = _printed_figures(own)
    for term in (Term(c.field) for c in figures if c.low >= 0 and len(figures) <= _FEW_FIGURES):
        yield Scale(Operation(term, "/", Call("sum", (term,))), "none", endless=True)


def _shares(columns: Mapping[str, Column]) -> Iterator[Candidate]:
    """Whether all or only some of a list's items have a value that is never printed: "all has shipped"."""
    for column in (c for c in columns.values() if c.link is Link.ITEM and c.worded and not c.spelled):
        for key in sorted(column.values) if len(column.values) <= FEW_VALUES else ():
            share = Call("share", (Term(column.field), Constant(key)))
            yield Tests((Compare(share, "=", _ONE), Between(_SOME, share, 1 - _SOME)))


def _margins(columns: Mapping[str, Column]) -> Iterator[Candidate]:
    """How far the item at each end of a list is from the next, as it stands and as a share of its figure."""
    figures = _printed_figures(columns.values())
    for column in (c for c in columns.values() if c.link is Link.ITEM and c.spelled >= _GIVEN):
        if not (column.numeric or column.listed) and _is_timed(column):
            quickest = Operation(None, "-", Call("seconds", (Term(column.field),)))
            yield Scale(Call("margin", (quickest,)), endless=True)
    # Where items have many figures, only one that is nearly always given can be the result.
    figures = [c for c in figures if c.spelled >= _GIVEN][:_FEW_FIGURES] if figures[1:] else figures
    for column in figures:
        term = Term(column.field)
        for way, end in ((term, "highest"), (Operation(None, "-", term), "lowest")):
            yield Scale(margin := Call("margin", (way,)), endless=True)
            if column.low > 0:
                yield Scale(Operation(margin, "/", Call(end, (term,))), endless=True)


def _share_values(a: Column, b: Column) -> bool:
    words = not any(c.ordered or c.listed or c.link is Link.SERIES or c.field == NAME for c in (a, b))
    shared = a.values.keys() & b.values.keys() - FLAGS.keys() if words else ()
    return len(shared) >= max(2, _SHARED * min(len(a.values), len(b.values)))


def _families(columns: Sequence[Column]) -> Iterator[tuple[str, ...]]:
    """Unprinted fields whose names start alike, such as a chance of snow for each part of the day."""
    families: dict[str, list[Column]] = {}
    for column in columns:
        families.setdefault(column.family, []).append(column)
    for family in families.values():
        if family[1:] and not any(column.spelled for column in family):
            yield tuple(column.field for column in family)


def _may_pick(column: Column, gap: Operation, days: Iterable[str]) -> bool:
    """A flag picks a side only if it is named after one: `is_home`, but not `overtime`. A day never does."""
    sides = (part for field in gap.fields for part in pieces(field))
    return not column.values.keys() <= {*FLAGS, *days} or not {*pieces(column.field)}.isdisjoint(sides)
