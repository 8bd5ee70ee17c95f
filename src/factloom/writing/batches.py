"""Writing a stream of rows, here or on workers, with memory that does not grow with their number."""

from collections import deque
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import islice
from operator import attrgetter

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
# Here, a batch need only be long enough for `Writer.write_all` to gain by it.
_LARGEST_HERE = 128
_TEXT = attrgetter("text")


def write_entries(
    writer: Writer, store: Store, entries: Iterator[ReadRow], mapper: Mapper = map, read_ahead: bool = True
) -> Iterator[tuple[Result, Cells]]:
    """Each row's result and its own columns, in order. Workers always read ahead."""
    if mapper is map:
        for batch in _batches(entries, _LARGEST_HERE if read_ahead else 1):
            rows, cells = zip(*batch, strict=True)
            yield from zip(write_rows(writer, rows), cells, strict=True)
        return
    pending: deque[Cells] = deque()
    for results in mapper(_BatchWriter(store, writer.options, writer.shelves), _parcels(entries, pending)):
        for result in results:
            yield result, pending.popleft()


def write_row(writer: Writer, row: Row | BrokenRow) -> Result:
    return write_rows(writer, [row])[0]


def write_rows(writer: Writer, rows: Sequence[Row | BrokenRow]) -> list[Result]:
    results = writer.write_all([row for row in rows if isinstance(row, Row)])
    if len(results) == len(rows) and all(map(_TEXT, results)):
        return results
    written = iter(results)
    results = [next(written) if isinstance(row, Row) else refusal(row.id, str(row.error)) for row in rows]
    return [
        result if result.text else _placed(result, row) for result, row in zip(results, rows, strict=True)
    ]


def _placed(refused: Result, row: Row | BrokenRow) -> Result:
    """Where the fault is in the file, not in the model, its owner needs the line."""
    if isinstance(row, Row):
        try:
            facts_of(row.data)
        except InputError:
            return replace(refused, reason=f"{row.place}: {refused.reason}")
    return refused


def _batches(entries: Iterator[ReadRow], largest: int) -> Iterator[list[ReadRow]]:
    read = 0
    while batch := list(islice(entries, min(largest, _SMALLEST + read // _GROWTH))):
        read += len(batch)
        yield batch


def _parcels(entries: Iterator[ReadRow], pending: deque[Cells]) -> Iterator[list[Row | BrokenRow]]:
    """Batches with only what a worker needs. Their own columns stay `pending` here."""
    for batch in _batches(entries, _LARGEST):
        pending.extend(cells for _, cells in batch)
        yield [Row(row.id, row.data, place=row.place) if isinstance(row, Row) else row for row, _ in batch]


class _BatchWriter:
    """What a worker is sent: the model's files, from which it builds its own writer."""

    def __init__(self, store: Store, options: Options, shelves: bool) -> None:
        self._store, self._options, self._shelves = store, options, shelves

    @cached_property
    def _writer(self) -> Writer:
        return Writer(Parts(self._store), self._options, self._shelves)

    def __call__(self, rows: list[Row | BrokenRow]) -> list[Result]:
        return write_rows(self._writer, rows)
