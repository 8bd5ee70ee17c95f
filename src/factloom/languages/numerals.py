"""How a language writes numbers: its marks, its number words and its words for scale."""

from msgspec import Struct

SPACES = " \u00a0\u202f"


class Marks(Struct, frozen=True):
    decimal: str = "."
    group: str = ","
    minus: str = "-"


class Scale(Struct, frozen=True):
    """What follows a figure that counts in `10 ** power`, with its space if it takes one."""

    power: int
    text: str
    singular: str = ""


class Numerals(Struct, frozen=True):
    """`cardinals` and `ordinals` are indexed by the number; an empty entry has no one spelling.

    Each family of `scales` is one manner (million, billion; m, bn), smallest first.
    `suffixes` holds the ending of each ordinal figure, by its last two digits.
    """

    marks: Marks = Marks()
    cardinals: tuple[str, ...] = ()
    ordinals: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    scales: tuple[tuple[Scale, ...], ...] = ()

    def suffix(self, number: int) -> str:
        return self.suffixes[number % 100] if self.suffixes else "."

    def scales_from(self, text: str) -> tuple[Scale, ...]:
        """The scale written `text`, then the larger ones of its family; none if it is no scale."""
        for family in self.scales:
            for n, scale in enumerate(family):
                if text and text in (scale.text, scale.singular):
                    return family[n:]
        return ()


def family(*texts: str) -> tuple[Scale, ...]:
    """Scales for thousands, millions and so on, each as `plural` or `plural/singular`; empty to skip one."""
    return tuple(Scale(3 * n, *text.split("/")) for n, text in enumerate(texts, 1) if text)
