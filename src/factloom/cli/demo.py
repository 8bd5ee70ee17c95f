"""`factloom demo`."""

import shutil
import textwrap
from pathlib import Path

from click import argument, command, echo, secho

from factloom import demos
from factloom.cli.console import printable, progress_bars, say
from factloom.core.errors import InputError
from factloom.core.facts import Data
from factloom.core.results import Options, Result
from factloom.core.values import text_of

_FOLDER = Path(demos.__file__).parent
_WIDEST = 100


@command()
@argument("name", default="venues")
def demo(name: str) -> None:
    """Learn a bundled archive and show new texts.

    NAME is venues (the default), report, earnings, weather, succession or biography.
    """
    from factloom.api import learn_rows
    from factloom.formats.reading import load_archive, read_rows
    from factloom.model.columns import options_for
    from factloom.writing.batches import write_row

    files = _files(name)
    source = files.get("archive") or files["texts"]
    archive = load_archive(source)
    say(f"Learning from {len(archive.rows)} texts. This archive is invented, as are the rows below.")
    with progress_bars() as progress:
        rows = archive.rows
        if "archive" not in files:
            from factloom.archive.tagging import tag_rows

            rows = tag_rows(rows, domain=name, offline=True, progress=progress)
        model = learn_rows(rows, archive.options, offline=True, progress=progress)
    say(f"Kept {model.summary.templates:,} templates. New rows, and the texts written for them:\n")
    writer = model.writer(Options())
    for row in read_rows(files["rows"], options_for(model.parts)):
        _show(getattr(row, "data", {}), write_row(writer, row))
    say(f"The files are in {source.parent}. With your own:")
    say("  factloom learn ARCHIVE --out model\n  factloom generate model ROWS")


def _files(name: str) -> dict[str, Path]:
    names = sorted(rows.parent.name for rows in _FOLDER.glob("*/rows.*"))
    if name not in names:
        raise InputError(f"there is no demo called '{name}'", fix=f"Choose one of: {', '.join(names)}.")
    return {file.stem: file for file in (_FOLDER / name).iterdir()}


def _show(data: Data, result: Result) -> None:
    facts = " | ".join(f"{field}: {_value(value)}" for field, value in data.items())
    secho(_wrapped("row", facts), dim=True)
    if result.text is None:
        echo(_wrapped("refused", result.reason or ""))
    else:
        secho(_wrapped("text", result.text), bold=True)
        if result.unsaid:
            echo(_wrapped("unsaid", ", ".join(result.unsaid)))
    echo()


def _value(value: object) -> str:
    if isinstance(value, dict):
        return f"({', '.join(map(_value, value.values()))})"
    return ", ".join(map(_value, value)) if isinstance(value, list) else text_of(value)


def _wrapped(label: str, text: str) -> str:
    width = max(40, min(_WIDEST, shutil.get_terminal_size().columns))
    paragraphs = printable(text).split("\n")
    lines = [
        line for one in paragraphs for line in textwrap.wrap(one, width - 8, break_on_hyphens=False) or [""]
    ]
    return "\n".join(f"{label * (n == 0):<8}{line}".rstrip() for n, line in enumerate(lines))
