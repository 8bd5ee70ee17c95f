"""Column names: which are facts, and which of a model's fields each one stands for."""

import re
import unicodedata
from collections.abc import Iterable

from factloom.formats.options import ReadOptions

ID, DATA, REFERENCES, MARKUP, TREE, TRIPLES = "id", "data", "references", "markup", "tree", "triples"
MEANING, REFERENCE = "mr", "ref"
# The list of records that grouped lines make.
ITEMS = "items"
RESULT_PREFIX = "factloom_"
SEPARATORS = "|;\n,"

# Matching `_TAIL` takes quadratic time, which a cell of prose taken for a name must not cost.
_LONGEST_NAME = 200
_SPACING = re.compile(r"[\s_-]+")
_TAIL = re.compile(r"(.+?)(\d\d?|(?:\+i\d+)+)")


def fold(name: str) -> str:
    """What is left of a name when case and spacing do not count."""
    return _SPACING.sub("", unicodedata.normalize("NFC", name).casefold())


def list_column(option: str) -> tuple[str, str]:
    """The column that a `--list` option names, and the separators to try in order."""
    name, _, separators = option.rpartition("=")
    return (name, separators) if name and separators and not separators.isalnum() else (option, SEPARATORS)


class Columns:
    """The options that name columns, ready to be asked about any spelling of a name."""

    def __init__(self, options: ReadOptions) -> None:
        fields = [*options.fields, *(field.partition(".")[0] for field in options.fields)]
        if options.group_by is not None:
            fields += [field.rpartition(".")[2] for field in options.fields]
        prose = [options.text, *filter(None, [options.headline])]
        self._exact = frozenset(fields)
        self._fields = {fold(field): field for field in reversed(fields)}
        self._special = {fold(name): name for name in (ID, REFERENCES, TRIPLES, *prose)}
        self._ignored = _folded(options.ignore)
        self._verbatim = _folded(options.verbatim)
        self._dated = _folded(options.dated) - self._verbatim
        self._lists = {fold(name): marks for name, marks in map(list_column, reversed(options.lists))}
        self._prose = _folded((ID, REFERENCES, MARKUP, TREE, MEANING, *prose))

    def name(self, column: str) -> str | None:
        """The name that a column goes by, or None if it is left out."""
        if column in self._exact and not self._ignored:
            return column
        key = fold(column)
        if key in self._ignored or (column.startswith(RESULT_PREFIX) and key not in self._special):
            return None
        return self._field(column) or self._special.get(key) or unicodedata.normalize("NFC", column.strip())

    def expected(self, column: str) -> bool:
        """Whether a header row is likely to hold this name."""
        key = fold(column)
        return key in self._prose or key in self._special or self._field(column) is not None

    def matters(self, column: str) -> bool:
        """Whether a column's values may be said, so that a doubt about them must be settled."""
        return not self._fields or self._field(column) is not None

    def verbatim(self, column: str) -> bool:
        return fold(column) in self._verbatim

    def dated(self, column: str) -> bool:
        return fold(column) in self._dated

    def typed(self, column: str) -> bool:
        """Whether a column's cells may be numbers or dates."""
        key = fold(column)
        named = key in self._prose or key in self._verbatim or key in self._lists
        return not named and self.name(column) is not None

    def separators(self, column: str) -> str:
        return self._lists.get(fold(column), "")

    def _field(self, column: str) -> str | None:
        if column in self._exact:
            return column
        if field := self._fields.get(fold(column)):
            return field
        if len(column) < _LONGEST_NAME and (found := _TAIL.fullmatch(column.strip())):
            stem, tail = found.groups()
            if field := self._fields.get(fold(stem) + "#" * tail.isdigit()):
                return field.removesuffix("#") + tail
        return None


def split_list(cell: str, separators: str) -> list[str]:
    """The items of a cell, split at the first of the separators that it holds."""
    mark = next((mark for mark in separators if mark in cell), separators[0])
    return [item for part in cell.split(mark) if (item := part.strip())]


def _folded(names: Iterable[str]) -> frozenset[str]:
    return frozenset(map(fold, names))
