"""A model at work on many rows. The commands and `Model` both call these, and differ in how they report."""

from collections.abc import Generator, Iterator, Sized
from os import PathLike
from typing import TYPE_CHECKING

from msgspec import Struct

from factloom.core.errors import InputError
from factloom.core.progress import Progress
from factloom.core.results import Options, Result
from factloom.core.rows import Row
from factloom.formats import reading
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Cells
from factloom.model.columns import options_for
from factloom.model.parts import Parts
from factloom.workers.mapper import open_mapper
from factloom.writing.batches import write_entries
from factloom.writing.own_wording import edit_warnings
from factloom.writing.writer import Writer

if TYPE_CHECKING:
    from factloom.proof.check import Verdict
    from factloom.proof.check.checker import Checker
    from factloom.writing.gaps import Gaps

# What is wrong with a model does not depend on variety.
GAP_OPTIONS = Options(variety=0)


class RowsJob(Struct, frozen=True):
    """`options` are those that the user gave; the model adds its own."""

    parts: Parts
    source: reading.Source
    options: ReadOptions
    warn: Warn

    def results(
        self, writer: Writer, jobs: int = 1, scheduler: str | None = None
    ) -> Generator[tuple[Result, Cells], None, None]:
        """Each row's result, and its own columns. Workers stop when the iterator ends or is closed."""
        entries = self._entries()
        # A program's own stream may hold its next row back until it has the text for this one.
        read_ahead = isinstance(self.source, PathLike | Sized)
        with open_mapper(jobs, scheduler) as mapper:
            yield from write_entries(writer, self.parts.store, entries, mapper, read_ahead)

    def gaps(self, writer: Writer, progress: Progress) -> "Gaps":
        from factloom.writing.gaps import find_gaps

        return find_gaps(writer, (row for row, _ in self._entries()), progress)

    def verdicts(self, checker: "Checker") -> Iterator[tuple["Verdict", Cells]]:
        """One for each text or reference, with its row's own columns."""
        written = False
        for row, cells in reading.sound_entries(
            self.source, options_for(self.parts, self.options), self.warn
        ):
            for text in row.references if row.references and not row.text else [row.text or ""]:
                written |= bool(text)
                yield verdict_on(row, text, checker), cells
        if not written:
            fix = "Name the column of texts with --text."
            raise InputError("no row has a text to check", reading.source_name(self.source), fix)

    def _entries(self) -> Iterator[reading.ReadRow]:
        for message in edit_warnings(self.parts):
            self.warn(message)
        return reading.read_entries(self.source, options_for(self.parts, self.options), self.warn)


def verdict_on(row: Row, text: str, checker: "Checker") -> "Verdict":
    try:
        return checker.check(row.data, text, row.id)
    except InputError as error:
        raise InputError(error.cause, row.place, error.fix) from None
