"""Read the numbers of a text, in figures or in words, and tell the formats that could have printed them."""

import re
from collections.abc import Iterator

from msgspec import Struct

from factloom.languages import Language
from factloom.languages.numerals import SPACES
from factloom.spelling.formats import CLOCK, join_steps

CURRENCIES = "$£€¥₹₩₽₺₪₦"

_DURATION = re.compile(r"(?<![\w:.])(?:(\d{1,3}):)?(\d{1,2}):([0-5]\d(?:[.,]\d{1,6})?)(?![\w:])")
_WORD = re.compile(r"[^\W\d_]+")
# House styles spell out numbers below one of these.
_WORD_LIMITS = (10, 11, 13, 21, 100)
_SCORE = re.compile(r"(?<![\w.,:])(0|[1-9][0-9]{0,2}):(0|[1-9][0-9]{0,2})(?![.,:]?\d)")
_LONGEST_NUMBER = 4
# A figure starts a word, or follows a label of a letter or two: Q3, FY2031.
_STARTS = r"(?:(?<![^\W_])|(?<=\b[A-Z])|(?<=\b[A-Z]{2}))"


class Figure(Struct, frozen=True, gc=False):
    """`unit` is what its last digit counts, and `step` what its last digit other than zero does."""

    start: int
    end: int
    value: float
    unit: float = 1.0
    step: float = 1.0
    sign: str = ""
    currency: str = ""
    digits: str = ""
    decimals: int = 0
    scale: str = ""
    ordinal: bool = False
    labelled: bool = False
    clock: bool = False

    def specs(self, rounded: bool) -> tuple[str, ...]:
        """Formats that keep every digit come first: rounding is learned only where nothing else explains."""
        ordinal = "ordinal" * self.ordinal
        if self.clock:
            return (CLOCK,)
        if not self.digits:
            limits = [f"words below {limit}" for limit in _WORD_LIMITS if self.value < limit]
            ways = ["words"] if self.ordinal and self.value >= 10 else [*limits, "words"]
            return tuple(join_steps(ordinal, way, case) for case in ("", "title") for way in ways)
        if self.ordinal:
            return (ordinal,)
        plus = "+" * (self.sign == "+")
        wholes = ["#,##0"] if not self.digits.isdigit() else ["0"] if len(self.digits) > 3 else ["#,##0", "0"]
        if len(self.digits) > 1 and self.digits[0] == "0":
            wholes = ["0" * len(self.digits)]
        zeros = "0" * self.decimals
        tails = [".*", f".{zeros}*"] if zeros else [".*"]
        if self.scale:
            tails = []
        if rounded or self.scale:
            tails += [f".{zeros}", f".{'#' * self.decimals}"] if zeros else [".#", ""]
        bodies = [whole + tail for tail in tails for whole in wholes] + ["@@@"] * bool(self.scale)
        specs = [plus + self.currency + body + self.scale for body in bodies]
        if not self.scale and (self.decimals == 2 or (self.currency and not self.decimals)):
            specs[:0] = [f"{plus}{self.currency}{whole}.00*; whole" for whole in wholes]
        if self.scale:
            specs += [f"{spec}; fixed" for spec in specs]
        elif rounded and self.step > self.unit and not self.decimals:
            steps = (10**power for power in range(len(f"{self.step:.0f}") - 1, 0, -1))
            specs += [f"{plus}{self.currency}{wholes[0]}; nearest {step}" for step in steps]
        return tuple(specs if plus or self.currency or self.scale else ["", *specs])


class FigureReader:
    def __init__(self, language: Language) -> None:
        self._language, numerals = language, language.numerals
        self._powers = {
            text.lower() if len(text) > 2 else text: (scale.power, scale.text)
            for family in numerals.scales
            for scale in family
            for text in scale.spellings
        }
        group = f"[{SPACES}]" if numerals.marks.group in SPACES else re.escape(numerals.marks.group)
        # The case of a lone letter tells one scale from another, or from a unit.
        ordered = map(re.escape, sorted(self._powers, key=len, reverse=True))
        scales = "|".join(f"(?i:{text})" if len(text) > 2 else text for text in ordered) or "(?!)"
        suffixes = "|".join(dict.fromkeys(numerals.suffixes)) or "(?!)"
        self._figure = re.compile(
            rf"(?:(?<![^\s(\[])([-+−]))?([{CURRENCIES}]?){_STARTS}(?<!\d[.,:])"
            rf"([0-9]{{1,3}}(?:{group}[0-9]{{3}}){{1,9}}|[0-9]{{1,30}})"
            rf"(?:{re.escape(numerals.marks.decimal)}([0-9]{{1,30}}))?(?![.,:]?\d)"
            rf"(?:({suffixes})\b|({scales})(?!\w))?"
        )
        self._worded = {
            tuple(_WORD.findall(word)): (number, ordinal)
            for ordinal, words in ((False, numerals.cardinals), (True, numerals.ordinals))
            for number, word in enumerate(words)
            if word
        }
        self._first_words = {words[0] for words in self._worded}

    def read(self, text: str, lower: str, nothing: bool = False) -> list[Figure]:
        """In order. A figure comes with its scale word, then without: a row may count in millions.

        With `nothing`, the "no" of "no rooms" is a zero.
        """
        zeros = self._zeros(lower) if nothing and self._language.contact.zero else ()
        return sorted(
            (*self.in_figures(text), *self._in_words(lower), *zeros), key=lambda figure: figure.start
        )

    def durations(self, text: str) -> Iterator[Figure]:
        """Such as 1:53.4, in seconds. They may as well be times of day, so only an equal value gives them."""
        for found in _DURATION.finditer(text):
            hours, minutes, seconds = (float(part.replace(",", ".")) for part in found.groups("0"))
            yield Figure(
                *found.span(), round(3600 * hours + 60 * minutes + seconds, 6), digits=found[0], clock=True
            )

    def scores(self, text: str) -> Iterator[tuple[Figure, Figure]]:
        """The two figures of "3:1". It may as well be a time, so only a row that has both gives them."""
        for found in _SCORE.finditer(text):
            first, second = (Figure(*found.span(n), float(found[n]), digits=found[n]) for n in (1, 2))
            yield first, second

    def _zeros(self, lower: str) -> Iterator[Figure]:
        for found in re.finditer(rf"\b{self._language.contact.zero}(?= (\w+))", lower):
            if self._language.counts(found[1]):
                yield Figure(*found.span(), 0)

    def in_figures(self, text: str) -> Iterator[Figure]:
        for found in self._figure.finditer(text):
            sign, currency, digits, decimals, suffix, scale = found.groups("")
            whole = re.sub(r"\D", "", digits)
            value = float(f"{whole}.{decimals}") * (-1 if sign in ("-", "−") else 1)
            unit = 10.0 ** -len(decimals)
            step = unit if decimals or not value else 10.0 ** (len(whole) - len(whole.rstrip("0")))
            look = (sign, currency, digits, len(decimals))
            labelled = not currency and text[found.start() - 1 : found.start()].isalpha()
            if scale and not labelled:
                power, name = self._powers.get(scale) or self._powers[scale.lower()]
                size = 10.0**power
                yield Figure(found.start(), found.end(), value * size, unit * size, step * size, *look, name)
            end = found.end() - len(scale)
            yield Figure(
                found.start(), end, value, unit, step, *look, ordinal=bool(suffix), labelled=labelled
            )

    def _in_words(self, lower: str) -> Iterator[Figure]:
        if self._first_words.isdisjoint(_WORD.findall(lower)):
            return
        words = list(_WORD.finditer(lower))
        taken = 0
        for n, word in enumerate(words):
            if n < taken or word[0] not in self._first_words:
                continue
            for last in reversed(range(n, min(n + _LONGEST_NUMBER, len(words)))):
                end = words[last].end()
                if known := self._worded.get(tuple(re.split("[- ]", lower[word.start() : end]))):
                    yield Figure(word.start(), end, known[0], ordinal=known[1])
                    taken = last + 1
                    break
