"""pandas and Polars frames in and out. Neither library is imported until it has handed us a frame."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import msgspec

from factloom.core.results import Result
from factloom.formats.columns import RESULT_PREFIX
from factloom.formats.records import Cells

# Rows are taken out of a frame this many at a time, so that it is never copied whole.
_SLICE = 2_000


def is_frame(rows: object) -> bool:
    return hasattr(rows, "collect_schema") or hasattr(rows, "itertuples")


def collected(frame: Any) -> Any:
    return frame.collect() if hasattr(frame, "collect_schema") and not hasattr(frame, "iter_rows") else frame


def frame_records(frame: Any) -> Iterator[Cells]:
    if hasattr(frame, "collect_schema"):
        import polars

        frame = collected(frame)
        schema = frame.schema
        for wide in polars.String, polars.Float64:
            # By way of text, or 4.1 would become 4.099999904632568.
            frame = frame.cast({name: _widened(kind, wide) for name, kind in schema.items()})
        yield from frame.iter_rows(named=True)
        return
    frame = frame.reset_index() if any(frame.index.names) else frame
    narrow = [name for name, kind in frame.dtypes.items() if str(kind).lower() in ("float16", "float32")]
    for start in range(0, len(frame), _SLICE):
        part = frame.iloc[start : start + _SLICE].copy()
        for name in narrow:
            part[name] = [float(str(number).replace("<NA>", "nan")) for number in part[name].array]
        yield from part.to_dict("records")


def with_results(frame: Any, written: Iterable[tuple[Result, Cells]]) -> Any:
    """The frame with its results beside it. Lines that were grouped become one."""
    results, rows = [], []
    for result, cells in written:
        results.append(msgspec.json.decode(msgspec.json.encode(result)))
        rows.append(cells)
    always = (field.name for field in msgspec.structs.fields(Result) if field.required)
    names = dict.fromkeys([*always, *(name for result in results for name in result)])
    added = {RESULT_PREFIX + name: [result.get(name) for result in results] for name in names}
    own = None if len(rows) == len(frame) else _columns(rows)
    if not hasattr(frame, "collect_schema"):
        return (frame if own is None else type(frame)(own)).assign(**added)
    frame = frame if own is None else type(frame)(own, strict=False)
    return frame.with_columns(type(frame)(added, strict=False))


def _columns(rows: Sequence[Cells]) -> dict[str, list[object]]:
    """A column with a list in any row has one in all."""
    columns = {name: [row.get(name) for row in rows] for name in rows[0]}
    for name, cells in columns.items():
        if any(isinstance(cell, list) for cell in cells):
            columns[name] = [cell if isinstance(cell, list) else [cell] for cell in cells]
    return columns


def _widened(kind: Any, wide: Any) -> Any:
    """A Polars type with `wide` in place of each narrow float in it."""
    import polars

    if isinstance(kind, polars.List | polars.Array):
        inner = _widened(kind.inner, wide)
        return kind if inner == kind.inner else polars.List(inner)
    if isinstance(kind, polars.Struct):
        return polars.Struct({field.name: _widened(field.dtype, wide) for field in kind.fields})
    return wide if kind.is_float() and kind != polars.Float64 else kind
