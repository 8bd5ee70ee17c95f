"""A text in the making. Sets of facts, of things and of words are bits of an integer."""

from msgspec import Struct

from factloom.methods.auto.fitting import Fit
from factloom.methods.auto.frontier import Frontier
from factloom.methods.auto.records import FIRST, LATER


class PartialDraft(Struct, gc=False):
    """`fit` is the phrase added to the draft `back`, and `comma` tells that one goes between them."""

    score: float = 0.0
    back: "PartialDraft | None" = None
    fit: Fit | None = None
    comma: bool = False

    # Of the whole text: its facts, the things named, its content words, the pronoun in use, the field
    # last shown, the step of a series reached, and whether it has had its "also".
    said: int = 0
    named: int = 0
    words: int = 0
    pronoun: str = ""
    field: str = ""
    step: int = 0
    added: bool = False
    sentences: int = 0

    # What the sentence before was about.
    last_subject: int = 0
    last_item: str = ""

    # Of the unfinished sentence: the facts that it shows, how many are new, those said since its last "and",
    # its first need, its subject's class and thing, the entity last mentioned, and the item that it is
    # telling.
    shows: tuple[int, ...] = ()
    new: int = 0
    clause: int = 0
    need: str = ""
    kind: str = ""
    subject: int = 0
    previous: str = ""
    item: str = ""
    frontier: Frontier = ()
    # The fields whose values it has printed under the name of another.
    equals: frozenset[str] = frozenset()
    # Each host with the first word of a phrase that hangs on it: none takes two alike ("head of A of B").
    hung: tuple[tuple[str, str], ...] = ()

    def shown_before(self) -> tuple[int, ...]:
        """The facts that the last finished sentence shows."""
        last = self
        while last.back and last.need not in (FIRST, LATER):
            last = last.back
        return (*last.back.shows, *last.fit.shows) if last.back and last.fit else ()
