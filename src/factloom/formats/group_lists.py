"""One row from several lines that share a key: a product's variants, or the players of a match.

    handle  title  size  price
    cap     Cap    S     10       {"handle": "cap", "title": "Cap",
    cap            M     12        "items": [{"size": "S", "price": 10}, {"size": "M", "price": 12}]}

A column is shared if later lines repeat its first cell or leave it blank. The others make a list of
records, or a plain list if there is only one.
"""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import Any

from factloom.formats.columns import ITEMS
from factloom.formats.options import ReadOptions
from factloom.formats.records import Cells


def list_of(columns: Collection[str], fields: Collection[str]) -> tuple[str, list[str]]:
    """The model's list of records that has the most of these columns for its fields, and those columns."""
    split = (field.rpartition(".") for field in fields)
    homes = [
        (name, column) for name, _, column in split if name and column in columns and column not in fields
    ]
    for name, _ in Counter(name for name, _ in homes).most_common(1):
        return name, [column for home, column in homes if home == name]
    return "", []


def one_row(lines: Sequence[Cells], options: ReadOptions) -> dict[str, object]:
    """What varied in the archive is listed even where it does not here, so that every row has one form."""
    data = first_values(lines)
    name, known = list_of(data, options.fields)
    varying = [c for c in dict.fromkeys([*options.varying, *known, *varying_in(lines)]) if c in data]
    usual = options.varying or varying
    if len(usual) == 1 and not known and (plain := usual[0]) in data:
        varying.remove(plain)
        cells = [line[plain] for line in lines if plain in line]
        data[plain] = [item for cell in cells for item in (cell if isinstance(cell, list) else [cell])]
    if varying:
        name = name or _list_name(usual)
        own = [column for column in data if column in varying or column.startswith(f"{name}.")]
        records = [{c.removeprefix(f"{name}."): line[c] for c in own if c in line} for line in lines]
        data = {column: value for column, value in data.items() if column not in own}
        while name in data:
            name += "_"
        data[name] = [record for record in records if record]
    return data


def _list_name(columns: Sequence[str]) -> str:
    """Columns such as `players.name` and `players.points` name their list themselves."""
    name = columns[0].partition(".")[0]
    return name if all(column.startswith(f"{name}.") for column in columns) else ITEMS


def first_values(lines: Sequence[Cells]) -> dict[str, Any]:
    """Every column, with its first value."""
    shared: dict[str, Any] = {}
    for line in lines:
        shared |= {column: value for column, value in line.items() if column not in shared}
    return shared


def varying_in(lines: Sequence[Cells]) -> list[str]:
    later = ((column, value) for line in lines[1:] for column, value in line.items() if not is_blank(value))
    differing = {column for column, value in later if str(value) != str(lines[0].get(column))}
    return [column for column in first_values(lines) if column in differing]


def is_blank(cell: object) -> bool:
    """Also as a frame marks an empty cell."""
    return cell is None or str(cell).strip() in (("",) if isinstance(cell, str) else ("nan", "<NA>", "NaT"))
