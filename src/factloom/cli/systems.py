"""What `evaluate` and `survey make` share: the flags for a test and its systems."""

from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated, cast, get_args

import typer

from factloom.core.results import Method, Options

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


def methods_named(names: Sequence[MethodName] | None) -> list[Method]:
    return [cast(Method, str(name)) for name in names or ()]
