"""The notation of formats: steps joined by semicolons, as in `$#,##0.0 million; negative`."""

import re
from decimal import Decimal
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.errors import NotationError, did_you_mean
from factloom.core.templates import PRONOUN, Slot
from factloom.languages import language_for
from factloom.languages.declension import CASE_NAMES

CASES = ("lower", "uncapitalised", "title", "proper", "upper")
USUAL, CODE = "usual", "code"
# A number as it stands, and never a word: not even "no" for zero.
IN_FIGURES = "0.*"
PLURAL, VOWEL, RUNS = "plural", "vowel", "runs"
# Seconds as a stopwatch shows them, from a minute up: 1:53.4.
CLOCK = "clock"
POSITIVE, NEGATIVE = "positive", "negative"
# The steps that give a word for 0 and for 1, and print no other value: `one une`.
COUNTS = ("zero", "one")
DATE_SYMBOL = re.compile(r"'[^']*'|\[[:.]mm\]|MMM\.|do|([A-Za-z])\1*")

_SWITCHES = ("percent", "fixed", "whole", "ordinal", CLOCK, PLURAL, "spaced", VOWEL, RUNS)
_CHOICES = {"case": CASES, "table": (USUAL, CODE), "sign": (POSITIVE, NEGATIVE)}
_DATE_SYMBOLS = "d dd do M MM MMM MMM. MMMM y yy yyyy EEE EEEE H HH h hh mm ss [:mm] [.mm] a aa A AA"
_PATTERN = re.compile(
    r"(\+?)([^#@\d+]*)(#,##)?(?:(0{1,30})(?:\.(?=[0#*])(0{0,30})(#{0,30}|\*))?|(@{1,30}))((?![.,]?$)[^#@\d*]*|)"
)
_WORDS = re.compile(r"words(?: below (\d{1,9}))?")
_COUNT = re.compile(r"(zero|one) ([^\W\d_]+)")
_AMOUNT = re.compile(r"(nearest|times) ((?=[\d.]*[1-9])\d{1,15}(?:\.\d{1,15})?)")
_EXAMPLES = "A format looks like #,##0.0 or 'date d MMMM y' or 'words below 10'; join steps with ';'."


class Pattern(Struct, frozen=True):
    """A figure with at least `least` decimals and at most `most`; with `most` None, it is never rounded."""

    plus: bool = False
    prefix: str = ""
    grouped: bool = False
    width: int = 1
    least: int = 0
    most: int | None = None
    significant: int = 0
    suffix: str = ""


class Format(Struct, frozen=True):
    """A parsed format. Whole numbers below `words` are written out.

    `count` has the only number that it prints, and the word for that.
    `declined` are grammatical cases, in all of which the value must have one and the same form.
    """

    pattern: Pattern | None = None
    times: Decimal | None = None
    nearest: Decimal | None = None
    words: int = 0
    sign: str = ""
    percent: bool = False
    fixed: bool = False
    whole: bool = False
    ordinal: bool = False
    clock: bool = False
    date: str = ""
    table: str = ""
    article: str = ""
    plural: bool = False
    spaced: bool = False
    case: str = ""
    declined: tuple[str, ...] = ()
    vowel: bool = False
    runs: bool = False
    count: tuple[int, str] | None = None

    @property
    def numeric(self) -> bool:
        return bool(self.pattern or self.clock or self.nearest or self.words or self.needs_number)

    @property
    def needs_number(self) -> bool:
        """Whether it, or the wording around it, would be false of a value that is no number."""
        affixed = self.pattern and (self.pattern.prefix or self.pattern.suffix)
        return bool(affixed or self.sign or self.percent or self.times or self.ordinal or self.count)


@lru_cache(maxsize=4096)
def parse_format(spec: str) -> Format:
    parsed, offset = Format(), 0
    for piece in spec.split(";"):
        if step := piece.strip():
            at = offset + piece.index(step)
            name, setting = _step(step, at)
            if getattr(parsed, name):
                raise NotationError(f"'{step}' clashes with an earlier step", at, "Keep one of the two.")
            parsed = replace(parsed, **{name: setting})
        offset += len(piece) + 1
    if parsed.date and parsed.numeric:
        raise NotationError("this format is for both a date and a number", 0, "Keep one of the two.")
    return parsed


def format_of(slot: Slot) -> Format:
    """A pronoun has its word in the place of a format."""
    return parse_format("" if slot.derive == PRONOUN else slot.format)


def join_steps(*steps: str) -> str:
    return "; ".join(filter(None, steps))


def without_step(spec: str, name: str) -> str:
    return join_steps(*(step.strip() for step in spec.split(";") if step.split()[:1] != [name]))


def _step(step: str, at: int) -> tuple[str, object]:
    if step in _SWITCHES:
        return step, True
    for name, choices in _CHOICES.items():
        if step in choices:
            return name, step
    if step.startswith("date "):
        return "date", _date(step.removeprefix("date "), at + len("date "))
    if found := _WORDS.fullmatch(step):
        return "words", int(found[1] or 1000)
    if found := _COUNT.fullmatch(step):
        return "count", (COUNTS.index(found[1]), found[2])
    if found := _AMOUNT.fullmatch(step):
        return found[1], Decimal(found[2])
    if (found := _PATTERN.fullmatch(step)) and not step.startswith(("nearest", "times", "words")):
        plus, prefix, grouped, zeros, least, more, significant, suffix = found.groups("")
        most = None if more == "*" else len(least + more)
        width = len(zeros) or 1
        return "pattern", Pattern(
            bool(plus), prefix, bool(grouped), width, len(least), most, len(significant), suffix
        )
    if set(step.split("/")) <= set(CASE_NAMES):
        return "declined", tuple(step.split("/"))
    if step in _articles():
        return "article", step
    chosen = [choice for own in _CHOICES.values() for choice in own]
    fix = did_you_mean(step, [*_SWITCHES, *CASE_NAMES, "words", *chosen])
    raise NotationError(f"'{step}' is not a format", at, fix or _EXAMPLES)


def _articles() -> tuple[str, ...]:
    english, german = language_for("en"), language_for("de")
    return english.indefinite[0], *english.definite, *german.definite


def _date(pattern: str, at: int) -> str:
    symbols = [found for found in DATE_SYMBOL.finditer(pattern) if found[0][0] != "'"]
    fix = f"The parts are {_DATE_SYMBOLS}; put other words in single quotes."
    if not symbols:
        raise NotationError("this format prints no part of the date", at, fix)
    for found in symbols:
        if found[0] not in _DATE_SYMBOLS.split():
            raise NotationError(f"'{found[0]}' is not a part of a date", at + found.start(), fix)
    return pattern
