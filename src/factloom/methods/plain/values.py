"""All that plain wording knows of a value: its form, and the format that prints it."""

import re
from functools import lru_cache

from msgspec import Struct

from factloom.core.facts import Fact
from factloom.core.values import FLAGS, as_moment, as_number
from factloom.languages.plain import PhraseBook
from factloom.model.parts import Parts
from factloom.model.records import Field
from factloom.spelling.formats import CODE, DATE_SYMBOL, join_steps, parse_format

_COUNTS = frozenset(("one", "several", "year"))
NUMBERS = _COUNTS | {"zero", "decimal", "negative"}
# The forms of the two ends of a span.
ENDS = NUMBERS | {"measure", "day", "month", "time"}
# The forms that each word of a saying's `takes` stands for, where it is not itself a form.
TAKES = {"count": _COUNTS, "number": NUMBERS, "noun": {"words"}, "name": {"words"}}

_MEASURE = re.compile(r"[^\w\s]?\s?\d")
_WORD = re.compile(r"[^\W\d_]+[®™]?")
_YEARS = range(1000, 2101)
_LONGEST_PHRASE = 120
_LONGEST_CODE, _ENDING = 3, 2
_REMEMBERED = 20_000
_MARKED_FROM = 1000
_GROUPED = "#,##0.*"
_UNKNOWN = Field("", 0, 0, "usual")


class Traits(Struct, frozen=True):
    """Values with equal traits are worded alike. With no `form`, the value cannot be said plainly.

    `common` tells that all its words are common ones, and `plural` that it looks like a plural. A `sort`
    is a noun for what a thing is: "pub", "hatchback". A `proper` one keeps a capital, as a name does.
    """

    form: str
    format: str = ""
    common: bool = False
    plural: bool = False
    sort: bool = False
    proper: bool = False


class Values:
    def __init__(self, parts: Parts, book: PhraseBook) -> None:
        self._parts, self._book = parts, book
        self._traits = lru_cache(_REMEMBERED)(self._of)

    def traits(self, fact: Fact) -> Traits:
        return self._traits(fact.field, fact.value)

    def _of(self, name: str, value: str) -> Traits:
        field, key = self._parts.fields.get(name, _UNKNOWN), value.casefold()
        if key in self._parts.edits.wording.get(name, ()):
            return Traits("words")
        if key in FLAGS and (field.kind == "flag" or (not field.kind and key.isalpha() and key[1:])):
            return Traits(FLAGS[key])
        if parse_format(field.format).table == CODE:
            spelled = self._parts.speller.write(Fact(name, name, value), parse_format(field.format))
            # A table may only inflect a word, as "witte" does "wit". And a long new value is no code.
            inflected = spelled and spelled.startswith(value) and len(spelled) <= len(value) + _ENDING
            if not (inflected or (not spelled and len(value) > _LONGEST_CODE and value[1:].islower())):
                return Traits("words" if spelled else "", field.format)
        if name != self._parts.profile.topic and self._book.is_a("placeholder", key):
            return Traits("")
        return self._figure(name, field, value) or self._date(field, value) or self._words(field, value)

    def _figure(self, name: str, field: Field, value: str) -> Traits | None:
        number = as_number(value)
        if number is None or re.match(r"0\d", value):
            return None
        if number < 0 or number % 1:
            form = "negative" if number < 0 else "decimal"
        else:
            form = {0: "zero", 1: "one"}.get(int(number), "year" if int(number) in _YEARS else "several")
        if parse_format(field.format).numeric:
            return Traits(form, field.format)
        dated = form == "year" and (not field.span or all(float(end) in _YEARS for end in field.span))
        label = self._book.label(name.rpartition(".")[2])
        dated &= not (label.unit or any(self._book.is_a(part, label.words) for part in ("money", "amount")))
        counts = not (dated or self._book.is_a("identifier", label.words))
        # Texts that print thousands with no mark show that the figure is a label, or that they want none.
        bare = field.said and field.span and float(field.span[1]) >= _MARKED_FROM
        return Traits(form, _GROUPED if counts and not bare else "")

    def _date(self, field: Field, value: str) -> Traits | None:
        if not (moment := as_moment(value)):
            return None
        day, time, frames = "d" in moment.parts, "H" in moment.parts, self._book.frames
        form = "moment" if day and time else "day" if day else "time" if time else "month"
        own = {"day": frames.day, "month": frames.month, "moment": frames.day and f"{frames.day}, HH:mm"}
        learned = parse_format(field.format)
        # A format that drops a part of the value relied on words around it, which are not here.
        symbols = {found[0][0] for found in DATE_SYMBOL.finditer(learned.date)}
        whole = (not day or "d" in symbols) and (not time or symbols & set("Hh"))
        fits = symbols and whole and self._parts.speller.write(Fact("", "", value), learned)
        return Traits(form, field.format if fits else own.get(form, ""))

    def _words(self, field: Field, value: str) -> Traits:
        if len(value) > _LONGEST_PHRASE or (value[-1] in ".!?" and value.count(" ") > 3):
            return Traits("prose")
        capitalised = [
            word.lower() for word in _WORD.findall(value) if word[0].isupper() and word[1:].islower()
        ]
        common = all(word in self._book.common or word in field.common for word in capitalised)
        common |= parse_format(field.format).case == "uncapitalised"
        plural = bool(self._book.frames.plural and re.fullmatch(self._book.frames.plural, value))
        # The archive's habits for a word ("Jackets" as "jacket") suit its own phrases, not these.
        case = parse_format(field.format).case
        kept = (
            case in ("proper", "title")
            or (case == "lower" and value.isupper())
            or not self._parts.profile.capitals
        )
        spec = join_steps(case * kept, "spaced" * ("_" in value and value.islower()))
        sort = value.lower().split()[-1] in self._book.sorts
        proper = not (value.islower() or value.isupper() or (common and field.kind == "words"))
        return Traits("measure" if _MEASURE.match(value) else "words", spec, common, plural, sort, proper)
