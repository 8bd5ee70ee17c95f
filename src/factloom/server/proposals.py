"""The routes by which an edit is previewed and saved. An edit brings the file that its page started from."""

from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct

from factloom.core.errors import InputError
from factloom.core.results import Options
from factloom.core.rows import Row
from factloom.model.edits.reading import parse_edits
from factloom.model.edits.writing import Change, Put, Remove, changed, merged
from factloom.model.store import EDITS
from factloom.server.bodies import Body, answer, decode
from factloom.server.previews import EditEffect
from factloom.server.uploads import Upload
from factloom.server.workspace import FolderStatus, Workspace

_MOST_CHANGES = 200


class Proposal(Struct, frozen=True, forbid_unknown_fields=True):
    """Either `changes` to `base`, or a whole `text` in its place. `sheet` has rows to try it on."""

    base: str
    changes: Annotated[list[Change], Meta(max_length=_MOST_CHANGES)] = []
    text: str | None = None
    sheet: Upload | None = None
    options: Options = Options()


class Saved(Struct, frozen=True):
    """The file on either side of one edit. Given back, they undo that edit and no other."""

    before: str
    after: str


def proposal_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter()

    def assess(asked: Proposal, status: FolderStatus, text: str) -> EditEffect:
        old = status.snapshot
        try:
            entries = asked.sheet.entries(old.reading) if asked.sheet else []
        except InputError:
            entries = []  # Write tells what is wrong with them.
        rows = [entry.row for entry in entries if isinstance(entry.row, Row)]
        effect = EditEffect(old, workspace.edited(old, text.encode()), rows, asked.options)
        # What is typed in the file is taken as a file is, and any edit may be taken back.
        if not all(map(_takes_back, asked.changes)):
            effect.refuse_if_wrong()
        return effect

    @router.post("/preview")
    def previewed(body: Body) -> Response:
        asked, status = decode(body, Proposal), workspace.status()
        return answer(assess(asked, status, _proposed(asked, status)).preview())

    @router.post("/save")
    def save(body: Body) -> Response:
        asked = decode(body, Proposal)
        while True:
            text = _proposed(asked, status := workspace.status())
            assess(asked, status, text)
            if workspace.commit(status, text.encode()):
                return answer(Saved(_text(status), text))

    @router.post("/undo")
    def undo(body: Body) -> Response:
        asked = decode(body, Saved)
        while True:
            now = _text(status := workspace.status())
            if (text := merged(asked.after, now, asked.before)) == now:
                raise InputError("that edit has been taken back already")
            if workspace.commit(status, text.encode()):
                return answer(Saved(now, text))

    return router


def _takes_back(change: Change) -> bool:
    return isinstance(change, Remove) or (isinstance(change, Put) and change.value is None)


def _text(status: FolderStatus) -> str:
    return status.content.decode(errors="replace")


def _proposed(asked: Proposal, status: FolderStatus) -> str:
    now = _text(status)
    if asked.text is not None:
        parse_edits(asked.text.encode(), EDITS)
        text = merged(asked.base, asked.text, now)
    elif status.fault:
        raise InputError("the model's folder has a fault", fix="Mend that first.")
    else:
        text = merged(asked.base, now, changed(asked.base, asked.changes))
    if text == now:
        raise InputError("this changes nothing: the edits are like that already")
    return text
