"""Errors written for the person who must mend them: the place, the cause and the fix."""

from collections.abc import Iterable

# How alike a mistyped name must be to a known one. One wrong letter in four passes.
_ALIKE = 0.75


class FactloomError(Exception):
    """The root of every error that factloom raises on purpose."""

    def __init__(self, cause: str, place: str = "", fix: str = "") -> None:
        super().__init__(cause, place, fix)
        self.cause, self.place, self.fix = cause, place, fix

    def __str__(self) -> str:
        found = f"{self.place}: {self.cause}" if self.place else self.cause
        return f"{found.rstrip('.')}. {self.fix}" if self.fix else found


class InputError(FactloomError):
    """An archive, a row or an option that cannot be used."""


class ModelError(FactloomError):
    """A model folder, or its edits, that cannot be read or written."""


class NotationError(InputError):
    """Malformed text in one of our notations: a template, a condition, markup or a tree."""

    def __init__(self, cause: str, offset: int = 0, fix: str = "") -> None:
        super().__init__(cause, f"column {offset + 1}", fix)
        self.args = (cause, offset, fix)
        self.offset = offset


def did_you_mean(typed: str, known: Iterable[str]) -> str:
    """The fix for a name that is nearly a known one, in any capitals; else nothing."""
    from difflib import get_close_matches

    folded = {name.casefold(): name for name in known}
    close = get_close_matches(typed.casefold(), folded, 1, _ALIKE)
    return f"Did you mean '{folded[close[0]]}'?" if close else ""
