"""`factloom correct`."""

from click import argument, command, option

from factloom.cli.console import counted, printable, say, warn
from factloom.cli.reading_flags import with_reading_flags
from factloom.formats.options import ReadOptions


@command()
@argument("model")
@argument("corrections")
@option("--vouch", multiple=True, metavar="WORDS", help="Words that are true with no field behind them.")
@option("--keep-fields", is_flag=True, help="Go on saying the fields that these texts leave out.")
@option("--dry-run", is_flag=True, help="Show what is understood, and save nothing.")
@with_reading_flags
def correct(
    model: str,
    corrections: str,
    vouch: tuple[str, ...],
    keep_fields: bool,
    dry_run: bool,
    reading: ReadOptions,
) -> None:
    """Teach a model by corrected texts, without relearning.

    MODEL is the folder that `learn` wrote. CORRECTIONS is a file of rows, each with its text as it should be.
    """
    from factloom.api import load
    from factloom.formats.reading import load_archive
    from factloom.model.columns import options_for
    from factloom.writing.teaching import CorrectedText

    loaded = load(model)
    rows = load_archive(corrections, options_for(loaded.parts, reading), warn).rows
    keep = None if keep_fields else ()
    understood = loaded.taught([CorrectedText(row.data, row.text or "", vouch, keep) for row in rows])
    print(printable("\n\n".join(map(str, understood))))
    if not dry_run:
        loaded.save(model)
        say(f"Saved {counted(len(understood), 'correction')} in the model's edits.toml.")
    if any(one.doubts for one in understood):
        warn("Some words have no support in their rows. Mend them, or give --vouch for those that are true.")
