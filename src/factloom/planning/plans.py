"""What every method is given, and what it gives back."""

import math
from collections.abc import Callable
from typing import Protocol

from msgspec import Struct, field

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Facts
from factloom.core.results import Notes
from factloom.core.templates import Slot


class OverBudgetError(Exception):
    """A search has taken all the steps that one row may have."""


class Budget:
    """Steps are counted, not timed, so a row that runs out does so on every machine."""

    def __init__(self, steps: float = math.inf) -> None:
        self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise OverBudgetError


class Brief(Struct, frozen=True):
    """A row to write. Facts are known by their place in `facts`.

    `wanted` are the facts to say. `optional` may be said, but need not be; the rest must not be.
    `known` has each fact's key if the archive knows that value, else None.

    Plans are reused for rows of the same shape. So a method must learn about a value only from
    `known`, from the model's conditions, and from `spells`: whether a slot can print these facts.
    It spends from `budget` as it searches, alike whatever it has cached.

    A brief for one passage of a longer text tells whether that `opens` the text, and `closes` it. If it
    `goes_on` from a sentence about the topic, it may open with a pronoun. It should avoid the word `stale`.
    It `follows` if an earlier item of its list has been told.
    """

    facts: Facts
    wanted: frozenset[int]
    optional: frozenset[int]
    known: tuple[str | None, ...]
    spells: Callable[[Slot, tuple[int, ...]], bool]
    budget: Budget = field(default_factory=Budget)
    opens: bool = True
    closes: bool = True
    goes_on: bool = False
    stale: str = ""
    follows: bool = False


class Plan(Struct, frozen=True):
    """A text before its values are filled in. Scores are on the scale of log probabilities."""

    sentences: tuple[Bound, ...]
    score: float = 0.0
    notes: Notes = {}

    @property
    def said(self) -> frozenset[int]:
        return frozenset().union(*(sentence.said for sentence in self.sentences))

    def missing(self, brief: Brief) -> frozenset[int]:
        return frozenset(n for n in brief.wanted - self.said if brief.facts[n].field != NAME)


class Planner(Protocol):
    def plans(self, brief: Brief, count: int) -> list[Plan]:
        """Up to `count` distinct plans, best first; none if nothing true can be said."""
