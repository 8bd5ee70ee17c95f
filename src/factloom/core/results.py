"""What generating gives back for one row."""

from typing import Literal

from msgspec import Struct

Status = Literal["complete", "partial", "refused"]
Method = Literal["auto", "ranker", "chart", "baseline"]
Markup = Literal["text", "markdown", "html"]
Ground = Literal["", "value", "condition", "frame", "plain", "approved", "legacy"]
Notes = dict[str, str | float | bool]


class Span(Struct, frozen=True):
    """Code points `start` to `end` of a text, the facts said there, and the archive texts behind them.

    `licence` tells why these words may stand there.
    """

    start: int
    end: int
    fields: tuple[str, ...]
    sources: tuple[str, ...]
    licence: Ground = ""


class Result(Struct, frozen=True, omit_defaults=True):
    """`spans`, and the search's own `notes`, are given only when an explanation is asked for.

    `warnings` name values that were written but deserve a look.
    """

    id: str
    text: str | None
    status: Status
    unsaid: tuple[str, ...]
    context: tuple[str, ...]
    reason: str | None
    spans: tuple[Span, ...] | None = None
    notes: Notes | None = None
    warnings: tuple[str, ...] = ()


def refusal(row_id: str, reason: str, unsaid: tuple[str, ...] = (), context: tuple[str, ...] = ()) -> Result:
    return Result(row_id, None, "refused", unsaid, context, reason)


class Options(Struct, frozen=True):
    """How to generate. `coverage_weight` is the chart's λ."""

    method: Method = "auto"
    variety: float = 0.5
    seed: int = 0
    explain: bool = False
    coverage_weight: float = 0.7
    layout: Markup = "text"
    max_words: int | None = None
    max_chars: int | None = None
