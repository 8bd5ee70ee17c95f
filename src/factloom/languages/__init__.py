"""What differs between languages. No word of any language appears outside this package."""

from factloom.languages.base import Language, base_code
from factloom.languages.english import English
from factloom.languages.entries import Pipeline
from factloom.languages.grammar import Grammar

__all__ = ["English", "Grammar", "Language", "Pipeline", "language_for"]


def language_for(code: str) -> Language:
    """The language of a code such as `en` or `de-CH`. One without a file in `data/` has no word lists."""
    return English(code) if base_code(code) == "en" else Language(code)
