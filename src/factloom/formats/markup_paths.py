"""Tags that are paths, so that markup can hold a nested record.

    [posts.0.title clerk] at [posts.0.firm Acme]    {"posts": [{"title": "clerk", "firm": "Acme"}]}
    [posts.0.firm,posts.1.firm Acme]                one mention gives the value of both
    [name Ida Voss] … [=name Voss]                  a further mention, which adds no value

The numbers only order the items, so an editor who deletes one need not renumber the rest.
"""

import re
from collections.abc import Sequence

from factloom.core.errors import NotationError
from factloom.core.rows import Mark

AGAIN, ALSO = "=", ","

_ITEM = re.compile(r"([^,]+?)\.([0-9]{1,9})\.([^,]+)")

# A field of the record itself is ("", 0, field).
_Place = tuple[str, int, str]


def has_paths(tags: Sequence[str]) -> bool:
    return any(tag.startswith(AGAIN) or _ITEM.match(tag) for tag in tags)


def read_paths(
    found: Sequence[tuple[str, int, str]], offsets: Sequence[int]
) -> tuple[dict[str, object], tuple[Mark, ...]]:
    """The data and marks of tags given as (tag, start in the text, value), at `offsets` in the markup."""
    values: dict[_Place, list[str]] = {}
    for tag, _, value in found:
        if not tag.startswith(AGAIN):
            for place in _places(tag):
                values.setdefault(place, []).append(value)
    numbers: dict[str, list[int]] = {}
    for name, number in sorted({place[:2] for place in values if place[0]}):
        numbers.setdefault(name, []).append(number)

    marks = []
    seen = dict.fromkeys(values, 0)
    for (tag, start, value), offset in zip(found, offsets, strict=True):
        name, number, field = place = _places(tag.removeprefix(AGAIN))[0]
        if place not in values:
            fix = f"Drop the '{AGAIN}' from one mention: that one gives the value."
            raise NotationError(f"the tag {tag} points back at no value", offset, fix)
        if not name and field in numbers:
            raise NotationError(f"{field} is both a value and a list of records", offset, "Rename one.")
        path = f"{name}[{numbers[name].index(number)}].{field}" if name else field
        if len(values[place]) > 1:
            path += f"[{_meant(value, values[place]) if tag.startswith(AGAIN) else seen[place]}]"
        if not tag.startswith(AGAIN):
            for given in _places(tag):
                seen[given] += 1
        marks.append(Mark(start, start + len(value), path))
    return _nested(values, numbers), tuple(marks)


def _places(tag: str) -> list[_Place]:
    items = ((path, _ITEM.fullmatch(path)) for path in tag.split(ALSO) if path)
    return [(item[1], int(item[2]), item[3]) if item else ("", 0, path) for path, item in items] or [
        ("", 0, tag)
    ]


def _meant(mention: str, values: Sequence[str]) -> int:
    return next((n for n, value in enumerate(values) if mention.casefold() in value.casefold()), 0)


def _nested(values: dict[_Place, list[str]], numbers: dict[str, list[int]]) -> dict[str, object]:
    data: dict[str, object] = {}
    lists: dict[str, list[dict[str, object]]] = {name: [{} for _ in ns] for name, ns in numbers.items()}
    for (name, number, field), given in values.items():
        if name:
            data[name] = lists[name]
        holder = lists[name][numbers[name].index(number)] if name else data
        holder[field] = given if len(given) > 1 else given[0]
    return data
