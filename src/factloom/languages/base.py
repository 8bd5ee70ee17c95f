"""What the engine asks of a language, with the answers for one that it knows nothing about."""

from msgspec import Struct

from factloom.languages.grammar import Grammar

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

    def __init__(self, code: str) -> None:
        self.code = code
