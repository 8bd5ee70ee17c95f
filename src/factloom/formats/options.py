"""How to read a file, where the file cannot tell."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct

from factloom.formats.file_formats import InputFormat as InputFormat
from factloom.formats.file_formats import OutputFormat as OutputFormat

DecimalMark = Literal["point", "comma"]
DateOrder = Literal["dmy", "mdy"]

# Called with each thing about a file that its owner should hear of, but that does not stop the work.
Warn = Callable[[str], None]


def unheard(message: str) -> None:
    """Warn nobody."""


class ReadOptions(Struct, frozen=True, omit_defaults=True):
    """What is None is worked out from the file.

    `fields` are a model's field names: a column that differs only in case or spacing takes that name.
    `lists` names columns whose cells hold lists, each as `COLUMN` or `COLUMN=SEPARATORS`.
    `verbatim` names columns to take as they are written. `missing` adds words that mean no value.
    `headline` names a column that goes before the text. Lines with one value of `group_by` are one row.
    `dated` and `varying` name the columns of a model's archive that held dates, and that varied in a group.
    """

    text: str = "text"
    ignore: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    lists: tuple[str, ...] = ()
    verbatim: tuple[str, ...] = ()
    missing: tuple[str, ...] = ()
    format: InputFormat | None = None
    encoding: str | None = None
    sheet: str | None = None
    decimal: DecimalMark | None = None
    dates: DateOrder | None = None
    dated: tuple[str, ...] = ()
    headline: str | None = None
    group_by: str | None = None
    varying: tuple[str, ...] = ()


AUTOMATIC = ReadOptions()
