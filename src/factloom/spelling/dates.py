"""Print dates and times by a pattern, whose letters follow Unicode's (TR35, "Date Field Symbol Table")."""

import re
from datetime import datetime

from factloom.core.values import YEAR_AND_MONTH, Moment
from factloom.languages import Language
from factloom.spelling.formats import DATE_SYMBOL

_YEAR = re.compile(r"\d{4}", re.ASCII)
_DAY_BEFORE_MONTH = re.compile(r"\bd(?= MMM)")


def is_month(value: str) -> bool:
    """Whether it can be little else: 2031-03, but neither the season 2011-12 nor the code 4410-02."""
    if value[4:5] != "-" or not YEAR_AND_MONTH.fullmatch(value):
        return False
    year, month = int(value[:4]), int(value[5:])
    return year // 100 in (19, 20) and 1 <= month <= 12 and month != (year + 1) % 100


def write_date(moment: Moment, pattern: str, language: Language) -> str | None:
    """None if the pattern asks for a part that the value lacks; but a month can stand for a full date."""
    if moment.parts == "yM" and "y" in pattern and "d" in pattern and language.calendar.in_month:
        pattern = "MMMM y"
    if any(found[0][0] not in f"'{moment.parts}" for found in DATE_SYMBOL.finditer(pattern)):
        return None
    if moment.at.day == 1 and language.first_of_month:
        pattern = _DAY_BEFORE_MONTH.sub(f"'{language.first_of_month}'", pattern)
    return DATE_SYMBOL.sub(lambda found: write_part(moment.at, found[0], language), pattern)


def preposition(word: str, value: str, language: Language) -> str:
    """The word that leads to a day, changed to suit a value that is only a month or a year.

    A day can follow its verb with no preposition, but a year cannot: "born May 4, 1823", "born in 1823".
    """
    calendar = language.calendar
    bare = word.isalpha() and word.islower() and word not in language.grammar.small_words
    if word.lower() != calendar.on_day and not bare:
        return word
    suited = (
        calendar.in_month
        if YEAR_AND_MONTH.fullmatch(value)
        else calendar.in_year
        if _YEAR.fullmatch(value)
        else word
    )
    if bare:
        return word if suited in (word, "") else f"{word} {suited}"
    return suited[0].upper() + suited[1:] if word[0].isupper() else suited


def write_part(at: datetime, symbol: str, language: Language) -> str:
    calendar = language.calendar
    match symbol:
        case "MMMM":
            return calendar.months[at.month - 1]
        case "MMM.":
            return calendar.press_months[at.month - 1]
        case "MMM":
            return calendar.short_months[at.month - 1]
        case "EEEE":
            return calendar.days[at.weekday()]
        case "EEE":
            return calendar.short_days[at.weekday()]
        case "do":
            return f"{at.day}{language.numerals.suffix(at.day)}"
        case "yy":
            return f"{at.year % 100:02}"
        case "[:mm]" | "[.mm]":
            return f"{symbol[1]}{at.minute:02}" if at.minute else ""
        case "a" | "aa" | "A" | "AA":
            half = ("{}m" if len(symbol) == 1 else "{}.m.").format("ap"[at.hour // 12])
            return half.upper() if symbol.isupper() else half
    if symbol[0] == "'":
        return symbol[1:-1]
    clock = (at.hour - 1) % 12 + 1
    numbers = {"y": at.year, "M": at.month, "d": at.day, "H": at.hour, "h": clock, "m": at.minute}
    return str(numbers.get(symbol[0], at.second)).zfill(len(symbol))
