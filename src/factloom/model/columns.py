"""How the archive's columns were read, kept in the model so that new rows are read alike."""

from msgspec.structs import replace

from factloom.formats.columns import fold
from factloom.formats.options import AUTOMATIC, ReadOptions
from factloom.model.parts import Parts
from factloom.model.store import Store

_PART = "columns"


def save_columns(store: Store, options: ReadOptions) -> None:
    store.write(_PART, [options])


def options_for(parts: Parts, given: ReadOptions = AUTOMATIC) -> ReadOptions:
    """The options for reading rows for a model: those given, added to those that it was learned with."""
    kept = parts.store.read_one(_PART, ReadOptions) if f"{_PART}.jsonl" in parts.store.files else AUTOMATIC
    edited = [slot.field for slot in parts.edits.slots]
    edited += [field for condition in parts.edits.conditions for field in condition.fields]
    fields = tuple(dict.fromkeys([*parts.fields, *edited]))
    regrouped = given.group_by is not None and fold(given.group_by) != fold(kept.group_by or "")
    return replace(
        given,
        fields=fields,
        text=kept.text if given.text == AUTOMATIC.text else given.text,
        ignore=(*given.ignore, *(column for column in kept.ignore if column not in fields)),
        lists=(*given.lists, *kept.lists),
        verbatim=(*given.verbatim, *kept.verbatim),
        missing=(*given.missing, *kept.missing),
        dated=kept.dated,
        headline=given.headline or kept.headline,
        group_by=given.group_by or kept.group_by,
        varying=() if regrouped else kept.varying,
    )
