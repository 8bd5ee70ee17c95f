"""`factloom generate`."""

from collections import Counter
from contextlib import closing
from typing import Any, get_args

from click import Choice, FloatRange, IntRange, argument, command, option

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.outputs import out_flag, out_format_flag, refuse_overwriting
from factloom.cli.reading_flags import with_reading_flags
from factloom.cli.worker_flags import jobs_flag, scheduler_flag
from factloom.core.progress import silent
from factloom.core.results import Markup, Method, Options, Result
from factloom.formats.options import OutputFormat, ReadOptions

_DEFAULTS = Options()
# The first rows need a search each; later ones may cost less than reporting them does.
_SLOW_ROWS, _REPORT_EVERY = 2_000, 32
# Paths are counted up to a bound, so that memory does not grow with the rows.
_PATHS_COUNTED, _PATHS_SHOWN = 1_000, 6
_FORMER_MODEL = (
    "This model is of format 1, whose wording needed no licence and may say more than a row does. "
    "It is safer to run `factloom learn` again; that keeps edits.toml."
)


@command()
@argument("model")
@argument("rows")
@out_flag
@out_format_flag
@option(
    "--method", type=Choice(get_args(Method)), default=_DEFAULTS.method, help="How to search for each text."
)
@option(
    "--variety",
    type=FloatRange(0, 1),
    default=_DEFAULTS.variety,
    metavar="0..1",
    help="0 is always the best text; 1 varies most.",
)
@option("--seed", default=_DEFAULTS.seed, metavar="N", help="Another seed varies otherwise.")
@option(
    "--coverage-weight",
    type=FloatRange(0, 1),
    default=_DEFAULTS.coverage_weight,
    metavar="0..1",
    help="For `chart`: facts said, against likeness.",
)
@option(
    "--layout",
    type=Choice(get_args(Markup)),
    default=_DEFAULTS.layout,
    help="How to mark headlines, paragraphs and bullets.",
)
@option("--max-words", type=IntRange(1), metavar="N", help="Leave facts out to keep within N.")
@option("--max-chars", type=IntRange(1), metavar="N", help="Likewise; markup counts too.")
@option("--explain", is_flag=True, help="Give the source and the licence of every word.")
@option("--strict", is_flag=True, help="Exit with 1 unless every row is complete.")
@jobs_flag
@scheduler_flag
@with_reading_flags
def generate(
    model: str,
    rows: str,
    out: str | None,
    out_format: OutputFormat | None,
    strict: bool,
    jobs: int,
    scheduler: str | None,
    reading: ReadOptions,
    **writing: Any,
) -> None:
    """Write a text for each row.

    MODEL is the folder that `learn` wrote. ROWS is a file of rows, or - for standard input.
    """
    from factloom.api import load
    from factloom.api.jobs import RowsJob
    from factloom.formats.streams import count_rows
    from factloom.formats.writing import open_output
    from factloom.model.lexicon import is_licensed
    from factloom.writing.writer import Writer

    loaded = load(model)
    refuse_overwriting(out, rows)
    if not is_licensed(loaded.parts.store):
        warn(_FORMER_MODEL)
    writer = Writer(loaded.parts, Options(**writing), shelves=True)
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
        raise SystemExit(1)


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
