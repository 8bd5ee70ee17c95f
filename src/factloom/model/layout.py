"""How an archive sets its texts out, as the model keeps it."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from msgspec import Struct

from factloom.core.bound import LineKind
from factloom.model.store import Store

LAYOUT, LINES = "layout", "lines"


class Placement(Struct, frozen=True, omit_defaults=True):
    """Where the archive says one field.

    `place` runs from 0, the start of a text, to 1, its end. `bullets` is the share of its mentions that
    are in bullets; an `itemised` list has a bullet for each item. `heading` is the template that stands
    over it. `apart` has, for fields said near it, how often a paragraph ends between the two.
    `sources` are texts that itemise it.
    """

    place: float
    bullets: float = 0.0
    itemised: bool = False
    heading: str = ""
    headline_only: bool = False
    apart: dict[str, float] = {}
    sources: tuple[str, ...] = ()

    @property
    def bulleted(self) -> bool:
        return self.bullets > 0.5


class LineTemplate(Struct, frozen=True):
    """`lines.jsonl`, most used first: a licensed headline, heading or bullet. No method sees these."""

    text: str
    block: LineKind
    count: int
    sources: tuple[str, ...]


class Layout(Struct, frozen=True, omit_defaults=True, dict=True):
    """`layout.jsonl`. The flags tell whether most texts have a headline, and prose, and bullets a stop.

    Only a model of format 1 has `openers`: a sentence that starts with such a field starts a paragraph.
    """

    fields: dict[str, Placement] = {}
    headline: bool = False
    prose: bool = True
    bullet_stop: bool = False
    openers: tuple[str, ...] = ()

    @cached_property
    def has_paragraphs(self) -> bool:
        return bool(self.openers) or any(own.apart for own in self.fields.values())

    def parts(self, before: Sequence[str], after: Sequence[str]) -> bool:
        """Whether a paragraph ends between two sentences that say these fields."""
        if self.openers:
            return bool(after) and after[0] in self.openers
        near = [self.fields[field].apart for field in set(before) if field in self.fields]
        shares = sorted(apart[field] for apart in near for field in set(after) if field in apart)
        return sum(shares) > len(shares) / 2

    def place(self, fields: Iterable[str]) -> float | None:
        return min((self.fields[field].place for field in fields if field in self.fields), default=None)


class _FormerField(Struct):
    name: str
    paragraph: bool = False


def read_layout(store: Store) -> Layout:
    if f"{LAYOUT}.jsonl" in store.files:
        return store.read_one(LAYOUT, Layout)
    return Layout(openers=tuple(old.name for old in store.read("fields", _FormerField) if old.paragraph))


def read_lines(store: Store) -> list[LineTemplate]:
    return store.read(LINES, LineTemplate) if f"{LINES}.jsonl" in store.files else []
