"""What a person sees on standard error: messages and progress bars."""

import re
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from factloom.core.progress import Progress, silent

if TYPE_CHECKING:
    import rich.progress

# Work that ends sooner than this shows no bar, and does not pay for importing Rich.
_PATIENCE = 0.5
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """Text from a user's file, with nothing left in it that a terminal would obey."""
    return _CONTROL.sub(lambda found: f"\\x{ord(found[0]):02x}", text)


def say(message: str = "") -> None:
    with suppress(OSError):
        print(printable(message), file=sys.stderr, flush=True)


def warn(message: str) -> None:
    say(f"warning: {message}")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@contextmanager
def progress_bars(beside_output: bool = False) -> Iterator[Progress]:
    """One bar for the current stage, if standard error is a terminal. A total of 0 means not known.

    With `beside_output`, results are printed meanwhile, and a bar must not be drawn over them.
    """
    if not sys.stderr.isatty() or (beside_output and sys.stdout.isatty()):
        yield silent
        return
    bars = _Bars()
    try:
        yield bars.report
    finally:
        bars.close()


class _Bars:
    def __init__(self) -> None:
        self._due = time.monotonic() + _PATIENCE
        self._display: rich.progress.Progress | None = None
        self._stage = ""

    def report(self, stage: str, done: int, total: int) -> None:
        if self._display is None:
            if time.monotonic() < self._due:
                return
            self._display = _display()
        if stage != self._stage:
            self._stage = stage
            for task in self._display.task_ids:
                self._display.remove_task(task)
            self._display.add_task(stage, total=total or None, count="")
        count = f"{done:,} of {total:,}" if total else f"{done:,}"
        self._display.update(self._display.task_ids[0], completed=done, total=total or None, count=count)

    def close(self) -> None:
        if self._display:
            self._display.stop()


def _display() -> "rich.progress.Progress":
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeElapsedColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TextColumn("{task.fields[count]}")
    display = Progress(
        *columns, TimeElapsedColumn(), console=Console(stderr=True), transient=True, redirect_stdout=False
    )
    display.start()
    return display
