"""`factloom survey`: sheets for human raters, and their answers counted."""

from pathlib import Path
from random import Random
from typing import Annotated

import msgspec
import typer

from factloom.cli import systems as flags
from factloom.cli.console import counted, printable, progress_bars, say, warn
from factloom.cli.reading_flags import with_reading_flags
from factloom.core.results import Options
from factloom.formats.options import ReadOptions

survey = typer.Typer(
    help="Have people judge texts: make blind sheets, then read their answers.",
    no_args_is_help=True,
    rich_markup_mode=None,
)


@survey.command()
@with_reading_flags
def make(
    test: flags.TestFile,
    out: Annotated[Path, typer.Option(metavar="FOLDER", help="A new folder for the sheets and their key.")],
    models: flags.Models = None,
    methods: flags.Methods = None,
    texts: flags.TextFiles = None,
    rows: Annotated[int, typer.Option(min=1, help="How many rows to ask about.")] = 40,
    raters: Annotated[int, typer.Option(min=1, max=1000, help="How many people will judge each text.")] = 8,
    variety: flags.Variety = flags.DEFAULTS.variety,
    seed: flags.Seed = 0,
    language: flags.LanguageCode = None,
    *,
    reading: ReadOptions,
) -> None:
    """Write blind, shuffled sheets that set each system's texts among the references."""
    from factloom.api.evaluating import Lineup
    from factloom.evaluation.survey.questions import questions
    from factloom.evaluation.survey.records import KEY, REFERENCE, SHEETS
    from factloom.evaluation.survey.sheets import check_target, deal, write_survey

    check_target(out)
    options = Options(variety=variety, seed=seed)
    lineup = Lineup(test, models or (), flags.methods_named(methods), texts or (), options, language, reading)
    with progress_bars() as progress:
        cases, systems, spoken = lineup.gather(warn, progress)
    for system in systems:
        if empty := system.texts.count(""):
            warn(f"{system.name} has no text for {counted(empty, 'row')}; such rows are not asked about")
    asked = questions(cases, systems, rows, spoken, Random(seed))
    key = deal(asked, (REFERENCE, *(system.name for system in systems)), raters, seed)
    sheets = write_survey(key, out)
    say(
        f"Wrote {counted(sheets, 'sheet')} to {out / SHEETS}: {len(key.codes) // raters:,} questions a rater."
    )
    say(f"Send each rater their sheets and instructions.txt, but not {KEY}.")
    say(f"Put the filled sheets back in their folder, then run: factloom survey read {out}")


@survey.command()
def read(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help="The folder that `survey make` wrote.")],
    json: Annotated[bool, typer.Option("--json", help="Print one JSON object in place of tables.")] = False,
) -> None:
    """Count the answers on the filled sheets: shares, agreement and chi-square tests."""
    from factloom.evaluation.survey.results import read_results, result_tables

    results = read_results(folder)
    if json:
        typer.echo(msgspec.json.encode(results))
    else:
        typer.echo(printable("\n\n".join(map(str, result_tables(results)))))
    for note in results.notes:
        say(note)
