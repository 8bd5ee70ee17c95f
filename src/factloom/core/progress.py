"""How long work reports on itself, without knowing who is watching."""

from collections.abc import Callable

# Called with the stage's name, the steps done and the steps in all.
Progress = Callable[[str, int, int], None]


def silent(stage: str, done: int, total: int) -> None:
    """Report to nobody."""
