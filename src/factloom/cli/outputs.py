"""The flags that name an output, and what an output may never replace."""

from pathlib import Path
from typing import Annotated

from typer import Option

from factloom.core.errors import InputError
from factloom.formats.file_formats import OutputFormat

Out = Annotated[
    str | None, Option(metavar="FILE", help="Write here, in the format that the extension names.")
]
OutFormat = Annotated[OutputFormat | None, Option(help="The format, if there is no extension.")]


def refuse_overwriting(out: str | Path | None, source: str | Path) -> None:
    from factloom.model.folder import refuse_part

    if out is None:
        return
    refuse_part(out)
    if Path(out).is_file() and Path(source).is_file() and Path(out).samefile(source):
        raise InputError("the output would replace the input", str(out), "Give --out another name.")
