"""The routes by which the workbench reads a model and edits it. They are internal, and may change."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Response

from factloom.model.kept_rows import kept_rows
from factloom.model.records import Source
from factloom.server.bodies import answer
from factloom.server.corrections import correction_routes
from factloom.server.gaps import gap_routes
from factloom.server.overviews import overview_of
from factloom.server.proposals import proposal_routes
from factloom.server.relearning import learning_routes
from factloom.server.state import state_of
from factloom.server.workspace import Workspace
from factloom.server.writing import writing_routes

PREFIX = "/workbench"

_Count = Annotated[int, Query(ge=1, le=5_000)]


def workbench_routes(workspace: Workspace, read_only: bool) -> APIRouter:
    def allowed() -> None:
        if read_only:
            raise HTTPException(403, "this server is read-only")

    router = APIRouter(prefix=PREFIX)
    for routes in (_reading_routes(workspace, read_only), writing_routes(workspace), gap_routes(workspace)):
        router.include_router(routes)
    for routes in (proposal_routes(workspace), correction_routes(workspace), learning_routes(workspace)):
        router.include_router(routes, dependencies=[Depends(allowed)])
    return router


def _reading_routes(workspace: Workspace, read_only: bool) -> APIRouter:
    router = APIRouter()

    @router.get("/state")
    def state() -> Response:
        return answer(state_of(workspace, read_only))

    @router.get("/overview")
    def overview() -> Response:
        snapshot = workspace.current()
        return answer(overview_of(snapshot, kept_rows(snapshot.parts.store)))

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
