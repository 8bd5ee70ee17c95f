"""A few of the archive's rows, kept in the model so that an edit can be tried on them."""

from collections.abc import Sequence

from msgspec import Struct, to_builtins

from factloom.core.rows import Row
from factloom.model.records import Field
from factloom.model.store import Store

_PART = "kept-rows"
# About as many as can be written twice while an editor waits.
_KEPT = 60


class _KeptRow(Struct, frozen=True):
    id: str
    data: dict[str, object]


def keep_rows(store: Store, rows: Sequence[Row]) -> None:
    """From all through the archive. A column that no text says or tests may be private, and is left out."""
    fields = store.read("fields", Field)
    private = {f.name for f in fields if f.role != "usual" and not (f.said or f.conditions)}
    kept = []
    for row in rows[:: max(1, len(rows) // _KEPT)][:_KEPT]:
        data = {str(column): value for column, value in row.data.items() if column not in private}
        kept.append(_KeptRow(row.id, to_builtins(data, enc_hook=str)))
    store.write(_PART, kept)


def kept_rows(store: Store) -> list[Row]:
    """None in a model of format 1."""
    kept = store.read(_PART, _KeptRow) if f"{_PART}.jsonl" in store.files else []
    return [Row(row.id, row.data) for row in kept]
