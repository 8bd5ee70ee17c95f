"""What every command shares: finding it, and turning the way that it ends into an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from importlib import import_module
from typing import Annotated

import typer

from factloom.cli.console import say
from factloom.core.collector import WRITING, seldom_collected
from factloom.core.errors import FactloomError
from factloom.core.signals import handling

BAD_INPUT, INTERRUPTED, PIPE_CLOSED, TERMINATED = 2, 130, 141, 143


def run(commands: Sequence[str], arguments: list[str] | None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    try:
        with _unwinding_on_termination(), seldom_collected(WRITING):
            app = _app([arguments[0]] if arguments and arguments[0] in commands else commands)
            typer.main.get_command(app).main(arguments, prog_name="factloom")
    except SystemExit as ended:
        # Typer answers a closed pipe by exiting with 1, which here means a fault in the rows.
        if isinstance(ended.__context__, BrokenPipeError):
            _drop_output()
            return PIPE_CLOSED
        return int(ended.code or 0)
    except FactloomError as error:
        _drop_output()
        say(f"error: {error}")
        return BAD_INPUT
    except OSError as error:
        _drop_output()
        say(f"error: {FactloomError(error.strerror or str(error), str(error.filename or ''))}")
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    return 0


def _app(commands: Sequence[str]) -> typer.Typer:
    app = typer.Typer(add_completion=False, no_args_is_help=True, rich_markup_mode=None)
    app.callback()(_factloom)
    for name in commands:
        command = getattr(import_module(f"factloom.cli.{name}"), name)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        typer.echo(f"factloom {version('factloom')}")
        raise typer.Exit


def _factloom(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version.")
    ] = False,
) -> None:
    """Learn how an organisation writes from its archive, then write new rows of data truthfully."""


def _unwinding_on_termination() -> AbstractContextManager[None]:
    """Let `kill` clean up drafts and workers as Ctrl-C does."""
    return handling(signal.SIGTERM, lambda number, frame: sys.exit(TERMINATED))


def _drop_output() -> None:
    """Python flushes standard output as it exits, and would report the same failure again."""
    with suppress(OSError, ValueError, AttributeError):
        if sys.__stdout__:
            try:
                sys.__stdout__.flush()
            except OSError:
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.__stdout__.fileno())
