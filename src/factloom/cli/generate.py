"""`factloom generate`."""

from collections import Counter
from contextlib import closing
from typing import Annotated

import typer
from typer import Argument, Option

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.outputs import Out, OutFormat, refuse_overwriting
from factloom.cli.reading_flags import with_reading_flags
from factloom.cli.worker_flags import Jobs, Scheduler
from factloom.core.progress import silent
from factloom.core.results import Markup, Method, Options, Result
from factloom.formats.options import ReadOptions

_DEFAULTS = Options()
# The first rows need a search each; later ones may cost less than reporting them does.
_SLOW_ROWS, _REPORT_EVERY = 2_000, 32
# Paths are counted up to a bound, so that memory does not grow with the rows.
_PATHS_COUNTED, _PATHS_SHOWN = 1_000, 6
_FORMER_MODEL = (
    "This model is of format 1, whose wording needed no licence and may say more than a row does. "
    "It is safer to run `factloom learn` again; that keeps edits.toml."
)


@with_reading_flags
def generate(
    model: Annotated[str, Argument(metavar="MODEL", help="The folder that `learn` wrote.")],
    rows: Annotated[str, Argument(metavar="ROWS", help="A file of rows, or - for standard input.")],
    out: Out = None,
    out_format: OutFormat = None,
    method: Annotated[Method, Option(help="How to search for each text.")] = _DEFAULTS.method,
    variety: Annotated[
        float, Option(min=0, max=1, metavar="0..1", help="0 is always the best text; 1 varies most.")
    ] = _DEFAULTS.variety,
    seed: Annotated[int, Option(metavar="N", help="Another seed varies otherwise.")] = _DEFAULTS.seed,
    coverage_weight: Annotated[
        float, Option(min=0, max=1, metavar="0..1", help="For `chart`: facts said, against likeness.")
    ] = _DEFAULTS.coverage_weight,
    layout: Annotated[
        Markup, Option(help="How to mark headlines, paragraphs and bullets.")
    ] = _DEFAULTS.layout,
    max_words: Annotated[
        int | None, Option(min=1, metavar="N", help="Leave facts out to keep within N.")
    ] = None,
    max_chars: Annotated[int | None, Option(min=1, metavar="N", help="Likewise; markup counts too.")] = None,
    explain: Annotated[
        bool, Option("--explain", help="Give the source and the licence of every word.")
    ] = False,
    strict: Annotated[bool, Option("--strict", help="Exit with 1 unless every row is complete.")] = False,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    *,
    reading: ReadOptions,
) -> None:
    """Write a text for each row."""
    from factloom.api import load
    from factloom.api.jobs import RowsJob
    from factloom.formats.streams import count_rows
    from factloom.formats.writing import open_output
    from factloom.model.lexicon import is_licensed

    loaded = load(model)
    refuse_overwriting(out, rows)
    if not is_licensed(loaded.parts.store):
        warn(_FORMER_MODEL)
    writer = loaded.writer(
        Options(method, variety, seed, explain, coverage_weight, layout, max_words, max_chars)
    )
    shortfall, done = _Shortfall(), 0
    with (
        open_output(out, out_format) as output,
        closing(RowsJob(loaded.parts, rows, reading, warn).results(writer, jobs, scheduler)) as results,
        progress_bars(beside_output=out is None) as progress,
    ):
        total = 0 if progress is silent else count_rows(rows)
        for done, (result, cells) in enumerate(results, 1):
            output.write(result, cells)
            if result.status != "complete":
                shortfall.add(result)
            if done < _SLOW_ROWS or not done % _REPORT_EVERY:
                progress("Writing", done, total if done <= total else 0)
    shortfall.report(done)
    if strict and (shortfall.partial or shortfall.refused):
        raise typer.Exit(1)


class _Shortfall:
    """The rows that were not complete."""

    def __init__(self) -> None:
        self.partial = self.refused = 0
        self._unsaid: Counter[str] = Counter()
        self._first_refusal = ""

    def add(self, result: Result) -> None:
        if result.status == "refused":
            self.refused += 1
            self._first_refusal = self._first_refusal or f"id {result.id}: {result.reason}"
            return
        self.partial += 1
        for path in result.unsaid:
            if path in self._unsaid or len(self._unsaid) < _PATHS_COUNTED:
                self._unsaid[path] += 1

    def report(self, rows: int) -> None:
        complete = rows - self.partial - self.refused
        counts = f"{complete:,} complete, {self.partial:,} partial, {self.refused:,} refused"
        say(f"{counted(rows, 'row')}: {counts}.")
        if self._unsaid:
            most = ", ".join(f"{path} ({n:,})" for path, n in self._unsaid.most_common(_PATHS_SHOWN))
            say(f"  Left unsaid: {most}{', and others' * (len(self._unsaid) > _PATHS_SHOWN)}.")
        if self._first_refusal:
            say(f"  First refusal, {self._first_refusal}")
