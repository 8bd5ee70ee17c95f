"""Parquet in and out, a batch at a time. It needs the extra `parquet`."""

from collections.abc import Callable, Iterator, Sequence
from types import ModuleType
from typing import IO, Any

from factloom.core.errors import InputError
from factloom.formats.records import Cells, Record
from factloom.formats.streams import Input, seekable

_BATCH = 2_000


def arrow(place: str) -> ModuleType:
    try:
        import pyarrow.parquet
    except ImportError:
        raise InputError("Parquet needs PyArrow", place, "Install it with `pip install pyarrow`.") from None
    module: ModuleType = pyarrow
    return module


def read_parquet(source: Input) -> Iterator[Record]:
    pa = arrow(source.name)
    number = 0
    try:
        with seekable(source) as file:
            for batch in pa.parquet.ParquetFile(file).iter_batches(_BATCH):
                # pandas saves an unnamed index as a column.
                names = [name for name in batch.schema.names if not name.startswith("__index_level_")]
                for values in zip(*(_values(pa, batch[name]) for name in names), strict=True):
                    number += 1
                    record = dict(zip(names, values, strict=True))
                    yield f"{source.name}, row {number}", record, record
    except (pa.ArrowException, ValueError, KeyError, OverflowError) as error:
        cause = f"this is not a Parquet file that can be read ({str(error).splitlines()[0]})"
        raise InputError(cause, source.name, "Export it again.") from None


def _values(pa: ModuleType, column: Any) -> list[object]:
    if pa.types.is_float32(column.type):
        # Widened as it is, 4.1 would be said as 4.099999904632568.
        column = column.cast(pa.string()).cast(pa.float64())
    elif pa.types.is_map(column.type):
        return [None if pairs is None else dict(pairs) for pairs in column.to_pylist()]
    values: list[object] = column.to_pylist()
    return values


def write_parquet(
    file: IO[bytes],
    names: Sequence[str],
    batches: Callable[[], Iterator[list[Cells]]],
    as_text: Callable[[object], str],
) -> None:
    """A column keeps its type if all its values agree on one, and is text if not."""
    pa = arrow("--out")
    types = dict.fromkeys(names, pa.null())
    mixed: set[str] = set()
    for batch in batches():
        for name in set(names) - mixed:
            try:
                found = pa.array([row.get(name) for row in batch]).type
                both = [pa.schema([(name, kind)]) for kind in (types[name], found)]
                types[name] = pa.unify_schemas(both, promote_options="permissive")[0].type
            except (pa.ArrowException, OverflowError, TypeError):
                mixed.add(name)
    mixed.update(name for name in names if "struct<>" in str(types[name]))
    schema = pa.schema((name, pa.string() if name in mixed else _settled(pa, types[name])) for name in names)
    with pa.parquet.ParquetWriter(file, schema) as writer:
        for batch in batches():
            columns = {name: [row.get(name) for row in batch] for name in names}
            for name in mixed:
                columns[name] = [None if value is None else as_text(value) for value in columns[name]]
            writer.write_table(pa.table(columns, schema=schema))


def _settled(pa: ModuleType, kind: Any) -> Any:
    """Text in place of the type of a column, or of a list, that never held a value."""
    if pa.types.is_list(kind):
        return pa.list_(_settled(pa, kind.value_type))
    return pa.string() if pa.types.is_null(kind) else kind
