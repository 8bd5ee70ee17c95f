"""The flags that share work out, for `learn` and `generate`."""

from typing import Annotated

from typer import Option

Jobs = Annotated[int, Option("--jobs", min=1, max=256, metavar="N", help="Work in this many processes.")]
Scheduler = Annotated[
    str | None, Option("--scheduler", metavar="ADDRESS", help="Work on the Dask cluster at this address.")
]
