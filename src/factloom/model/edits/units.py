"""The editor's merges, splits and names, laid over the units that clustering found."""

from collections.abc import Sequence

from factloom.core.templates import Template
from factloom.model.edits.records import Key, UnitEdit, key_of, places_of


def regroup(
    edits: Sequence[UnitEdit], templates: Sequence[Template], units: Sequence[int]
) -> tuple[list[int], dict[int, str]]:
    """Each template's unit after the edits, in their order, and the names of the units that have one.

    Units are numbered from 0 without gaps. A member that the model no longer has is passed over.
    """
    places: dict[Key, list[int]] = {}
    for n, template in enumerate(templates if edits else ()):
        places.setdefault(key_of(template), []).append(n)
    return _regroup(edits, places, units)


def regroup_written(
    edits: Sequence[UnitEdit], texts: Sequence[str], units: Sequence[int]
) -> tuple[list[int], dict[int, str]]:
    """The same for templates in their notation, of which it parses few."""
    keys = dict.fromkeys(member.key for edit in edits for member in edit.members)
    places = {key: places_of(key, texts) for key in keys}
    return _regroup(edits, places, units)


def _regroup(
    edits: Sequence[UnitEdit], places: dict[Key, list[int]], units: Sequence[int]
) -> tuple[list[int], dict[int, str]]:
    labels = [int(unit) for unit in units]
    names: dict[int, str] = {}
    fresh = max(labels, default=0)
    for edit in edits:
        members = [n for quoted in edit.members for n in places.get(quoted.key, ())]
        if not members:
            continue
        if edit.action == "split":
            fresh += 1
            for n in members:
                labels[n] = fresh
        elif edit.action == "merge":
            joined = dict.fromkeys(labels[n] for n in members)
            kept = next((unit for unit in joined if unit in names), labels[members[0]])
            labels = [kept if unit in joined else unit for unit in labels]
        if edit.name:
            names[labels[members[0]]] = edit.name
    numbers = {unit: n for n, unit in enumerate(sorted(set(labels)))}
    return [numbers[unit] for unit in labels], {numbers[u]: name for u, name in names.items() if u in numbers}
