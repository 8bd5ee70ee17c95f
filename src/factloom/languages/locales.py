"""Numbers, dates and lists for a language with no module of its own, from the Unicode CLDR through Babel."""

import re
from typing import TYPE_CHECKING

from factloom.languages.calendar import Calendar
from factloom.languages.numerals import Marks, Numerals, Scale

if TYPE_CHECKING:
    from babel import Locale


def numerals_of(code: str) -> Numerals:
    locale = _locale(code)
    symbols = locale.number_symbols["latn"]
    forms = locale.compact_decimal_formats.get("long", {})

    def word(form: str, power: int) -> str:
        pattern = forms.get(form, {}).get(str(10**power))
        found = re.fullmatch(r"0(\s\w+)", pattern.pattern) if pattern else None
        return found[1] if found else ""

    scales = tuple(Scale(n, word("other", n), word("one", n)) for n in (6, 9, 12) if word("other", n))
    return Numerals(Marks(symbols["decimal"], symbols["group"]), scales=(scales,))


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


def conjunction_of(code: str) -> str:
    pair: str = _locale(code).list_patterns["standard"]["2"]
    return pair.format("", "").strip()


def _locale(code: str) -> "Locale":
    from babel import Locale, UnknownLocaleError

    parts = code.replace("-", "_").split("_")
    for name in ("_".join(parts), parts[0]):
        try:
            return Locale.parse(name)
        except (ValueError, UnknownLocaleError):
            continue
    return Locale("root")
