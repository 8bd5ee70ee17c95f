"""A stretch of text that may spell a fact, and the small tools that every way of finding one needs."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from typing import TypeVar

from msgspec import Struct

from factloom.core.facts import Fact
from factloom.core.values import NO, YES
from factloom.spelling.tables import NumberReading

T = TypeVar("T")

_APOSTROPHES = "'’"
# Marks that make another value of the one that they follow: A+ is not A, nor C# C.
_SUFFIXES = "+#"


class Kind(Enum):
    EXACT = auto()
    LOOSE = auto()
    PLURAL = auto()
    INFLECTED = auto()
    SHORT = auto()
    CODE = auto()
    FIGURE = auto()
    NEAR = auto()
    DATE = auto()


class Match(Struct, frozen=True, gc=False):
    """`specs` are the formats that might print a figure or a date as it is written, plainest first.

    A `weak` match is one that luck often gives, such as a year or a number in words.
    """

    start: int
    end: int
    fills: tuple[int, ...]
    reading: NumberReading
    kind: Kind = Kind.EXACT
    specs: tuple[str, ...] = ()
    weak: bool = False

    @property
    def in_words(self) -> bool:
        return self.kind in (Kind.EXACT, Kind.LOOSE, Kind.PLURAL, Kind.INFLECTED)


def is_flag(fact: Fact) -> bool:
    return fact.value in (YES, NO)


def lowered(text: str) -> str:
    """In lower case, with every character still in its place."""
    lower = text.lower()
    return lower if len(lower) == len(text) else "".join(character.lower()[0] for character in text)


def occurrences(phrase: str, text: str) -> Iterator[tuple[int, int]]:
    """Where the phrase stands in the text as whole words."""
    start = text.find(phrase)
    while start >= 0:
        end = start + len(phrase)
        if not _joined(phrase[0], text[max(0, start - 2) : start][::-1], leading=True) and not _joined(
            phrase[-1], text[end : end + 2], leading=False
        ):
            yield start, end
        start = text.find(phrase, start + 1)


def any_of(phrases: Iterable[str]) -> re.Pattern[str]:
    """Finds these phrases in a lower-case text, the longest first."""
    ordered = sorted({lowered(phrase) for phrase in phrases}, key=lambda phrase: (-len(phrase), phrase))
    return re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, ordered))})(?!\w)")


def _joined(edge: str, outside: str, leading: bool) -> bool:
    """Whether the characters `outside` a phrase, nearest first, carry on the word or figure at its `edge`."""
    near, far = outside[:1], outside[1:]
    if near in ("", " "):
        return False
    if near.isalnum():
        return edge.isalnum()
    if near in ".,:" and edge.isdigit():
        return far.isdigit()
    return (near in _APOSTROPHES and far.isalpha()) if leading else near in _SUFFIXES


def longest_first(matches: Iterable[Match]) -> list[list[Match]]:
    """The matches of each stretch that no longer one overlaps, in the order of the text."""
    stretches: dict[tuple[int, int], list[Match]] = {}
    for match in matches:
        stretches.setdefault((match.start, match.end), []).append(match)
    ordered = sorted(stretches)
    if any(ordered[n][0] < ordered[n - 1][1] for n in range(1, len(ordered))):
        kept: list[tuple[int, int]] = []
        for start, end in sorted(ordered, key=lambda stretch: stretch[0] - stretch[1]):
            if all(end <= first or last <= start for first, last in kept):
                kept.append((start, end))
        ordered = sorted(kept)
    return [stretches[stretch] for stretch in ordered]


def overlaps(start: int, end: int, matches: Iterable[Match]) -> bool:
    return any(start < match.end and match.start < end for match in matches)


def opens_sentence(text: str, at: int) -> bool:
    before = text[max(0, at - 4) : at].rstrip(" \"'“‘„«(")
    marked = before[-1:] in "-#" and before.rstrip("-#")[-1:] in "\n"
    return not before or marked or before[-1] in ".!?\n"


def spread(items: Sequence[T], count: int) -> Sequence[T]:
    """At most `count` items, evenly spaced."""
    if len(items) <= count:
        return items
    return [items[n * len(items) // count] for n in range(count)]
