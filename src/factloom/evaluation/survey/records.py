"""The three tasks, and the key that tells what stands behind each code on a sheet."""

from typing import Literal

from msgspec import Struct

Task = Literal["understandability", "preference", "errors"]

REFERENCE = "reference"
KEY, SHEETS = "key.json", "sheets"

# The first answer of a task that judges one text is the best.
ANSWERS: dict[Task, tuple[str, ...]] = {
    "understandability": ("fluent", "understandable", "disfluent"),
    "preference": ("a", "b"),
    "errors": ("correct", "semantic", "syntax", "fluency"),
}


class Question(Struct, frozen=True, omit_defaults=True):
    """One text to judge, with all the `systems` that wrote it; or two sentences, with the system of each.

    A check question has no systems. Its answer is right if it has one of `needs`.
    """

    task: Task
    row: str
    texts: tuple[str, ...]
    systems: tuple[str, ...] = ()
    facts: str = ""
    needs: tuple[str, ...] = ()


class Asking(Struct, frozen=True, array_like=True):
    """A question on one rater's sheet. If `swapped`, its second sentence is shown as A."""

    rater: int
    question: int
    swapped: bool


class Key(Struct, frozen=True):
    format: Literal[1]
    systems: tuple[str, ...]
    questions: list[Question]
    codes: dict[str, Asking]
