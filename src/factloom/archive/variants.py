"""Tell whether an archive gives a list of records column by column: "Sizes S, M and L. From £20."

It does if most of what its texts have of the list are runs of one column's values, each value once and in the
row's order. A run is the whole column, or the part that another column picks out: "S is sold out."
"""

from collections import Counter
from collections.abc import Container, Iterator, Sequence
from itertools import groupby, product
from typing import NamedTuple

from factloom.core.facts import Link
from factloom.core.values import as_number
from factloom.core.variants import Items, Selection, Variants, columns_of, distinct, record_lists
from factloom.languages import Grammar
from factloom.proof.sentences import Document, Sentence

# So many runs show that a column, or a part of it, is listed. This share of texts may have others.
_ENOUGH, _STRAYS = 4, 0.25


class Listed(NamedTuple):
    """The `values` of a column that a sentence has side by side, and the row's own items."""

    column: str
    values: list[str]
    items: Items


def find_variants(documents: Sequence[Document], grammar: Grammar) -> Variants | None:
    texts = [document for document in documents if document and document[0].example.row.marks is None]
    names = dict.fromkeys(name for text in texts for name, _ in record_lists(text[0].example.row.data))
    found = (
        _variants([[run for s in text for run in _runs(s, name, grammar)] for text in texts])
        for name in names
    )
    return next(filter(None, found), None)


def _variants(texts: Sequence[Sequence[Listed]]) -> Variants | None:
    runs = [run for text in texts for run in text]
    parts = Counter(one for run in runs if not _is_whole(run) for one in _selections(run))
    selections = [one for one, count in parts.items() if count >= _ENOUGH]
    listed = Counter(run.column for run in runs if run.values[1:] and _is_among(run, selections))
    options = [
        column for column, count in listed.items() if count >= _ENOUGH and _may_be_an_option(column, runs)
    ]
    selections = [one for one in selections if one.option in options]

    def is_explained(run: Listed) -> bool:
        if run.column in options:
            return _is_among(run, selections)
        numbers = [
            number for one in distinct(run.items, run.column) if (number := as_number(one)) is not None
        ]
        return bool(numbers) and {*map(as_number, run.values)} <= {min(numbers), max(numbers)}

    strays = sum(not all(map(is_explained, text)) for text in texts)
    if not options or strays > _STRAYS * sum(map(bool, texts)):
        return None
    cells = (
        (column, cell)
        for run in runs
        for column in columns_of(run.items)
        for cell in distinct(run.items, column)
    )
    figures = {column for column, cell in cells if as_number(cell) is not None}.difference(options)
    return Variants(tuple(options), tuple(selections), tuple(sorted(figures)))


def _runs(sentence: Sentence, name: str, grammar: Grammar) -> Iterator[Listed]:
    """A figure that is worked out over the list is a run of no column, since it needs every item."""
    example, joints = sentence.example, {",", "/", *grammar.conjunctions}
    items = dict(record_lists(example.row.data)).get(name, ())
    slots = dict(sentence.template.slots())

    def column(at: int) -> str | None:
        fact = example.facts[sentence.fills[at][0]] if at in slots else None
        if fact and fact.link is Link.ITEM and fact.field.startswith(f"{name}."):
            return "" if slots[at].derive else fact.field.removeprefix(f"{name}.")
        return None

    places = (at for at, term in enumerate(sentence.template.terms) if term not in joints)
    for own, run in groupby(places, column):
        if own is not None:
            yield Listed(own, [example.facts[sentence.fills[at][0]].value for at in run], items)


def _is_whole(run: Listed) -> bool:
    return run.values == distinct(run.items, run.column)


def _is_among(run: Listed, selections: Container[Selection]) -> bool:
    """Whether it is the whole column, or one of these parts of it."""
    return _is_whole(run) or any(one in selections for one in _selections(run))


def _selections(run: Listed) -> Iterator[Selection]:
    tried = (Selection(run.column, *pair) for pair in product(columns_of(run.items), (False, True)))
    return (one for one in tried if one.column != run.column and one.values(run.items) == run.values)


def _may_be_an_option(column: str, runs: Sequence[Listed]) -> bool:
    """A value that comes twice is one option, but two scores. Figures are sizes only if they are in order."""
    for run in (run for run in runs if run.column == column):
        values = distinct(run.items, column)
        numbers = [number for value in values if (number := as_number(value)) is not None]
        if len({*run.values}) < len(run.values) or numbers != sorted(numbers):
            return False
        if not numbers and all(value[0].isdigit() and value[-1].isdigit() for value in values):
            return False
    return True
