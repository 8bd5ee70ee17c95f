"""`factloom learn`."""

from collections.abc import Sequence

from click import argument, command, option

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.reading_flags import with_reading_flags
from factloom.cli.worker_flags import jobs_flag, scheduler_flag
from factloom.core.errors import InputError
from factloom.core.rows import Row
from factloom.formats.options import ReadOptions

_WARNINGS_SHOWN = 10


@command()
@argument("archive")
@option("--out", required=True, metavar="MODEL", help="The folder to write, or a model to replace.")
@option("--language", default="en", metavar="CODE", help="The language of the texts.")
@option("--seed", default=0, metavar="N", help="The seed of clustering and training.")
@option("--offline", is_flag=True, help="Never fetch a parser.")
@option("--plain", is_flag=True, help="Read no texts, and start with plain wording.")
@option("--holdout", type=float, metavar="SHARE", help="First score a trial model on this share, held out.")
@jobs_flag
@scheduler_flag
@with_reading_flags
def learn(
    archive: str,
    out: str,
    language: str,
    seed: int,
    offline: bool,
    plain: bool,
    holdout: float | None,
    jobs: int,
    scheduler: str | None,
    reading: ReadOptions,
) -> None:
    """Learn a model from an archive of rows and their texts.

    ARCHIVE is a file of them, or - for standard input.
    """
    from factloom.api import Model, learn_rows
    from factloom.cli.summaries import show_summary
    from factloom.formats.reading import load_archive
    from factloom.formats.streams import input_name
    from factloom.model.folder import check_target, read_edits_file
    from factloom.writing.own_wording import edit_warnings

    if plain and holdout is not None:
        raise InputError("a plain model has no texts to hold out", "--holdout", "Leave one of the two out.")
    check_target(out)
    edits = read_edits_file(out)
    warnings: list[str] = []
    read = load_archive(archive, reading, warnings.append, plain)
    _show(warnings)

    def learned(rows: Sequence[Row]) -> Model:
        try:
            with progress_bars() as progress:
                return learn_rows(
                    rows,
                    read.options,
                    language=language,
                    seed=seed,
                    offline=offline,
                    edits=edits,
                    plain=plain,
                    progress=progress,
                    jobs=jobs,
                    scheduler=scheduler,
                )
        except InputError as error:
            if error.place:
                raise
            raise InputError(error.cause, input_name(archive), error.fix) from None

    if holdout is not None:
        from factloom.cli.evaluate import print_holdout
        from factloom.evaluation.holdout import split

        kept, held = split(read.rows, holdout, seed)
        print_holdout(learned(kept).parts, held)
    model = learned(read.rows)
    model.save(out)
    if plain:
        say(f"Read {counted(len(read.rows), 'row')}. To teach it your style: factloom serve {_quoted(out)}")
    else:
        show_summary(model.summary)
    _show(edit_warnings(model.parts))
    say(f"The model is in {out}. Next: factloom generate {_quoted(out)} ROWS")


def _show(warnings: Sequence[str]) -> None:
    for message in warnings[:_WARNINGS_SHOWN]:
        warn(message)
    if len(warnings) > _WARNINGS_SHOWN:
        warn(f"and {len(warnings) - _WARNINGS_SHOWN:,} more.")


def _quoted(path: str) -> str:
    return f'"{path}"' if " " in path else path
