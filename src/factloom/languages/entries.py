"""Read a language's file in `data/`. A list of words is one string there, with spaces between them."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct
from msgspec.structs import asdict, replace

from factloom.languages.calendar import Calendar
from factloom.languages.contact import Contact
from factloom.languages.declension import Declension
from factloom.languages.grammar import Grammar, Words
from factloom.languages.splitting import SentenceSplitter

_DATA = Path(__file__).with_name("data")
_LABELS = "labels"


class Pipeline(Struct, frozen=True, forbid_unknown_fields=True):
    """An official spaCy pipeline, as conda-forge packages it.

    `name` is that of the smallest size. Without a `release` and its `sha256`, the channel's index supplies
    both. `labels` names a table of `labels.toml`. `needs` are packages that it cannot load without, and
    `without` parts that are left out so that it needs no other.
    """

    name: str
    release: str = ""
    sha256: str = ""
    labels: str = "universal"
    needs: tuple[str, ...] = ()
    without: tuple[str, ...] = ()

    @property
    def sizes(self) -> tuple[str, ...]:
        """Its name in each size, smallest first. All have the same labels, so any will do."""
        return tuple(self.name.removesuffix("sm") + size for size in ("sm", "md", "lg"))


class NameWords(Struct, frozen=True, forbid_unknown_fields=True):
    """The table `words`; `Language` explains each."""

    conjunction: str = ""
    through: str = "–"
    definite: tuple[str, ...] = ()
    indefinite: tuple[str, ...] = ()
    mass_nouns: Words = frozenset()
    firm_endings: Words = frozenset()
    name_endings: Words = frozenset()
    adjective_endings: tuple[str, ...] = ()


class NumberWords(Struct, frozen=True, forbid_unknown_fields=True):
    """The table `numerals`; the CLDR supplies what it leaves out.

    `marks` are the decimal and the group mark. Among `cardinals`, a dash is a number with no one spelling.
    `zero` and `one` are the words for those counts that agree with their noun: "aucune", "une".
    `ordinals` start at the first, and `ordinal_marks` follow a figure: one for the first, one for the rest.
    `first_of_month` is the 1 of a date, where that alone is an ordinal: "le 1er mai".
    """

    marks: str = ""
    regional_marks: dict[str, str] = {}
    two_plurals: bool = False
    cardinals: tuple[str, ...] = ()
    ordinals: tuple[str, ...] = ()
    ordinal_marks: tuple[str, ...] = ()
    first_of_month: str = ""
    zero: Words = frozenset()
    one: Words = frozenset()
    scales: list[list[str]] = []


class LanguageEntry(Struct, frozen=True, forbid_unknown_fields=True):
    name: str = ""
    pipeline: Pipeline | None = None
    grammar: Grammar = Grammar()
    splitter: SentenceSplitter = SentenceSplitter()
    calendar: Calendar | None = None
    words: NameWords = NameWords()
    numerals: NumberWords = NumberWords()
    contact: Contact = Contact()
    declension: Declension = Declension()


@cache
def known_codes() -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in _DATA.glob("*.toml") if path.stem != _LABELS))


@cache
def entry_of(code: str) -> LanguageEntry:
    """An empty one for a language that has no file."""
    if code not in known_codes():
        return LanguageEntry()
    tables = _read(code)
    roles = _read(_LABELS)[tables["pipeline"].get("labels", "universal")]
    tables["grammar"] = tables.get("grammar", {}) | roles
    for name, kind in _TABLES.items():
        if name in tables:
            tables[name] = _split(tables[name], kind)
    entry = msgspec.convert(tables, LanguageEntry)
    grammar = entry.grammar
    grammar = replace(grammar, **_with_elisions(grammar, entry.contact))
    small = grammar.function_words | grammar.articles | grammar.prepositions | grammar.conjunctions
    return replace(entry, grammar=replace(grammar, function_words=small - grammar.loaded))


def _with_elisions(grammar: Grammar, contact: Contact) -> dict[str, Words]:
    """A word and the one elided before it are one token, so "l'an" is of the class of "an"."""
    elided = {form for rule in contact.sounds for form in rule.forms.values() if form[-1] == "'"}
    classes = {name: own for name, own in asdict(grammar).items() if isinstance(own, frozenset)}
    for name in ("function_words", "articles", "measures", "rises", "falls", "directions"):
        classes[name] |= {e + word for word in classes[name] if contact.elides_before(word) for e in elided}
    return {name: own | {word.replace("'", "’") for word in own} for name, own in classes.items()}


_TABLES: dict[str, type[Struct]] = {
    "pipeline": Pipeline,
    "grammar": Grammar,
    "splitter": SentenceSplitter,
    "calendar": Calendar,
    "words": NameWords,
    "numerals": NumberWords,
    "contact": Contact,
    "declension": Declension,
}


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads((_DATA / f"{name}.toml").read_text("utf-8"))


def _split(table: dict[str, Any], kind: type[Struct]) -> dict[str, Any]:
    whole = {name for name, wanted in kind.__annotations__.items() if wanted is str}
    return {k: v.split() if isinstance(v, str) and k not in whole else v for k, v in table.items()}
