"""`factloom check`."""

from collections import Counter
from typing import Annotated

import typer
from typer import Argument

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.outputs import Out, OutFormat, refuse_overwriting
from factloom.cli.reading_flags import with_reading_flags
from factloom.core.errors import InputError
from factloom.formats.options import ReadOptions

_KINDS = ("missing", "contradicted", "unsupported")
_REPORT_EVERY = 32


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
    from factloom.core.rows import Row
    from factloom.formats.reading import read_entries
    from factloom.formats.writing import open_output
    from factloom.model.columns import options_for
    from factloom.proof.check import Checker

    parts = load(model).parts
    refuse_overwriting(out, archive)
    checker = Checker(parts)
    tally: Counter[str] = Counter()
    with open_output(out, out_format) as output, progress_bars(beside_output=out is None) as progress:
        for row, cells in read_entries(archive, options_for(parts, reading), warn):
            if not isinstance(row, Row):
                raise row.error
            for text in row.references if row.references and not row.text else [row.text or ""]:
                try:
                    verdict = checker.check(row.data, text, row.id)
                except InputError as error:
                    raise InputError(error.cause, row.place, error.fix) from None
                output.write(verdict, cells)
                tally.update(kind for kind in (*_KINDS, "ok") if getattr(verdict, kind))
                tally.update(texts=1, written=bool(text.strip()))
                if not tally["texts"] % _REPORT_EVERY:
                    progress("Checking", tally["texts"], 0)
        if not tally["written"]:
            raise InputError("no row has a text to check", archive, "Name the column of texts with --text.")
    faulty = tally["texts"] - tally["ok"]
    kinds = ", ".join(f"{tally[kind]:,} {kind}" for kind in _KINDS if tally[kind])
    say(
        f"{counted(tally['texts'], 'text')}: {tally['ok']:,} ok"
        + f", {faulty:,} with faults ({kinds})" * bool(faulty)
        + "."
    )
    if faulty:
        raise typer.Exit(1)
