"""What `evaluate` and `survey make` share: a test, and the flags for its systems."""

from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any, get_args

from click import Choice, FloatRange, argument, option

from factloom.cli.reading_flags import with_reading_flags
from factloom.core.results import Method, Options


def with_lineup(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags to a command, which is given them as one argument, `lineup`."""

    @argument("test", type=Path)
    @option(
        "--model",
        "models",
        type=Path,
        multiple=True,
        metavar="MODEL",
        help="A model to write the rows. May be repeated.",
    )
    @option(
        "--method",
        "methods",
        type=Choice(get_args(Method)),
        multiple=True,
        help="How each model writes. May be repeated. [default: auto]",
    )
    @option(
        "--texts",
        type=Path,
        multiple=True,
        metavar="FILE",
        help="Any system's texts: one a line, or JSON Lines. May be repeated.",
    )
    @option("--variety", type=FloatRange(0, 1), default=Options().variety, help="As for `generate`.")
    @option("--seed", default=0, help="Seeds the models' variety and every random draw.")
    @option("--language", metavar="CODE", help="The texts' language. [default: the model's, or en]")
    @with_reading_flags
    @wraps(command)
    def with_flags(variety: float, seed: int, **arguments: Any) -> None:
        from factloom.api.evaluating import Lineup

        given = {
            name: arguments.pop(name)
            for name in ("test", "models", "methods", "texts", "language", "reading")
        }
        command(**arguments, lineup=Lineup(**given, options=Options(variety=variety, seed=seed)))

    return with_flags
