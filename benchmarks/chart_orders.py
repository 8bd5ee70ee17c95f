"""Section 6.1 of Varges and Mellish (2010), on cuts of an archive: Table 2, Figure 6 and section 6.1.2.

    python benchmarks/chart_orders.py CORPORA/succession/train.jsonl [column] [all] [terms] [learned]

`column`, `all` and `terms` use the paper's grammar, and `learned` the one that `factloom learn` induces.
docs/methods/papers.md gives the settings, and the paper's own figures. Every figure repeats exactly.
"""

import argparse
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, pstdev, quantiles
from typing import get_args

from chart_paper_grammar import Marked, posed, taken_apart
from chart_tables import Line, show
from msgspec.structs import replace

from factloom.api import learn_rows
from factloom.core.results import Options
from factloom.core.rows import Row
from factloom.formats.reading import ReadOptions, load_archive
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.paper_search import Order, PaperSearch, paper_problem
from factloom.methods.chart.problems import Outcome, SearchProblem
from factloom.methods.chart.productions import useful

FOLDS, BOUND, PAPERS_INPUTS, DRAWS = 8, 10_000, 40, 2_000
ORDERS: tuple[Order, ...] = get_args(Order)
BIGRAMS = (2,)
# The lengths of the n-grams, and whether their weights are binary.
TERMS = (((1,), False), ((2,), False), ((3,), False), ((1, 2, 3), False), ((1,), True), ((2,), True))
LENGTHS = (range(5), range(5, 10), range(10, 15), range(15, 20), range(20, 999))
COSINES = {"1": 1, "0.9 to 1": 0.9, "0.8 to 0.9": 0.8, "below 0.8": 0, "no sentence": -1}
PRUNED, BLIND, EXCLUDING = "expectation", "breadth-first", "expectation, with term exclusion"

# The outcome for each input, by the kind of search.
Found = dict[str, list[Outcome]]


def is_of_the_column(one: Marked) -> bool:
    """Whether it is from the Wall Street Journal, and could be the first sentence of a story."""
    refers_back = any("SHORTNAME" in fact.field or "REF" in fact.field for fact in one.example.facts)
    return not one.example.row.id.startswith("reut") and not refers_back


def left_out(
    cut: Sequence[Marked], lengths: tuple[int, ...] = BIGRAMS, binary: bool = False, exclusion: bool = False
) -> list[SearchProblem]:
    return [posed(one, [*cut[:n], *cut[n + 1 :]], lengths, binary, exclusion) for n, one in enumerate(cut)]


def folded(rows: Sequence[Row]) -> Iterator[SearchProblem]:
    for fold in range(FOLDS):
        model = learn_rows([row for n, row in enumerate(rows) if n % FOLDS != fold])
        writer, base = model.writer(Options("chart")), InstanceBase(model.parts)
        for row in rows[fold::FOLDS]:
            yield paper_problem(base, writer.brief(writer.facts(row.data)), BIGRAMS)


def in_each_order(
    problems: Sequence[SearchProblem], lengths: tuple[int, ...] = BIGRAMS, merge: bool = False
) -> Found:
    return {
        order: [PaperSearch(one, order, lengths).run(BOUND, merge) for one in problems] for order in ORDERS
    }


def with_variants(cut: Sequence[Marked]) -> Found:
    plain, excluding = left_out(cut), left_out(cut, exclusion=True)
    return in_each_order(plain) | {
        "expectation, newer first": [
            PaperSearch(one, "expectation", BIGRAMS, True).run(BOUND) for one in plain
        ],
        EXCLUDING: [PaperSearch(one, "expectation", BIGRAMS).run(BOUND) for one in excluding],
    }


def among(found: Found, inputs: Sequence[int]) -> Found:
    return {name: [outcomes[n] for n in inputs] for name, outcomes in found.items()}


def work(outcomes: Sequence[Outcome]) -> int:
    return sum(sum(one.computations.values()) for one in outcomes)


def share(found: Found, name: str) -> int:
    """Its computations, in percent of breadth-first's."""
    return round(100 * work(found[name]) / work(found[BLIND]))


def table_2(found: Found) -> Iterator[Line]:
    for name, outcomes in found.items():
        edges = [one.edges for one in outcomes]
        yield {
            "Order": name,
            "Mean E": round(fmean(edges)),
            "std E": round(pstdev(edges)),
            "ΣC": sum(one.candidates for one in outcomes),
            "sim an edge": f"{work(outcomes) / sum(edges):.1f}",
            "Σsim": work(outcomes),
            "of breadth-first %": share(found, name),
            "cos = 1 %": f"{100 * fmean(any(b.cosine >= 1 for b in one.best) for one in outcomes):.1f}",
            "Cut short %": round(100 * fmean(one.bounded for one in outcomes)),
        }


def by_best_cosine(found: Found) -> Iterator[Line]:
    bands: dict[str, list[int]] = {band: [] for band in COSINES}
    for n, outcomes in enumerate(zip(*found.values(), strict=True)):
        best = max((solution.cosine for one in outcomes for solution in one.best), default=-1)
        bands[next(band for band, least in COSINES.items() if best >= least)].append(n)
    for band, inputs in bands.items():
        own = among(found, inputs)
        yield {"Best cosine": band, "Inputs": len(inputs)} | {
            name: work(own[name]) for name in (BLIND, PRUNED, EXCLUDING)
        }


def chance(found: Found) -> str:
    """A few inputs make most of the work, so the share depends much on which are drawn."""
    draw, inputs = random.Random(0), range(len(found[BLIND]))
    shares = [share(among(found, draw.choices(inputs, k=PAPERS_INPUTS)), PRUNED) for _ in range(DRAWS)]
    low, *_, high = quantiles(shares, n=20)
    return f"Nine in ten draws of {PAPERS_INPUTS} inputs give {low:.0f}% to {high:.0f}%."


def figure_6(found: Found) -> Iterator[Line]:
    for order in ORDERS:
        counts = sum((Counter(one.computations) for one in found[order]), Counter())
        yield {"Order": order} | {f"{span.start}+": sum(counts[n] for n in span) for span in LENGTHS}


def other_terms(cut: Sequence[Marked]) -> Iterator[Line]:
    for lengths, binary in TERMS:
        found = in_each_order(left_out(cut, lengths, binary), lengths)
        about = {"n": ", ".join(map(str, lengths)), "Weights": "binary" if binary else "tf.idf"}
        yield about | {"Σsim": work(found[PRUNED])} | {f"{order} %": share(found, order) for order in ORDERS}


def describe(cut: Sequence[Marked]) -> str:
    tags, tokens = fmean(len(one.example.facts) for one in cut), fmean(len(one.terms) for one in cut)
    rules = {rule for one in cut for rule in one.rules}
    return f"{len(cut)} rows of {tags:.1f} tags and {tokens:.1f} tokens, with {len(rules)} rules"


def titled(title: str, lines: Iterator[Line]) -> None:
    print(f"\n### {title}\n")
    show(lines)


def main() -> None:
    parts = ["column", "all", "terms", "learned"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive")
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"{', '.join(parts)}; by default, each")
    given = parser.parse_args()
    if unknown := [part for part in given.parts if part not in parts]:
        parser.error(f"there is no part '{unknown[0]}'; choose from {', '.join(parts)}")
    asked, rows = given.parts or parts, list(load_archive(given.archive, ReadOptions(), print).rows)
    marked = taken_apart(rows)
    column = list(filter(is_of_the_column, marked))
    for name, cut in (("column", column), ("all", marked)):
        if name in asked:
            titled(f"Table 2, {name}: {describe(cut)}", table_2(found := with_variants(cut)))
            print(f"\n{chance(found)}")
            titled("Computations by the best sentence that any order finds", by_best_cosine(found))
            if cut is column:
                titled("Figure 6. Computations by the number of terms in the edge", figure_6(found))
            else:
                inputs = [n for n, one in enumerate(cut) if is_of_the_column(one)]
                titled("Only the inputs of the column", table_2(among(found, inputs)))
    if "terms" in asked:
        titled("Section 6.1.2, column", other_terms(column))
    if "learned" in asked:
        problems = list(folded(rows))
        titled(f"Table 2, learned: {len(problems)} rows", table_2(in_each_order(problems)))
        lean = [replace(one, productions=useful(list(one.productions))) for one in problems]
        titled("With equal edges merged and useless rules dropped", table_2(in_each_order(lean, merge=True)))


if __name__ == "__main__":
    main()
