"""What every command shares: finding it, and turning the way that it ends into an exit status."""

import os
import signal
import sys
from collections.abc import Sequence
from contextlib import AbstractContextManager, suppress
from importlib import import_module

import click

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
            with app.make_context("factloom", list(arguments)) as context:
                app.invoke(context)
    except click.exceptions.Exit as ended:
        return ended.exit_code
    except SystemExit as ended:
        return int(ended.code or 0)
    except click.ClickException as error:
        error.show()
        return BAD_INPUT
    except BrokenPipeError:
        _drop_output()
        return PIPE_CLOSED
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


class _InOrder(click.Group):
    """Help lists the commands in the order of their use."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)


def _app(commands: Sequence[str]) -> click.Group:
    @click.group(cls=_InOrder, context_settings={"show_default": True})
    @click.version_option(package_name="factloom", message="%(prog)s %(version)s", help="Show the version.")
    def app() -> None:
        """Learn how an organisation writes from its archive, then write new rows of data truthfully."""

    for name in commands:
        app.add_command(getattr(import_module(f"factloom.cli.{name}"), name))
    return app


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
