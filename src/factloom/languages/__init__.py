"""What differs between languages. No word of any language appears outside this package."""

from factloom.languages.base import Grammar, Language, Pipeline
from factloom.languages.english import English
from factloom.languages.german import German

__all__ = ["English", "German", "Grammar", "Language", "Pipeline", "language_for"]


def language_for(code: str) -> Language:
    """The language of a code such as `en` or `de-CH`. One without a module of its own has no word lists."""
    known: dict[str, type[Language]] = {"en": English, "de": German}
    return known.get(code.replace("_", "-").split("-")[0].lower(), Language)(code)
