"""The editor's merges, splits and names, laid over the units that clustering found."""

from collections.abc import Sequence

from factloom.model.edits.records import UnitEdit, places_of


def regroup(
    edits: Sequence[UnitEdit], texts: Sequence[str], units: Sequence[int]
) -> tuple[list[int], dict[int, str]]:
    """Each template's unit after the edits, in their order, and the names of the units that have one.

    Units are numbered from 0 without gaps. A member that the model no longer has is passed over.
    """
    labels = [int(unit) for unit in units]
    names: dict[int, str] = {}
    fresh = max(labels, default=0)
    for edit in edits:
        members = [n for quoted in edit.members for n in places_of(quoted.key, texts)]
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
