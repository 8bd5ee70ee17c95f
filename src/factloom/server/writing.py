"""The routes behind the pages Write and Gaps. Each request brings its rows, so the server keeps none."""

import tempfile
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Response
from msgspec import Meta, Struct
from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.errors import InputError
from factloom.core.facts import NAME
from factloom.core.notation import write_template
from factloom.core.results import Options, Result
from factloom.core.rows import Row
from factloom.core.templates import Claim, Slot, Template, Word
from factloom.formats.options import OutputFormat
from factloom.formats.records import BrokenRow
from factloom.formats.writing import open_output
from factloom.server.bodies import Body, answer, decode
from factloom.server.uploads import Upload
from factloom.server.workspace import Workspace
from factloom.writing.batches import write_row
from factloom.writing.gaps import Gap, Gaps, find_gaps
from factloom.writing.writer import Writer

_PAGE, _ALTERNATIVES, _WARNINGS = 20, 8, 5
_BLANK = "…"

_Place = Annotated[int, Meta(ge=0)]


class Job(Struct, frozen=True, forbid_unknown_fields=True):
    """`choices` has the alternative picked for a row, by the row's place. `offset` is the first row shown."""

    sheet: Upload
    options: Options = Options()
    offset: _Place = 0
    choices: dict[int, _Place] = {}
    format: OutputFormat = "csv"


class Written(Struct, frozen=True):
    """A result, and the value at each path that its spans name."""

    result: Result
    values: dict[str, str]


class Texts(Struct, frozen=True):
    items: list[Written]
    total: int
    offset: int
    size: int
    warnings: list[str]


class GapsView(Struct, frozen=True):
    """`drafts` has, for each gap, the outline of a template that would close it."""

    found: Gaps
    drafts: list[str]


def writing_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter()

    @router.post("/write")
    def write(body: Body) -> Response:
        job, snapshot = decode(body, Job), workspace.current()
        warnings: list[str] = []
        rows = [entry.row for entry in job.sheet.entries(snapshot.reading, warnings.append)]
        writer, offset = snapshot.writer(_explained(job)), job.offset if job.offset < len(rows) else 0
        items = []
        for place, row in enumerate(rows[offset : offset + _PAGE], offset):
            result = _chosen(writer, row, job.choices.get(place, 0))
            facts = writer.facts(row.data) if isinstance(row, Row) and result.text else ()
            items.append(Written(result, {fact.path: fact.value for fact in facts}))
        return answer(Texts(items, len(rows), offset, _PAGE, warnings[:_WARNINGS]))

    @router.post("/alternatives")
    def alternatives(body: Body) -> Response:
        job, snapshot = decode(body, Job), workspace.current()
        entries = job.sheet.entries(snapshot.reading)
        if job.offset >= len(entries):
            raise InputError(f"there is no row {job.offset + 1}")
        return answer(_alternatives(snapshot.writer(_explained(job)), entries[job.offset].row))

    @router.post("/download")
    def download(body: Body) -> Response:
        job, snapshot = decode(body, Job), workspace.current()
        writer = snapshot.writer(job.options)
        with tempfile.TemporaryDirectory(prefix="factloom-") as folder:
            file = Path(folder, f"texts.{job.format}")
            with open_output(file) as output:
                for place, (row, cells) in enumerate(job.sheet.entries(snapshot.reading)):
                    output.write(_chosen(writer, row, job.choices.get(place, 0)), cells)
            return Response(file.read_bytes(), media_type="application/octet-stream")

    @router.post("/gaps")
    def gaps(body: Body) -> Response:
        job, snapshot = decode(body, Job), workspace.current()
        rows = (entry.row for entry in job.sheet.entries(snapshot.reading))
        found = find_gaps(snapshot.writer(Options(variety=0)), rows)
        return answer(GapsView(found, [_draft(gap, snapshot.parts.profile.topic) for gap in found.gaps]))

    return router


def _explained(job: Job) -> Options:
    return replace(job.options, explain=True)


def _alternatives(writer: Writer, row: Row | BrokenRow) -> list[Result]:
    """The text that `generate` gives, then the best of the others."""
    first = write_row(writer, row)
    if first.text is None or isinstance(row, BrokenRow):
        return [first]
    others = writer.alternatives(row.data, _ALTERNATIVES, row.id)
    return [first, *(other for other in others if other.text != first.text)][:_ALTERNATIVES]


def _chosen(writer: Writer, row: Row | BrokenRow, choice: int) -> Result:
    if not choice:
        return write_row(writer, row)
    found = _alternatives(writer, row)
    return found[choice % len(found)]


def _draft(gap: Gap, topic: str) -> str:
    blank, stop = Word(_BLANK), Word(".", glued=True)
    if topic == NAME:
        return write_template(Template((Slot(NAME, ("a",)), blank, Slot(gap.field, ("a", "b")), stop)))
    subject = (Slot(topic),) if topic and topic != gap.field else ()
    if gap.cause == "missing":
        return _BLANK
    if gap.value is None:
        return write_template(Template((*subject, blank, Slot(gap.field), stop)))
    says = Claim(len(subject), len(subject) + 1, (OneOf(gap.field, (gap.value.casefold(),)),), gap.field)
    return write_template(Template((*subject, blank, stop), (replace(says, says=True),)))
