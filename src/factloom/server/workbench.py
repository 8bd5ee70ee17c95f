"""The routes by which the workbench reads a model and edits it. They are internal, and may change."""

from functools import reduce
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from msgspec import Meta, Struct

from factloom.core.errors import InputError
from factloom.model.edits.writing import Change, changed
from factloom.model.records import Source
from factloom.server.bodies import Body, answer, decode
from factloom.server.relearning import Relearning
from factloom.server.state import state_of
from factloom.server.uploads import Upload
from factloom.server.workspace import Workspace

_MOST_CHANGES = 200

_Count = Annotated[int, Query(ge=1, le=5_000)]


class _Edit(Struct, frozen=True, forbid_unknown_fields=True):
    """`revision` is that of the edits which the page last saw."""

    revision: str


class _Changes(_Edit, frozen=True):
    changes: Annotated[list[Change], Meta(max_length=_MOST_CHANGES)]


class _File(_Edit, frozen=True):
    text: str


def reading_routes(workspace: Workspace, read_only: bool) -> APIRouter:
    router = APIRouter()

    @router.get("/state")
    def state() -> Response:
        return answer(state_of(workspace, read_only))

    @router.get("/units")
    def units(count: _Count, search: str = "") -> Response:
        return answer(workspace.current().review.units(search, count))

    @router.get("/templates")
    def templates(unit: int, count: _Count, search: str = "") -> Response:
        return answer(workspace.current().review.templates(unit, search, count))

    @router.get("/set-aside")
    def set_aside(count: _Count, search: str = "", reason: str = "") -> Response:
        return answer(workspace.current().review.held(search, reason, count))

    @router.get("/sources")
    def sources(ids: Annotated[list[str], Query(alias="id")]) -> Response:
        texts = workspace.current().catalogue.parts.sources
        return answer([Source(one, texts[one]) for one in ids if one in texts])

    return router


def editing_routes(workspace: Workspace, read_only: bool) -> APIRouter:
    def allowed() -> None:
        if read_only:
            raise HTTPException(403, "this server is read-only")

    router, relearning = APIRouter(dependencies=[Depends(allowed)]), Relearning(workspace)

    @router.post("/change")
    def change(body: Body) -> Response:
        asked = decode(body, _Changes)

        def rewrite(text: str) -> str:
            if workspace.status().fault:
                raise InputError("the model's folder has a fault", fix="Mend that first.")
            return reduce(changed, asked.changes, text)

        workspace.edit(asked.revision, rewrite)
        return answer(state_of(workspace, read_only))

    @router.post("/file")
    def file(body: Body) -> Response:
        asked = decode(body, _File)
        workspace.edit(asked.revision, lambda text: asked.text)
        return answer(state_of(workspace, read_only))

    @router.post("/undo")
    def undo(body: Body) -> Response:
        workspace.undo(decode(body, _Edit).revision)
        return answer(state_of(workspace, read_only))

    @router.post("/relearn")
    def relearn(body: Body) -> Response:
        relearning.start(decode(body, Upload))
        return answer(relearning.report, 202)

    @router.get("/relearn")
    def relearned() -> Response:
        return answer(relearning.report)

    return router
