"""Find a name that is written loosely: other accents or punctuation, a slip, initials, a part left out."""

import re
from collections.abc import Iterator, Sequence

from msgspec import Struct
from rapidfuzz import fuzz

from factloom.languages import Language
from factloom.languages.stems import fold
from factloom.proof.values.figures import CURRENCIES
from factloom.spelling.names import unbracketed

Range = tuple[int, int]

_WORD = re.compile(r"[^\W_]+|&")
_SYMBOLS = frozenset(f"+%#{CURRENCIES}")
_SHORTEST = 4
_SAME_WORD, _SAME_NAME = 78, 88
_ENOUGH_OF_A_NAME = 0.4
# In "Greek language", the capital marks the word that names the thing.
_CAPITAL_WEIGHT = 3


class Run(Struct, frozen=True):
    """Words `first` to `last` of a text hold the share `cover` of a name, and its first word if `leads`."""

    first: int
    last: int
    cover: float
    leads: bool


def head_of(value: str) -> str:
    """A name without what only tells it from its namesakes: a note in brackets, or one part after a comma."""
    head = unbracketed(value)
    return (head.count(",") == 1 and head.partition(", ")[0]) or head


def is_adjective(written: str, value: str, language: Language) -> bool:
    endings = language.adjective_endings
    return written.lower().endswith(endings) and not value.lower().endswith(endings)


class LooseText:
    """A text as bare words, with no case, accents or marks."""

    def __init__(self, text: str, language: Language) -> None:
        self.text, self._language = text, language
        found = list(_WORD.finditer(text))
        self._spans = [word.span() for word in found]
        self._words = [self._folded(word[0]) for word in found]
        self._squashed = _squash(self._words)
        self._starts: dict[int, int] = {}
        self._ends: dict[int, int] = {}
        at = 0
        for n, word in enumerate(self._words):
            at = self._squashed.index(word, at)
            self._starts[at] = n
            at += len(word)
            self._ends[at] = n

    def spelled(self, value: str) -> Iterator[Range]:
        """Where the same letters and figures stand, however they are spaced and punctuated."""
        key = self._key(value)
        if len(key) >= _SHORTEST or (value.isupper() and value.isalpha() and len(key) > 1):
            for first, last in self._find(key, dotted=". " in value):
                start, end = self._range(first, last, value)
                written = self.text[start:end]
                if symbols(written) == symbols(value) and (len(key) >= _SHORTEST or written.isupper()):
                    yield start, end

    def initials(self, value: str) -> Iterator[Range]:
        letters = "".join(word[0] for word in _WORD.findall(head_of(value)) if word.istitle())
        if len(letters) > 1:
            yield from (found for found in self.spelled(letters) if self.text[slice(*found)].isupper())

    def misspelled(self, value: str) -> Iterator[Range]:
        """Where the whole name stands with a slip or two, but with the same figures."""
        key = self._key(value)
        for run in self._runs(value, ()):
            written = _squash(self._words[run.first : run.last + 1])
            if fuzz.ratio(written, key) >= _SAME_NAME and _digits(written) == _digits(key):
                yield self._range(run.first, run.last, value)

    def in_part(self, value: str, taken: Sequence[Range]) -> Iterator[Range]:
        """The places, clear of those `taken`, that hold most of the name, if that is enough to know it by."""
        runs = [run for run in self._runs(value, taken) if self._names_it(run, value, taken)]
        best = max(((run.leads, run.cover) for run in runs), default=None)
        return (self._range(run.first, run.last, value) for run in runs if (run.leads, run.cover) == best)

    def _folded(self, word: str) -> str:
        return self._language.conjunction if word == "&" else fold(word)

    def _key(self, value: str) -> str:
        return _squash([self._folded(word) for word in _WORD.findall(value)])

    def _find(self, key: str, dotted: bool) -> Iterator[Range]:
        at = self._squashed.find(key)
        while at >= 0:
            first, last = self._starts.get(at), self._ends.get(at + len(key))
            if (
                first is not None
                and last is not None
                and (dotted or not any(map(self._breaks, range(first, last))))
            ):
                yield first, last
            at = self._squashed.find(key, at + 1)

    def _breaks(self, n: int) -> bool:
        """Whether a sentence seems to end after word `n`."""
        gap = self.text[self._spans[n][1] : self._spans[n + 1][0]]
        return len(gap) > 4 or "\n" in gap or (". " in gap and len(self._words[n]) > _SHORTEST)

    def _range(self, first: int, last: int, value: str) -> Range:
        """With the marks that belong to the name: its symbols, a closing bracket, the stop of initials."""
        text, start, end = self.text, self._spans[first][0], self._spans[last][1]
        while (
            start
            and text[start - 1] in value
            and (text[start - 1] in _SYMBOLS or value[0] == text[start - 1])
        ):
            if text[start - 1].isalnum():
                break
            start -= 1
        while end < len(text) and text[end] in _SYMBOLS:
            end += 1
        dotted = len(self._words[last]) == 1 and last > first and "." in text[end - 3 : end]
        if text[end : end + 1] == "." and (
            dotted or (value[-1] == "." and text[end - 2 : end] == value[-3:-1])
        ):
            end += 1
        for opening, closing in ("()", '""'):
            written = text[start:end]
            unclosed = (
                written.count('"') % 2 if opening == closing else written.count("(") > written.count(")")
            )
            end += bool(unclosed) and text[end : end + 1] == closing
        return start, end

    def _runs(self, value: str, taken: Sequence[Range]) -> Iterator[Run]:
        small_words = self._language.grammar.small_words
        head = {self._folded(word): word for word in _WORD.findall(head_of(value))}
        weights = {
            word: len(word) * (1 if written.islower() else _CAPITAL_WEIGHT)
            for word, written in head.items()
            if word not in small_words
        }
        parts = [w for w in map(self._folded, _WORD.findall(value)) if w not in small_words]
        if not weights:
            return
        grammar = self._language.grammar
        links = {*grammar.articles, *grammar.prepositions, *grammar.conjunctions}
        links.update(map(self._folded, _WORD.findall(value)))
        held: list[str] = []
        first = last = 0
        for n, word in enumerate((*self._words, "")):
            free = bool(word) and not _within(self._spans[n], taken)
            part = self._part(word, parts) if free else None
            link = free and (word in links or len(word) == 1) and n - last <= 2
            repeats = part is not None and held.count(part) >= parts.count(part)
            # Words between its parts make a phrase of the sentence's own, unless the parts keep their order.
            turns = bool(part and held) and n - last > 1 and parts.index(part or "") < parts.index(held[-1])
            if held and (repeats or turns or not (part or link) or self._breaks(n - 1)):
                cover = sum(weights.get(w, 0) for w in dict.fromkeys(held)) / sum(weights.values())
                yield Run(first, last, cover, parts[0] in held)
                held = []
            if part:
                first, last = first if held else n, n
                held.append(part)

    def _part(self, word: str, parts: Sequence[str]) -> str | None:
        if word in parts:
            return word
        if len(word) >= _SHORTEST and word.isalpha() and word not in self._language.grammar.small_words:
            for part in parts:
                close = part[0] == word[0] and fuzz.ratio(word, part) >= _SAME_WORD
                if close and part.isalpha() and not is_adjective(word, part, self._language):
                    return part
        return None

    def _names_it(self, run: Run, value: str, taken: Sequence[Range]) -> bool:
        if run.cover == 1:
            return True
        written = self.text[self._spans[run.first][0] : self._spans[run.last][1]]
        if run.cover < _ENOUGH_OF_A_NAME or not any(map(str.isalpha, written)) or len(written) < 3:
            return False
        if written.islower() and not value[1:].islower():
            return False
        # Beside another capital or figure, it is part of some other name.
        for n, gap in ((run.first - 1, run.first - 1), (run.last + 1, run.last)):
            if 0 <= n < len(self._words) and not _within(self._spans[n], taken):
                joined = self.text[self._spans[gap][1] : self._spans[gap + 1][0]] in (" ", "-")
                plain = self._words[n] in self._language.grammar.small_words
                if joined and not plain and not self.text[self._spans[n][0]].islower():
                    return False
        return True


def _within(span: Range, taken: Sequence[Range]) -> bool:
    return any(start < span[1] and span[0] < end for start, end in taken)


def _squash(words: Sequence[str]) -> str:
    """Run together, except that figures stay apart: 1.5 is not 15."""
    return re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words))


def _digits(text: str) -> list[str]:
    return re.findall(r"\d+", text)


def symbols(text: str) -> tuple[bool, frozenset[str]]:
    return text[0] == "-", _SYMBOLS.intersection(text)
