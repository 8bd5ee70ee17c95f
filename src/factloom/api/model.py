"""A learned model, and all that it does with rows."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, Unpack

from msgspec.structs import replace

from factloom.api.jobs import GAP_OPTIONS, RowsJob, verdict_on
from factloom.api.keywords import ReadingKeywords, WritingKeywords, read_options, warn_caller
from factloom.core.errors import InputError
from factloom.core.progress import Progress, silent
from factloom.core.results import Markup, Method, Options, Result, refusal
from factloom.core.rows import Row
from factloom.formats.atomic import atomic_file
from factloom.formats.frames import collected, is_frame, with_results
from factloom.formats.groups import whole_row
from factloom.formats.options import ReadOptions, unheard
from factloom.formats.reading import Source
from factloom.formats.records import BrokenRow, Cells, RowMaker
from factloom.model.columns import options_for
from factloom.model.folder import load_store, read_edits_file, save_store
from factloom.model.parts import Parts
from factloom.model.records import Summary
from factloom.model.store import EDITS, Store
from factloom.writing.writer import Writer

if TYPE_CHECKING:
    from factloom.proof.check import Verdict
    from factloom.proof.check.checker import Checker
    from factloom.writing.corrections.understanding import Understanding
    from factloom.writing.gaps import Gaps
    from factloom.writing.teaching import CorrectedText

# A program seldom uses more sets of options than this, and each writer holds its searches.
_WRITERS_KEPT = 8


class Model:
    """What was learned from an archive. Get one from `learn` or `load`. Threads may share it."""

    def __init__(self, store: Store) -> None:
        # The edits as they were before any `correct`, so that saving can add just those to a folder's own.
        self._uncorrected = store.files.get(EDITS, b"")
        self._open(store)

    def _open(self, store: Store) -> None:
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
        layout: Markup = "text",
        max_words: int | None = None,
        max_chars: int | None = None,
    ) -> Result:
        """Write one row. A row that cannot be written truthfully gives a refused result, not an error."""
        writer = self.writer(
            Options(method, variety, seed, explain, coverage_weight, layout, max_words, max_chars)
        )
        row = self._read(data)
        return writer.write(row.data, row.id) if isinstance(row, Row) else refusal(row.id, row.error.cause)

    def alternatives(
        self,
        data: Mapping[str, Any],
        count: int = 5,
        *,
        method: Method = "auto",
        explain: bool = False,
        coverage_weight: float = 0.7,
        layout: Markup = "text",
    ) -> list[Result]:
        """Up to `count` distinct texts for one row, best first; or its one refusal."""
        writer = self.writer(Options(method, 0, 0, explain, coverage_weight, layout))
        row = self._read(data)
        if isinstance(row, BrokenRow):
            return [refusal(row.id, row.error.cause)]
        return writer.alternatives(row.data, count, row.id)

    def generate_many(self, rows: Source, **options: Unpack[WritingKeywords]) -> Iterator[Result]:
        """A result for each row of a file, an iterable or a frame, in order. Rows are read as needed."""
        return (result for result, _ in self._results(rows, **options))

    def generate_frame(self, frame: Any, **options: Unpack[WritingKeywords]) -> Any:
        """A copy of a pandas or Polars frame, with the results in columns that start with `factloom_`."""
        if not is_frame(frame):
            raise InputError(f"a {type(frame).__name__} is not a frame", fix="Give it to generate_many.")
        frame = collected(frame)
        return with_results(frame, self._results(frame, **options))

    def check(self, data: Mapping[str, Any], text: str) -> Verdict:
        """Hold any text against its row: what it leaves out, contradicts, or says without support."""
        row = self._read(data, text)
        if isinstance(row, BrokenRow):
            raise row.error
        return verdict_on(row, row.text or "", self.checker)

    def check_many(self, archive: Source, **reading: Unpack[ReadingKeywords]) -> Iterator[Verdict]:
        """A verdict for each text of an archive, in order. A broken row raises."""
        return (verdict for verdict, _ in self._job(archive, reading).verdicts(self.checker))

    def gaps(self, rows: Source, *, progress: Progress = silent, **reading: Unpack[ReadingKeywords]) -> Gaps:
        """What the model cannot say of these rows, and the rows whose texts would mend the most."""
        return self._job(rows, reading).gaps(self.writer(GAP_OPTIONS), progress)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model's folder, all at once or not at all.

        An edits.toml already there is kept, and gains the corrections made since this model was opened.
        """
        edits, present = self.parts.store.files.get(EDITS, b""), read_edits_file(path)
        save_store(self.parts.store, path)
        if present is not None and edits != self._uncorrected:
            from factloom.model.edits.writing import merged

            text = merged(*(one.decode("utf-8-sig") for one in (self._uncorrected, present, edits)))
            with atomic_file(Path(path, EDITS)) as file:
                file.write(text.encode())

    def correct(
        self, data: Mapping[str, Any], text: str, *, vouch: Iterable[str] = (), keep_fields: bool = False
    ) -> Understanding:
        """Teach the model the text that this row should have. It writes like rows so at once.

        `vouch` lists words of the text that are true although no field supports them. A field that the text
        no longer says is left out of like rows too, unless `keep_fields`.
        """
        from factloom.writing.teaching import CorrectedText

        if isinstance(row := self._read(data), BrokenRow):
            raise row.error
        vouched = (vouch,) if isinstance(vouch, str) else tuple(vouch)
        return self.taught([CorrectedText(row.data, text, vouched, None if keep_fields else ())])[0]

    def taught(self, texts: Sequence[CorrectedText]) -> list[Understanding]:
        from factloom.model.edits.writing import Add, changed
        from factloom.writing.corrections.understanding import understanding_of
        from factloom.writing.teaching import changes_for

        store, changes = self.parts.store, changes_for(texts, self.writer(Options()))
        edits = changed(store.files.get(EDITS, b"").decode("utf-8-sig"), changes)
        store = Store({**store.files, EDITS: edits.encode()}, store.place)
        Parts(store).edits  # noqa: B018 (a faulty correction leaves the model as it was)
        self._open(store)
        self.__dict__.pop("checker", None)
        taught, added = self.writer(Options()).taught, [c.entry for c in changes if isinstance(c, Add)]
        rows = [entry["row"] for entry in added if isinstance(entry, dict)]
        lessons = reversed(taught.lessons if taught else [])
        return [understanding_of(one, self.parts.fields) for one in lessons if one.correction.row in rows]

    @cached_property
    def _reading(self) -> ReadOptions:
        return options_for(self.parts)

    @cached_property
    def _maker(self) -> RowMaker:
        return RowMaker(self._reading, unheard)

    @cached_property
    def checker(self) -> Checker:
        from factloom.writing.checking import checker_for

        return checker_for(self.parts)

    def _results(
        self, rows: Source, jobs: int = 1, scheduler: str | None = None, **options: Any
    ) -> Iterator[tuple[Result, Cells]]:
        writing = {name: options.pop(name) for name in Options.__struct_fields__ if name in options}
        return self._job(rows, options).results(self.writer(Options(**writing)), jobs, scheduler)

    def _job(self, source: Source, reading: Mapping[str, Any]) -> RowsJob:
        return RowsJob(self.parts, source, read_options(reading), warn_caller)

    def _read(self, data: Mapping[str, Any], text: str | None = None) -> Row | BrokenRow:
        """The row as the commands would read it."""
        if not isinstance(data, Mapping):
            raise InputError(f"a row must be a mapping of fields to values, not a {type(data).__name__}")
        cells = data if text is None else {**data, self._reading.text: text}
        return whole_row(self._maker.make(("row 1", cells, cells), 1), self._reading)


def load(path: str | os.PathLike[str]) -> Model:
    """Open a model's folder, with its edits in force."""
    model = Model(load_store(path))
    model.parts.edits  # noqa: B018 (a faulty edit is reported now, not at the first row)
    return model
