"""What an editor needs to know of a model to decide whether to use it."""

from collections.abc import Sequence

from msgspec import Struct

from factloom.core.facts import NAME
from factloom.core.results import Options
from factloom.core.rows import Row
from factloom.model.records import Summary
from factloom.server.messages import for_page
from factloom.server.workspace import Snapshot

_TRIED, _SAMPLES = 30, 3


class Overview(Struct, frozen=True):
    """Of the rows `tried` with the edits in force, so many were `complete`, and so many values `left_out`."""

    summary: Summary
    fields: list[str]
    tried: int
    complete: int
    left_out: int
    samples: list[str]
    warnings: list[str]
    stale: list[str]


def overview_of(snapshot: Snapshot, rows: Sequence[Row], warnings: Sequence[str] = ()) -> Overview:
    writer, summary = snapshot.writer(Options()), snapshot.parts.summary
    results = [writer.write(row.data, row.id) for row in rows[:_TRIED]]
    return Overview(
        summary,
        [name for name in snapshot.parts.fields if name != NAME],
        len(results),
        sum(result.status == "complete" for result in results),
        sum(len(result.unsaid) + len(result.context) for result in results),
        [result.text or f"Refused: {result.reason}." for result in results[:_SAMPLES]],
        [for_page(warning) for warning in (*warnings, *summary.warnings)],
        snapshot.stale,
    )
