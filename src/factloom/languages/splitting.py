"""Where sentences end. A full stop ends one unless a value, an abbreviation or an initial owns it."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from factloom.languages.grammar import Words

Range = tuple[int, int]
Block = Literal["", "paragraph", "heading", "bullet"]

# In the plain form that texts are read into, a heading or a bullet is one line that starts with its marker.
_MARKERS: dict[str, Block] = {"# ": "heading", "- ": "bullet"}
_MARKED_LINE = re.compile(r"^[#-] (?P<words>.*\S)", re.MULTILINE)
_END = re.compile(r"""[.!?…。！？।؟]+["'”’»«)\]]*|;|\n\s*| (?=[A-Z][a-z']{1,4} [a-z])""")
_LAST_WORD = re.compile(r"[\w.°]*$")
_NEXT_WORD = re.compile(r"""\s*["'“‘„«»(\[]*(\w+\.?|\S)""")
_DOTTED = re.compile(r"(?:[^\W\d]{1,2}\.)*[^\W\d]|(?:[^\W\d]{1,2}\.)+[^\W\d]{2}")
# After a figure or a stroke, one small letter is a unit, and no initial.
_SYMBOL = re.compile(r"(?:\d ?|[a-z]/|sq )[a-z]$")
_DAY = re.compile(r"(?<!\d)\d\d? $")
# The last figure of a score is no ordinal.
_SCORE = re.compile(r"\d:\d+$")
_LONGEST_ABBREVIATION, _LONGEST_LABEL = 5, 4


class SentenceSplitter(Struct, frozen=True):
    """`titles` stand before a name, so never end a sentence; other `abbreviations` do before an opener.

    `units` end one before any capital. One of `subjects`, with a capital, starts a sentence even where
    the writer forgot the full stop.
    """

    titles: Words = frozenset()
    abbreviations: Words = frozenset()
    units: Words = frozenset()
    openers: Words = frozenset()
    subjects: Words = frozenset()
    dotted_ordinals: bool = False

    def split(self, text: str, protected: Sequence[Range], clauses: bool) -> list[Range]:
        sentences: list[Range] = []
        start = 0
        lines = [m for m in _MARKED_LINE.finditer(text) if not any(a <= m.start() < b for a, b in protected)]
        ends = {*self._ends(text, protected, clauses), *(edge for m in lines for edge in m.span()), len(text)}
        after_marker = {line.start(): line.start("words") for line in lines}
        for end in sorted(ends - {0}):
            start = after_marker.get(start, start)
            piece = text[start:end]
            first, last = end - len(piece.lstrip()), start + len(piece.rstrip())
            if any(map(str.isalnum, piece)) or (first < last and not sentences):
                sentences.append((first, last))
            elif first < last:
                sentences[-1] = (sentences[-1][0], last)
            start = end
        return sentences

    def _ends(self, text: str, protected: Sequence[Range], clauses: bool) -> Iterator[int]:
        for found in _END.finditer(text):
            at, end = found.span()
            owner = next((stop for start, stop in protected if start <= at < stop), None)
            following = _NEXT_WORD.match(text, end)
            if not following or (owner is not None and owner > end):
                continue
            if found[0] == " ":
                ends = following[1].lower() in self.subjects and _may_lack_stop(text, at, protected)
            elif found[0][0] == "\n":
                ends = found[0].count("\n") > 1 or _line_is_whole(text, at, following[1])
            elif found[0] == ";":
                ends = clauses and owner is None and text.rfind("(", 0, at) <= text.rfind(")", 0, at)
            elif following[1] in ",;:)":
                ends = False
            elif not text[end].isspace():
                named = text[end].isupper() and any(start == end for start, _ in protected)
                ends = not found[0].isascii() or (
                    owner is None and _runs_on(text, at) and (named or self._opens(following[1]))
                )
            elif owner is not None and text[:at].rpartition(" ")[2].lower() not in self.titles:
                named = any(start == following.start(1) for start, _ in protected) and "(" not in following[0]
                ends = self._opens(following[1]) or (named and following[1][0].isupper())
            elif found[0] == "." and _closes_a_letter(text, at, protected):
                ends = following[1][0].isupper()
            elif found[0][0] == ".":
                after_value = any(stop == at for _, stop in protected)
                before_value = any(start == following.start(1) for start, _ in protected)
                ends = self._stops(text, at, found[0], following[1], after_value)
                ends |= before_value and self._is_a_word(text, at)
            else:
                ends = not (following[1][0].islower() and found[0][-1] not in "!?")
            if ends:
                yield end

    def _stops(self, text: str, at: int, marks: str, following: str, after_value: bool) -> bool:
        last = _LAST_WORD.search(text, max(0, at - 20), at)
        word = last[0] if last else ""
        if marks.startswith(".."):
            return following[0].isupper()
        if marks == ".)" and last and text[last.start() - 1 : last.start()] == "(":
            return self._opens(following)
        if word.lower() in self.titles and word not in self.units:
            return word[0].isupper() and self._opens(following) and following.lower() != "the"
        if word in self.units or _SYMBOL.search(text, max(0, at - 4), at):
            return following[0].isupper()
        if after_value and last and _DAY.search(text, max(0, last.start() - 4), last.start()):
            return not following[0].islower()  # "17 Apr." is a whole date.
        if word.lower() in self.abbreviations or _DOTTED.fullmatch(word):
            return self._opens(following)
        if (
            self.dotted_ordinals
            and word.isdigit()
            and len(word) <= 2
            and not _SCORE.search(text, max(0, at - 4), at)
        ):
            return self._opens(following)
        if after_value and following[0].isdigit():
            return True
        # With no list to go by, any short word may be an abbreviation if the text has capitals elsewhere.
        doubtful = word.istitle() or (not self.abbreviations and word.isalpha() and not text.islower())
        return following[0].isupper() or not doubtful or len(word) > _LONGEST_ABBREVIATION

    def _is_a_word(self, text: str, at: int) -> bool:
        """Whether what stands before a stop is no label of a figure, as "No." or "Art." is."""
        if _SYMBOL.search(text, max(0, at - 4), at):
            return True
        last = _LAST_WORD.search(text, max(0, at - 20), at)
        word = last[0].lower() if last else ""
        return word.isalpha() and len(word) > _LONGEST_LABEL and word not in self.abbreviations | self.titles

    def _opens(self, word: str) -> bool:
        return word.istitle() and word.lower() in self.openers


def block_opened(text: str, previous: int, start: int) -> Block:
    """What a sentence opens, told from what stands between its `start` and the end of the `previous` one."""
    *lines, marker = text[previous:start].split("\n")
    return _MARKERS.get(marker.rstrip() + " ", "paragraph" if len(lines) > 1 or not previous else "")


def _closes_a_letter(text: str, at: int, protected: Sequence[Range]) -> bool:
    """A letter that ends a value or a compound is no initial: "label B.", "USB-C."."""
    compound = text[at - 2 : at - 1] == "-" and text[at - 3 : at - 2].isalpha() and text[at - 1].isupper()
    alone = text[at - 1].isalpha() and not text[at - 2 : at - 1].strip(" (/")
    return compound or (alone and any(stop == at for _, stop in protected))


def _may_lack_stop(text: str, at: int, protected: Sequence[Range]) -> bool:
    """Whether the space at `at` follows a plain word or a value, and no value holds what comes next."""
    previous = text[text.rfind(" ", 0, at) + 1 : at]
    plain = previous.islower() or any(stop == at for _, stop in protected)
    return plain and previous[-1:].isalnum() and not any(start <= at + 1 < stop for start, stop in protected)


def _runs_on(text: str, at: int) -> bool:
    """Whether a writer may only have forgotten the space: `closed.It opens`."""
    return text[max(0, at - 2) : at].isalnum() and not text[at - 1].isupper()


def _line_is_whole(text: str, at: int, following: str) -> bool:
    """A heading or an item on a line of its own, as against prose wrapped at a margin."""
    line = text[text.rfind("\n", 0, at) + 1 : at].strip()
    return len(line) < 55 and not line.endswith(",") and not following[0].islower()
