"""Read a field's name as a person would: `elevation_(in_metres)` is an elevation, and its unit is metres."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

from msgspec import Struct

_NAME_WORD = re.compile(
    r"\d+(?:st|nd|rd|th|h)(?![a-z])|[A-ZÀ-Þ]+(?![a-zß-ÿ])\d?|[^\W\d_][^\W\d_A-ZÀ-Þ]*(?:(?<=m)[23]|(?<=co)2)?|\d+|[%€$£]"
)
_LONGEST_UNIT = 3


class Label(Struct, frozen=True):
    """A field's name as words in lower case, the same as they are printed, and the unit that it gives.

    `place` orders the names that the glossary has, before all others.
    """

    words: str
    printed: str
    unit: str = ""
    place: int = 0
    is_only_a_unit: bool = False


class LabelReader:
    """`english` and `own` are the files of two phrase books. A name may be in either language."""

    def __init__(self, code: str, english: Mapping[str, Any], own: Mapping[str, Any]) -> None:
        self._code, self._is_english = code, own is english
        self._capitalises = own.get("frames", {}).get("capitalises", False)
        self._filler = re.compile(english["naming"]["filler"], re.IGNORECASE)
        self._short: dict[str, str] = english["abbreviations"] | own.get("abbreviations", {})
        self._units: dict[str, str] = english["symbols"] | own.get("units", {})
        self._rewrites: dict[str, str] = english["rewrites"]

    def read(self, name: str) -> Label:
        written = _NAME_WORD.findall(name.removesuffix("(s)")) or [name]
        written, unit = self._without_unit([w for w in written if not self._filler.fullmatch(w)] or written)
        bare = " ".join(written).lower() in self._units
        english = " ".join(self._in_english(word, name) for word in written)
        for pattern, rewritten in self._rewrites.items():
            if found := re.fullmatch(pattern, english, re.I) or re.fullmatch(pattern, english + unit, re.I):
                english = found.expand(rewritten)
        if self._is_english:
            return Label(english.lower(), english, unit, is_only_a_unit=bare)
        own = " ".join(word[:1].upper() + word[1:] if self._capitalises else word for word in written)
        glossary = _glossary(self._code)
        place, printed = glossary.get(english.lower().removeprefix("has "), (len(glossary), own))
        return Label(english.lower(), printed, unit, place, bare)

    def in_english(self, words: str) -> Sequence[str]:
        """The glossary's English names for a name in this language."""
        return _reversed_glossary(self._code).get(words, ())

    def _without_unit(self, written: list[str]) -> tuple[list[str], str]:
        """A price per square foot is not measured in square feet."""
        for size in range(_LONGEST_UNIT, 0, -1):
            rest = written[:-size]
            if unit := self._units.get(" ".join(written[-size:]).lower(), ""):
                last = rest[-1].lower() if rest else ""
                if last == "per":
                    break
                return (rest[:-1] if last == "in" else rest) or written, unit
        return written, ""

    def _in_english(self, word: str, name: str) -> str:
        if spelled := self._short.get(word.lower()):
            return spelled
        initials = not re.search(r"[aeiouy\d]", word.lower()) or (word.isupper() and not name.isupper())
        return word.upper() if initials and word.isascii() else word.lower()


@cache
def _glossary(code: str) -> dict[str, tuple[int, str]]:
    """For each English name, its place and its translation. A language with no column has none."""
    table = tomllib.loads(Path(__file__).with_name("glossary.toml").read_text(encoding="utf-8"))
    codes = table["languages"].split()
    rows = enumerate(table["names"].items() if code in codes else ())
    return {
        name: (place, row.split(" | ")[codes.index(code)])
        for place, (names, row) in rows
        for name in names.split("|")
    }


@cache
def _reversed_glossary(code: str) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for name, (_, own) in _glossary(code).items():
        found.setdefault(own.lower(), []).append(name)
    return found
