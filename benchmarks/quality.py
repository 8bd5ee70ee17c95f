"""The quality of generated texts on the public corpora, as Markdown tables.

    python benchmarks/quality.py goals --split test --models models
    python benchmarks/quality.py goals --archives tv wind --show 5
    python benchmarks/quality.py methods variety peers --split test --models models
    python benchmarks/quality.py size --split test --models models

goals     each corpus against the figures that factloom aims at
methods   what each method gives at variety 0
variety   the methods at variety 1, against the baseline
peers     factloom among other systems
reading   the share of words that are the archive's own; with --texts, also sheets of 40 texts for a reader
size      quality against the size of the archive, with its plot

The figures are those of tools/score.py, which lies beside FACTLOOM_CORPORA and does not use factloom.
A model found in --models is reused as it is: delete it after a change to learning.
"""

import random
import re
import sys
import tempfile
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from quality_corpora import CORPORA, PROJECT, TOOLS, Archive, read_rows, training_rows, write_rows
from quality_goals import ARCHIVES, E2E, E2E_SMALL, GOALS, SUCCESSION, WEBNLG, Goal
from quality_runs import RunFailed, Runs, Setting, run

from factloom.core.facts import facts_of

METHODS = ("baseline", "ranker", "chart", "auto")
SIZES = (30, 100, 300, 1000, 3000, 10000, 42061)
PLOT = PROJECT / "docs" / "images" / "archive-size.svg"
MISSED = "Goals missed"
_READ = 40

Line = dict[str, object]


def goals(runs: Runs, asked: Namespace) -> Iterator[Line]:
    for goal in GOALS:
        setting = goal.setting
        if setting.method in (asked.methods or METHODS) and asked.variety in (None, setting.variety):
            for archive in _chosen(asked, setting.archive):
                setting = replace(setting, archive=archive)
                missed = ", ".join(goal.missed(runs.figures(setting))) or "none"
                yield _line(runs, setting) | _said(runs, setting, goal) | {MISSED: missed}


def methods(runs: Runs, asked: Namespace) -> Iterator[Line]:
    archives = ARCHIVES.values() if asked.archives else (E2E, E2E_SMALL, SUCCESSION)
    for archive in _chosen(asked, *archives):
        for method in asked.methods or METHODS:
            yield _line(runs, Setting(archive, method, asked.variety or 0))


def variety(runs: Runs, asked: Namespace) -> Iterator[Line]:
    """The ranker should have more than twice the variety of the baseline."""
    for archive in _chosen(asked, *(ARCHIVES.values() if asked.archives else [E2E])):
        floor = runs.figures(Setting(archive, "baseline", 1))["variety"]
        for method in asked.methods or ("baseline", "ranker", "auto"):
            setting = Setting(archive, method, 1)
            yield _line(runs, setting) | {"Times the baseline's": runs.figures(setting)["variety"] / floor}


def peers(runs: Runs, asked: Namespace) -> Iterator[Line]:
    for archive in _chosen(asked, E2E, WEBNLG):
        corpus = archive.corpus
        scored = {name: runs.peer_figures(corpus, texts) for name, texts in _peer_texts(runs, corpus)}
        scored["**factloom**"] = runs.figures(Setting(archive))
        for name, figures in sorted(scored.items(), key=lambda pair: -pair[1]["bleu"]):
            yield {"Archive": archive.name, "Scored on": _scored_on(runs, corpus), "System": name} | figures


def size(runs: Runs, asked: Namespace) -> Iterator[Line]:
    from quality_plot import draw_sizes

    whole, scored_on = len(training_rows(E2E, "test")), _scored_on(runs, E2E.corpus)
    archives = {min(n, whole): replace(E2E, examples=n) if n < whole else E2E for n in sorted(asked.sizes)}
    curves = {method: {} for method in asked.methods or ("baseline", "ranker", "auto")}
    for examples, archive in archives.items():
        for method, curve in curves.items():
            curve[examples] = runs.figures(Setting(archive, method, asked.variety or 0))
            yield {"Examples": f"{examples:,}", "Scored on": scored_on, "Method": method} | curve[examples]
    draw_sizes(curves, f"e2e; scored on {scored_on}", asked.plot)


def reading(runs: Runs, asked: Namespace) -> Iterator[Line]:
    for archive in _chosen(asked, *ARCHIVES.values()):
        setting = Setting(archive)
        pairs = list(zip(runs.rows(archive.corpus), runs.results(setting), strict=True))
        drawn = random.Random(0).sample(pairs, min(_READ, len(pairs)))
        sheet = [{"data": row["data"], "text": own["text"], "status": own["status"]} for row, own in drawn]
        write_rows(runs.texts / f"{archive.name}.sheet.jsonl", sheet)
        words: Counter[str] = Counter()
        for _, own in pairs:
            for span in own.get("spans") or ():
                words[span["licence"]] += len(re.findall(r"\w+", own["text"][span["start"] : span["end"]]))
        worded = words.total() - words["value"]
        yield {
            "Archive": archive.name,
            "Complete": f"{sum(own['status'] == 'complete' for _, own in pairs) / len(pairs):.0%}",
            "Own words": f"{1 - words['plain'] / max(worded, 1):.0%}",
        }


TABLES = {table.__name__: table for table in (goals, methods, variety, peers, reading, size)}


def _chosen(asked: Namespace, *archives: Archive) -> Iterator[Archive]:
    for archive in archives:
        if not asked.archives or archive.name in asked.archives:
            yield replace(archive, examples=asked.examples) if archive.file == E2E.file else archive


def _scored_on(runs: Runs, corpus: str) -> str:
    return f"{runs.split(corpus)}, {len(runs.rows(corpus)):,} rows"


def _line(runs: Runs, setting: Setting) -> Line:
    about = {"Archive": setting.archive.name, "Scored on": _scored_on(runs, setting.archive.corpus)}
    return about | {"Method": setting.method, "`--variety`": f"{setting.variety:g}"} | runs.figures(setting)


def _said(runs: Runs, setting: Setting, goal: Goal) -> Line:
    """Of the rows that have such a field, the share whose text says one, by factloom's own account."""
    if not goal.says:
        return {}
    pairs = list(zip(runs.rows(setting.archive.corpus), runs.results(setting), strict=True))
    shares = []
    for start in goal.says:
        said = [
            bool(result["text"] and paths - {*result["unsaid"], *result["context"]})
            for row, result in pairs
            if (paths := {fact.path for fact in facts_of(row["data"]) if fact.path.startswith(start)})
        ]
        shares.append(f"{start} {sum(said) / max(len(said), 1):.0%}")
    return {"Rows that say": ", ".join(shares)}


def _peer_texts(runs: Runs, corpus: str) -> Iterator[tuple[str, list[str]]]:
    """Published systems have texts for the test split alone."""
    split = runs.split(corpus)
    for path in sorted((CORPORA / corpus / "peers").glob("*.txt")) if split == "test" else ():
        yield path.stem, path.read_text(encoding="utf-8").splitlines()
    if corpus == E2E.corpus:
        out = runs.texts / f"jinja.{split}.jsonl"
        run(TOOLS / "jinja_baseline.py", CORPORA / corpus / f"{split}.jsonl", out)
        yield "jinja_baseline", [row["text"] for row in read_rows(out)]


def print_table(title: str, lines: Sequence[Line]) -> None:
    if not lines:
        return
    columns = sorted(dict.fromkeys(name for line in lines for name in line), key=MISSED.__eq__)
    cells = [[_cell(line.get(name, "")) for name in columns] for line in lines]
    rows = ("| " + " | ".join(row) + " |" for row in [columns, ["---"] * len(columns), *cells])
    print(f"## {title}\n", *rows, "", sep="\n", flush=True)


def _cell(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def _arguments() -> Namespace:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("tables", nargs="+", choices=list(TABLES))
    add("--split", choices=("dev", "test"), default="dev", help="with no dev, a cut of train stands in")
    add("--archives", nargs="+", choices=list(ARCHIVES))
    add("--methods", nargs="+", choices=METHODS)
    add("--variety", type=float, help="only the goals at this variety; the variety of `methods` and `size`")
    add("--models", type=Path, help="keep models in this folder, and reuse those in it")
    add("--texts", type=Path, help="keep texts in this folder, and reuse them until model or code changes")
    add("--stale", action="store_true", help="reuse the texts even then")
    add("--rows", type=int, help="score only this many rows, for a quick try")
    add("--examples", type=int, help="learn from a sample of this size, for a quick try")
    add("--sizes", nargs="+", type=int, default=SIZES, help="the numbers of examples for `size`")
    add("--plot", type=Path, default=PLOT, help="where `size` draws")
    add("--jobs", type=int, default=1, help="workers for learning and generating")
    add("--show", type=int, default=0, help="print this many faulty texts of each kind")
    return parser.parse_args()


def main() -> None:
    asked = _arguments()
    if not (TOOLS / "score.py").exists():
        sys.exit(f"There is no {TOOLS / 'score.py'}. Set FACTLOOM_CORPORA to the folder of the corpora.")
    failures = []
    with tempfile.TemporaryDirectory() as scratch:
        models, texts = asked.models or Path(scratch, "models"), asked.texts or Path(scratch, "texts")
        for folder in (models, texts):
            folder.mkdir(parents=True, exist_ok=True)
        runs = Runs(asked.split, models, texts, asked.rows, asked.stale, asked.jobs, asked.show)
        for name in asked.tables:
            lines: list[Line] = []
            try:
                for line in TABLES[name](runs, asked):
                    lines.append(line)
            except RunFailed as failure:
                failures.append(f"The table `{name}` is cut short: {failure}")
            print_table(name.capitalize(), lines)
    sys.exit("\n".join(failures) or None)


if __name__ == "__main__":
    main()
