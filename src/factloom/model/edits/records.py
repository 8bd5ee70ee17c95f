"""What `edits.toml` says, once read. Each entry keeps its line, for messages."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from factloom.core.conditions import Condition
from factloom.core.notation import parse_template
from factloom.core.templates import Template, term
from factloom.languages import language_for

Say = Literal["required", "optional", "never"]
Key = tuple[str, ...]

HYPHENS = frozenset("-‐‑")

# An article follows the next word, so its forms are one term.
_INDEFINITE = language_for("en").indefinite
_ARTICLES = dict.fromkeys(_INDEFINITE, _INDEFINITE[0])
_WORD = re.compile(r"\w+")
# Slots, and all from a claim's bar on. Taking out too much only lets more texts through to be parsed.
_NOT_WORDING = re.compile(r"\{[^}]*\}|\|.*", re.DOTALL)


def key_of(template: Template) -> Key:
    """What names a template: its words and fields. Relearning may change its formats and claims."""
    return tuple(map(folded, map(term, template.tokens)))


def folded(word: str) -> str:
    """A word in lower case, as a key has it."""
    return _ARTICLES.get(word) or word.replace("’", "'")


def bare(key: Key) -> Key:
    """Without the marks that close it."""
    while len(key) > 1 and len(key[-1]) == 1 and not key[-1].isalnum():
        key = key[:-1]
    return key


def keys_like(key: Key, texts: Sequence[str]) -> Iterator[tuple[int, Key]]:
    """The place and key of each text that has all the words of `key`. Parsing every text would be slow."""
    wanted = sorted((term for term in key if term.isalnum()), key=len, reverse=True)
    longest = wanted[0] if wanted else ""
    for n, text in enumerate(map(str.lower, texts)):
        if longest in text and all(word in text for word in wanted):
            yield n, key_of(parse_template(texts[n]))


def places_of(key: Key, texts: Sequence[str]) -> list[int]:
    """The texts that are this template. Only those with no word but its own are parsed."""
    own = dict.fromkeys(_WORD.findall(" ".join(key).lower()))
    found = list(enumerate(map(str.lower, texts)))
    for word in sorted(own, key=len, reverse=True):
        found = [pair for pair in found if word in pair[1]]
    allowed = {*own, *_ARTICLES}
    alike = (n for n, text in found if allowed >= set(_WORD.findall(_NOT_WORDING.sub(" ", text))))
    return [n for n in alike if key_of(parse_template(texts[n])) == key]


class PhraseFinder:
    """Finds phrases among terms. A hyphen counts as a space, so "well known" finds "well-known"."""

    def __init__(self, phrases: Sequence[Key]) -> None:
        self._by_first: dict[str, list[tuple[int, Key]]] = {}
        for n, phrase in enumerate(phrases):
            terms = tuple(term for term in phrase if term not in HYPHENS) or phrase
            self._by_first.setdefault(terms[0], []).append((n, terms))

    def find(self, key: Key) -> Iterator[tuple[int, int, int]]:
        """The number of each phrase found, and the tokens that it spans."""
        for start, first in enumerate(key):
            for n, phrase in self._by_first.get(first, ()):
                rest = [at for at in range(start + 1, len(key)) if key[at] not in HYPHENS]
                places = [start, *rest[: len(phrase) - 1]]
                if tuple(key[at] for at in places) == phrase:
                    yield n, start, places[-1] + 1


class Quoted(Struct, frozen=True):
    """A template or a phrase that an edit names."""

    text: str
    template: Template
    line: int

    @property
    def key(self) -> Key:
        return key_of(self.template)


class Added(Struct, frozen=True):
    """`says` names a field whose value the sentence gives in words: the value that `when` asks for."""

    sentence: Quoted
    when: tuple[Condition, ...] = ()
    replaces: Quoted | None = None
    says: str = ""


class Guard(Struct, frozen=True):
    """Wording that may be used only `when`: a `whole` sentence, or a phrase where it speaks of `field`."""

    wording: Quoted
    when: tuple[Condition, ...]
    whole: bool
    field: str = ""


class FieldEdit(Struct, frozen=True):
    """`wording` maps the key of a value to the words that print it. `optional` keys need not be said."""

    name: str
    line: int
    format: str | None = None
    say: Say | None = None
    wording: dict[str, str] = {}
    optional: tuple[str, ...] = ()
    plain: bool | str | None = None
    when: tuple[Condition, ...] = ()


class ListEdit(Struct, frozen=True):
    """Which items of a list of records are told, and the feature by which the larger comes first."""

    name: str
    line: int
    when: tuple[Condition, ...] = ()
    order: str = ""


class UnitEdit(Struct, frozen=True):
    """`merge` joins the members' units; `split` makes them a unit of their own; `member` only names one."""

    action: Literal["merge", "split", "member"]
    members: tuple[Quoted, ...]
    name: str = ""


class Correction(Struct, frozen=True):
    """A row, and the text that the editor wants for it.

    Like rows are not to have the fields that it `leaves_out`. Its `vouched` words need no field behind them.
    """

    row: dict[str, object]
    text: str
    leaves_out: tuple[str, ...] = ()
    vouched: tuple[str, ...] = ()
    line: int = 0


class EditsFile(Struct, frozen=True):
    ban: tuple[Quoted, ...] = ()
    ban_templates: tuple[Quoted, ...] = ()
    templates: tuple[Added, ...] = ()
    approve: tuple[Quoted, ...] = ()
    always: tuple[Quoted, ...] = ()
    only_approved: bool = False
    conditions: tuple[Guard, ...] = ()
    fields: tuple[FieldEdit, ...] = ()
    units: tuple[UnitEdit, ...] = ()
    plain: bool | None = None
    lists: tuple[ListEdit, ...] = ()
    order: tuple[str, ...] = ()
    corrections: tuple[Correction, ...] = ()
