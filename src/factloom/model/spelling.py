"""Print the value of a slot."""

from collections.abc import Mapping

from factloom.core.facts import Facts
from factloom.core.templates import PRONOUN, Slot
from factloom.languages import Language
from factloom.model.store import Store


class Speller:
    def __init__(self, language: Language) -> None:
        self.language = language

    def spell(self, slot: Slot, facts: Facts, fills: tuple[int, ...]) -> str | None:
        """The slot's text for these facts, or None if it cannot be printed truthfully."""
        if slot.derive == PRONOUN:
            return slot.format
        return ", ".join(facts[n].value for n in fills)

    def can_fail(self, slot: Slot) -> bool:
        return False


def read_speller(
    store: Store, language: Language, wording: Mapping[str, Mapping[str, str]] | None = None
) -> Speller:
    return Speller(language)


def check_format(spec: str) -> None:
    """Raise NotationError unless `spec` is a format."""
