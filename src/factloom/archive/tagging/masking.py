"""A text as patterns see it: whatever is already labelled stands as one character.

So a later pattern can speak of what an earlier one found, and cannot match inside it. Runs of white
space are one space, and curly quotes are straight.
"""

import re
from collections.abc import Iterable, Mapping, Sequence

from msgspec import Struct

# Plane 15 is for private use: any such character in a text is hidden, so none can pose as a label.
FIRST_MASK, LAST_MASK = "\U000f0000", "\U000ffffd"

_PLAIN = str.maketrans("‘’“”", "''\"\"")
_HIDDEN = re.compile(f"[{FIRST_MASK}-{LAST_MASK}]")
_SPACE = re.compile(r"\s")
_RUN = re.compile(r"(?<= ) +")


class Labelled(Struct, frozen=True, order=True):
    """Characters `start` to `end` of a text, and what they are."""

    start: int
    end: int
    label: str

    def within(self, start: int, end: int) -> bool:
        return start <= self.start and self.end <= end

    def overlaps(self, other: "Labelled") -> bool:
        return self.start < other.end and other.start < self.end


def masks_for(labels: Iterable[str]) -> dict[str, str]:
    return {label: chr(ord(FIRST_MASK) + n) for n, label in enumerate(dict.fromkeys(labels))}


def straightened(text: str) -> str:
    return text.translate(_PLAIN)


class Masked:
    def __init__(self, text: str, masks: Mapping[str, str], found: Sequence[Labelled] = ()) -> None:
        self._plain = _SPACE.sub(" ", _HIDDEN.sub("\ufffd", straightened(text)))
        self._masks = masks
        self._runs = [Labelled(*run.span(), "") for run in _RUN.finditer(self._plain)]
        self.found: list[Labelled] = []
        self._show(sorted(found))

    def place(self, start: int, end: int) -> tuple[int, int]:
        """Where characters of `seen` lie in the text, without the spaces round them."""
        part = self.seen[start:end]
        start += len(part) - len(part.lstrip())
        end = start + len(part.strip())
        return (self._starts[start], self._ends[end - 1]) if start < end else (0, 0)

    def cover(self, new: Iterable[Labelled]) -> bool:
        """Label these in place of what they cover; of two that overlap, the first. True if that is news."""
        taken: list[Labelled] = []
        for found in sorted(new, key=lambda found: (found.start, -found.end)):
            if found.start < found.end and not (taken and taken[-1].overlaps(found)):
                taken.append(found)
        if set(taken) <= set(self.found):
            return False
        self._show(_without_inner([*taken, *self.found]))
        return True

    def _show(self, found: list[Labelled]) -> None:
        self.found = found
        pieces: list[str] = []
        self._starts: list[int] = []
        self._ends: list[int] = []
        at, length = 0, len(self._plain)
        for hidden in [*_without_inner([*found, *self._runs]), Labelled(length, length, "")]:
            pieces.append(self._plain[at : hidden.start])
            self._starts += range(at, hidden.start)
            self._ends += range(at + 1, hidden.start + 1)
            if hidden.label:
                pieces.append(self._masks[hidden.label])
                self._starts.append(hidden.start)
                self._ends.append(hidden.end)
            at = hidden.end
        self.seen = "".join(pieces)


def _without_inner(found: Sequence[Labelled]) -> list[Labelled]:
    """In the text's order. Of two on the very same characters, the one given first stays."""
    kept: list[Labelled] = []
    for one in sorted(found, key=lambda one: (one.start, -one.end)):
        if not kept or kept[-1].end <= one.start:
            kept.append(one)
    return kept
