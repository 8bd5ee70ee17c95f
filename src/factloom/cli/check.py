"""`factloom check`."""

from collections import Counter
from typing import Annotated

import typer
from typer import Argument

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.outputs import Out, OutFormat, refuse_overwriting
from factloom.cli.reading_flags import with_reading_flags
from factloom.formats.options import ReadOptions

_KINDS = ("missing", "contradicted", "unsupported")


@with_reading_flags
def check(
    model: Annotated[str, Argument(metavar="MODEL", help="The folder that `learn` wrote.")],
    archive: Annotated[
        str, Argument(metavar="ARCHIVE", help="A file of rows with their texts, or - for standard input.")
    ],
    out: Out = None,
    out_format: OutFormat = None,
    *,
    reading: ReadOptions,
) -> None:
    """Hold each text against its row, and exit with 1 if any has a fault."""
    from factloom.api import load
    from factloom.api.jobs import RowsJob
    from factloom.formats.writing import open_output

    loaded = load(model)
    refuse_overwriting(out, archive)
    tally: Counter[str] = Counter()
    with open_output(out, out_format) as output, progress_bars(beside_output=out is None) as progress:
        for verdict, cells in RowsJob(loaded.parts, archive, reading, warn).verdicts(loaded.checker):
            output.write(verdict, cells)
            tally.update(["texts", *(kind for kind in (*_KINDS, "ok") if getattr(verdict, kind))])
            progress("Checking", tally["texts"], 0)
    faulty = tally["texts"] - tally["ok"]
    kinds = ", ".join(f"{tally[kind]:,} {kind}" for kind in _KINDS if tally[kind])
    say(
        f"{counted(tally['texts'], 'text')}: {tally['ok']:,} ok"
        + f", {faulty:,} with faults ({kinds})" * bool(faulty)
        + "."
    )
    if faulty:
        raise typer.Exit(1)
