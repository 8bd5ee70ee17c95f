"""The general phrase books: how each language says common kinds of field, whatever the archive.

Each is a file beside this one, named by its language. `docs/editors/plain.md` describes their keys.
Field names are often English whatever the language of the texts, so every book also knows the English
names of its entries, and English units and abbreviations.
"""

import re
import tomllib
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct, convert, field

_FOLDER = Path(__file__).parent
_NAME_WORD = re.compile(r"[A-ZÀ-Þ]+(?![a-zß-ÿ])\d?|[^\W\d_][^\W\d_A-ZÀ-Þ]*(?:(?<=\bm)[23])?|\d+|[%€$£]")
_NAMES_REMEMBERED = 4096

Being = Literal["", "person", "thing", "job", "team"]


class Saying(Struct, frozen=True, forbid_unknown_fields=True):
    """How to say the fields whose names match `names`, for the forms of value that it `takes`.

    `verb` follows the subject, and `clause` stands by itself. `has` is an object, listed with others after
    its `lead` ("has {}" unless given). A `tail` may hang on the verb of a saying with the same `host`.
    Such a field shows that its owner is `of` that sort; a saying may also be `only` for one sort.
    A `single` saying takes no list, and its verb no plural.
    """

    names: str = ""
    takes: str = "any"
    verb: str = ""
    has: str = ""
    clause: str = ""
    lead: str = ""
    tail: str = ""
    host: str = ""
    of: Being = ""
    only: Being = ""
    single: bool = False


class SentenceFrames(Struct, frozen=True, forbid_unknown_fields=True):
    """What holds sayings together. The defaults need no word of any language; an empty frame is not used."""

    labelled: str = "{label}{of}: {}"
    of: str = " ({subject})"
    for_: str = field(default="", name="for")
    introduction: str = "{subject}"
    has: str = ""
    had: str = ""
    both: str = ""
    both_clauses: str = ""
    items: str = "{label}{of}: {}"
    job: str = "{}"
    article: str = ""
    possessive: str = ""
    pronoun: str = ""
    plural_pronoun: str = ""
    yes: str = "✓"
    no: str = "✗"
    day: str = ""
    month: str = ""
    plural: str = ""
    capitalises: bool = False
    plural_verbs: dict[str, str] = {}


class Naming(Struct, frozen=True, forbid_unknown_fields=True):
    """Patterns for the names of fields, and for values, that play a part of their own."""

    subject: str = ""
    regular: str = ""
    proper: str = ""
    person: str = ""
    job: str = ""
    team: str = ""
    internal: str = ""
    identifier: str = ""
    money: str = ""
    unit: str = ""
    currency: str = ""
    filler: str = ""
    placeholder: str = ""
    dummy: str = ""


class Label(Struct, frozen=True):
    """A field's name as words in lower case, the same as they are printed, and the unit that it gives."""

    words: str
    printed: str
    unit: str = ""


class PhraseBook:
    def __init__(self, code: str) -> None:
        english, own = _file("en"), _file(code)
        self.frames = convert(own.get("frames", {}), SentenceFrames)
        self.common = frozenset(own.get("common", "").split())
        self._keeps_capitals = own is not english
        self._namings = [convert(book.get("naming", {}), Naming) for book in (own, english)]
        self._short: dict[str, str] = english["abbreviations"] | own.get("abbreviations", {})
        self._units: dict[str, str] = english["symbols"] | own.get("units", {})
        self._sayings = [
            _inheriting(entry, english["fields"].get(key, {}) if own is not english else {})
            for key, entry in own.get("fields", {}).items()
        ]
        self._labels: dict[str, str] = own.get("labels", {})
        self.label = lru_cache(_NAMES_REMEMBERED)(self._label)
        self.sayings = lru_cache(_NAMES_REMEMBERED)(lambda label: tuple(self._matching(label)))

    def is_a(self, part: str, words: str) -> bool:
        """Whether these words match the pattern that `Naming` has for this part."""
        patterns = (getattr(naming, part) for naming in self._namings)
        return any(pattern and _pattern(pattern).fullmatch(words) for pattern in patterns)

    def _label(self, name: str) -> Label:
        written = _NAME_WORD.findall(name) or [name]
        written = [word for word in written if not self.is_a("filler", word.lower())] or written
        unit = ""
        for size in (3, 2, 1):
            if not unit and (unit := self._units.get(" ".join(written[-size:]).lower(), "")):
                written = written[:-size] or written
        if unit and len(written) > 1 and written[-1].lower() == "in":
            written.pop()
        words = " ".join(self._short.get(word.lower(), word).lower() for word in written)
        printed = self._labels.get(words) or " ".join(self._printed(word, name) for word in written)
        return Label(words, printed, unit)

    def _printed(self, word: str, name: str) -> str:
        if self._keeps_capitals:
            return word[0].upper() + word[1:] if self.frames.capitalises else word
        if spelled := self._short.get(word.lower()):
            return spelled
        initials = not re.search("[aeiouy]", word.lower()) or (word.isupper() and not name.isupper())
        return word.upper() if initials and word.isascii() else word.lower()

    def _matching(self, label: Label) -> Iterator[tuple[Saying, str, int]]:
        """Each saying for this name, the part of the name that it prints, and its place in the book."""
        for place, saying in enumerate(self._sayings):
            if found := _pattern(saying.names).fullmatch(label.words):
                aligned = label.printed.lower() == label.words
                start, end = found.span(found.lastindex or 0)
                yield saying, label.printed[start:end] if aligned else label.printed, place


def phrase_book(code: str) -> PhraseBook:
    """The book for a code such as `en` or `de-CH`. A language that has none gets "Label: value."."""
    return _book(code.replace("_", "-").split("-")[0].lower())


@cache
def _book(code: str) -> PhraseBook:
    return PhraseBook(code)


@cache
def _file(code: str) -> dict[str, Any]:
    path = _FOLDER / f"{code}.toml"
    return tomllib.loads(path.read_text(encoding="utf-8")) if code.isalpha() and path.is_file() else {}


@cache
def _pattern(names: str) -> re.Pattern[str]:
    return re.compile(names)


def _inheriting(entry: dict[str, Any], english: dict[str, Any]) -> Saying:
    names = "|".join(filter(None, (entry.get("names"), english.get("names"))))
    inherited = {key: english[key] for key in ("takes", "of", "only", "single") if key in english}
    return convert(inherited | entry | {"names": names}, Saying)
