"""The parts of a model that the chart method reads: its grammar and its instance base.

A rule's body is a template. Each daughter stands in it as `{=phrase:CATEGORY|opening}`, where the
opening is the word that the daughter must start with, `_` for a slot, or nothing for any start.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from math import log
from typing import TypeGuard

from msgspec import Struct

from factloom.core.templates import PRONOUN, Slot, Token, Word
from factloom.languages import Grammar

GOAL = "Sup"
PHRASE = "phrase"
VALUE_FIRST = "_"
START, END = "<s>", "</s>"
# The lengths of the n-grams that `--method chart` compares.
ORDERS = (2, 3)

PREPOSITION, CONJUNCTION = "preposition", "conjunction"

Gram = tuple[str, ...]


class Rule(Struct, frozen=True, omit_defaults=True):
    """`rules.jsonl`: `category` → `body`, most used first. A category is `SYNTAX-field`.

    `head` is the token whose fact the phrase is about. A phrase that `leans` leaves it to words
    outside it to say what that fact is; `tells` lists the daughters that this rule has such words
    for. `groups` numbers the daughters where tag indices kept them apart. Its words may point at
    the fields of `needs`, so the sentence must say those. `values` has the keys seen for closed fields.
    """

    category: str
    body: str
    count: int
    sources: tuple[str, ...]
    head: int = 0
    leans: bool = False
    tells: tuple[int, ...] = ()
    groups: tuple[int, ...] = ()
    needs: tuple[str, ...] = ()
    values: dict[str, tuple[str, ...]] = {}


class Tag(Struct, frozen=True, omit_defaults=True):
    """`tags.jsonl`: a field as some instance says it: under conditions, or with these closed values."""

    field: str
    when: str = ""
    values: tuple[str, ...] = ()


class Instance(Struct, frozen=True, gc=False):
    """`instances.jsonl`: the tags and rules, by line from 0, of the same line of `templates.jsonl`.

    A template that the chart does not use has none.
    """

    tags: tuple[int, ...]
    rules: tuple[int, ...]


class Complement(Struct, frozen=True, omit_defaults=True):
    """`ties.jsonl`: where a row has `needs`, `field` joins it before any field but those of `unless`.

    It does not hold in a row with a field that it `yields` to, as a firm yields to the firm's unit.
    """

    field: str
    needs: str
    unless: tuple[str, ...] = ()
    yields: tuple[str, ...] = ()


class StandIn(Struct, frozen=True):
    """`kin.jsonl`: a rare `field` that may take the place of `host` in its rules."""

    field: str
    host: str


class Neighbours(Struct, frozen=True):
    """`neighbours.jsonl`: what `slot` closely `follows`, each with its link as `contacts` gives it."""

    slot: str
    follows: tuple[tuple[str, str], ...]


class Frequency(Struct, frozen=True, gc=False):
    """`terms.jsonl`: how many instances have an n-gram. Those of one instance are not listed."""

    term: Gram
    instances: int


def is_goal(category: str) -> bool:
    return category.startswith(f"{GOAL}-")


def is_phrase(token: Token) -> TypeGuard[Slot]:
    return isinstance(token, Slot) and token.derive == PHRASE


def opening_of(token: Token) -> str:
    if isinstance(token, Word):
        return token.text
    return token.format if token.derive == PRONOUN else VALUE_FIRST


def contacts(terms: Sequence[str], grammar: Grammar, whole: bool = False) -> Iterator[tuple[str, str, int]]:
    """Slots with only small words between them: the left one, their link, and the right one's place.

    The start of a `whole` sentence counts as a slot.
    """
    left, link = START if whole else "", ""
    for at, term in enumerate(terms):
        if term[0] == "{" and len(term) > 1:
            if left:
                yield left, link, at
            left, link = term, ""
        elif not left:
            continue
        elif term == "," and not link:
            link = term
        elif term in grammar.prepositions and link in ("", ","):
            link += PREPOSITION
        elif term in grammar.conjunctions and not link:
            link = CONJUNCTION
        elif term not in grammar.articles and term not in grammar.possessives:
            left = ""


def grams(terms: Sequence[str], orders: Iterable[int], whole: bool = False) -> list[Gram]:
    """The n-grams of a phrase; those of a `whole` sentence include its two boundaries."""
    bounded = (START, *terms, END) if whole else terms
    found: list[Gram] = []
    for order in orders:
        row = bounded if order > 1 else terms
        found += zip(*[row[n:] for n in range(order)])  # noqa: B905 (the keyword doubles its time)
    return found


def frequencies(sentences: Iterable[Sequence[str]], orders: Sequence[int]) -> Counter[Gram]:
    counts: Counter[Gram] = Counter()
    for terms in sentences:
        counts.update(set(grams(terms, orders, whole=True)))
    return counts


def idf(having: int, instances: int) -> float:
    """Above 0 even for a term of every instance, so that an archive of one text still ranks."""
    return log((instances + 1) / max(having, 1))
