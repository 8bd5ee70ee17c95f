"""The flags that name an output, and what an output may never replace."""

from pathlib import Path
from typing import get_args

from click import Choice, option

from factloom.core.errors import InputError
from factloom.formats.file_formats import OutputFormat

out_flag = option("--out", metavar="FILE", help="Write here, in the format that the extension names.")
out_format_flag = option(
    "--out-format", type=Choice(get_args(OutputFormat)), help="The format, if there is no extension."
)


def refuse_overwriting(out: str | Path | None, source: str | Path) -> None:
    from factloom.model.folder import refuse_part

    if out is None:
        return
    refuse_part(out)
    if Path(out).is_file() and Path(source).is_file() and Path(out).samefile(source):
        raise InputError("the output would replace the input", str(out), "Give --out another name.")
