"""`factloom gaps`."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from click import argument, command, echo, option

from factloom.cli.console import counted, printable, progress_bars, warn
from factloom.cli.reading_flags import with_reading_flags
from factloom.formats.options import ReadOptions

if TYPE_CHECKING:
    from factloom.writing.gaps import Gap, Gaps

# What fits one screen. --json has it all.
_GAPS_SHOWN, _GAPS_OF_A_ROW, _LONGEST = 25, 6, 40


@command()
@argument("model")
@argument("rows")
@option("--json", is_flag=True, help="Print one JSON object in place of the report.")
@with_reading_flags
def gaps(model: str, rows: str, json: bool, reading: ReadOptions) -> None:
    """Show what the model cannot say of these rows, and which texts to write next.

    MODEL is the folder that `learn` wrote. ROWS is a file of rows, or - for standard input.
    """
    import msgspec

    from factloom.api import load
    from factloom.api.jobs import GAP_OPTIONS, RowsJob

    loaded = load(model)
    with progress_bars() as progress:
        found = RowsJob(loaded.parts, rows, reading, warn).gaps(loaded.writer(GAP_OPTIONS), progress)
    echo(msgspec.json.encode(found) if json else printable("\n".join(_report(found))))


def _report(found: "Gaps") -> Iterator[str]:
    # Rounded down, so that 100% means every row.
    share = found.complete * 1000 // max(found.rows, 1) / 10
    rest = f"{found.partial:,} partial, {found.refused:,} refused"
    yield f"{found.complete:,} of {counted(found.rows, 'row')} complete ({share:g}%); {rest}."
    if found.unusable:
        yield f"Broken or empty: {counted(found.unusable, 'row')}. `factloom generate` gives the reasons."
    if found.context:
        fields = ", ".join(map(_cut, found.context))
        yield f"Left out as context, since the archive seldom says them: {fields}."
    if not found.gaps:
        return
    shown = found.gaps[:_GAPS_SHOWN]
    width, digits = max(len(_name(gap)) for gap in shown), len(f"{found.rows:,}")
    yield "\nWhat cannot be said, and in how many rows:"
    for gap in shown:
        example = f"(id {_cut(gap.examples[0])})"
        yield f"  {gap.rows:>{digits},}  {_name(gap):<{width}}  {gap.explanation} {example}"
    if len(found.gaps) > len(shown):
        yield f"  and {len(found.gaps) - len(shown):,} more, which --json lists"
    yield "\nWrite texts for these rows, add them to the archive, and learn again:"
    for row in found.write_next:
        names = ", ".join(_name(found.gaps[n]) for n in row.gaps[:_GAPS_OF_A_ROW])
        more = ", and more" * (len(row.gaps) > _GAPS_OF_A_ROW)
        yield f"  id {_cut(row.id)} could mend {counted(row.mends, 'row')}: {names}{more}"


def _name(gap: "Gap") -> str:
    if gap.cause == "missing":
        return f"no {_cut(gap.field)}"
    if gap.cause == "new-value":
        return _cut(gap.field) + (" (other values)" if gap.value is None else f' = "{_cut(gap.value)}"')
    return _cut(gap.field)


def _cut(text: str) -> str:
    line = " ".join(text.split())
    return line if len(line) <= _LONGEST else line[: _LONGEST - 1] + "…"
