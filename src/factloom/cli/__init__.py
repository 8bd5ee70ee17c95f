"""The command line."""

from factloom.cli.frame import run

# The command NAME is the function or Typer app NAME of cli/NAME.py, imported only when it is asked for.
COMMANDS = (
    "demo",
    "learn",
    "generate",
    "gaps",
    "serve",
    "check",
    "evaluate",
    "survey",
    "tag",
)


def main(arguments: list[str] | None = None) -> None:
    """Run one command, and exit with its status."""
    raise SystemExit(run(COMMANDS, arguments))
