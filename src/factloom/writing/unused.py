"""Columns that a model neither says nor tests.

A shop's export has dozens. Left in, they would give each row a shape, and so a search, of its own.
"""

from factloom.core import limits
from factloom.core.facts import Data, facts_of
from factloom.model.parts import Parts


def unused_columns(parts: Parts) -> frozenset[str]:
    fields, edits = parts.fields.values(), parts.edits
    unused = {f.name for f in fields if f.role == "context" and not (f.sayable or edits.role(f.name))}
    if not unused:
        return frozenset()
    slots = [slot for field in fields for slot in field.parsed_slots()]
    conditions = [each for field in fields for each in field.parsed_conditions()]
    unused -= {field.name for field in fields if field.conditions}
    unused -= {name for slot in (*slots, *edits.slots) for name in (slot.field, *slot.others)}
    unused -= {name for condition in (*conditions, *edits.conditions) for name in condition.fields}
    unused -= {claim.field for template in edits.templates for claim in template.claims}
    return frozenset(unused)


def set_apart(data: Data, unused: frozenset[str]) -> tuple[Data, tuple[str, ...]]:
    """The row without its plain values in these columns, and the paths of those values."""
    if not unused or len(data) > limits.FIELDS:
        return data, ()
    used: dict[str, object] = {}
    paths: list[str] = []
    for column, value in data.items():
        if column not in unused or not isinstance(value, str | int | float):
            used[column] = value
        elif type(value) is str and len(value) <= limits.TEXT_LENGTH:
            if value and not value.isspace():
                paths.append(column)
        elif facts_of({column: value}):
            paths.append(column)
    return (used, tuple(paths)) if used else (data, ())
