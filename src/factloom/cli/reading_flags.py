"""The flags that tell how to read a file, for every command that reads rows."""

import inspect
from collections.abc import Callable
from functools import wraps
from typing import Annotated, Any

from typer import Option

from factloom.formats.file_formats import InputFormat
from factloom.formats.options import DateOrder, DecimalMark, ReadOptions

_Names = list[str] | None


def _options(
    text: Annotated[
        str | None, Option("--text", metavar="COLUMN", help="The column of texts, if it is not `text`.")
    ] = None,
    headline: Annotated[
        str | None, Option("--headline", metavar="COLUMN", help="A column of headlines for the texts.")
    ] = None,
    group_by: Annotated[
        str | None, Option("--group-by", metavar="COLUMN", help="Make one row of the lines that share this.")
    ] = None,
    ignore: Annotated[_Names, Option("--ignore", metavar="COLUMN", help="Leave a column out.")] = None,
    lists: Annotated[
        _Names, Option("--list", metavar="COLUMN[=SEP]", help="Split a column's cells into lists.")
    ] = None,
    verbatim: Annotated[
        _Names, Option("--verbatim", metavar="COLUMN", help="Take a column exactly as it is written.")
    ] = None,
    missing: Annotated[
        _Names, Option("--missing", metavar="WORD", help="A word that means no value, as N/A does.")
    ] = None,
    input_format: Annotated[
        InputFormat | None, Option("--format", help="The input's format, if it cannot be told.")
    ] = None,
    encoding: Annotated[
        str | None, Option("--encoding", metavar="NAME", help="The input's encoding, such as cp1251.")
    ] = None,
    sheet: Annotated[str | None, Option("--sheet", metavar="NAME", help="The workbook's sheet.")] = None,
    decimal: Annotated[
        DecimalMark | None, Option("--decimal", help="The decimal mark in 1.234 or 1,234.")
    ] = None,
    dates: Annotated[DateOrder | None, Option("--dates", help="The order of 03/04/2025.")] = None,
) -> ReadOptions:
    return ReadOptions(
        text=text or "text",
        headline=headline,
        group_by=group_by,
        ignore=tuple(ignore or ()),
        lists=tuple(lists or ()),
        verbatim=tuple(verbatim or ()),
        missing=tuple(missing or ()),
        format=input_format,
        encoding=encoding,
        sheet=sheet,
        decimal=decimal,
        dates=dates,
    )


def with_reading_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Show the flags in place of a command's parameter `reading`, and fill it from them."""
    flags = inspect.signature(_options).parameters
    own = [p for p in inspect.signature(command, eval_str=True).parameters.values() if p.name != "reading"]
    parameters = [*own, *(flag.replace(kind=flag.KEYWORD_ONLY) for flag in flags.values())]

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        reading = _options(**{name: arguments.pop(name) for name in flags})
        command(**arguments, reading=reading)

    with_flags.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    with_flags.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    return with_flags
