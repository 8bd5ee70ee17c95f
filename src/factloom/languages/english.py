"""What English needs beyond its data file: the rules of its number words, articles and plurals."""

from functools import cached_property

from msgspec.structs import replace

from factloom.languages import english_nouns
from factloom.languages.base import Language
from factloom.languages.english_sounds import starts_with_vowel
from factloom.languages.numerals import Numerals

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
    "sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_ODD_ORDINALS = {
    "one": "first",
    "two": "second",
    "three": "third",
    "five": "fifth",
    "eight": "eighth",
    "nine": "ninth",
    "twelve": "twelfth",
}


def _ordinal(cardinal: str) -> str:
    last = cardinal.replace("-", " ").split()[-1]
    regular = last[:-1] + "ieth" if last.endswith("y") else last + "th"
    return cardinal.removesuffix(last) + _ODD_ORDINALS.get(last, regular)


class English(Language):
    @cached_property
    def numerals(self) -> Numerals:
        words = _SMALL.split()
        words += [ten + unit for ten in _TENS.split() for unit in ("", *(f"-{word}" for word in words[1:10]))]
        words += ["one hundred", *(f"one hundred {word}" for word in words[1:])]
        endings = {1: "st", 2: "nd", 3: "rd"}
        return replace(
            super().numerals,
            cardinals=tuple(words[:100]),
            ordinals=tuple(map(_ordinal, words)),
            suffixes=tuple("th" if n // 10 == 1 else endings.get(n % 10, "th") for n in range(100)),
        )

    def article(self, written: str, following: str) -> str:
        if written not in ("a", "an", "A", "An", "AN") or not following.strip():
            return written
        return written[0] + ("N" if written == "AN" else "n") * starts_with_vowel(following)

    def plural(self, phrase: str) -> str:
        return english_nouns.plural(phrase)

    def singular(self, phrase: str) -> str | None:
        return english_nouns.singular(phrase)
