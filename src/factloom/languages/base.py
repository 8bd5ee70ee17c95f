"""What the engine asks of a language. Its file in `data/` answers, and where that is silent, the CLDR."""

import re
from collections.abc import Sequence
from copy import copy
from datetime import date
from decimal import Decimal
from functools import cached_property

from msgspec.structs import replace

from factloom.languages import locales
from factloom.languages.calendar import Calendar
from factloom.languages.entries import entry_of
from factloom.languages.grammar import listed
from factloom.languages.numerals import SPACES, Marks, Numerals, family, one_or_other
from factloom.languages.splitting import Range

# Other codes that people give for a language.
_SAME = {"no": "nb"}


def base_code(code: str) -> str:
    """Without its region: `de`, for `de-CH`."""
    base = re.split("[-_]", code)[0].lower()
    return _SAME.get(base, base)


class Language:
    # What opens a surname of several words. Names travel, so these are the same in every language.
    name_particles = listed("al bin da de del della den der di dos du el la le st. ten ter van von zu")

    def __init__(self, code: str) -> None:
        self.code = code
        self._entry = entry = entry_of(base_code(code))
        self.name = entry.name or code
        self.pipeline, self.grammar, self.splitter = entry.pipeline, entry.grammar, entry.splitter
        self.contact, self.declension = entry.contact, entry.declension
        self.agreeing_counts = {"zero": entry.numerals.zero, "one": entry.numerals.one}
        # The articles that can belong to a name, and the one that may be repeated before each item of a list.
        self.definite, self.indefinite = entry.words.definite, entry.words.indefinite
        self.mass_nouns = entry.words.mass_nouns
        # What stands between the ends of a run of numbers in words, with its spaces.
        self.through = entry.words.through
        # What closes the name of a firm or of a person, and is left off when it is named again.
        self.firm_endings, self.name_endings = entry.words.firm_endings, entry.words.name_endings
        # The endings that make an adjective of a name, which then cannot stand where the name does.
        self.adjective_endings = entry.words.adjective_endings

    @cached_property
    def numerals(self) -> Numerals:
        own = self._entry.numerals
        marks = own.regional_marks.get(re.split("[-_]", self.code)[-1].upper(), own.marks)
        return Numerals(
            Marks(*marks) if marks else locales.marks_of(self.code),
            cardinals=tuple(word.strip("-") for word in own.cardinals),
            ordinals=("", *own.ordinals) if own.ordinals else (),
            suffixes=tuple(own.ordinal_marks[-1 if n != 1 else 0] for n in range(100) if own.ordinal_marks),
            scales=tuple(family(*texts) for texts in own.scales) or (locales.scales_of(self.code),),
            category=one_or_other if own.two_plurals else locales.plural_rule(self.code),
        )

    @cached_property
    def calendar(self) -> Calendar:
        return self._entry.calendar or locales.calendar_of(self.code)

    @property
    def first_of_month(self) -> str:
        return self._entry.numerals.first_of_month

    @cached_property
    def conjunction(self) -> str:
        """The word before the last item of a list."""
        return self._entry.words.conjunction or locales.conjunction_of(self.code)

    def with_marks(self, marks: Marks) -> "Language":
        """The same language, as written by those who punctuate their figures so."""
        written = copy(self)
        written.numerals = replace(self.numerals, marks=marks)
        return written

    def sentences(self, text: str, protected: Sequence[Range] = (), clauses: bool = False) -> list[Range]:
        """Where each sentence starts and ends. None ends inside a `protected` range.

        With `clauses`, a semicolon ends one too.
        """
        return self.splitter.split(text, protected, clauses)

    def article(self, written: str, following: str) -> str:
        """The form that the word `written` takes before the text `following`."""
        return written

    def plural(self, phrase: str) -> str:
        """The phrase with its last word in the plural, where a rule can tell it."""
        return phrase

    def singular(self, phrase: str) -> str | None:
        """The phrase with its last word, a plural noun, in the singular; None where no rule can tell it."""
        return None

    @property
    def units(self) -> frozenset[str]:
        """The words for measures, in both numbers."""
        return self.contact.measures | {self.singular(unit) or unit for unit in self.contact.measures}

    def counts(self, word: str) -> bool:
        """Whether it reads as the plural of something that is counted, as against measured."""
        return (
            word.islower() and word not in self.contact.measures and self.singular(word) not in (None, word)
        )

    def month_and_year(self, day: date) -> str:
        own = self._entry.calendar
        return f"{own.months[day.month - 1]} {day.year}" if own else locales.month_and_year(self.code, day)

    def plural_category(self, number: Decimal | str) -> str:
        """The CLDR's category of a count: `zero`, `one`, `two`, `few`, `many` or `other`.

        Decimals count as they are shown, so in English 1 is `one` and 1.0 is `other`. A string is read as
        this language prints numbers: "1,200", "one", "$1 million". What is no number is `other`.
        """
        numerals = self.numerals
        if isinstance(number, Decimal):
            return numerals.category(number)
        if number and number.lower() in numerals.cardinals:
            return numerals.category(Decimal(numerals.cardinals.index(number.lower())))
        group = f"[{SPACES}]" if numerals.marks.group in SPACES else re.escape(numerals.marks.group)
        found = re.search(r"(\d+)(?:[.,](\d+))?(.*)", re.sub(rf"(?<=\d){group}(?=\d{{3}})", "", number))
        if not found:
            return "other"
        size = Decimal(f"{found[1]}.{found[2] or ''}")
        scales = numerals.scales_from(found[3])
        return numerals.category(Decimal(int(size.scaleb(scales[0].power))) if scales else size)
