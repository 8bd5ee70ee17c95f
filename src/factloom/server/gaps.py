"""The route behind the page Gaps: each gap, with outlines of the sentences that would close it."""

from collections.abc import Sequence

from fastapi import APIRouter, Response
from msgspec import Struct

from factloom.core.conditions import OneOf
from factloom.core.errors import InputError
from factloom.core.facts import NAME
from factloom.core.notation import write_template
from factloom.core.results import Options
from factloom.core.rows import Row
from factloom.core.templates import Slot, Template, Word
from factloom.core.values import FLAGS
from factloom.server.bodies import Body, answer, decode
from factloom.server.workspace import Workspace
from factloom.server.writing import Job
from factloom.writing.gaps import Gap, Gaps, find_gaps
from factloom.writing.writer import Writer

_BLANK, _STOP = Word("…"), Word(".", glued=True)
_VALUES_OFFERED = 8


class SentenceStub(Struct, frozen=True):
    """A sentence to complete: for the rows with `value`, which `when` tests, or else for any value."""

    text: str
    value: str | None = None
    when: str | None = None


class GapsView(Struct, frozen=True):
    found: Gaps
    outlines: list[list[SentenceStub]]


def gap_routes(workspace: Workspace) -> APIRouter:
    router = APIRouter()

    @router.post("/gaps")
    def gaps(body: Body) -> Response:
        job, snapshot = decode(body, Job), workspace.current()
        rows = [entry.row for entry in job.sheet.entries(snapshot.reading)]
        writer = snapshot.writer(Options(variety=0))
        found, topic = find_gaps(writer, rows), snapshot.parts.profile.topic
        values = _unsaid_values(writer, [row for row in rows if isinstance(row, Row)])
        return answer(
            GapsView(found, [_outlines(gap, topic, values.get(gap.field, [])) for gap in found.gaps])
        )

    return router


def _unsaid_values(writer: Writer, rows: Sequence[Row]) -> dict[str, list[str]]:
    found: dict[str, dict[str, None]] = {}
    for row in rows:
        try:
            facts = writer.facts(row.data)
        except InputError:
            continue
        result = writer.write(row.data)
        for fact in facts:
            if fact.path in result.unsaid:
                found.setdefault(fact.field, {})[fact.key] = None
    return {field: list(keys) for field, keys in found.items()}


def _outlines(gap: Gap, topic: str, keys: list[str]) -> list[SentenceStub]:
    """A yes or a no is said in words, never printed."""
    if gap.cause == "missing":
        return [SentenceStub(_BLANK.text)]
    if topic == NAME:
        triple = Template((Slot(NAME, ("a",)), _BLANK, Slot(gap.field, ("a", "b")), _STOP))
        return [SentenceStub(write_template(triple))]
    subject = (Slot(topic),) if topic and topic != gap.field else ()
    printing = SentenceStub(write_template(Template((*subject, _BLANK, Slot(gap.field), _STOP))))
    if gap.value is not None:
        keys = [gap.value.casefold()]
    # Ones and noughts alone may be counts.
    is_flag = all(key in FLAGS for key in keys) and not all(map(str.isdigit, keys))
    keys = list(dict.fromkeys(FLAGS[key] for key in keys)) if is_flag else keys
    text = write_template(Template((*subject, _BLANK, _STOP)))
    worded = [SentenceStub(text, key, str(OneOf(gap.field, (key,)))) for key in keys[:_VALUES_OFFERED]]
    if is_flag:
        return worded
    return [*worded, printing] if gap.value is not None else [printing, *worded]
