"""How well `factloom check` finds faults in restaurant texts, as Markdown tables.

    python benchmarks/checking.py MODEL dev [--texts 1000] [--show 10]
    python benchmarks/checking.py MODEL peers

MODEL is learned from e2e/train.jsonl. A text is faulty if tools/score.py, which does not use factloom,
finds a slot error in it.

dev     people's texts as they are; then those without an error, each beside a row with one field changed
peers   five other systems' texts for the test rows
"""

import json
import random
import runpy
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from quality_corpora import CORPORA, TOOLS

import factloom
from factloom.proof.check import Checker

Data = dict[str, str]
Case = tuple[Data, str]
Judge = Callable[[dict[str, Any], str], list[str]]

E2E = CORPORA / "e2e"
# Values that mean the same, so that one in place of the other is no fault.
SYNONYMS = (
    {"cheap", "less than £20", "low", "1 out of 5"},
    {"moderate", "£20-25", "average", "3 out of 5"},
    {"high", "more than £30", "5 out of 5"},
)


def rows(split: str) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (E2E / f"{split}.jsonl").read_text("utf-8").splitlines()]


def agreement(checker: Checker, judge: Judge, cases: Sequence[Case], show: int) -> Counter[tuple[bool, bool]]:
    """The texts by whether they are faulty and whether they are flagged."""
    counts: Counter[tuple[bool, bool]] = Counter()
    for data, text in cases:
        errors, verdict = judge({"data": data}, text), checker.check(data, text)
        counts[bool(errors), not verdict.ok] += 1
        if bool(errors) == verdict.ok and counts[bool(errors), not verdict.ok] <= show:
            found = [(f.field, f.words) for f in verdict.missing + verdict.contradicted + verdict.unsupported]
            print(text, found or errors, [data.get(field or "") for field, *_ in found] or data)
    return counts


def print_agreement(systems: dict[str, Counter[tuple[bool, bool]]]) -> None:
    print("| Texts | Number | Faulty | Flagged | Recall | Precision |\n|---|--:|--:|--:|--:|--:|")
    for name, counts in systems.items():
        both = counts[True, True]
        faulty, flagged = both + counts[True, False], both + counts[False, True]
        shares = " | ".join(f"{both / whole:.2f}" if whole else "–" for whole in (faulty, flagged))
        print(f"| {name} | {counts.total():,} | {faulty:,} | {flagged:,} | {shares} |")


def corruptions(
    data: Data, values: dict[str, list[str]], rng: random.Random
) -> Iterator[tuple[str, str, Data]]:
    """The kind of fault that the text now has, its field, and the changed row."""
    field = rng.choice(sorted(data))
    yield "unsupported", field, {name: value for name, value in data.items() if name != field}
    alike = next((group for group in SYNONYMS if data[field] in group), {data[field]})
    if others := [value for value in values[field] if value not in alike]:
        yield "contradicted", field, data | {field: rng.choice(others)}
    if absent := sorted(values.keys() - data.keys()):
        field = rng.choice(absent)
        yield "missing", field, data | {field: rng.choice(values[field])}


def dev(checker: Checker, judge: Judge, asked: Namespace) -> None:
    rng = random.Random(0)
    everything = [(row["data"], text) for row in rows("dev") for text in row["references"]]
    cases = rng.sample(everything, min(asked.texts, len(everything)))
    print_agreement({"people": agreement(checker, judge, cases, asked.show)})
    fields = sorted({field for data, _ in everything for field in data})
    values = {field: sorted({data[field] for data, _ in everything if field in data}) for field in fields}
    counts: Counter[tuple[str, str]] = Counter()
    for data, text in cases:
        if judge({"data": data}, text) or not checker.check(data, text).ok:
            continue
        for kind, field, changed in corruptions(data, values, rng):
            verdict = checker.check(changed, text)
            exact = any(finding.field == field for finding in getattr(verdict, kind))
            counts.update({(kind, "all"): 1, (kind, "flagged"): not verdict.ok, (kind, "exact"): exact})
            if verdict.ok and counts[kind, "all"] - counts[kind, "flagged"] <= asked.show:
                print(text, kind, field, changed.get(field))
    print("\n| Fault made | Texts | Flagged | With its kind and field |\n|---|--:|--:|--:|")
    for kind in ("missing", "contradicted", "unsupported"):
        total = counts[kind, "all"]
        shares = " | ".join(f"{counts[kind, how] / max(total, 1):.2f}" for how in ("flagged", "exact"))
        print(f"| {kind} | {total:,} | {shares} |")


def peers(checker: Checker, judge: Judge, asked: Namespace) -> None:
    data = [row["data"] for row in rows("test")]
    systems = {
        path.stem: agreement(
            checker, judge, list(zip(data, path.read_text("utf-8").splitlines(), strict=True)), asked.show
        )
        for path in sorted((E2E / "peers").glob("*.txt"))
    }
    print_agreement(systems | {"all": sum(systems.values(), Counter())})


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("model")
    parser.add_argument("part", choices=("dev", "peers"))
    parser.add_argument("--texts", type=int, default=1000, help="how many of the dev references to take")
    parser.add_argument("--show", type=int, default=0, help="print so many disagreements of each kind")
    asked = parser.parse_args()
    judge = runpy.run_path(str(TOOLS / "score.py"))["restaurant_errors"]
    (dev if asked.part == "dev" else peers)(Checker(factloom.load(asked.model).parts), judge, asked)


if __name__ == "__main__":
    main()
