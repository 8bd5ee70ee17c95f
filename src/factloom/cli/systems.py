"""What `evaluate` and `survey make` share: the flags for a test and its systems, and their texts."""

from collections.abc import Iterator, Sequence
from enum import StrEnum
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, cast, get_args

import typer
from msgspec import Struct
from msgspec.structs import replace

from factloom.cli.console import warn
from factloom.core.errors import InputError
from factloom.core.progress import Progress
from factloom.core.results import Method, Options
from factloom.core.rows import Row
from factloom.formats.options import ReadOptions

if TYPE_CHECKING:
    from factloom.evaluation.cases import Case
    from factloom.evaluation.systems import System
    from factloom.languages import Language

DEFAULTS = Options()

# Typer takes a list of an enum's members, but not of a Literal's.
MethodName = StrEnum("MethodName", list(get_args(Method)))  # type: ignore[misc]

TestFile = Annotated[
    Path, typer.Argument(metavar="TEST", help="Rows, each with a text or a list of references.")
]
Models = Annotated[
    list[Path] | None,
    typer.Option("--model", metavar="MODEL", help="A model to write the rows. May be repeated."),
]
Methods = Annotated[
    list[MethodName] | None,
    typer.Option("--method", help="How each model writes. May be repeated. [default: auto]"),
]
TextFiles = Annotated[
    list[Path] | None,
    typer.Option(
        "--texts", metavar="FILE", help="Any system's texts: one a line, or JSON Lines. May be repeated."
    ),
]
Variety = Annotated[float, typer.Option(min=0, max=1, help="As for `generate`.")]
Seed = Annotated[int, typer.Option(help="Seeds the models' variety and every random draw.")]
LanguageCode = Annotated[
    str | None,
    typer.Option("--language", metavar="CODE", help="The texts' language. [default: the model's, or en]"),
]


class Request(Struct, frozen=True):
    test: Path
    models: Sequence[Path]
    methods: Sequence[str]
    texts: Sequence[Path]
    options: Options
    language: str | None
    reading: ReadOptions


def gather(request: Request, progress: Progress) -> "tuple[list[Case], list[System], Language]":
    """The cases, and every system's texts for them: each model with each method, then each file."""
    from factloom.api import load
    from factloom.evaluation.cases import Grouped
    from factloom.evaluation.outside import match_texts
    from factloom.evaluation.systems import given, written_by
    from factloom.languages import language_for
    from factloom.model.columns import options_for

    if not request.models and not request.texts:
        raise InputError("there are no texts to judge", fix="Give --model MODEL, --texts FILE, or several.")
    if request.methods and not request.models:
        raise InputError("a method needs a model", "--method", "Give --model too, or leave --method out.")
    models = [load(path) for path in request.models]
    language = language_for(request.language or (models[0].parts.profile.language if models else "en"))
    readings = [options_for(model.parts, request.reading) for model in models] or [request.reading]
    fields = tuple(dict.fromkeys(field for reading in readings for field in reading.fields))
    rows = _rows(request.test, replace(readings[0], fields=fields))
    cases, outside = match_texts(Grouped(rows, str(request.test)), request.texts)

    names, methods = _names(request), request.methods or [request.options.method]
    options = [replace(request.options, method=cast(Method, str(method))) for method in methods]
    writers = [model.writer(one) for model in models for one in options]
    systems = [written_by(next(names), writer, cases, progress) for writer in writers]
    return cases, systems + [given(next(names), texts, cases, language) for texts in outside], language


def _rows(path: Path, reading: ReadOptions) -> list[Row]:
    from factloom.formats.reading import BrokenRow, read_rows

    rows = []
    for row in read_rows(path, reading, warn):
        if isinstance(row, BrokenRow):
            raise row.error
        rows.append(row)
    return rows


def _names(request: Request) -> Iterator[str]:
    """Short names, no two alike. A survey calls the test's own texts `reference`."""
    paths = [*request.models, *request.texts]
    short = [path.resolve().name for path in paths]
    labels = [name if short.count(name) == 1 else str(path) for path, name in zip(paths, short, strict=True)]
    methods = [f" ({method})" for method in request.methods] or [""]
    models = len(request.models)
    taken = {"reference"}
    for name in [label + method for label in labels[:models] for method in methods] + labels[models:]:
        free = next(one for n in count(1) if (one := name if n == 1 else f"{name} #{n}") not in taken)
        taken.add(free)
        yield free
