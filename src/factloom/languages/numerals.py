"""How a language writes numbers: its marks, its number words and its words for scale."""

from collections.abc import Callable
from decimal import Decimal

from msgspec import Struct

SPACES = " \u00a0\u202f"


class Marks(Struct, frozen=True):
    decimal: str = "."
    group: str = ","
    minus: str = "-"


class ScaleWord(Struct, frozen=True):
    """What follows a figure that counts in `10 ** power`, with its space if it takes one.

    `forms` has the plural categories after which it is not `text`.
    """

    power: int
    text: str
    forms: tuple[tuple[str, str], ...] = ()

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.text, *(text for _, text in self.forms)


def one_or_other(number: Decimal) -> str:
    """The CLDR's rule for English and German, which spares them the loading of Babel."""
    return "one" if f"{number.copy_abs():f}" == "1" else "other"


class Numerals(Struct, frozen=True):
    """`cardinals` and `ordinals` are indexed by the number; an empty entry has no one spelling.

    Each family of `scales` is one manner (million, billion; m, bn), smallest first.
    `suffixes` holds the ending of each ordinal figure, by its last two digits. `category` gives
    the plural category of a count.
    """

    marks: Marks = Marks()
    cardinals: tuple[str, ...] = ()
    ordinals: tuple[str, ...] = ()
    suffixes: tuple[str, ...] = ()
    scales: tuple[tuple[ScaleWord, ...], ...] = ()
    category: Callable[[Decimal], str] = one_or_other

    def scale_after(self, figure: str, scale: ScaleWord) -> str:
        count = Decimal(figure.replace(self.marks.group, "").replace(self.marks.decimal, "."))
        return dict(scale.forms).get(self.category(count), scale.text)

    def suffix(self, number: int) -> str:
        return self.suffixes[number % 100] if self.suffixes else "."

    def scales_from(self, text: str) -> tuple[ScaleWord, ...]:
        """The scale written `text`, then the larger ones of its family; none if it is no scale."""
        for family in self.scales:
            for n, scale in enumerate(family):
                if text in scale.spellings:
                    return family[n:]
        return ()


def family(*texts: str) -> tuple[ScaleWord, ...]:
    """Scales for thousands, millions and so on, each as `plural` or `plural/singular`; empty to skip one."""
    words = ((3 * n, *text.partition("/")) for n, text in enumerate(texts, 1) if text)
    return tuple(ScaleWord(power, many, (("one", one),) if one else ()) for power, many, _, one in words)
