"""The routes by which a corrected text becomes an edit, which is then previewed and saved like any other."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from factloom.core import limits
from factloom.core.errors import InputError
from factloom.core.results import Options, Result
from factloom.core.rows import Row
from factloom.server.bodies import Body, answer, decode
from factloom.server.picks import written
from factloom.server.uploads import Upload
from factloom.server.workspace import Workspace
from factloom.writing.teaching import CorrectedText, changes_for, most_instructive

_OFFERED = 3


class Correcting(Struct, frozen=True, forbid_unknown_fields=True):
    """The `text` that the editor wants for the row at `offset`."""

    sheet: Upload
    options: Options = Options()
    offset: Annotated[int, Meta(ge=0)] = 0
    text: Annotated[str, Meta(max_length=limits.TEXT_LENGTH)] = ""
    vouched: tuple[str, ...] = ()
    keep: tuple[str, ...] = ()


class WorthCorrecting(Struct, frozen=True):
    """A row's place and text, and how many `rows` have something that its correction would teach."""

    offset: int
    result: Result
    rows: int


def correction_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter(prefix="/corrections")

    @router.post("/changes")
    def changes(body: Body) -> Response:
        asked, snapshot = decode(body, Correcting), workspace.current()
        entries = asked.sheet.entries(snapshot.reading)[asked.offset :]
        if not entries or not isinstance(row := entries[0].row, Row):
            raise InputError(f"row {asked.offset + 1} cannot be read")
        text = CorrectedText(row.data, asked.text, asked.vouched, asked.keep)
        return answer(changes_for([text], snapshot.writer(asked.options)))

    @router.post("/worth")
    def worth(body: Body) -> Response:
        asked, snapshot = decode(body, Correcting), workspace.current()
        rows = [entry.row for entry in asked.sheet.entries(snapshot.reading)]
        writer = snapshot.writer(asked.options)
        found = most_instructive([row.data if isinstance(row, Row) else {} for row in rows], writer, _OFFERED)
        return answer([WorthCorrecting(place, written(writer, rows[place]), count) for place, count in found])

    return router
