"""Writing a stream of rows, here or on workers, with memory that does not grow with their number."""

from collections import deque
from collections.abc import Iterator
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.facts import facts_of
from factloom.core.results import Options, Result, refusal
from factloom.core.rows import Row
from factloom.formats.records import BrokenRow, Cells, ReadRow
from factloom.model.parts import Parts
from factloom.model.store import Store
from factloom.workers.mapper import Mapper
from factloom.writing.writer import Writer

# Early rows need a search each, and must be shared out finely. Later ones mostly reuse a search,
# and must travel in bulk.
_SMALLEST, _LARGEST, _GROWTH = 8, 1_000, 32


def write_entries(
    writer: Writer, store: Store, entries: Iterator[ReadRow], mapper: Mapper = map
) -> Iterator[tuple[Result, Cells]]:
    """Each row's result and its own columns, in order."""
    if mapper is map:
        for row, cells in entries:
            yield write_row(writer, row), cells
        return
    pending: deque[Cells] = deque()
    for results in mapper(_BatchWriter(store, writer.options), _batches(entries, pending)):
        for result in results:
            yield result, pending.popleft()


def write_row(writer: Writer, row: Row | BrokenRow) -> Result:
    if isinstance(row, BrokenRow):
        return refusal(row.id, str(row.error))
    result = writer.write(row.data, row.id)
    if result.text is None:
        try:
            facts_of(row.data)
        except InputError:
            # The fault is in the file, not in the model, so its owner needs the line.
            return replace(result, reason=f"{row.place}: {result.reason}")
    return result


def _batches(entries: Iterator[ReadRow], pending: deque[Cells]) -> Iterator[list[Row | BrokenRow]]:
    read = 0
    while batch := list(islice(entries, min(_LARGEST, _SMALLEST + read // _GROWTH))):
        read += len(batch)
        pending.extend(cells for _, cells in batch)
        yield [Row(row.id, row.data, place=row.place) if isinstance(row, Row) else row for row, _ in batch]


class _BatchWriter:
    """What a worker is sent: the model's files, from which it builds its own writer."""

    def __init__(self, store: Store, options: Options) -> None:
        self._store, self._options = store, options

    @cached_property
    def _writer(self) -> Writer:
        return Writer(Parts(self._store), self._options)

    def __call__(self, rows: list[Row | BrokenRow]) -> list[Result]:
        return [write_row(self._writer, row) for row in rows]
