"""The quality of generated texts on the public corpora, as Markdown tables.

    python benchmarks/quality.py tables --split test --models models
    python benchmarks/quality.py size --split test --models models

The figures are those of tools/score.py, which lies beside FACTLOOM_CORPORA and does not use factloom.
A model found in --models is reused as it is: delete it after a change to learning.
"""

import argparse
import json
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from quality_goals import E2E, E2E_SMALL, GOALS, SUCCESSION, WEBNLG, Goal
from quality_runs import CORPORA, TOOLS, Archive, Figures, RunFailed, Runs, run

from factloom.core.facts import facts_of

METHODS = ("baseline", "ranker", "chart", "auto")
SIZES = (30, 100, 300, 1000, 3000, 10000, 42061)
PLOT = Path(__file__).resolve().parents[1] / "docs" / "images" / "archive-size.svg"

Line = dict[str, object]
Chosen = Callable[[Archive], Archive | None]


def goals(runs: Runs, chosen: Chosen, methods: Sequence[str]) -> Iterator[Line]:
    for goal in GOALS:
        if goal.method in methods and (archive := chosen(goal.archive)):
            figures = runs.figures(archive, goal.method, goal.variety)
            missed = goal.missed(figures)
            aims = ", ".join(f"**{bound}**" if bound in missed else bound for bound in goal.bounds)
            line = _line(runs, archive, goal.method, goal.variety) | figures
            yield (
                line
                | _said(runs, archive, goal)
                | {"Goals (missed in bold)": aims, "Met": "no" if missed else "yes"}
            )


def variety(runs: Runs, chosen: Chosen, methods: Sequence[str]) -> Iterator[Line]:
    """The ranker should have more than twice the variety of the baseline."""
    if archive := chosen(E2E):
        floor = runs.figures(archive, "baseline", 1)["variety"]
        for method in methods:
            figures = runs.figures(archive, method, 1)
            times = {"Times the baseline's variety": figures["variety"] / floor}
            yield _line(runs, archive, method, 1) | figures | times


def by_method(runs: Runs, chosen: Chosen, methods: Sequence[str]) -> Iterator[Line]:
    for archive in filter(None, map(chosen, (E2E, E2E_SMALL, SUCCESSION))):
        for method in methods:
            yield _line(runs, archive, method, 0) | runs.figures(archive, method)


def peers(runs: Runs, chosen: Chosen, methods: Sequence[str]) -> Iterator[Line]:
    """The peers' texts exist for the test split alone."""
    for archive in filter(None, map(chosen, (E2E, WEBNLG))):
        corpus = archive.corpus
        others = sorted((CORPORA / corpus / "peers").glob("*.txt")) if runs.split == "test" else []
        if corpus == "e2e":
            others.append(runs.texts / "jinja_baseline.jsonl")
            run("", TOOLS / "jinja_baseline.py", runs.rows(corpus), others[-1])
        scored = {"**factloom**": runs.figures(archive)} | {
            path.stem: runs.score(corpus, path) for path in others
        }
        for name, figures in sorted(scored.items(), key=lambda pair: -pair[1]["bleu"]):
            yield {"Corpus": corpus, "System": name} | figures


TABLES = {"goals": goals, "methods": by_method, "variety": variety, "peers": peers}


def print_tables(runs: Runs, asked: argparse.Namespace) -> None:
    def chosen(archive: Archive) -> Archive | None:
        if (asked.archives and archive.name not in asked.archives) or not runs.rows(archive.corpus):
            return None
        return replace(archive, examples=asked.examples) if archive.path.suffix == ".jsonl" else archive

    if absent := sorted({goal.archive.corpus for goal in GOALS if not runs.rows(goal.archive.corpus)}):
        print(f"Left out, having no {runs.split} split: {', '.join(absent)}", file=sys.stderr)
    for name in asked.only:
        print_table(name.capitalize(), list(TABLES[name](runs, chosen, asked.methods)))


def plot_sizes(runs: Runs, asked: argparse.Namespace) -> None:
    whole, sizes = len(E2E.path.read_bytes().splitlines()), sorted(asked.sizes)
    archives = {min(size, whole): replace(E2E, examples=size) if size < whole else E2E for size in sizes}
    curves = {
        method: {size: runs.figures(archive, method) for size, archive in archives.items()}
        for method in asked.methods
    }
    lines = [
        {"Examples": size, "Method": method} | curves[method][size] for size in archives for method in curves
    ]
    print_table(f"Archive size (e2e, {runs.split})", lines)
    _draw(curves, list(archives), runs.split, asked.out)


def print_table(title: str, lines: Sequence[Line]) -> None:
    if not lines:
        return
    columns = list(dict.fromkeys(name for line in lines for name in line))
    columns.sort(key=lambda name: name.startswith(("Goals", "Met")) and name != "Method")
    cells = [[_cell(line.get(name, "")) for name in columns] for line in lines]
    rows = ("| " + " | ".join(row) + " |" for row in [columns, ["---"] * len(columns), *cells])
    print(f"## {title}\n", *rows, "", sep="\n", flush=True)


def _cell(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def _line(runs: Runs, archive: Archive, method: str, variety: float) -> Line:
    split = runs.rows(archive.corpus).stem
    return {"Archive": archive.name, "Split": split, "Method": method, "--variety": f"{variety:g}"}


def _said(runs: Runs, archive: Archive, goal: Goal) -> Line:
    """Of the rows that have such a field, the share whose text says one, by factloom's own account."""
    files = runs.rows(archive.corpus), runs.output(archive, goal.method, goal.variety)
    rows, results = ([json.loads(line) for line in path.read_bytes().splitlines()] for path in files)
    shares = []
    for start in goal.says:
        said = [
            bool(result["text"] and paths - {*result["unsaid"], *result["context"]})
            for row, result in zip(rows, results, strict=True)
            if (paths := {fact.path for fact in facts_of(row["data"]) if fact.path.startswith(start)})
        ]
        shares.append(f"{start} {sum(said) / len(said):.0%}")
    return {"Rows that say": ", ".join(shares)} if shares else {}


def _draw(curves: dict[str, dict[int, Figures]], sizes: list[int], split: str, out: Path) -> None:
    import matplotlib
    from matplotlib.figure import Figure

    matplotlib.rcParams.update({"svg.hashsalt": "factloom", "svg.fonttype": "none", "font.size": 9})
    figure = Figure(figsize=(9, 3.4), layout="constrained")
    panels = {"bleu": "BLEU (higher is better)", "slot_errors": "Slot errors, % of fields (lower is better)"}
    for axes, (name, title) in zip(figure.subplots(1, 2), panels.items(), strict=True):
        for method, curve in curves.items():
            style = {
                "color": f"C{METHODS[::-1].index(method)}",
                "linewidth": 2.4 if method == "auto" else 1.2,
            }
            axes.plot(sizes, [curve[size][name] for size in sizes], "o-", markersize=4, label=method, **style)
        axes.set(xscale="log", title=title, xlabel=f"Examples learned from (e2e, scored on {split})")
        axes.set_xticks(sizes, [f"{size:,}" for size in sizes])
        axes.minorticks_off()
        axes.grid(color="0.9")
        axes.spines[["top", "right"]].set_visible(False)
    figure.legend(*figure.axes[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    out.parent.mkdir(parents=True, exist_ok=True)
    figure.savefig(out, metadata={"Date": None})


def _arguments() -> argparse.Namespace:
    shared = argparse.ArgumentParser(add_help=False)
    shared.add_argument("--split", choices=("dev", "test"), default="dev")
    shared.add_argument("--models", type=Path, help="keep models in this folder, and reuse those in it")
    shared.add_argument("--texts", type=Path, help="keep the generated texts in this folder")
    shared.add_argument("--methods", nargs="+", choices=METHODS, default=METHODS)
    shared.add_argument("--jobs", type=int, default=1, help="workers for generating")
    shared.add_argument("--show", type=int, default=0, help="print this many faulty texts of each kind")
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    commands = parser.add_subparsers(required=True)
    tables = commands.add_parser("tables", parents=[shared], help="goals, methods, variety and peers")
    tables.add_argument("--only", nargs="+", choices=list(TABLES), default=list(TABLES))
    tables.add_argument("--archives", nargs="+", choices=sorted({goal.archive.name for goal in GOALS}))
    tables.add_argument("--examples", type=int, help="learn from a sample of this size, for a quick try")
    tables.set_defaults(command=print_tables)
    size = commands.add_parser("size", parents=[shared], help="quality against the size of the archive")
    size.add_argument("--sizes", nargs="+", type=int, default=SIZES)
    size.add_argument("--out", type=Path, default=PLOT)
    size.set_defaults(command=plot_sizes)
    return parser.parse_args()


def main() -> None:
    asked = _arguments()
    if not (TOOLS / "score.py").exists():
        sys.exit(f"There is no {TOOLS / 'score.py'}. Set FACTLOOM_CORPORA to the folder of the corpora.")
    with tempfile.TemporaryDirectory() as scratch:
        models, texts = asked.models or Path(scratch, "models"), asked.texts or Path(scratch, "texts")
        for folder in (models, texts):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            asked.command(Runs(asked.split, models, texts, asked.jobs, asked.show), asked)
        except RunFailed as failure:
            sys.exit(str(failure))


if __name__ == "__main__":
    main()
