"""Parquet in and out, a batch at a time. It needs the extra `parquet`."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from itertools import groupby
from typing import IO, Any

from factloom.core.errors import InputError
from factloom.formats.numerals import narrow_float
from factloom.formats.options import ReadOptions, Warn
from factloom.formats.records import Cells, Record
from factloom.formats.spool import BATCH, Spool, cell_text, spooled
from factloom.formats.streams import OpenInput, seekable

try:
    import pyarrow as pa
    import pyarrow.parquet as pq
except ImportError:
    raise InputError("Parquet needs PyArrow", fix="Install it with `pip install pyarrow`.") from None

# The key under which a row's origin waits in the spool.
_ORIGIN = "\0origin"


class _ArrowCells(dict[str, object]):
    """A row's values, with the batch and the place that they came from: Python's types are fewer."""

    origin: tuple[Any, int]


def read_parquet(source: OpenInput, options: ReadOptions, warn: Warn, sample: int | None) -> Iterator[Record]:
    number = 0
    try:
        with seekable(source) as file:
            for batch in pq.ParquetFile(file).iter_batches(BATCH):
                # pandas saves an unnamed index as a column.
                names = [name for name in batch.schema.names if not name.startswith("__index_level_")]
                for n, values in enumerate(zip(*(_values(batch[name]) for name in names), strict=True)):
                    number += 1
                    record = _ArrowCells(zip(names, values, strict=True))
                    record.origin = batch, n
                    yield f"{source.name}, row {number}", record, record
    except (pa.ArrowException, ValueError, KeyError, OverflowError) as error:
        cause = f"this is not a Parquet file that can be read ({str(error).splitlines()[0]})"
        raise InputError(cause, source.name, "Export it again.") from None


def _values(column: Any) -> list[object]:
    kind = column.type
    if pa.types.is_timestamp(kind) and kind.unit == "ns":
        try:
            column = column.cast(pa.timestamp("us", kind.tz))
        except pa.ArrowInvalid:
            # A datetime has no room for nanoseconds, and text has.
            column = column.cast(pa.string())
    values: list[object] = column.to_pylist()
    plain = not pa.types.is_nested(kind) and kind not in (pa.float16(), pa.float32())
    return values if plain else [_as_written(value, kind) for value in values]


def _as_written(value: Any, kind: Any) -> object:
    if value is None:
        return None
    if pa.types.is_floating(kind):
        return narrow_float(value, kind.bit_width)
    if pa.types.is_map(kind):
        return {key: _as_written(item, kind.item_type) for key, item in value}
    if pa.types.is_struct(kind):
        return {field.name: _as_written(value[field.name], field.type) for field in kind}
    return [_as_written(item, kind.value_type) for item in value] if isinstance(value, list) else value


@contextmanager
def parquet_output(file: IO[bytes], prefix: str, name: str) -> Iterator["_KeepingOrigins"]:
    with spooled(prefix) as spool:
        yield _KeepingOrigins(spool)
        names = [name for name in spool.names if name != _ORIGIN]
        copied = all(_ORIGIN in row for batch in spool.batches() for row in batch) and _ORIGIN in spool.names
        given = next(spool.batches())[0][_ORIGIN][0].schema if copied else pa.schema([])
        kept = {name: given.field(name).type for name in given.names if name not in spool.added}
        found = _types(spool, [name for name in names if name not in kept])
        schema = pa.schema((name, kept.get(name) or found[name] or pa.string()) for name in names)
        with pq.ParquetWriter(file, schema) as writer:
            for batch in filter(None, spool.batches()):
                columns = {name: _column(batch, name, kind is None) for name, kind in found.items()}
                if kept:
                    original = _original(batch)
                    columns |= {name: original[name] for name in kept}
                writer.write_table(pa.table({name: columns[name] for name in names}, schema=schema))


class _KeepingOrigins:
    """Columns that came from Parquet are copied from there, with their types and every digit."""

    def __init__(self, spool: Spool) -> None:
        self._spool = spool

    def write(self, record: object, beside: Mapping[str, object] | None = None) -> None:
        self._spool.write(
            record, {**beside, _ORIGIN: beside.origin} if type(beside) is _ArrowCells else beside
        )


def _original(rows: Sequence[Cells]) -> Any:
    runs = (list(run) for _, run in groupby((row[_ORIGIN] for row in rows), lambda origin: id(origin[0])))
    return pa.Table.from_batches([run[0][0].take([n for _, n in run]) for run in runs])


def _types(spool: Spool, names: Sequence[str]) -> dict[str, Any]:
    """The type that all of a column's values agree on. Where there is none, they are written as text."""
    types = dict.fromkeys(names, pa.null())
    for batch in spool.batches():
        for name, so_far in types.items():
            types[name] = None
            with suppress(pa.ArrowException, OverflowError, TypeError):
                if so_far is not None:
                    found = pa.array(_column(batch, name, as_text=False)).type
                    both = [pa.schema([(name, kind)]) for kind in (so_far, found)]
                    types[name] = pa.unify_schemas(both, promote_options="permissive")[0].type
    return {
        n: None if kind is None or "struct<>" in str(kind) else _settled(kind) for n, kind in types.items()
    }


def _column(rows: Sequence[Cells], name: str, as_text: bool) -> list[object]:
    values = [row.get(name) for row in rows]
    return [None if value is None else cell_text(value) for value in values] if as_text else values


def _settled(kind: Any) -> Any:
    """Text in place of the type of a column, or of a list, that never held a value."""
    if pa.types.is_list(kind):
        return pa.list_(_settled(kind.value_type))
    return pa.string() if pa.types.is_null(kind) else kind
