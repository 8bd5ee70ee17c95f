"""How well tagging agrees with marked texts: a value counts only with its exact span and tag."""

from collections.abc import Iterable

from msgspec import Struct

from factloom.archive.tagging.masking import Labelled


class TagScore(Struct, frozen=True):
    right: int
    found: int
    marked: int

    @property
    def precision(self) -> float:
        return self.right / max(self.found, 1)

    @property
    def recall(self) -> float:
        return self.right / max(self.marked, 1)

    @property
    def f1(self) -> float:
        return 2 * self.right / max(self.found + self.marked, 1)


def agreement(found: Iterable[Iterable[Labelled]], marked: Iterable[Iterable[Labelled]]) -> TagScore:
    """Each argument has the values of one text after another."""
    ours, theirs = ({(n, one) for n, text in enumerate(texts) for one in text} for texts in (found, marked))
    return TagScore(len(ours & theirs), len(ours), len(theirs))
