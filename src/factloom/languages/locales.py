"""Numbers, dates and lists that a language's file leaves out, from the Unicode CLDR through Babel."""

import re
from collections.abc import Callable
from datetime import date
from decimal import Decimal
from functools import lru_cache
from typing import TYPE_CHECKING

from factloom.languages.calendar import Calendar
from factloom.languages.numerals import Marks, ScaleWord

if TYPE_CHECKING:
    from babel import Locale


def marks_of(code: str) -> Marks:
    symbols = _locale(code).number_symbols["latn"]
    return Marks(symbols["decimal"], symbols["group"])


def scales_of(code: str) -> tuple[ScaleWord, ...]:
    """Millions and above, each in the form that it takes after every kind of count."""
    patterns = _locale(code).compact_decimal_formats.get("long", {})
    scales = []
    for power in (6, 9, 12):
        given = ((category, own.get(str(10**power))) for category, own in sorted(patterns.items()))
        found = ((category, re.fullmatch(r"0(\s\w+)", each.pattern)) for category, each in given if each)
        words = {category: word[1] for category, word in found if word}
        if "other" in words:
            scales.append(ScaleWord(power, words.pop("other"), tuple(words.items())))
    return tuple(scales)


def plural_rule(code: str) -> Callable[[Decimal], str]:
    return _locale(code).plural_form


def calendar_of(code: str) -> Calendar:
    locale = _locale(code)

    def names(kind: str, width: str) -> tuple[str, ...]:
        return tuple(name for _, name in sorted(getattr(locale, kind)["format"][width].items()))

    short = names("months", "abbreviated")
    links = re.findall(r"'(\w+)'", locale.date_formats["long"].pattern)
    return Calendar(
        names("months", "wide"),
        tuple(name.rstrip(".") for name in short),
        short,
        names("days", "wide"),
        tuple(name.rstrip(".") for name in names("days", "abbreviated")),
        tuple(dict.fromkeys(links)),
    )


def month_and_year(code: str, day: date) -> str:
    from babel.dates import format_skeleton

    return format_skeleton("yMMMM", day, locale=_locale(code))


def conjunction_of(code: str) -> str:
    pair: str = _locale(code).list_patterns["standard"]["2"]
    return pair.format("", "").strip()


@lru_cache(maxsize=64)
def _locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    parts = code.replace("-", "_").split("_")
    for name in ("_".join(parts), parts[0]):
        try:
            return Locale.parse(name)
        except (ValueError, UnknownLocaleError):
            continue
    return Locale("root")
