"""Fetch a spaCy pipeline from conda-forge, and hold it against its checksum."""

import asyncio
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from factloom.languages import Pipeline

# The pipelines that go with the spaCy which the project depends on.
SERIES = "3.8.*"

_CHANNEL = "https://conda.anaconda.org/conda-forge"
_SECONDS_TO_FETCH = 120
# Seconds to wait before each try.
_PAUSES = (0, 1, 3)


class NoParserError(Exception):
    """Learning goes on without a parser, and gives this as the reason."""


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

    package = f"spacy-model-{pipeline.name}"
    if pipeline.release:
        url, expected = (
            f"{_CHANNEL}/noarch/{package}-{pipeline.release}.conda",
            bytes.fromhex(pipeline.sha256),
        )
    else:
        url, expected = await _look_up(package, scratch / "index")
    found, _ = await download_and_extract(Client(), url, scratch / "package", expected)
    if found != expected:
        raise ValueError("its checksum is wrong")
    return next((scratch / "package" / "site-packages" / pipeline.name).glob(f"{pipeline.name}-{SERIES}"))


async def _look_up(package: str, scratch: Path) -> tuple[str, bytes]:
    """The address and the checksum of its newest release, from the channel's index."""
    from rattler import Gateway

    listed = await Gateway(scratch).query([_CHANNEL], ["noarch"], [f"{package} {SERIES}"], recursive=False)
    records = [record for records in listed for record in records if record.sha256]
    if not records:
        raise NoParserError(f"conda-forge, as this machine reaches it, does not list {package} {SERIES}")
    newest = max(records, key=lambda record: (record.version, record.build_number))
    return newest.url, newest.sha256 or b""
