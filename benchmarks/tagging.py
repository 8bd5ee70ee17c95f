"""Tagging, and learning from tagged texts alone, on the public corpora, as Markdown tables.

    python benchmarks/tagging.py --split test
    python benchmarks/tagging.py biographies --methods auto --texts out

agreement     the tagger against marked texts, by exact span and tag; also with --examples
biographies   the experiment of Kondadadi, Howald and Schilder (2013), section 4: tag an archive, learn
              from it, and write held-out texts from their tags alone
weather       the same, with the corpus's own data ignored
succession    learn from tagged news leads, and write rows that were marked without the tagger

With --split dev, no test file is opened.
"""

import json
import random
import re
import sys
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

from msgspec.structs import replace
from quality import Line, print_table
from quality_corpora import CORPORA

from factloom.api import learn_rows
from factloom.archive.tagging import Tagger
from factloom.archive.tagging.examples import marked_values
from factloom.archive.tagging.scoring import agreement
from factloom.core.results import Options
from factloom.core.rows import Row
from factloom.evaluation.cases import Case, Grouped
from factloom.evaluation.scoring import LABELS, VARIABILITY, evaluate
from factloom.evaluation.systems import System, mention, written_by
from factloom.formats.reading import read_archive

METHODS = ("baseline", "ranker", "auto")
FIGURES = ("bleu", "meteor", VARIABILITY, "rows_answered", "rows_complete", "facts_said")
# The marked texts that a domain's rules were written on, and those kept for the test.
HELD_OUT = {
    "biography": {"dev": "biographies/marked-dev", "test": "biographies/marked-test"},
    "succession": {"dev": "succession/train", "test": "succession/test"},
}

_NAME_OR_NUMBER = re.compile(r"\d+|(?<=[^.\s] )[A-Z]\w*")
_SUFFIXES = {"jr", "sr", "ii", "iii"}

tagger = cache(Tagger)


def agreements(asked: Namespace) -> Iterator[Line]:
    """`general` knows nothing of biographies, so it shows what examples alone can do."""
    for domain, corpus in (
        ("biography", "biography"),
        ("general", "biography"),
        ("succession", "succession"),
    ):
        rows, taught = _read(HELD_OUT[corpus][asked.split]), Tagger(domain)
        if rows[0].marks is None:
            continue
        # Taken as they are marked: a tag that the domain lacks counts as missed.
        marked = [marked_values(row, replace(taught.domain, fields={})) for row in rows]
        scores = {"rules": agreement((one.values for one in taught.tag(rows)), marked)}
        trial = taught.learn(_read(HELD_OUT[corpus]["dev"]))
        if asked.split == "dev":
            scores["`--examples`, cross-validated"] = trial.learned
        elif trial.helps:
            scores["`--examples`"] = agreement((one.values for one in taught.tag(rows)), marked)
        for name, score in scores.items():
            figures = {"Precision": score.precision, "Recall": score.recall, "F1": score.f1}
            about = {"Texts": corpus, "Values": score.marked, "Domain": domain, "Tagger": name}
            yield about | {label: f"{figure:.3f}" for label, figure in figures.items()}


def biographies(asked: Namespace) -> Iterator[Line]:
    held_out = _tagged("biography", _read(HELD_OUT["biography"][asked.split]))
    archive = _tagged("biography", _read("biographies/texts"))
    if asked.split == "dev":  # unlike those of the test, these people are in the archive
        surnames = set(map(_surname, held_out)) - {""}
        archive = [row for row in archive if _surname(row) not in surnames]
    for line, system, cases in _experiment("biographies", archive, held_out, asked):
        inside, words = map(sum, zip(*map(_words_in_values, system.texts, cases), strict=True))
        strangers = [found for found in map(_strangers, system.texts, cases) if found]
        yield line | {"Words in tags": f"{inside / max(words, 1):.1%}", "Strangers": len(strangers)}
        print(*(f"{system.name}: not its own: {found}\n" for found in strangers), end="", file=sys.stderr)


def weather(asked: Namespace) -> Iterator[Line]:
    archive = _read("weather/train")
    random.Random(0).shuffle(archive)
    if asked.split == "test":
        held_out = _read("weather/test")
    else:
        held_out, archive = archive[: len(archive) // 5], archive[len(archive) // 5 :]
    archive, held_out = (
        _tagged("weather", archive[: asked.examples]),
        _tagged("weather", held_out[: asked.rows]),
    )
    return (line for line, _, _ in _experiment("weather", archive, held_out, asked))


def succession(asked: Namespace) -> Iterator[Line]:
    rows = _read(HELD_OUT["succession"][asked.split])
    # Some of the marked sentences are among the leads.
    seen = {_letters(row) for row in rows}
    archive = _tagged("succession", [row for row in _read("succession/texts") if _letters(row) not in seen])
    return (line for line, _, _ in _experiment("succession", archive, rows, asked))


TABLES = {"agreement": agreements} | {table.__name__: table for table in (biographies, weather, succession)}


def _experiment(
    name: str, archive: list[Row], held_out: list[Row], asked: Namespace
) -> Iterator[tuple[Line, System, list[Case]]]:
    model = learn_rows(archive)
    order = random.Random(0)
    cases = [replace(case, data=_shuffled(case.data, order)) for case in Grouped(held_out).cases]
    systems = [written_by(method, model.writer(Options(method)), cases) for method in asked.methods]
    evaluation = evaluate(cases, systems, meteor=not asked.no_meteor)
    print(*evaluation.notes, sep="\n", end="", file=sys.stderr)
    for scored in evaluation.scored:
        figures = {LABELS[key]: scored.figures[key].value for key in FIGURES if key in scored.figures}
        yield (
            {"Texts": len(archive), "Rows": len(cases), "Method": scored.system.name} | figures,
            scored.system,
            cases,
        )
        if asked.texts:
            _keep(asked.texts / f"{name}.{scored.system.name}.jsonl", cases, scored.system)


def _keep(path: Path, cases: Sequence[Case], system: System) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("w", encoding="utf-8") as file:
        for case, result in zip(cases, system.results, strict=True):
            row = {"id": case.id, "data": case.data, "references": case.references, "text": result.text}
            print(json.dumps(row | {"unsaid": result.unsaid, "reason": result.reason}), file=file)


def _read(name: str) -> list[Row]:
    rows = read_archive(CORPORA / f"{name}.jsonl")
    return [replace(row, text=row.text or row.references[0]) for row in rows]


def _tagged(domain: str, rows: Sequence[Row]) -> list[Row]:
    """The tagger sees nothing of a row but its text."""
    return [one.row for one in tagger(domain).tag([Row(row.id, {}, row.text) for row in rows])]


def _shuffled(value: object, order: random.Random) -> object:
    if isinstance(value, dict):
        return {key: _shuffled(value[key], order) for key in order.sample(list(value), len(value))}
    return [_shuffled(item, order) for item in value] if isinstance(value, list) else value


def _letters(row: Row) -> str:
    return re.sub(r"\W", "", row.text.casefold())


def _surname(row: Row) -> str:
    words = re.findall(r"[\w'-]+", str(row.data.get("name", "")).casefold())
    return next((word for word in reversed(words) if word not in _SUFFIXES), "")


def _words_in_values(text: str, case: Case) -> tuple[int, int]:
    """The words that belong to a value or to the person's name, and all words."""
    values = {fact.value for fact in case.facts} | set(str(case.data.get("name", "")).split())
    inside = {n for value in values for found in mention(value).finditer(text) for n in range(*found.span())}
    words = [word.start() for word in re.finditer(r"\w\S*", text)]
    return len(inside.intersection(words)), len(words)


def _strangers(text: str, case: Case) -> list[str]:
    """Numbers, and capitalised words inside a sentence, that the person's own biography lacks."""
    own = set(re.findall(r"\d+|[^\W\d]\w*", " ".join(case.references).casefold()))
    return [word for word in _NAME_OR_NUMBER.findall(text) if word.casefold() not in own]


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    add = parser.add_argument
    add("tables", nargs="*", metavar="TABLE", help=f"any of {', '.join(TABLES)}; by default, all")
    add("--split", choices=("dev", "test"), default="dev")
    add("--methods", nargs="+", choices=(*METHODS, "chart"), default=METHODS)
    add("--texts", type=Path, help="write each method's texts, beside their rows, into this folder")
    add("--examples", type=int, help="learn from only this many forecasts, for a quick try")
    add("--rows", type=int, help="write only this many forecasts, for a quick try")
    add("--no-meteor", action="store_true", help="leave out METEOR, which is slow to start")
    asked = parser.parse_args()
    if unknown := set(asked.tables) - set(TABLES):
        parser.error(f"there is no table {min(unknown)}")
    if not CORPORA.is_dir():
        sys.exit(f"There is no {CORPORA}. Set FACTLOOM_CORPORA to the folder of the corpora.")
    for name in asked.tables or TABLES:
        print_table(f"{name}, {asked.split}", list(TABLES[name](asked)))


if __name__ == "__main__":
    main()
