"""From an archive to a `Model`."""

from collections.abc import Sequence
from typing import Any, Unpack

from factloom.api.keywords import ReadingKeywords, read_options, warn_caller
from factloom.api.model import Model
from factloom.core.progress import Progress, silent
from factloom.core.rows import Row
from factloom.formats.options import ReadOptions
from factloom.formats.reading import Source, load_archive
from factloom.model.columns import save_columns
from factloom.workers.mapper import open_mapper


def learn(
    archive: Source,
    *,
    language: str = "en",
    seed: int = 0,
    offline: bool = False,
    plain: bool = False,
    edits: bytes | str | None = None,
    progress: Progress = silent,
    jobs: int = 1,
    scheduler: str | None = None,
    **reading: Unpack[ReadingKeywords],
) -> Model:
    """Learn from a file, from dictionaries, or from a pandas or Polars frame.

    `text` names the column of texts, and `ignore` the columns to leave out. `edits` is the content
    of an edits.toml. With `offline`, a parser that is not yet on this machine is not fetched.
    With `plain`, the rows need no texts: the model starts with plain wording, and learns by corrections.
    """
    read = load_archive(archive, read_options(reading), warn_caller, plain)
    content = edits.encode() if isinstance(edits, str) else edits
    settings = {"language": language, "seed": seed, "offline": offline, "edits": content, "plain": plain}
    return learn_rows(read.rows, read.options, progress, jobs, scheduler, **settings)


def learn_rows(
    rows: Sequence[Row],
    columns: ReadOptions | None = None,
    progress: Progress = silent,
    jobs: int = 1,
    scheduler: str | None = None,
    **settings: Any,
) -> Model:
    """`columns` tell how the rows were read, and so how to read new ones. The rest are as in `learn`."""
    if settings.pop("plain", False):
        from factloom.learning.plain_start import plain_store

        store = plain_store(rows, settings.get("language", "en"), settings.get("edits"))
    else:
        from factloom.learning.pipeline import Settings, learn_store

        with open_mapper(jobs, scheduler) as mapper:
            store = learn_store(rows, Settings(**settings), mapper, progress)
    if columns is not None:
        save_columns(store, columns)
    return Model(store)
