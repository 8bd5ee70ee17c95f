"""The routes behind the page Write. Each request brings its rows and picks, so the server keeps none."""

import codecs
import tempfile
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Annotated

import msgspec
from fastapi import APIRouter, Response
from fastapi.responses import StreamingResponse
from msgspec import Meta, Struct
from msgspec.structs import replace

from factloom.core.errors import FactloomError, InputError
from factloom.core.results import Options, Result
from factloom.core.rows import Row
from factloom.formats.options import OutputFormat
from factloom.formats.reading import ReadRow
from factloom.formats.writing import open_output
from factloom.model.edits.writing import Conflict
from factloom.server.bodies import Body, answer, decode
from factloom.server.messages import for_page
from factloom.server.picks import Pick, PickedRow, Picks, alternatives, row_key
from factloom.server.uploads import Upload
from factloom.server.workspace import Workspace

_PAGE, _WARNINGS = 20, 5
_SECONDS_BETWEEN_REPORTS = 0.2


class Job(Struct, frozen=True, forbid_unknown_fields=True):
    """`offset` is the first row shown. `version` is the model's when it wrote the texts on the page."""

    sheet: Upload
    options: Options = Options()
    offset: Annotated[int, Meta(ge=0)] = 0
    picks: dict[str, Pick] = {}
    format: OutputFormat = "csv"
    version: str = ""


class WrittenRow(Struct, frozen=True):
    """A result, the value at each path that its spans name, and the `key` under which to keep a pick."""

    result: Result
    values: dict[str, str]
    key: str


class PageOfTexts(Struct, frozen=True):
    """`picked` has the rows with a pick, on this page or any other."""

    items: list[WrittenRow]
    total: int
    offset: int
    size: int
    warnings: list[str]
    picked: list[PickedRow]
    version: str
    revision: str


def writing_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter()

    @router.post("/write")
    def write(body: Body) -> Response:
        job, status, heard = decode(body, Job), workspace.status(), list[str]()
        rows = [entry.row for entry in job.sheet.entries(status.snapshot.reading, heard.append)]
        writer = status.snapshot.writer(replace(job.options, explain=True))
        picks, offset = Picks(job.picks, writer, status.revision), job.offset * (job.offset < len(rows))
        items = []
        for row in rows[offset : offset + _PAGE]:
            result = picks.result(row)
            facts = writer.facts(row.data) if isinstance(row, Row) and result.text else ()
            items.append(WrittenRow(result, {fact.path: fact.value for fact in facts}, row_key(row)))
        warnings, picked = list(map(for_page, heard[:_WARNINGS])), picks.among(rows)
        return answer(
            PageOfTexts(items, len(rows), offset, _PAGE, warnings, picked, status.version, status.revision)
        )

    @router.post("/alternatives")
    def others(body: Body) -> Response:
        job, snapshot = decode(body, Job), workspace.current()
        entries = job.sheet.entries(snapshot.reading)
        if job.offset >= len(entries):
            raise InputError(f"there is no row {job.offset + 1}")
        writer = snapshot.writer(replace(job.options, explain=True))
        return answer(alternatives(writer, entries[job.offset].row))

    @router.post("/download")
    def download(body: Body) -> Response:
        job, status = decode(body, Job), workspace.status()
        if job.version != status.version:
            fix = "They have been written again: look them over, then download."
            raise Conflict("the model was changed after these texts were written", fix=fix)
        picks = Picks(job.picks, status.snapshot.writer(job.options), status.revision)
        reports = _download(job.sheet.entries(status.snapshot.reading), picks, job.format)
        lines = (msgspec.json.encode(report) + b"\n" for report in reports)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    return router


def _download(entries: Sequence[ReadRow], picks: Picks, kind: OutputFormat) -> Iterator[dict[str, object]]:
    """Reports of the rows `done`, and last the `file` or an `error`."""
    try:
        with tempfile.TemporaryDirectory(prefix="factloom-") as folder:
            file, reported = Path(folder, f"texts.{kind}"), 0.0
            with open_output(file) as output:
                for done, (row, cells) in enumerate(entries):
                    if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS:
                        reported = time.monotonic()
                        yield {"done": done, "total": len(entries)}
                    output.write(picks.result(row), cells)
            content = file.read_bytes()
    except FactloomError as error:
        yield {"error": for_page(str(error))}
    else:
        # Without the mark, Excel takes a CSV file for the system's own encoding.
        mark = codecs.BOM_UTF8 if kind == "csv" else b""
        yield {"file": mark + content.removeprefix(mark)}
