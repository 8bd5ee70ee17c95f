"""A template bound to the facts of a row."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.templates import Template

# The source of a word that comes from no archive text, but from the phrase book of its language.
PLAIN = "plain wording"

# Running prose is the empty kind.
LineKind = Literal["", "headline", "heading", "bullet"]


class Bound(Struct, frozen=True):
    """One sentence of a plan.

    For each token, `fills` has its facts (none for a word) and `sources` the archive texts behind
    it. For each claim, `about` has its fact, or -1 if it names no field. `block` is empty in prose.
    It `is_corrected` if it comes of a corrected text, and among such it tells if it `opens` a paragraph.
    """

    template: Template
    fills: tuple[tuple[int, ...], ...]
    about: tuple[int, ...]
    sources: tuple[tuple[str, ...], ...]
    block: LineKind = ""
    opens: bool | None = None
    is_corrected: bool = False

    def among(self, places: Sequence[int]) -> "Bound":
        """With its facts known by their `places` in a longer row."""
        fills = tuple(tuple(places[n] for n in fill) for fill in self.fills)
        return replace(self, fills=fills, about=tuple(places[n] if n >= 0 else n for n in self.about))

    @property
    def said(self) -> frozenset[int]:
        return self.template.facts_said(self.fills, self.about)
