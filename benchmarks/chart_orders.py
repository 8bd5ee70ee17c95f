"""Section 6.1 of Varges and Mellish (2010), on folds of an archive: Table 2, Figure 6 and section 6.1.2.

    python benchmarks/chart_orders.py CORPORA/succession/train.jsonl [--terms]

docs/methods/papers.md gives the setting, and the paper's own figures. Every figure is a count, and
repeats exactly.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean, pstdev
from typing import get_args

from chart_tables import Line, show
from msgspec.structs import replace

from factloom.api import learn_rows
from factloom.core.results import Options
from factloom.formats.reading import ReadOptions, load_archive
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.paper_search import Order, PaperSearch, paper_problem
from factloom.methods.chart.problems import Outcome
from factloom.methods.chart.productions import useful
from factloom.planning.plans import Brief

FOLDS, BOUND = 8, 10_000
ORDERS = get_args(Order)
# The lengths of the n-grams, and whether their weights are binary.
TERMS = (((1,), False), ((2,), False), ((3,), False), ((1, 2, 3), False), ((1,), True), ((2,), True))
LENGTHS = (range(5), range(5, 10), range(10, 15), range(15, 20), range(20, 999))

Input = tuple[InstanceBase, Brief]


def folds(path: str) -> Iterator[list[Input]]:
    rows = list(load_archive(path, ReadOptions(), print).rows)
    for fold in range(FOLDS):
        model = learn_rows([row for n, row in enumerate(rows) if n % FOLDS != fold])
        writer, base = model.writer(Options("chart")), InstanceBase(model.parts)
        yield [(base, writer.brief(writer.facts(row.data))) for row in rows[fold::FOLDS]]


def searched(
    inputs: Sequence[Input], order: Order, terms: tuple[tuple[int, ...], bool] = TERMS[1], lean: bool = False
) -> list[Outcome]:
    """`lean` merges equal edges and drops rules that reach no sentence, as `--method chart` does."""
    found = []
    for base, brief in inputs:
        problem = paper_problem(base, brief, *terms)
        if lean:
            problem = replace(problem, productions=useful(list(problem.productions)))
        found.append(PaperSearch(problem, order, terms[0]).run(BOUND, merge=lean))
    return found


def work(outcomes: Sequence[Outcome]) -> int:
    return sum(sum(one.computations.values()) for one in outcomes)


def table_2(found: dict[Order, list[Outcome]]) -> Iterator[Line]:
    for order, outcomes in found.items():
        edges = [one.edges for one in outcomes]
        yield {
            "Order": order,
            "Mean E": round(fmean(edges)),
            "std E": round(pstdev(edges)),
            "ΣC": sum(one.candidates for one in outcomes),
            "sim an edge": f"{work(outcomes) / sum(edges):.1f}",
            "Σsim": work(outcomes),
            "of breadth-first %": round(100 * work(outcomes) / work(found["breadth-first"])),
            "cos = 1 %": f"{100 * fmean(any(b.cosine >= 1 for b in one.best) for one in outcomes):.1f}",
            "Bounded": sum(one.bounded for one in outcomes),
        }


def figure_6(found: dict[Order, list[Outcome]]) -> Iterator[Line]:
    for order, outcomes in found.items():
        counts = sum((Counter(one.computations) for one in outcomes), Counter())
        yield {"Order": order} | {f"{span.start}+": sum(counts[n] for n in span) for span in LENGTHS}


def other_terms(inputs: Sequence[Input]) -> Iterator[Line]:
    for lengths, binary in TERMS:
        about = {"n": ", ".join(map(str, lengths)), "Weights": "binary" if binary else "tf.idf"}
        pruned, blind = (
            work(searched(inputs, order, (lengths, binary), lean=True))
            for order in ("expectation", "breadth-first")
        )
        yield about | {"expectation": pruned, "breadth-first": blind, "%": round(100 * pruned / blind)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("archive")
    parser.add_argument("--terms", action="store_true", help="only section 6.1.2, which uses the first fold")
    given = parser.parse_args()
    if given.terms:
        show(other_terms(next(folds(given.archive))))
        return
    inputs = [one for fold in folds(given.archive) for one in fold]
    found = {order: searched(inputs, order) for order in ORDERS}
    print(f"\n### Table 2, {len(inputs)} inputs\n")
    show(table_2(found))
    print("\n### The same, with equal edges merged and useless rules dropped\n")
    show(table_2({order: searched(inputs, order, lean=True) for order in ORDERS}))
    print("\n### Figure 6. Similarity computations by the number of terms in the edge\n")
    show(figure_6(found))


if __name__ == "__main__":
    main()
