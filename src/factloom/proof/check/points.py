"""What reading a text gives: the places where it is wrong, and those where it may be."""

from collections.abc import Sequence

from msgspec import Struct

from factloom.core.conditions import Condition, write_conditions
from factloom.core.facts import Fact
from factloom.core.templates import Template
from factloom.proof.sentences import Sentence


class Point(Struct, frozen=True, eq=False):
    """Tokens `start` to `end` of a sentence, which speak of the fact `about` or else of `field`.

    They are wrong for a `reason`, or true only under `conditions`. A point that is not `firm` is ground
    enough not to write these words, but too little to fault a text that someone else wrote. `by_nearness`
    tells that only their place showed which fact they speak of.
    """

    sentence: Sentence
    start: int
    end: int
    about: int = -1
    field: str = ""
    reason: str = ""
    conditions: tuple[Condition, ...] = ()
    firm: bool = True
    by_nearness: bool = False

    @property
    def words(self) -> str:
        return self.sentence.written(self.start, self.end)

    @property
    def why(self) -> str:
        return self.reason or f"is true only when {write_conditions(self.conditions)}"

    @property
    def surroundings(self) -> tuple[str, ...]:
        """The words about it, if it is found `by_nearness`."""
        return around(self.sentence.template, self.start) if self.by_nearness else ()

    def failed(self, facts: Sequence[Fact]) -> tuple[Condition, ...]:
        about = facts[self.about] if self.about >= 0 else None
        return tuple(condition for condition in self.conditions if not condition.holds(facts, about))


class Understood(Struct, frozen=True):
    """One sentence: its points, the facts that it says, and the tokens whose wording was recognised.

    Facts that it only `hints` at, with a word that serves several fields, are not among those `said`.
    """

    sentence: Sentence
    points: tuple[Point, ...]
    said: frozenset[int]
    hints: frozenset[int]
    recognised: frozenset[int]


def around(template: Template, at: int) -> tuple[str, ...]:
    return template.terms[max(0, at - 1) : at + 2]


def row_has(fact: Fact) -> str:
    return f'the row has "{fact.value}"'
