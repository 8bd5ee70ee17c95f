"""How well the reader finds faults, as Markdown tables. MODEL is learned from the corpus's training texts.

    python benchmarks/checking.py MODEL CORPUS PART [--texts 1000] [--show 10]

own      any corpus: the model's own plans and texts, and those plans with two values exchanged or no verb
all      any corpus: every complete text that the model writes for the dev rows, or else for the test rows
changed  e2e, webnlg, prices: people's texts that pass, each beside a row that was changed to make it false
people   e2e: people's texts for the dev rows, as labelled by tools/score.py, which does not use factloom
peers    e2e: other systems' texts for the test rows, labelled likewise
         webnlg: 30 texts of each of four systems, model-labelled in checking_labels.csv
"""

import csv
import json
import random
import runpy
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from checking_changes import CHANGES, Data, corrupted
from quality_corpora import CORPORA, TOOLS

import factloom
from factloom.core.results import Options
from factloom.planning.plans import Brief, Plan
from factloom.writing.read_back import ReadBack
from factloom.writing.unused import set_apart, unused_columns

KINDS = ("missing", "contradicted", "unsupported")
Labelled = tuple[Data, str, set[str]]


@cache
def rows(corpus: str, split: str) -> list[dict[str, Any]]:
    path = CORPORA / corpus / f"{split}.jsonl"
    if not path.exists():
        return rows(corpus, "train")
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


@cache
def peer(corpus: str, system: str) -> list[str]:
    return (CORPORA / corpus / "peers" / f"{system}.txt").read_text("utf-8").splitlines()


def people(asked: Namespace) -> list[tuple[Data, str]]:
    dev = rows(asked.corpus, "dev")
    texts = [(row["data"], text) for row in dev for text in row.get("references") or [row["text"]]]
    return random.Random(0).sample(texts, min(asked.texts, len(texts)))


@cache
def restaurant_errors() -> Callable[[dict[str, Any], str], list[str]]:
    return runpy.run_path(str(TOOLS / "score.py"))["restaurant_errors"]


def by_script(data: Data, text: str) -> Labelled:
    """A field in error is missing, and not contradicted, if a row without it would suit the text."""
    errors, kinds = restaurant_errors(), set()
    for field in errors({"data": data}, text):
        rest = {name: value for name, value in data.items() if name != field}
        said = field in errors({"data": rest}, text)
        kinds.add("unsupported" if field not in data else "contradicted" if said else "missing")
    return data, text, kinds


def labelled(asked: Namespace) -> Iterator[Labelled]:
    if asked.part == "people":
        yield from (by_script(data, text) for data, text in people(asked))
    elif asked.corpus == "e2e":
        for path in sorted((CORPORA / "e2e" / "peers").glob("*.txt")):
            pairs = zip(rows("e2e", "test"), peer("e2e", path.stem), strict=True)
            yield from (by_script(row["data"], text) for row, text in pairs)
    else:
        for label in csv.DictReader(Path(__file__).with_name("checking_labels.csv").read_text().splitlines()):
            n = int(label["line"]) - 1
            text = peer("webnlg", label["system"])[n]
            yield rows("webnlg", "test")[n]["data"], text, set(label["faults"].split())


def agreement(model: factloom.Model, asked: Namespace) -> None:
    counts: Counter[tuple[str, bool, bool]] = Counter()
    for data, text, kinds in labelled(asked):
        verdict = model.check(data, text)
        outcomes = [(kind, kind in kinds, bool(getattr(verdict, kind))) for kind in KINDS]
        for kind, faulty, flagged in (*outcomes, ("any", bool(kinds), not verdict.ok)):
            counts[kind, faulty, flagged] += 1
            if kind in KINDS and faulty != flagged and counts[kind, faulty, flagged] <= asked.show:
                print(kind, text, [f.words or f.field for f in getattr(verdict, kind)] or data)
    print(f"{counts.total() // (len(KINDS) + 1):,} texts\n")
    print("| Kind | Faulty | Flagged | Recall | Precision |\n|---|--:|--:|--:|--:|")
    for kind in (*KINDS, "any"):
        both = counts[kind, True, True]
        faulty, flagged = both + counts[kind, True, False], both + counts[kind, False, True]
        shares = " | ".join(f"{both / whole:.2f}" if whole else "–" for whole in (faulty, flagged))
        print(f"| {kind} | {faulty:,} | {flagged:,} | {shares} |")


def changed(model: factloom.Model, asked: Namespace) -> None:
    rng, texts = random.Random(0), people(asked)
    others = [data for data, _ in texts]
    counts: Counter[tuple[str, str]] = Counter()
    passing = 0
    for data, text in texts:
        before = model.check(data, text)
        passing += before.ok
        # Every text of a small archive is needed, so one that only names its source counts too.
        if before.missing or before.contradicted or (before.unsupported and asked.corpus != "prices"):
            continue
        for fault, kind, row in CHANGES[asked.corpus](data, text, others, rng):
            verdict = model.check(row, text)
            flagged = any(len(getattr(verdict, one)) > len(getattr(before, one)) for one in KINDS)
            exact = len(getattr(verdict, kind)) > len(getattr(before, kind))
            counts.update({(fault, "all"): 1, (fault, "flagged"): flagged, (fault, "exact"): exact})
            if not flagged and counts[fault, "all"] - counts[fault, "flagged"] <= asked.show:
                print(fault, text, row)
    print(f"{passing:,} of {len(texts):,} texts pass as they are\n")
    print("| Fault made | Texts | Flagged | With its kind |\n|---|--:|--:|--:|")
    for fault in sorted({fault for fault, _ in counts}):
        total = counts[fault, "all"]
        shares = " | ".join(f"{counts[fault, how] / total:.2f}" for how in ("flagged", "exact"))
        print(f"| {fault} | {total:,} | {shares} |")


def own(model: factloom.Model, asked: Namespace) -> None:
    writer, read_back, rng = model.writer(Options()), ReadBack(model.parts), random.Random(0)
    dev, counts = rows(asked.corpus, "dev"), Counter[str]()

    def stops(plan: Plan, brief: Brief) -> bool:
        return bool(read_back.objection(read_back.read([plan], brief, sorted(brief.wanted))[0], brief.facts))

    for data in (row["data"] for row in rng.sample(dev, min(asked.texts, len(dev)))):
        result, plan = writer.write(data), writer.plan(data)
        if result.text is None or plan is None or result.status != "complete":
            continue
        verdict, used = model.check(data, result.text), set_apart(data, unused_columns(model.parts))[0]
        brief = writer.brief(writer.facts(used))
        counts.update({"complete": 1, "ok": verdict.ok})
        if not verdict.ok and counts["complete"] - counts["ok"] <= asked.show:
            print(result.text, verdict)
        if not stops(plan, brief):
            for fault, corrupt in corrupted(plan, model.parts.profile.verbs, rng):
                counts.update({fault: 1, f"{fault} stopped": stops(corrupt, brief)})
    shares = (
        f"{counts[f'{f} stopped'] / counts[f]:.2f}" if counts[f] else "–" for f in ("exchanged", "no verb")
    )
    print(f"| {asked.corpus} | {counts['complete']:,} | {counts['ok']:,} | {' | '.join(shares)} |")


def every(model: factloom.Model, asked: Namespace) -> None:
    split = "dev" if (CORPORA / asked.corpus / "dev.jsonl").exists() else "test"
    complete = passing = 0
    for data in (row["data"] for row in rows(asked.corpus, split)):
        if (result := model.generate(data)).status == "complete" and result.text:
            verdict = model.check(data, result.text)
            complete, passing = complete + 1, passing + verdict.ok
            if not verdict.ok and complete - passing <= asked.show:
                print(
                    result.text, [(f.words or f.field, f.reason) for k in KINDS for f in getattr(verdict, k)]
                )
    print(f"| {asked.corpus} | {len(rows(asked.corpus, split)):,} | {complete:,} | {passing:,} |")


def main() -> None:
    parts = {"own": own, "all": every, "changed": changed, "people": agreement, "peers": agreement}
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("corpus")
    parser.add_argument("part", choices=parts)
    parser.add_argument("--texts", type=int, default=1000, help="how many of the dev texts to take")
    parser.add_argument("--show", type=int, default=0, help="print so many disagreements of each kind")
    asked = parser.parse_args()
    parts[asked.part](factloom.load(asked.model), asked)


if __name__ == "__main__":
    main()
