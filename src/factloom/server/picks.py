"""The alternatives that an editor picked. The page keeps each as a text, under a key of its row's values."""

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


class Picks:
    """A pick stands unless an edit since then has ruled it out. Then the page shows it, to be kept or not."""

    def __init__(self, picks: dict[str, Pick], writer: Writer, revision: str) -> None:
        self._picks, self._writer, self._revision = picks, writer, revision

    def result(self, row: Row | BrokenRow) -> Result:
        picked = self._standing(row) if self._picks and isinstance(row, Row) else None
        if picked is None:
            return written(self._writer, row)
        return replace(picked, id=row.id) if self._writer.options.explain else _unexplained(picked, row.id)

    def withdrawn(self, row: Row | BrokenRow) -> bool:
        return isinstance(row, Row) and row_key(row) in self._picks and self._standing(row) is None

    def _standing(self, row: Row) -> Result | None:
        pick = self._picks.get(row_key(row))
        if pick is None or pick.revision == self._revision:
            return pick.result if pick else None
        offered = (one for count in (_OFFERED, _SOUGHT) for one in alternatives(self._writer, row, count))
        return next((one for one in offered if one.text == pick.result.text), None)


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
