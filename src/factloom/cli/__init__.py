"""The command line."""

import atexit
import gc

from factloom.cli.frame import run

# The command NAME is the Click command NAME of cli/NAME.py, imported only when it is asked for.
COMMANDS = (
    "demo",
    "learn",
    "generate",
    "correct",
    "gaps",
    "serve",
    "check",
    "evaluate",
    "survey",
    "tag",
)


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    # Python would go through the whole model once more as it exits, in search of garbage.
    atexit.register(gc.freeze)
    raise SystemExit(run(COMMANDS, arguments))
