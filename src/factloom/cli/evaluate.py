"""`factloom evaluate`, and the same figures for `learn --holdout`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from click import command, echo, option

from factloom.cli.console import printable, progress_bars, say, warn
from factloom.cli.systems import with_lineup
from factloom.core.errors import InputError
from factloom.core.results import Options
from factloom.core.rows import Row

if TYPE_CHECKING:
    from factloom.api.evaluating import Lineup
    from factloom.evaluation.scoring import Evaluation
    from factloom.model.parts import Parts

_CHANGES_SHOWN = 3


@command()
@option("--meteor/--no-meteor", default=True, help="Whether to run METEOR, which is slow to start.")
@option("--json", is_flag=True, help="Print one JSON object in place of tables.")
@option("--report", type=Path, metavar="FILE.html", help="Also write a page to read.")
@with_lineup
def evaluate(lineup: "Lineup", meteor: bool, json: bool, report: Path | None) -> None:
    """Score texts against references, and compare models, methods or other systems on the same rows.

    TEST is a file of rows, each with a text or a list of references.
    """
    from factloom.evaluation.report import report_page
    from factloom.evaluation.tables import as_json
    from factloom.formats.atomic import atomic_file

    if report:
        _check_report(report)
    with progress_bars() as progress:
        found = lineup.score(meteor, warn, progress)
    if report:
        with atomic_file(report) as file:
            file.write(report_page(found, Path(lineup.test).name).encode(errors="replace"))
    if json:
        echo(as_json(found))
    else:
        _print(found)
    for note in found.notes:
        say(note)


def print_holdout(parts: "Parts", held: Sequence[Row]) -> None:
    """The figures of a model on rows that it has not learned from. METEOR would double the wait."""
    from factloom.evaluation import scoring
    from factloom.evaluation.cases import Grouped
    from factloom.evaluation.systems import written_by
    from factloom.writing.writer import Writer

    cases, seed = Grouped(held).cases, parts.profile.seed
    with progress_bars() as progress:
        system = written_by("held-out rows", Writer(parts, Options(seed=seed)), cases, progress)
        found = scoring.evaluate(cases, [system], meteor=False, seed=seed, progress=progress)
    _print(found)


def _check_report(path: Path) -> None:
    """Before the slow work; and so that a slip cannot put the page in an archive's place."""
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError("a report is an HTML page", str(path), "Give a name that ends in .html.")
    if not path.resolve().parent.is_dir():
        raise InputError("its folder does not exist", str(path), "Make the folder, or name another.")


def _print(evaluation: "Evaluation") -> None:
    from factloom.evaluation.comparison import comparisons
    from factloom.evaluation.tables import comparison_table, figures_table

    blocks = [str(figures_table(evaluation))]
    for comparison in comparisons(evaluation):
        blocks.append(str(comparison_table(comparison)))
        changes = comparison.changed[:_CHANGES_SHOWN]
        blocks += [f"  Row {change.id}\n  - {change.first}\n  + {change.second}" for change in changes]
        if more := len(comparison.changed) - len(changes):
            blocks.append(f"  ... and {more:,} more, which --json lists.")
    settings = [f"{one.system.name}: {one.system.settings}" for one in evaluation.scored]
    blocks.append("\n".join([*settings, f"signature: {evaluation.signature}"]))
    echo(printable("\n\n".join(blocks)))
