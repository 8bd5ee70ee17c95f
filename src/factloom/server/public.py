"""The HTTP API. Its routes and their bodies are a public interface; `openapi` describes them."""

import time
from collections.abc import Iterator
from typing import Annotated, Any, Literal

from anyio import from_thread
from fastapi import APIRouter, HTTPException, Request, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from factloom.api.jobs import verdict_on
from factloom.core.results import Markup, Method, Options, Result
from factloom.core.rows import Row
from factloom.formats.groups import whole_row
from factloom.formats.options import AUTOMATIC, ReadOptions, unheard
from factloom.formats.records import BrokenRow, RowMaker
from factloom.proof.check import Verdict
from factloom.proof.check.checker import Checker
from factloom.server.access import ROW_LIMIT
from factloom.server.bodies import Body, answer, decode
from factloom.server.workspace import Workspace
from factloom.writing.batches import write_row

_DEFAULTS = Options()
# Asking whether the client is still there costs more than most rows do.
_ASK_EVERY_SECONDS = 0.25
_ROW = {
    "id": {"type": ["string", "integer"], "description": "Echoed in the result. Else the row's number."},
    "data": {"type": "object", "description": "The row's fields and values."},
}

Share = Annotated[float, Meta(ge=0, le=1)]
Limit = Annotated[int, Meta(ge=1)]
Record = Annotated[dict[str, Any], Meta(extra_json_schema={"properties": _ROW})]
CheckedRecord = Annotated[
    dict[str, Any], Meta(extra_json_schema={"properties": _ROW | {"text": {"type": ["string", "null"]}}})
]


class GenerateRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Rows as in a JSON Lines file, and the options of `factloom generate`."""

    rows: Annotated[list[Record], Meta(max_length=ROW_LIMIT)]
    method: Method = _DEFAULTS.method
    variety: Share = _DEFAULTS.variety
    seed: int = _DEFAULTS.seed
    explain: bool = _DEFAULTS.explain
    coverage_weight: Share = _DEFAULTS.coverage_weight
    layout: Markup = _DEFAULTS.layout
    max_words: Limit | None = None
    max_chars: Limit | None = None


class GenerateResponse(Struct, frozen=True):
    """One result for each row, in order."""

    results: list[Result]


class CheckRequest(Struct, frozen=True, forbid_unknown_fields=True):
    """Rows, each with the `text` to hold against it."""

    rows: Annotated[list[CheckedRecord], Meta(max_length=ROW_LIMIT)]


class CheckResponse(Struct, frozen=True):
    """One verdict for each row, in order."""

    results: list[Verdict]


class Health(Struct, frozen=True):
    """`stale`: the folder has changed but cannot be read, so the last sound model is still served."""

    status: Literal["ok", "stale"]
    reason: str | None


def public_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter()

    @router.post("/generate")
    def generate(body: Body, request: Request) -> Response:
        asked, snapshot = decode(body, GenerateRequest), workspace.current()
        options = Options(**{name: getattr(asked, name) for name in Options.__struct_fields__})
        writer = snapshot.writer(options)
        rows = _rows(asked.rows, snapshot.reading, request)
        return answer(GenerateResponse([write_row(writer, row) for row in rows]))

    @router.post("/check")
    def check(body: Body, request: Request) -> Response:
        asked, snapshot = decode(body, CheckRequest), workspace.current()
        # Whatever the archive's column of texts was called, here it is `text`.
        rows = _rows(asked.rows, replace(snapshot.reading, text=AUTOMATIC.text), request)
        return answer(CheckResponse([_verdict(row, snapshot.checker) for row in rows]))

    @router.get("/health")
    def health() -> Response:
        fault = workspace.status().fault or workspace.damage()
        return answer(Health("stale" if fault else "ok", fault or None))

    return router


def _rows(records: list[Record], options: ReadOptions, request: Request) -> Iterator[Row | BrokenRow]:
    """The rows, for as long as their client waits for them."""
    make, asked = RowMaker(options, unheard).make, time.monotonic()
    for n, record in enumerate(records, 1):
        if time.monotonic() > asked + _ASK_EVERY_SECONDS:
            if from_thread.run(request.is_disconnected):
                raise HTTPException(400, "the client has left")
            asked = time.monotonic()
        yield whole_row(make((f"row {n}", record, record), n), options)


def _verdict(row: Row | BrokenRow, checker: Checker) -> Verdict:
    if isinstance(row, BrokenRow):
        raise row.error
    return verdict_on(row, row.text or "", checker)
