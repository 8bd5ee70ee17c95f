"""Fetch a spaCy pipeline from conda-forge, and hold it against its checksum."""

import asyncio
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from msgspec import Struct

from factloom.languages import Pipeline

# The pipelines that go with the spaCy which the project depends on.
SERIES = "3.8.*"

_CHANNEL = "https://conda.anaconda.org/conda-forge"
_PACKAGE = "spacy-model-"
_SECONDS_TO_FETCH = 120
# Seconds to wait before each try.
_PAUSES = (0, 1, 3)


class NoParserError(Exception):
    """Learning goes on without a parser, and gives this as the reason."""


class Release(Struct, frozen=True):
    name: str
    url: str
    sha256: bytes


def fetch(pipeline: Pipeline, cached: Path) -> Path:
    """The pipeline's new folder in `cached`. A failure leaves nothing there."""
    cause = ""
    for pause in _PAUSES:
        time.sleep(pause)
        try:
            cached.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=cached) as scratch, ThreadPoolExecutor(1) as thread:
                # A notebook already runs an event loop in this thread.
                fetching = asyncio.wait_for(_download(pipeline, Path(scratch)), _SECONDS_TO_FETCH)
                unpacked = thread.submit(asyncio.run, fetching).result()
                folder = cached / unpacked.name
                # Another process may have been quicker.
                return folder if folder.is_dir() else unpacked.rename(folder)
        except NoParserError:
            raise
        except TimeoutError:
            raise NoParserError(f"{pipeline.name} did not arrive in {_SECONDS_TO_FETCH} seconds") from None
        except Exception as error:  # rattler's errors have no common root
            cause = " ".join(str(error).split()) or type(error).__name__
    raise NoParserError(f"{len(_PAUSES)} tries to fetch {pipeline.name} failed: {cause}")


async def _download(pipeline: Pipeline, scratch: Path) -> Path:
    from rattler import Client
    from rattler.package_streaming import download_and_extract

    if pipeline.release:
        url = f"{_CHANNEL}/noarch/{_PACKAGE}{pipeline.name}-{pipeline.release}.conda"
        release = Release(pipeline.name, url, bytes.fromhex(pipeline.sha256))
    else:
        release = smallest(pipeline, await _listed(pipeline, scratch / "index"))
    found, _ = await download_and_extract(Client(), release.url, scratch / "package", release.sha256)
    if found != release.sha256:
        raise ValueError("its checksum is wrong")
    return next((scratch / "package" / "site-packages" / release.name).glob(f"{release.name}-{SERIES}"))


def smallest(pipeline: Pipeline, listed: Sequence[Release]) -> Release:
    """The first that is listed in the smallest size. A mirror may carry only the larger ones."""
    if not listed:
        raise NoParserError(f"conda-forge, as this machine reaches it, lists {pipeline.name} in no size")
    return min(listed, key=lambda release: pipeline.sizes.index(release.name))


async def _listed(pipeline: Pipeline, scratch: Path) -> list[Release]:
    """Those of its releases that have a checksum in the channel's index, newest first."""
    from rattler import Gateway

    wanted = [f"{_PACKAGE}{name} {SERIES}" for name in pipeline.sizes]
    (records,) = await Gateway(scratch).query([_CHANNEL], ["noarch"], wanted, recursive=False)
    return [
        Release(record.name.normalized.removeprefix(_PACKAGE), record.url, record.sha256)
        for record in sorted(records, key=lambda record: (record.version, record.build_number), reverse=True)
        if record.sha256
    ]
