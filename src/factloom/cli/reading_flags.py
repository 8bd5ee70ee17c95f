"""The flags that tell how to read a file, for every command that reads rows."""

from collections.abc import Callable
from functools import wraps
from typing import Any, get_args

from click import Choice, option

from factloom.formats.file_formats import InputFormat
from factloom.formats.options import DateOrder, DecimalMark, ReadOptions

# Each is named for its field of `ReadOptions`.
_FLAGS = (
    option("--text", metavar="COLUMN", help="The column of texts, if it is not `text`."),
    option("--headline", metavar="COLUMN", help="A column of headlines for the texts."),
    option("--group-by", metavar="COLUMN", help="Make one row of the lines that share this."),
    option("--ignore", multiple=True, metavar="COLUMN", help="Leave a column out."),
    option(
        "--list", "lists", multiple=True, metavar="COLUMN[=SEP]", help="Split a column's cells into lists."
    ),
    option("--verbatim", multiple=True, metavar="COLUMN", help="Take a column exactly as it is written."),
    option("--missing", multiple=True, metavar="WORD", help="A word that means no value, as N/A does."),
    option("--format", type=Choice(get_args(InputFormat)), help="The input's format, if it cannot be told."),
    option("--encoding", metavar="NAME", help="The input's encoding, such as cp1251."),
    option("--sheet", metavar="NAME", help="The workbook's sheet."),
    option("--decimal", type=Choice(get_args(DecimalMark)), help="The decimal mark in 1.234 or 1,234."),
    option("--dates", type=Choice(get_args(DateOrder)), help="The order of 03/04/2025."),
)


def with_reading_flags(command: Callable[..., None]) -> Callable[..., None]:
    """Add the flags to a command, which is given them as one argument, `reading`."""

    @wraps(command)
    def with_flags(**arguments: Any) -> None:
        given = {name: arguments.pop(name) for name in ReadOptions.__struct_fields__ if name in arguments}
        given["text"] = given["text"] or "text"
        command(**arguments, reading=ReadOptions(**given))

    flagged: Callable[..., None] = with_flags
    for flag in reversed(_FLAGS):
        flagged = flag(flagged)
    return flagged
