"""The general phrase books: how each language says common kinds of field, whatever the archive.

Each is a file beside this one, named by its language. `docs/editors/plain.md` describes their keys.
Field names are often English whatever the language of the texts, so every book also knows the English
names of its entries, and English units and abbreviations.
"""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import cache, cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any, Literal, NamedTuple

from msgspec import Struct, convert, field

from factloom.languages.plain.labels import Label, LabelReader

__all__ = ["Being", "Label", "PhraseBook", "Saying", "SentenceFrames", "phrase_book"]

_FOLDER = Path(__file__).parent
_NAMES_REMEMBERED = 4096

Being = Literal["", "person", "thing", "job", "team"]

_WORD, _PLACE, _NUMBERS = re.compile(r"\w+"), re.compile(r"\{.*?\}"), re.compile(r"<(.*?)\|(.*?)>")


class Saying(Struct, frozen=True, forbid_unknown_fields=True):
    """How to say the fields whose names match `names`, for the forms of value that it `takes`.

    `verb` follows the subject, and `clause` stands by itself. `has` is an object, listed with others after
    its `lead` ("has {}" unless given). A `tail` may hang on the verb of a saying with the same `host`.
    Such a field shows that its owner is `of` that sort; a saying may also be `only` for one sort.
    A `single` saying takes no list, and its verb no plural. `between` joins the two fields of a span.
    With `within`, it serves only the items of a list whose name matches that.
    """

    names: str = ""
    within: str = ""
    takes: str = "any"
    verb: str = ""
    has: str = ""
    clause: str = ""
    lead: str = ""
    tail: str = ""
    host: str = ""
    between: str = ""
    of: Being = ""
    only: Being = ""
    single: bool = False


class SentenceFrames(Struct, frozen=True, forbid_unknown_fields=True):
    """What holds sayings together. The defaults need no word of any language; an empty frame is not used."""

    labelled: str = "{label}{of}: {}"
    of: str = " ({subject})"
    for_: str = field(default="", name="for")
    by: str = ""
    span: str = ""
    introduction: str = "{subject}"
    has: str = ""
    had: str = ""
    exist: str = ""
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
    shared_verbs: tuple[str, ...] = ()
    unshared: tuple[str, ...] = ()
    plural_verbs: dict[str, str] = {}


class Naming(Struct, frozen=True, forbid_unknown_fields=True):
    """Patterns for the names of fields, and for values, that play a part of their own."""

    subject: str = ""
    regular: str = ""
    floor: str = ""
    ceiling: str = ""
    proper: str = ""
    person: str = ""
    job: str = ""
    team: str = ""
    hosts: str = ""
    outcome: str = ""
    verdict: str = ""
    kind: str = ""
    byline: str = ""
    internal: str = ""
    identifier: str = ""
    money: str = ""
    amount: str = ""
    unit: str = ""
    currency: str = ""
    filler: str = ""
    heading: str = ""
    organisation: str = ""
    placeholder: str = ""
    dummy: str = ""


class Matched(NamedTuple):
    """A saying for a name, and its `place` in the book. `groups` are the parts of the name that it prints."""

    saying: Saying
    groups: tuple[str, ...]
    place: int


class PhraseBook:
    def __init__(self, code: str) -> None:
        english, own = _file("en"), _file(code)
        self.is_english = own is english
        self.frames = convert(own.get("frames", {}), SentenceFrames)
        self.common = frozenset(own.get("common", "").split())
        self.sorts = frozenset(own.get("sorts", "").split())
        self.common |= self.sorts
        self.spans: dict[str, dict[str, str]] = english["spans"] if self.frames.span else {}
        # The symbols of measures. A currency is left out, since it may differ from row to row.
        measures = (unit.removeprefix("{} ") for unit in english["symbols"].values())
        self.symbols = frozenset(unit for unit in measures if unit[-1].isalnum() and not unit.isupper())
        self._namings = [convert(book.get("naming", {}), Naming) for book in (own, english)]
        self._sayings = [
            _inheriting(entry, english["fields"].get(key, {}) if own is not english else {})
            for key, entry in own.get("fields", {}).items()
        ]
        self._labels = LabelReader(code, english, own)
        self.label = lru_cache(_NAMES_REMEMBERED)(self._labels.read)
        self.sayings = lru_cache(_NAMES_REMEMBERED)(lambda label: tuple(self._matching(label)))

    def translations(self, name: str) -> frozenset[str]:
        """The words for a field's name in this language, in lower case, if they are not its own."""
        label = self.label(name)
        named = (found.saying.names.split("|") for found in self.sayings(label))
        words = (word for word in (label.printed.lower(), *chain(*named)) if word.isalpha())
        return frozenset(() if self.is_english else words)

    def has_a_verb(self, terms: Sequence[str]) -> bool:
        """Whether a sentence has one of the book's verbs, or all the words of a saying that holds one."""
        words = {word for term in terms if term[0] != "{" for word in _WORD.findall(term)}
        return any(own <= words for own in self._with_verbs)

    @cached_property
    def _with_verbs(self) -> set[frozenset[str]]:
        verbs = self.frames.plural_verbs
        patterns = (one for saying in self._sayings for one in (saying.clause, saying.verb, saying.lead))
        # Where a part of the field's name may be the verb, or a verb is left open, the rest shows none.
        open_verb = re.compile("|".join((r"^\{", ":", *(rf"\{{{verb}\}}" for verb in verbs))))
        whole = (one.lower() for one in patterns if not open_verb.search(one))
        forms = (_PLACE.sub(" ", _NUMBERS.sub(form, one)) for one in whole for form in (r"\1", r"\2"))
        found = {frozenset(_WORD.findall(form)) for form in (*forms, *verbs, *verbs.values())}
        return found - {frozenset()}

    def is_a(self, part: str, words: str) -> bool:
        """Whether these words match the pattern that `Naming` has for this part."""
        patterns = (getattr(naming, part) for naming in self._namings)
        return any(pattern and _pattern(pattern).fullmatch(words) for pattern in patterns)

    def names_a(self, part: str, name: str) -> bool:
        """The same, of a field's name, or of the English for it."""
        words = self.label(name).words
        return any(self.is_a(part, one) for one in (words, *self._labels.in_english(words)))

    def _matching(self, label: Label) -> Iterator[Matched]:
        for place, saying in enumerate(self._sayings):
            if found := _pattern(saying.names).fullmatch(label.words):
                spans = [found.span(n) for n, group in enumerate(found.groups(), 1) if group is not None]
                groups = (label.printed[start:end] for start, end in spans)
                aligned = spans and label.printed.lower() == label.words
                yield Matched(saying, tuple(groups) if aligned else (label.printed,), place)


def phrase_book(code: str) -> PhraseBook:
    """The book for a code such as `en` or `de-CH`. A language that has none gets "Label: value."."""
    return _book(code.replace("_", "-").split("-")[0].lower())


@cache
def _book(code: str) -> PhraseBook:
    return PhraseBook(code)


@cache
def _file(code: str) -> dict[str, Any]:
    path = _FOLDER / f"{code}.toml"
    book = tomllib.loads(path.read_text(encoding="utf-8")) if code.isalpha() and path.is_file() else {}
    attribute = f"(?:{'|'.join(book.get('attributes', '').split())})"
    for entry in book.get("fields", {}).values() if "attributes" in book else ():
        entry["names"] = entry["names"].replace("<attribute>", attribute)
    return book


@cache
def _pattern(names: str) -> re.Pattern[str]:
    return re.compile(names)


def _inheriting(entry: dict[str, Any], english: dict[str, Any]) -> Saying:
    names = "|".join(filter(None, (entry.get("names"), english.get("names"))))
    inherited = {key: english[key] for key in ("takes", "of", "only", "single") if key in english}
    return convert(inherited | entry | {"names": names}, Saying)
