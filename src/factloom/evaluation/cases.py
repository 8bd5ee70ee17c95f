"""The rows of a test. Rows with equal data are one case, with all their texts as its references."""

import re
from collections.abc import Sequence

from msgspec import Struct

from factloom.core.errors import InputError
from factloom.core.facts import NAME, Data, Fact, Facts, Link, facts_of
from factloom.core.rows import Row

_INNER = re.compile(r"[.\[].*")


class Case(Struct, frozen=True):
    id: str
    data: Data
    facts: Facts
    references: tuple[str, ...]

    @property
    def listed(self) -> list[tuple[str, str]]:
        """Its facts as a reader should see them: a label and a value, in the order of the columns."""
        places = {column: n for n, column in enumerate(self.data)}

        def place(fact: Fact) -> int:
            return places.get(fact.path, places.get(_INNER.sub("", fact.path), len(places)))

        return [(_label(fact), fact.value) for fact in sorted(self.facts, key=place) if fact.field != NAME]


def equal_rows(rows: Sequence[Row]) -> dict[Facts, list[int]]:
    """The places of the rows that share each set of facts, in order of first appearance."""
    groups: dict[Facts, list[int]] = {}
    for n, row in enumerate(rows):
        try:
            groups.setdefault(facts_of(row.data), []).append(n)
        except InputError as error:
            raise InputError(error.cause, row.place, error.fix) from None
    return groups


class Grouped:
    """`cases` are the distinct rows; `numbers` has the case of each row."""

    def __init__(self, rows: Sequence[Row], place: str = "") -> None:
        if not rows:
            raise InputError("there are no rows", place, "Give rows with the texts written for them.")
        self.rows = rows
        self.cases: list[Case] = []
        self.numbers = [0] * len(rows)
        for facts, members in equal_rows(rows).items():
            first = rows[members[0]]
            references = tuple(text for n in members for text in _references(rows[n]))
            if not references:
                fix = "Give it a `text` or a list of `references`, or name the column with --text."
                raise InputError("this row has no text to compare with", first.place, fix)
            for n in members:
                self.numbers[n] = len(self.cases)
            self.cases.append(Case(first.id, first.data, facts, references))


def _label(fact: Fact) -> str:
    return f"{fact.entities[0][1:]}, {fact.field}" if fact.link is Link.TRIPLE else fact.path


def _references(row: Row) -> list[str]:
    texts = [*row.references, *([row.text] if row.text and row.text not in row.references else [])]
    return [text for text in texts if text.strip()]
