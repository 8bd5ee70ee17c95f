"""`factloom correct`."""

from typing import Annotated

from typer import Argument, Option

from factloom.cli.console import counted, say, warn
from factloom.cli.reading_flags import with_reading_flags
from factloom.formats.options import ReadOptions


@with_reading_flags
def correct(
    model: Annotated[str, Argument(metavar="MODEL", help="The folder that `learn` wrote.")],
    corrections: Annotated[
        str, Argument(metavar="CORRECTIONS", help="A file of rows, each with its text as it should be.")
    ],
    vouch: Annotated[
        list[str] | None, Option(metavar="WORDS", help="Words that are true with no field behind them.")
    ] = None,
    keep_fields: Annotated[
        bool, Option("--keep-fields", help="Go on saying the fields that these texts leave out.")
    ] = False,
    dry_run: Annotated[bool, Option("--dry-run", help="Show what is understood, and save nothing.")] = False,
    *,
    reading: ReadOptions,
) -> None:
    """Teach a model by corrected texts, without relearning."""
    from factloom.api import load
    from factloom.formats.reading import load_archive
    from factloom.model.columns import options_for
    from factloom.writing.teaching import CorrectedText

    loaded = load(model)
    rows = load_archive(corrections, options_for(loaded.parts, reading), warn).rows
    keep = None if keep_fields else ()
    understood = loaded.taught(
        [CorrectedText(row.data, row.text or "", tuple(vouch or ()), keep) for row in rows]
    )
    print("\n\n".join(map(str, understood)))
    if not dry_run:
        loaded.save(model)
        say(f"Saved {counted(len(understood), 'correction')} in the model's edits.toml.")
    if any(one.doubts for one in understood):
        warn("Some words have no support in their rows. Mend them, or give --vouch for those that are true.")
