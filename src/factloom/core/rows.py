"""A row as it was read, before it becomes facts."""

from msgspec import Struct

from factloom.core.facts import Data


class Mark(Struct, frozen=True):
    """Characters `start` to `end` of a row's text spell the value at `path`."""

    start: int
    end: int
    path: str


class Row(Struct, frozen=True):
    """`marks` is None unless the row came as markup. `place` names its file and line, for messages."""

    id: str
    data: Data
    text: str | None = None
    references: tuple[str, ...] = ()
    marks: tuple[Mark, ...] | None = None
    tree: str | None = None
    place: str = ""
