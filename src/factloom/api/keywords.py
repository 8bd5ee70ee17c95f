"""The commands' flags, as keyword arguments."""

import warnings
from collections.abc import Iterable, Mapping
from typing import Any, TypedDict

import msgspec

from factloom.core.errors import InputError
from factloom.core.results import Markup, Method
from factloom.formats.options import DateOrder, DecimalMark, ReadOptions

Names = str | Iterable[str]
_REPEATABLE = ("ignore", "lists", "verbatim", "missing")


class ReadingKeywords(TypedDict, total=False):
    """Each is the flag of the same name; `lists` is `--list`."""

    text: str
    headline: str | None
    group_by: str | None
    ignore: Names
    lists: Names
    verbatim: Names
    missing: Names
    format: str | None
    encoding: str | None
    sheet: str | None
    decimal: DecimalMark | None
    dates: DateOrder | None


class WritingKeywords(ReadingKeywords, total=False):
    """The flags of `factloom generate`."""

    method: Method
    variety: float
    seed: int
    explain: bool
    coverage_weight: float
    layout: Markup
    max_words: int | None
    max_chars: int | None
    jobs: int
    scheduler: str | None


def read_options(given: Mapping[str, Any]) -> ReadOptions:
    for unknown in sorted(given.keys() - ReadingKeywords.__optional_keys__):
        raise TypeError(f"got an unexpected keyword argument '{unknown}'")
    names = {name: given[name] for name in _REPEATABLE if name in given}
    listed = {
        name: [value] if isinstance(value, str) else [*map(str, value)] for name, value in names.items()
    }
    try:
        return msgspec.convert({**given, **listed}, ReadOptions)
    except msgspec.ValidationError as error:
        cause, _, option = str(error).partition(" - at `$.")
        raise InputError(cause, option.rstrip("`"), "Give it as for the flag of that name.") from None


def warn_caller(message: str) -> None:
    warnings.warn(message, stacklevel=2)
