"""Find a language's spaCy pipeline: a given folder, an installed package, or a copy fetched once."""

import importlib.util
import os
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from factloom.archive.syntax.fetching import SERIES, NoParserError, fetch
from factloom.core.caching import cache_folder
from factloom.core.errors import InputError
from factloom.languages import Language

if TYPE_CHECKING:
    import spacy.language


def load_parser(language: Language, *, offline: bool = False) -> "spacy.language.Language | None":
    """The pipeline, entities included, or None if there is none to be had."""
    try:
        return require_parser(language, offline=offline)
    except NoParserError:
        return None


def require_parser(language: Language, *, offline: bool = False) -> "spacy.language.Language":
    """The same, but `NoParserError` says why there is none."""
    pipeline = language.pipeline
    without = pipeline.without if pipeline else ()
    if given := os.environ.get("FACTLOOM_PARSER"):
        if not Path(given, "config.cfg").is_file():
            fix = "Point it at the folder that holds config.cfg, or unset it."
            raise InputError(f"{given} is not a spaCy pipeline", "FACTLOOM_PARSER", fix)
        return _load(given, without)
    if pipeline is None:
        raise NoParserError("factloom knows none for this language")
    if missing := [name for name in pipeline.needs if not importlib.util.find_spec(name)]:
        raise NoParserError(f"{pipeline.name} needs `pip install {' '.join(missing)}`")
    cached = cache_folder()
    for name in pipeline.sizes:
        if importlib.util.find_spec(name):
            return _load(name, without)
        if folder := max(cached.glob(f"{name}-{SERIES}"), default=None):
            return _load(str(folder), without)
    if offline:
        raise NoParserError(f"{pipeline.name} is not on this machine, and this run is offline")
    return _load(str(fetch(pipeline, cached)), without)


@cache
def _load(name: str, without: tuple[str, ...]) -> "spacy.language.Language":
    import spacy
    from thinc.api import use_ops

    # NumPy multiplies the network's matrices up to three times as fast as spaCy's own library does.
    with use_ops("numpy", use_blis=False):
        return spacy.load(name, exclude=without)
