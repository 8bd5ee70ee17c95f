"""What the engine asks of a language, with the answers for one that it knows nothing about."""

from collections.abc import Sequence

from msgspec import Struct

from factloom.languages.grammar import Grammar
from factloom.languages.splitting import Range, Splitter

__all__ = ["Grammar", "Language", "Pipeline"]


class Pipeline(Struct, frozen=True):
    """An official spaCy pipeline, as conda-forge packages it."""

    name: str
    version: str
    build: str
    sha256: str


class Language:
    pipeline: Pipeline | None = None
    grammar = Grammar()
    splitter = Splitter()

    def __init__(self, code: str) -> None:
        self.code = code

    def sentences(self, text: str, protected: Sequence[Range] = (), clauses: bool = False) -> list[Range]:
        """Where each sentence starts and ends. None ends inside a `protected` range.

        With `clauses`, a semicolon ends one too.
        """
        return self.splitter.split(text, protected, clauses)

    def article(self, written: str, following: str) -> str:
        """The form that the word `written` takes before the text `following`."""
        return written
