"""`factloom check`."""

from collections import Counter

from click import argument, command

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.outputs import out_flag, out_format_flag, refuse_overwriting
from factloom.cli.reading_flags import with_reading_flags
from factloom.formats.options import OutputFormat, ReadOptions

_KINDS = ("missing", "contradicted", "unsupported")


@command()
@argument("model")
@argument("archive")
@out_flag
@out_format_flag
@with_reading_flags
def check(
    model: str, archive: str, out: str | None, out_format: OutputFormat | None, reading: ReadOptions
) -> None:
    """Hold each text against its row, and exit with 1 if any has a fault.

    MODEL is the folder that `learn` wrote. ARCHIVE is a file of rows with their texts, or - for standard
    input.
    """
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
        raise SystemExit(1)
