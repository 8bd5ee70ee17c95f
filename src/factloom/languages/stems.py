"""Whether wording resembles a value or a field's name, as "riverbank" does "riverside"."""

import re
from collections.abc import Container
from functools import lru_cache
from unicodedata import combining, normalize

_ACCENTS = re.compile("[\\u0300-\\u036f]")
_ELIDED = re.compile(r"^[dl]['’]")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ß": "ss"})
_LETTERS = str.maketrans({"ø": "o", "æ": "ae", "œ": "oe", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ı": "i"})
_PIECES = re.compile(r"\d+|[A-ZÀ-Þ]?[^\W\d_A-ZÀ-Þ]+|[^\W\d_]+")
_EARLIER = frozenset(("ago", "last", "old", "prev", "previous", "prior", "py", "was"))


@lru_cache(maxsize=16384)
def pieces(text: str) -> tuple[str, ...]:
    """The words and figures of a phrase, a value, or a name such as `priceRange`."""
    return tuple(piece.lower() for piece in _PIECES.findall(text))


@lru_cache(maxsize=65536)
def fold(word: str) -> str:
    plain = normalize("NFKD", word.casefold().translate(_LETTERS))
    return "".join(character for character in plain if not combining(character))


def typed_forms(word: str) -> set[str]:
    """A word, and its spellings in a name that has no accents: "banos", "groesse"."""
    forms = () if word.isascii() else (word, word.translate(_UMLAUTS))
    return {word, *(_ACCENTS.sub("", normalize("NFD", form)) for form in forms)}


@lru_cache(maxsize=16384)
def akin(phrase: str, other: str) -> bool:
    ours = (form for piece in pieces(phrase) for form in typed_forms(piece))
    return any(_share_a_stem(a, b) for a in ours for b in pieces(other))


def _share_a_stem(a: str, b: str) -> bool:
    if a == b or a.isdigit() or b.isdigit():
        return a == b
    stem = next((n for n, (x, y) in enumerate(zip(a, b, strict=False)) if x != y), min(len(a), len(b)))
    return stem >= 5 or (stem >= 3 and min(len(a), len(b)) - stem <= 2 and max(len(a), len(b)) - stem <= 4)


@lru_cache(maxsize=16384)
def are_twins(one: str, other: str) -> bool:
    """Whether two names differ in just one word of several, or in one letter: `votes_for`, `fthg`."""
    ours, theirs = pieces(one), pieces(other)
    a, b = (ours, theirs) if ours[1:] else (tuple("".join(ours)), tuple("".join(theirs)))
    return len(a) == len(b) > 1 and sum(map(str.__ne__, a, b)) == 1


def abbreviates(short: str, phrase: str) -> bool:
    """Whether the phrase has its letters in order, from its first, and has no word to spare."""
    letters = [fold(letter) for letter in short if letter.isalnum()]
    words = re.split("[ -]" if letters[1:] else " ", fold(phrase))
    if not letters or not words[0].startswith(letters[0]) or len(phrase) <= len(short):
        return False
    remaining, initials = iter(fold(phrase)), iter(letters)
    needed = words if len(words) < 3 else [word for word in words if len(word) > 3]
    return all(letter in remaining for letter in letters) and all(word[:1] in initials for word in needed)


def dates_field(word: str, field: str, earlier: Container[str]) -> bool:
    return word in earlier and is_earlier(field, earlier)


def is_earlier(field: str, earlier: Container[str] = ()) -> bool:
    """Whether a field's name has a word for a time gone by. Names are often in English."""
    return any(part in earlier or part in _EARLIER for part in pieces(field))


@lru_cache(maxsize=65536)
def names_field(word: str, field: str) -> bool:
    """Whether a word is a part of a field's name, give or take an ending: "prices", of `listPrice`."""
    bare = _ELIDED.sub("", word).replace(",", "")
    return any(_is_part(form, field) for form in typed_forms(bare or word))


def _is_part(word: str, field: str) -> bool:
    return (
        (word[0].isdigit() and word in re.split(r"[\W_]", field.lower()))
        or any(
            word == part
            or (min(len(word), len(part)) > 3 and (word.startswith(part) or part.startswith(word)))
            for part in pieces(field)
            if abs(len(word) - len(part)) <= 2
        )
        or any(
            # A name may run its words together: `screensize`.
            len(word) > 2 and len(part) > len(word) + 3 and word in (part[: len(word)], part[-len(word) :])
            for part in pieces(field)
        )
    )
