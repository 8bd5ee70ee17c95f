"""The alternatives that an editor picked. The page keeps each as a text, under a key of its row's values."""

from collections.abc import Sequence

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from factloom.core.results import Result
from factloom.core.rows import Row
from factloom.formats.records import BrokenRow
from factloom.server.messages import for_page
from factloom.server.workspace import digest
from factloom.writing.batches import write_row
from factloom.writing.writer import Writer

_OFFERED = 8
# An edit reorders the alternatives, so a pick is sought among more than were offered.
_SOUGHT = 32


class Pick(Struct, frozen=True, forbid_unknown_fields=True):
    """`revision` is that of the edits under which the editor picked this result, or last kept it."""

    result: Result
    revision: str


class PickedRow(Struct, frozen=True):
    key: str
    id: str
    stands: bool


class Picks:
    """A pick stands unless an edit since then has ruled it out. Then the page shows it, to be kept or not."""

    def __init__(self, picks: dict[str, Pick], writer: Writer, revision: str) -> None:
        self._picks, self._writer, self._revision = picks, writer, revision
        self._standing: dict[str, Result | None] = {}

    def result(self, row: Row | BrokenRow) -> Result:
        if (picked := self._picked(row)) is None:
            return written(self._writer, row)
        return replace(picked, id=row.id) if self._writer.options.explain else _unexplained(picked, row.id)

    def among(self, rows: Sequence[Row | BrokenRow]) -> list[PickedRow]:
        keyed = ((row_key(row), row) for row in rows) if self._picks else ()
        return [PickedRow(key, row.id, bool(self._picked(row))) for key, row in keyed if key in self._picks]

    def _picked(self, row: Row | BrokenRow) -> Result | None:
        if not self._picks or not (pick := self._picks.get(key := row_key(row))):
            return None
        if pick.revision == self._revision:
            return pick.result
        if key not in self._standing:
            offered = (one for count in (_OFFERED, _SOUGHT) for one in alternatives(self._writer, row, count))
            self._standing[key] = next((one for one in offered if one.text == pick.result.text), None)
        return self._standing[key]


def row_key(row: Row | BrokenRow) -> str:
    data = row.data if isinstance(row, Row) else row.id
    return digest(msgspec.json.encode(data, enc_hook=str, order="sorted"))


def written(writer: Writer, row: Row | BrokenRow) -> Result:
    result = write_row(writer, row)
    return replace(result, reason=for_page(result.reason)) if result.reason else result


def alternatives(writer: Writer, row: Row | BrokenRow, count: int = _OFFERED) -> list[Result]:
    """The text that `generate` gives, then the best of the others."""
    first = written(writer, row)
    if first.text is None or isinstance(row, BrokenRow):
        return [first]
    others = writer.alternatives(row.data, count, row.id)
    return [first, *(other for other in others if other.text != first.text)][:count]


def _unexplained(result: Result, row_id: str) -> Result:
    return replace(result, id=row_id, spans=None, notes=None)
