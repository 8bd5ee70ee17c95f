"""Find the dates and times of a text, and work out the pattern that prints a value as each is written."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import product

from factloom.core.conditions import Term
from factloom.core.facts import Facts
from factloom.core.templates import Slot
from factloom.core.values import MONTH_PARTS, Moment, as_moment
from factloom.languages import Language
from factloom.spelling.dates import write_part
from factloom.spelling.tables import NumberReading

WEEKDAY, MONTH = "weekday", "month"

_PIECE = re.compile(
    r"(?i:[ap]\.m\.)|[:.]\d\d(?= ?(?i:[ap]\.?m))|\d+(?:(?![apAP]\.?[mM])[a-z]{2}\b)?|[^\W\d_]+\.?|."
)
_CLOCK = r"\d\d?[.h]\d\d"
_DAY = re.compile(r"\w+")
_DAY_SYMBOLS = ("y", "MMMM", "MMM.", "MMM", "EEEE", "EEE", "d", "do", "dd", "MM", "M", "yy")
_MINUTES = ("[:mm]", "[.mm]")
_TIME_SYMBOLS = ("HH", "H", "h", "hh", "mm", "ss", "a", "aa", "A", "AA")
# The orders in which the parts of a date or a time are written anywhere.
_ORDERS = re.compile(r"E?(?:d|dMy?|Mdy?|yMd)|My|E|M|Hm?s?|hm?s?[aA]")


class DateReader:
    def __init__(self, language: Language) -> None:
        self._language = language
        calendar = language.calendar
        month = _either((*calendar.months, *calendar.press_months, *calendar.short_months))
        dotted = _either(name for name in calendar.short_months if name not in calendar.months)
        month = rf"(?:{dotted}\.(?= ?\d)|{month})"
        weekday = _either((*calendar.days, *calendar.short_days))
        link = rf"(?: {_either(calendar.links)})?"
        day = rf"\d\d?(?:{_either((*language.numerals.suffixes, '.'))})?"
        year = rf"(?: ?,)?{link} ?\d{{4}}"
        # "the 4th of May" takes its article along, which "May 4" must not be left with.
        article = _either(word for word in calendar.links if (word,) == language.definite)
        opening = rf"(?:{article} (?=\d\d?[a-z]))?"
        # One end of a span may leave its month to the other: "3 to 7 May", "May 3-7".
        joint = rf"(?: ?[-–] ?| {_either(language.grammar.prepositions | language.grammar.conjunctions)} )"
        first_day = rf"{day}(?={joint}(?:{weekday},? )?{day}{link} {month}(?!\w))"
        self._last_day = re.compile(rf"{joint}({day})(?![.,:]?\w| {month})", re.IGNORECASE)
        self._hour = re.compile(rf"\d\d?(?= {_either(calendar.on_the_hour)}(?!\w))", re.IGNORECASE)
        self._dates = re.compile(
            rf"(?<![\w.])(?:(?:{weekday},?{link} )?"
            rf"(?:{opening}{day}{link}[ -]{month}|{month}{link} {day}(?<!\.)(?!\w))"
            rf"(?:{year}|-\d{{4}})?|(?:{weekday},? )?{first_day}|{self._hour.pattern}"
            rf"|{month}{year}|\d\d?([./-])\d\d?\1(?:\d{{4}}|\d\d)|\d{{4}}([./-])\d\d?\2\d\d?"
            rf"|\d\d?(?:[:.]\d\d){{0,2}} ?(?:[ap]m|[ap]\.m\.)|\d\d?(?::\d\d){{1,2}}|{_CLOCK}(?![.,]\d)"
            rf"|(?P<{WEEKDAY}>{_either(calendar.days)})|(?P<{MONTH}>{_either(calendar.months)}))(?!\w)",
            re.IGNORECASE,
        )

    def read(self, text: str) -> list[re.Match[str]]:
        """`lastgroup` is `weekday` or `month` where that name stands alone."""
        dates = list(self._dates.finditer(text))
        open_ended = (date for date in dates if date[0][0].isalpha() and date[0][-1].isdigit())
        ends = filter(None, (self._last_day.match(text, date.end()) for date in open_ended))
        return [*dates, *filter(None, (_DAY.match(text, *end.span(1)) for end in ends))]

    def specs(self, date: re.Match[str], moment: Moment) -> tuple[str, ...]:
        """The formats that print this moment as the text has it; none if that is another date."""
        written = date[0]
        timed = ":" in written or written.replace(".", "").lower().endswith(("am", "pm"))
        timed = timed or bool(re.fullmatch(_CLOCK, written) or self._hour.match(date.string, date.start()))
        symbols = [s for s in (_TIME_SYMBOLS if timed else _DAY_SYMBOLS) if s[0] in moment.parts]
        pieces = _PIECE.findall(written)
        choices = []
        for n, piece in enumerate(pieces):
            found = list(self._symbols(piece, symbols, moment, timed))
            if not found:
                return ()
            if timed and n == 0 and not re.search(r"[:.h]\d", written):
                # "3 p.m." must not print for half past three.
                found = [symbol for symbol in found if len(symbol) == 1 or piece[0] == "0"]
                found = [symbol + own for symbol in found for own in _MINUTES if not moment.at.minute]
            choices.append(found)
        lower = "; lower" * (written.islower() and not timed and self._language.calendar.months[0].istitle())
        patterns = ("".join(parts) for parts in product(*choices) if _ORDERS.fullmatch(_order(parts)))
        return tuple(f"date {pattern}{lower}" for pattern in patterns)

    def _symbols(self, piece: str, symbols: list[str], moment: Moment, timed: bool) -> Iterator[str]:
        if not any(map(str.isalnum, piece)):
            yield piece
        elif piece.lower() in self._language.calendar.links or (timed and piece == "h"):
            yield f"'{piece.lower()}'"
        elif piece[0] in ":.":
            if "m" in moment.parts and int(piece[1:]) == moment.at.minute:
                yield from (f"[{piece[0]}mm]", f"{piece[0]}mm")[not moment.at.minute :]
        else:
            for symbol in symbols:
                part = write_part(moment.at, symbol, self._language)
                if part == piece or (not timed and part.lower() == piece.lower()):
                    yield symbol
                elif symbol == "MMM" and f"{part}.".lower() == piece.lower():
                    yield "MMM."
                elif symbol == "do" and piece[:-2] == str(moment.at.day) and piece[-2:].isalpha():
                    yield symbol


def moment_of(reading: NumberReading, facts: Facts, n: int) -> Moment | None:
    """The date that a reading stands for: the fact's own, or an earlier month."""
    if not (feature := Slot(reading.field, derive=reading.derive).feature):
        return as_moment(facts[n].value)
    found = feature.values(facts, facts[n])
    return Moment(found[0], MONTH_PARTS) if len(found) == 1 and isinstance(found[0], datetime) else None


def earlier_months(field: str, written: str) -> list[NumberReading]:
    """The month before, and the same month a year before. `written` is what `read` calls that wording."""
    steps = (1,) if written == MONTH else () if written else (1, 12)
    return [NumberReading(field, written, f"=back({Term(field)}, {months})") for months in steps]


def _order(parts: Iterable[str]) -> str:
    letters = (re.search("[A-Za-z]", part) for part in parts if part[0] != "'")
    return "".join(found[0] for found in letters if found)


def _either(words: Iterable[str]) -> str:
    ordered = sorted(dict.fromkeys(words), key=len, reverse=True)
    return f"(?:{'|'.join(map(re.escape, ordered)) or '(?!)'})"
