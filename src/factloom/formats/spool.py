"""Records on their way into a table. They wait in a file, since only the last tells all the columns."""

import math
import pickle
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from datetime import date, time, timedelta
from functools import lru_cache
from typing import IO

import msgspec

from factloom.formats.columns import DATA
from factloom.formats.numerals import duration_text
from factloom.formats.records import Cells

# Rows held at once: enough to make each write cheap, and few enough to bound memory.
BATCH = 2_000
_ENCODER = msgspec.json.Encoder(enc_hook=str, decimal_format="number")


@contextmanager
def spooled(prefix: str) -> Iterator["Spool"]:
    with tempfile.TemporaryFile() as waiting:
        yield Spool(waiting, prefix)


def cell_text(value: object) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, date | time):
        return value.isoformat()
    if isinstance(value, timedelta):
        return duration_text(value)
    if isinstance(value, float) and not math.isfinite(value):
        return "" if math.isnan(value) else str(value)
    return "" if value is None or value in ([], (), {}) else _ENCODER.encode(value).decode().strip('"')


class Spool:
    """`added` has the columns that records brought, as against those that stood beside them."""

    def __init__(self, file: IO[bytes], prefix: str) -> None:
        self._file = file
        self._prefixed = lru_cache(lambda names: [prefix + name for name in names])
        self._given: dict[str, object] = {}
        self.added: dict[str, object] = {}
        self._batch: list[Cells] = []
        self._saved = 0

    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        row = dict(beside or ())
        if isinstance(inner := row.get(DATA), dict) and inner.keys().isdisjoint(row):
            del row[DATA]
            row |= inner
        # What an earlier run wrote there is stale, also where this record leaves the column out.
        for name in row.keys() & self._prefixed(getattr(record, "__struct_fields__", ())):
            del row[name]
        values = msgspec.to_builtins(record)
        added = dict(zip(self._prefixed(tuple(values)), values.values(), strict=True))
        self._given |= row
        self.added |= added
        self._batch.append(row | added)
        if len(self._batch) == BATCH:
            pickle.dump(self._batch, self._file)
            self._batch, self._saved = [], self._saved + 1

    @property
    def names(self) -> list[str]:
        return [*(name for name in self._given if name not in self.added), *self.added]

    def batches(self) -> Iterator[list[Cells]]:
        self._file.seek(0)
        for _ in range(self._saved):
            yield pickle.load(self._file)
        yield self._batch

    def lines(self) -> Iterator[Sequence[object]]:
        yield (names := self.names)
        for batch in self.batches():
            for row in batch:
                yield list(map(row.get, names))
