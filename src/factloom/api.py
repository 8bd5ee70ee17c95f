"""The Python interface: `learn`, `load` and the `Model` that they give."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from typing import TYPE_CHECKING, Any

from factloom.core.errors import InputError
from factloom.core.progress import Progress, silent
from factloom.core.results import Method, Options, Result
from factloom.core.rows import Row
from factloom.generation.writer import Writer
from factloom.model.folder import load_store, save_store
from factloom.model.parts import Parts
from factloom.model.records import Summary
from factloom.model.store import Store

if TYPE_CHECKING:
    from factloom.learning.syntax import Mapper

_WRITERS_KEPT = 8


class Model:
    """What was learned from an archive. Get one from `learn` or `load`. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self.parts = parts = Parts(store)
        self.writer = lru_cache(_WRITERS_KEPT)(lambda options: Writer(parts, options))

    def __reduce__(self) -> tuple[type[Model], tuple[Store]]:
        return Model, (self.parts.store,)

    @property
    def summary(self) -> Summary:
        """What learning read, kept and set aside, and the fields that are context or cannot be said."""
        return self.parts.summary

    def generate(
        self,
        data: Mapping[str, Any],
        *,
        method: Method = "auto",
        variety: float = 0.5,
        seed: int = 0,
        explain: bool = False,
        coverage_weight: float = 0.7,
    ) -> Result:
        """Write one row. A row that cannot be written truthfully gives a refused result, not an error."""
        row_id, fields = _unwrapped(data)
        return self.writer(Options(method, variety, seed, explain, coverage_weight)).write(fields, row_id)

    def alternatives(
        self,
        data: Mapping[str, Any],
        count: int = 5,
        *,
        method: Method = "auto",
        explain: bool = False,
        coverage_weight: float = 0.7,
    ) -> list[Result]:
        """Up to `count` distinct texts for one row, best first; or its one refusal."""
        row_id, fields = _unwrapped(data)
        return self.writer(Options(method, 0, 0, explain, coverage_weight)).alternatives(
            fields, count, row_id
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's folder, all at once or not at all. An edits.toml already there is kept."""
        save_store(self.parts.store, path)


def learn(
    archive: Any,
    *,
    text: str = "text",
    language: str = "en",
    seed: int = 0,
    offline: bool = False,
    ignore: Iterable[str] = (),
    edits: bytes | None = None,
    progress: Progress = silent,
) -> Model:
    """Learn from a file, from dictionaries, or from a pandas or Polars frame.

    `text` names the column of texts, and `ignore` the columns to leave out. `edits` is the content
    of an edits.toml. With `offline`, a parser that is not yet on this machine is not fetched.
    """
    import warnings

    from factloom.formats.reading import ReadOptions, read_archive, rows_from

    options = ReadOptions(text=text, ignore=(ignore,) if isinstance(ignore, str) else tuple(ignore))
    if isinstance(archive, str | os.PathLike):
        rows = read_archive(os.fspath(archive), options, warnings.warn)
    else:
        rows = rows_from(archive, options, warnings.warn)
    return learn_rows(rows, language=language, seed=seed, offline=offline, edits=edits, progress=progress)


def learn_rows(
    rows: Sequence[Row],
    *,
    language: str = "en",
    seed: int = 0,
    offline: bool = False,
    edits: bytes | None = None,
    progress: Progress = silent,
    mapper: Mapper = map,
) -> Model:
    from factloom.learning.pipeline import Settings, learn_store

    return Model(learn_store(rows, Settings(language, seed, offline, edits), mapper, progress))


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model's folder, with its edits in force."""
    model = Model(load_store(path))
    model.parts.edits  # noqa: B018 (a faulty edit is reported now, not at the first row)
    return model


def _unwrapped(row: Mapping[str, Any]) -> tuple[str, Mapping[str, Any]]:
    """The id and the fields of a flat row, or of one shaped `{"id", "data"}`."""
    if not isinstance(row, Mapping):
        raise InputError(f"a row must be a mapping of fields to values, not a {type(row).__name__}")
    from factloom.formats.reading import rows_from

    read = rows_from([row])[0]
    return read.id, read.data
