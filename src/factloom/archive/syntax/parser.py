"""Find a language's spaCy pipeline: a given folder, an installed package, or a copy fetched once."""

import asyncio
import importlib.util
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from platformdirs import user_cache_path

from factloom.core.errors import InputError
from factloom.languages import Language, Pipeline

if TYPE_CHECKING:
    import spacy.language

_CHANNEL = "https://conda.anaconda.org/conda-forge/noarch"
_SECONDS_TO_FETCH = 120


def load_parser(language: Language, *, offline: bool = False) -> "spacy.language.Language | None":
    """The pipeline, entities included, or None if there is none to be had."""
    if given := os.environ.get("FACTLOOM_PARSER"):
        if not Path(given, "config.cfg").is_file():
            fix = "Point it at the folder that holds config.cfg, or unset it."
            raise InputError(f"{given} is not a spaCy pipeline", "FACTLOOM_PARSER", fix)
        return _load(given)
    pipeline = language.pipeline
    if pipeline is None:
        return None
    if importlib.util.find_spec(pipeline.name):
        return _load(pipeline.name)
    cached = Path(os.environ.get("FACTLOOM_CACHE") or user_cache_path("factloom"))
    folder = cached / f"{pipeline.name}-{pipeline.version}"
    if not folder.is_dir() and not offline:
        _fetch(pipeline, folder)
    return _load(str(folder)) if folder.is_dir() else None


@cache
def _load(name: str) -> "spacy.language.Language":
    import spacy

    return spacy.load(name)


def _fetch(pipeline: Pipeline, folder: Path) -> None:
    """Leave the pipeline in `folder`, or nothing at all: learning goes on without a parser, and says so."""
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    url = f"{_CHANNEL}/spacy-model-{pipeline.name}-{pipeline.version}-{pipeline.build}.conda"
    expected = bytes.fromhex(pipeline.sha256)

    async def download(scratch: Path) -> bytes:
        fetching = download_and_extract(Client(), url, scratch, expected)
        return (await asyncio.wait_for(fetching, _SECONDS_TO_FETCH))[0]

    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=folder.parent) as scratch, ThreadPoolExecutor(1) as thread:
            # A notebook already runs an event loop in this thread.
            if thread.submit(asyncio.run, download(Path(scratch))).result() == expected:
                Path(scratch, "site-packages", pipeline.name, folder.name).rename(folder)
    except Exception:  # rattler's errors have no common root
        return
