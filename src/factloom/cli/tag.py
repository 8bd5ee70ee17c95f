"""`factloom tag`."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

from click import argument, command, option

from factloom.cli.console import counted, progress_bars, say, warn
from factloom.cli.outputs import refuse_overwriting
from factloom.cli.reading_flags import with_reading_flags
from factloom.formats.options import ReadOptions

if TYPE_CHECKING:
    from factloom.archive.tagging import Tagger


@command()
@argument("texts", type=Path)
@option(
    "--domain",
    default="general",
    metavar="NAME|FILE",
    help="general, biography, succession, weather, or a domain file.",
)
@option("--out", type=Path, metavar="ARCHIVE", help="Where to write; the extension picks the format.")
@option(
    "--examples", type=Path, metavar="MARKED", help="Rows with correct markup, for the tagger to learn from."
)
@option("--flat", is_flag=True, help="Mark every value with the domain's own tag, and group nothing.")
@option("--offline", is_flag=True, help="Do not fetch a parser.")
@with_reading_flags
def tag(
    texts: Path,
    domain: str,
    out: Path | None,
    examples: Path | None,
    flat: bool,
    offline: bool,
    reading: ReadOptions,
) -> None:
    """Turn plain texts into an archive: find the values in each, and mark them.

    TEXTS is a table, JSON Lines, a text file or a folder of text files.
    """
    from factloom.archive.tagging import Tagger
    from factloom.formats.texts import read_texts
    from factloom.formats.writing import open_output

    for source in (texts, Path(domain), examples or texts):
        refuse_overwriting(out, source)
    rows = read_texts(texts, reading, warn)
    if given := next((name for row in rows for name in row.data), None):
        warn(f"{texts}: only ids and texts are read; '{given}' and any other data are left out.")
    found: Counter[str] = Counter()
    loose, bare = 0, []
    with open_output(out, prefix="") as output:
        tagger = Tagger(domain, offline=offline)
        if tagger.lacks_parser:
            warn("there is no parser for this language here, so only patterns and word lists are used.")
        if examples:
            _learn(tagger, examples)
        with progress_bars(beside_output=out is None) as progress:
            for tagged in tagger.tag(rows, flat=flat, progress=progress):
                row = tagged.row
                output.write({"id": row.id, "markup": tagged.markup, "text": row.text, "data": row.data})
                found.update(value.label for value in tagged.values)
                loose += len(tagged.loose)
                bare += [row.id] * (not row.data)
    say(f"Found {counted(found.total(), 'value')} in {counted(len(rows), 'text')}.")
    if found:
        say("  " + ", ".join(f"{name} {count:,}" for name, count in found.most_common()))
    if loose:
        say(f"{loose:,} of them fit no place in a record, and are left unmarked; --flat shows them.")
    if bare:
        warn(f"nothing is marked in {counted(len(bare), 'text')}, such as {bare[0]}. Is --domain right?")
    if out:
        say(f"Correct the markup where you like, then: factloom learn {out} --out model")


def _learn(tagger: "Tagger", examples: Path) -> None:
    from factloom.formats.reading import read_archive

    rows = read_archive(examples, warn=warn)
    with progress_bars() as progress:
        trial = tagger.learn(rows, progress)
    figures = f"{trial.rules.f1:.3f} by the rules, {trial.learned.f1:.3f} after learning from the others"
    say(f"F1 on {counted(len(rows), 'example')}: {figures}.")
    if not trial.helps:
        warn(
            "the examples do not improve on the rules, and are not used. Mark texts that the rules get wrong."
        )
