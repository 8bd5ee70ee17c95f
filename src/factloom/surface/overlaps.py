"""Where a value meets the template's words. The words give way; the value is never touched."""

import re
import unicodedata
from collections.abc import Sequence

from factloom.core.templates import TOKEN
from factloom.languages import Language

# A token as it is printed: the space before it, and its text.
Piece = tuple[str, str]

# The most tokens that a value and its template can have in common at one edge.
REACH = 3

_ENDINGS = ".!?…"
_CLOSED = re.compile(r"(?<=\w)[)\]]$")
_EDGE = 80


class Overlaps:
    def __init__(self, language: Language) -> None:
        self.language = language
        grammar = language.grammar
        self.articles = grammar.articles
        self.small_words = grammar.small_words
        self.negations = grammar.negations

    def lead(self, before: Sequence[Piece], skip: int, space: str, value: str) -> list[Piece]:
        """The words before a value from word `skip` on, less those that it repeats, and then the value."""
        kept = len(before) - self._doubled_before(before[skip:], value)
        pieces = [*before[:kept], (before[kept][0] if kept < len(before) else space, value)]
        at = kept
        while at > 0 and not pieces[at][0]:
            at -= 1
        if at > 0:
            pieces[at - 1] = self.agreed(pieces, at - 1)
        return pieces[skip:]

    def agreed(self, pieces: Sequence[Piece], at: int) -> Piece:
        """The piece at `at`; if it is an article, in the form that suits the sound after it."""
        space, word = pieces[at]
        if word.lower() not in self.articles or at + 1 == len(pieces) or not pieces[at + 1][0]:
            return space, word
        previous = pieces[at - 1][1] if at else space or _ENDINGS
        if (at and not space and previous == "-") or (word.isupper() and previous[-1] not in _ENDINGS):
            return space, word  # a letter, as in "grade A"
        return space, self.language.article(word, joined(pieces[at + 1 : at + 1 + REACH]).lstrip())

    def doubled_after(self, value: str, after: Sequence[Piece]) -> int:
        """How many of the words after a value it has already said."""
        if not after:
            return 0
        word = after[0][1]
        if not word[0].isalnum() and word != "-":
            if word == ".":
                return int(value[-1] in _ENDINGS)
            unit = word in ",;:!?%‰°" or word[0] in "'’" or _is_currency(word)
            doubled = unit and word not in "'’" and value.replace("’", "'").endswith(word.replace("’", "'"))
            if word != "°":
                return int(doubled)
        elif word != "-" and word[:3].casefold() not in value.casefold():
            return 0
        own = TOKEN.findall(_CLOSED.sub("", value[-_EDGE:]))
        words = [text for _, text in after]
        # "{stars}-star" with "5 star".
        skipped = int(word == "-" and not after[0][0] and own[-2:-1] != ["-"])
        words = words[skipped:]
        for size in range(min(len(words), len(own)), 0, -1):
            if self._repeats(words[:size], own[-size:]) and words[size - 1] != "-":
                return skipped + size
        measured = len(own) > 1 and any(map(str.isdigit, own[-2])) and words
        return skipped + 1 if measured and _same_unit(own[-1].lower(), words[0].lower()) else 0

    def _doubled_before(self, before: Sequence[Piece], value: str) -> int:
        if not before:
            return 0
        word = before[-1][1]
        if not word[0].isalnum():
            return int(value[0] == word and (word in "#@" or _is_currency(word)))
        own = value.split(None, REACH) or [value]
        first, words = own[0].lower(), [text for _, text in before[-REACH:]]
        if first not in self.articles and first not in map(str.lower, words):
            return 0
        # An address may bring its own preposition, where a title only begins with one: "in In Bruges".
        if "," in value and first == word.lower() and first in self.language.grammar.prepositions:
            return 1
        for size in range(min(len(words), len(own)), 0, -1):
            # A name may begin with the word that leads to it: "near Near East Café".
            name = size < len(own) and words[-size].islower() and not own[0].islower()
            if self._repeats(words[-size:], own[:size]) and not name and first not in self.articles:
                return size
        opens_with_article = len(own) > 1 and first in self.articles
        # A lone capital before a figure is a letter: "the A 380".
        if opens_with_article and (len(own[0]) > 1 or own[0].islower() or own[1][0].isalpha()):
            for size in range(min(len(words), len(own)), 0, -1):
                if words[-size].lower() in self.articles and self._repeats(words[-size:][1:], own[1:size]):
                    return size
        return 0

    def _repeats(self, words: Sequence[str], own: Sequence[str]) -> bool:
        for word, other in zip(words, own, strict=True):
            lower = word.lower()
            if lower != other.lower() or lower in self.negations or word[0].isdigit():
                return False
        # "Drive In in town" is not doubled.
        return len(words) != 1 or own[0].islower() or own[0].lower() not in self.small_words


def joined(pieces: Sequence[Piece]) -> str:
    text = ""
    for space, word in pieces:
        text += space + word
    return text


def _is_currency(word: str) -> bool:
    return len(word) == 1 and unicodedata.category(word) == "Sc"


def _same_unit(one: str, other: str) -> bool:
    """One unit in two numbers: "inch" and "inches"."""
    short, long = sorted((one, other), key=len)
    return short.isalpha() and len(short) > 2 and long.startswith(short) and len(long) - len(short) <= 2
