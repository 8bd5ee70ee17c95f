"""What the engine asks of a language, with the answers for one that it knows nothing about."""

from collections.abc import Sequence
from copy import copy
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from factloom.languages import locales
from factloom.languages.calendar import Calendar
from factloom.languages.grammar import Grammar, Words, listed
from factloom.languages.numerals import Marks, Numerals
from factloom.languages.splitting import Range, Splitter

__all__ = ["Grammar", "Language", "Pipeline"]


class Pipeline(Struct, frozen=True):
    """An official spaCy pipeline, as conda-forge packages it."""

    name: str
    version: str
    build: str
    sha256: str


class Language:
    pipeline: Pipeline | None = None
    grammar = Grammar()
    splitter = Splitter()
    # The articles that can belong to a name, and the one that may be repeated before each item of a list.
    definite: tuple[str, ...] = ()
    indefinite: tuple[str, ...] = ()
    # What closes the name of a firm or of a person, and is left off when it is named again.
    firm_endings: Words = frozenset()
    name_endings: Words = frozenset()
    # What opens a surname of several words. Names travel, so these are the same in every language.
    name_particles = listed("al bin da de del della den der di dos du el la le st. ten ter van von zu")
    # The endings that make an adjective of a name, which then cannot stand where the name does.
    adjective_endings: tuple[str, ...] = ()

    def __init__(self, code: str) -> None:
        self.code = code

    @cached_property
    def numerals(self) -> Numerals:
        return locales.numerals_of(self.code)

    @cached_property
    def calendar(self) -> Calendar:
        return locales.calendar_of(self.code)

    @cached_property
    def conjunction(self) -> str:
        """The word before the last item of a list."""
        return locales.conjunction_of(self.code)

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
