"""The HTTP API. Its routes and their bodies are a public interface; `openapi` describes them."""

from collections.abc import Iterator
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.results import Method, Options, Result
from factloom.core.rows import Row
from factloom.formats.options import AUTOMATIC, ReadOptions, unheard
from factloom.formats.records import BrokenRow, RowMaker
from factloom.proof.check import Checker, Verdict
from factloom.server.access import ROW_LIMIT
from factloom.server.bodies import Body, answer, decode
from factloom.server.workspace import Workspace
from factloom.writing.batches import write_row

_DEFAULTS = Options()
_ROW = {
    "id": {"type": ["string", "integer"], "description": "Echoed in the result. Else the row's number."},
    "data": {"type": "object", "description": "The row's fields and values."},
}

Share = Annotated[float, Meta(ge=0, le=1)]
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
    def generate(body: Body) -> Response:
        asked, snapshot = decode(body, GenerateRequest), workspace.current()
        options = Options(asked.method, asked.variety, asked.seed, asked.explain, asked.coverage_weight)
        writer = snapshot.writer(options)
        return answer(
            GenerateResponse([write_row(writer, row) for row in _rows(asked.rows, snapshot.reading)])
        )

    @router.post("/check")
    def check(body: Body) -> Response:
        asked, snapshot = decode(body, CheckRequest), workspace.current()
        # Whatever the archive's column of texts was called, here it is `text`.
        rows = _rows(asked.rows, replace(snapshot.reading, text=AUTOMATIC.text))
        return answer(CheckResponse([_verdict(row, snapshot.checker) for row in rows]))

    @router.get("/health")
    def health() -> Response:
        fault = workspace.status().fault
        return answer(Health("stale" if fault else "ok", fault or None))

    return router


def _rows(records: list[Record], options: ReadOptions) -> Iterator[Row | BrokenRow]:
    make = RowMaker(options, unheard).make
    return (make((f"row {n}", record, record), n) for n, record in enumerate(records, 1))


def _verdict(row: Row | BrokenRow, checker: Checker) -> Verdict:
    if isinstance(row, BrokenRow):
        raise row.error
    try:
        return checker.check(row.data, row.text or "", row.id)
    except InputError as error:
        raise InputError(error.cause, row.place, error.fix) from None
