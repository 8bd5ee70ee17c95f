"""`factloom survey`: sheets for human raters, and their answers counted."""

from pathlib import Path
from random import Random
from typing import TYPE_CHECKING

import msgspec
from click import IntRange, argument, echo, group, option

from factloom.cli.console import counted, printable, progress_bars, say, warn
from factloom.cli.systems import with_lineup

if TYPE_CHECKING:
    from factloom.api.evaluating import Lineup


@group()
def survey() -> None:
    """Have people judge texts: make blind sheets, then read their answers."""


@survey.command()
@option(
    "--out", type=Path, required=True, metavar="FOLDER", help="A new folder for the sheets and their key."
)
@option("--rows", type=IntRange(1), default=40, help="How many rows to ask about.")
@option("--raters", type=IntRange(1, 1000), default=8, help="How many people will judge each text.")
@with_lineup
def make(lineup: "Lineup", out: Path, rows: int, raters: int) -> None:
    """Write blind, shuffled sheets that set each system's texts among the references.

    TEST is a file of rows, each with a text or a list of references.
    """
    from factloom.evaluation.survey.questions import questions
    from factloom.evaluation.survey.records import KEY, REFERENCE, SHEETS
    from factloom.evaluation.survey.sheets import check_target, deal, write_survey

    check_target(out)
    seed = lineup.options.seed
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
@argument("folder", type=Path)
@option("--json", is_flag=True, help="Print one JSON object in place of tables.")
def read(folder: Path, json: bool) -> None:
    """Count the answers on the filled sheets: shares, agreement and chi-square tests.

    FOLDER is the one that `survey make` wrote.
    """
    from factloom.evaluation.survey.results import read_results, result_tables

    results = read_results(folder)
    if json:
        echo(msgspec.json.encode(results))
    else:
        echo(printable("\n\n".join(map(str, result_tables(results)))))
    for note in results.notes:
        say(note)
