"""The Python interface: `learn`, `load` and the `Model` that they give."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.progress import Progress, silent
from factloom.core.results import Method, Options, Result, refusal
from factloom.core.rows import Row
from factloom.formats.reading import ReadOptions, archive_from, load_archive, rows_from
from factloom.model.columns import options_for, save_columns
from factloom.model.folder import load_store, save_store
from factloom.model.parts import Parts
from factloom.model.records import Summary
from factloom.model.store import Store
from factloom.writing.writer import Writer

if TYPE_CHECKING:
    from factloom.workers.mapper import Mapper

_WRITERS_KEPT = 8


class Model:
    """What was learned from an archive. Get one from `learn` or `load`. Threads may share it."""

    def __init__(self, store: Store) -> None:
        self.parts = parts = Parts(store)
        searching = lru_cache(_WRITERS_KEPT)(lambda options: Writer(parts, options))

        @lru_cache(_WRITERS_KEPT)
        def writer(options: Options) -> Writer:
            return searching(replace(options, seed=0, explain=False)).varied(options.seed, options.explain)

        self.writer = writer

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
        writer = self.writer(Options(method, variety, seed, explain, coverage_weight))
        row = self._read(data)
        return writer.write(row.data, row.id) if isinstance(row, Row) else row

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
        writer = self.writer(Options(method, 0, 0, explain, coverage_weight))
        row = self._read(data)
        return writer.alternatives(row.data, count, row.id) if isinstance(row, Row) else [row]

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's folder, all at once or not at all. An edits.toml already there is kept."""
        save_store(self.parts.store, path)

    @cached_property
    def _reading(self) -> ReadOptions:
        return options_for(self.parts)

    def _read(self, data: Mapping[str, Any]) -> Row | Result:
        """The row as the command would read it, or its refusal."""
        if not isinstance(data, Mapping):
            raise InputError(f"a row must be a mapping of fields to values, not a {type(data).__name__}")
        try:
            return rows_from([data], self._reading)[0]
        except InputError as error:
            return refusal(str(data.get("id", 1)), error.cause)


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
    options = ReadOptions(text=text, ignore=(ignore,) if isinstance(ignore, str) else tuple(ignore))
    if isinstance(archive, str | os.PathLike):
        read = load_archive(os.fspath(archive), options, warnings.warn)
    else:
        read = archive_from(archive, options, warnings.warn)
    model = learn_rows(
        read.rows, language=language, seed=seed, offline=offline, edits=edits, progress=progress
    )
    save_columns(model.parts.store, read.options)
    return model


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
