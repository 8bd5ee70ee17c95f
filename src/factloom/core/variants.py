"""A list of records that texts tell column by column, as they do a product's variants, as plain fields.

    "items": [{"size": "S", "price": 10, "stock": 0},        "size": ["S", "M"],
              {"size": "M", "price": 12, "stock": 4}]        "price min": 10, "price max": 12,
                                                             "stock min": 0, "stock max": 4,
                                                             "size with no stock": ["S"]

Only a figure that all the items share keeps its name. So wording for one price is never used of several.
"""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal

from msgspec import Struct

from factloom.core.values import FLAGS, NO, as_number, text_of

Items = Sequence[Mapping[str, object]]


class Selection(Struct, frozen=True):
    """The values of an `option` that have `some` of another column on any item, or else none on all."""

    option: str
    column: str
    some: bool

    @property
    def name(self) -> str:
        return f"{self.option} with {'' if self.some else 'no '}{self.column}"

    def values(self, items: Items) -> list[str]:
        """A blank cell is not known to be nil."""
        having = distinct([item for item in items if not _is_nil(_cell(item, self.column))], self.option)
        return having if self.some else [one for one in distinct(items, self.option) if one not in having]


class Variants(Struct, frozen=True):
    """`options` are the columns whose values texts list, and `selections` the parts of them that they do.

    `figures` are the other columns of numbers.
    """

    options: tuple[str, ...] = ()
    selections: tuple[Selection, ...] = ()
    figures: tuple[str, ...] = ()

    def flattened(self, data: Mapping[str, object]) -> Mapping[str, object]:
        """The list is known by its columns, since a grouped table and JSON may call it differently."""
        for name, items in record_lists(data):
            if any(option in item for item in items for option in self.options):
                rest = {key: value for key, value in data.items() if key != name}
                own = self._columns(items)
                return rest | {f"{name} {key}" if key in rest else key: value for key, value in own}
        return data

    def _columns(self, items: Items) -> Iterator[tuple[str, object]]:
        for column in columns_of(items):
            values = distinct(items, column)
            numbers = {number: value for value in values if (number := as_number(value)) is not None}
            if column in self.options or not all(as_number(value) is not None for value in values):
                yield column, values
            elif len(numbers) > 1:
                yield from zip(ends_of(column), (numbers[min(numbers)], numbers[max(numbers)]), strict=True)
            else:
                yield from ((column, value) for value in numbers.values())
        yield from ((selection.name, selection.values(items)) for selection in self.selections)


def ends_of(column: str) -> tuple[str, str]:
    return f"{column} min", f"{column} max"


def record_lists(data: Mapping[str, object]) -> Iterator[tuple[str, Items]]:
    """Those whose records have nothing nested in them."""
    for name, value in data.items():
        if isinstance(value, list | tuple) and value and all(isinstance(item, Mapping) for item in value):
            cells = (cell for item in value for cell in item.values())
            if not any(isinstance(cell, list | tuple | Mapping) for cell in cells):
                yield name, value


def columns_of(items: Items) -> list[str]:
    return [*dict.fromkeys(column for item in items for column in item)]


def distinct(items: Items, column: str) -> list[str]:
    return [*dict.fromkeys(filter(None, (_cell(item, column) for item in items)))]


def _cell(item: Mapping[str, object], column: str) -> str:
    return text_of(item.get(column))


def _is_nil(cell: str) -> bool:
    number = as_number(cell)
    return FLAGS.get(cell.casefold()) == NO if number is None else number <= Decimal()
