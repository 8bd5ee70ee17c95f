"""Rebuild Tables 2 to 6 of Varges and Mellish (2010) on the `succession` corpus, as Markdown.

    python benchmarks/chart_tables.py CORPORA/succession [--tables 2 3] [--sizes 5 20] [--model FOLDER]

Every figure but the time repeats exactly. The paper's own figures are in docs/chart.md.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple, get_args

from msgspec.structs import replace

import factloom
from factloom.core.results import Options
from factloom.formats.reading import ReadOptions, load_archive
from factloom.methods.chart.realiser import Realised, Realiser, Sample
from factloom.methods.chart.settings import Order, Settings
from factloom.planning.plans import Brief

# Section 6.1, with the paper's unguarded grammar and a bound on edges in place of its minute.
BASIC = Settings(
    orders=(2,), exclusion=False, coverage_weight=0, window=None, edges=5_000, spread=False, guards=False
)
# Sections 6.2 and 6.3, with the grammar that `--method chart` writes from.
IMPROVED = replace(BASIC, orders=(3,), exclusion=True, coverage_weight=0.7, spread=True, guards=True)
SIZES = (2, 3, 4, 5, 10, 20, 30, 40, 50, 70, 90)

Line = dict[str, object]


class Trial(NamedTuple):
    """One setting, over all test rows."""

    found: list[Realised]
    seconds: float

    def mean(self, name: str) -> float:
        return fmean([getattr(one.outcome.best[0], name) for one in self.found if one.sentences] or [0])

    def spread(self, name: str) -> float:
        return pstdev([getattr(one.outcome.best[0], name) for one in self.found if one.sentences] or [0])

    def total(self, name: str) -> int:
        return sum(getattr(one.outcome, name) for one in self.found)

    def share(self, test: Callable[[Realised], object]) -> str:
        return f"{100 * fmean(bool(one.sentences and test(one)) for one in self.found):.1f}"

    def against(self, other: "Trial", rows: Sequence[int]) -> int:
        """Its similarity computations on these rows, as a percentage of the other's."""
        own, theirs = (sum(trial.found[n].outcome.computations for n in rows) for trial in (self, other))
        return round(100 * own / max(theirs, 1))

    def quality(self) -> Line:
        return {
            "Solutions %": self.share(lambda one: True),
            "cos": self.mean("cosine"),
            "std": self.spread("cosine"),
            "cov %": f"{100 * self.mean('coverage'):.1f}",
            "Tags": sum(len(one.sentences[0].said) for one in self.found if one.sentences),
        }

    def work(self) -> Line:
        return {"ΣC": self.total("candidates"), "ms": round(1000 * self.seconds / len(self.found))}


class Experiments:
    def __init__(
        self, model: factloom.Model, rows: Iterable[dict[str, object]], sizes: Iterable[int]
    ) -> None:
        writer = model.writer(Options("chart"))
        self.briefs: list[Brief] = [writer.brief(writer.facts(row)) for row in rows]
        self.realiser = Realiser(model.parts)
        self.everything = list(range(len(model.parts.bank)))
        random.Random(0).shuffle(self.everything)
        self.sizes = [*(size for size in sizes if size < len(self.everything)), len(self.everything)]
        self._trials: dict[object, Trial] = {}

    def run(self, settings: Settings, grammar: int | None = None, instances: int | None = None) -> Trial:
        """With the rules of the first `grammar` examples and the first `instances`; by default, all."""
        sample = Sample(tuple(self.everything[:grammar]), tuple(self.everything[:instances]))
        if (settings, sample) not in self._trials:
            chosen, start = None if settings.window else sample, time.process_time()
            found = [self.realiser.realise(brief, (), 1, settings, chosen) for brief in self.briefs]
            self._trials[settings, sample] = Trial(found, time.process_time() - start)
        return self._trials[settings, sample]

    def table_2(self) -> Iterator[Line]:
        """Agenda orders (bigrams, tf.idf, λ = 0)"""
        blind = self.run(replace(BASIC, order="breadth-first"))
        perfect = [n for n, one in enumerate(self.run(BASIC).found) if one.sentences and _is_perfect(one)]
        settings = {order: replace(BASIC, order=order) for order in get_args(Order)}
        for name, one in (settings | {"expectation, term exclusion": replace(BASIC, exclusion=True)}).items():
            trial = self.run(one)
            yield {
                "Order": name,
                "std E": round(pstdev(found.outcome.edges for found in trial.found)),
                "ΣE": trial.total("edges"),
                "Σsim": trial.total("computations"),
                "of breadth-first %": trial.against(blind, range(len(self.briefs))),
                "same, rows with cos = 1": trial.against(blind, perfect),
                "cos = 1 %": trial.share(_is_perfect),
                "Bounded": trial.total("bounded"),
            } | trial.work()

    def table_3(self) -> Iterator[Line]:
        """Fluency against completeness (trigrams, tf.idf)"""
        for weight in (0.0, 0.1, 0.3, 0.5, 0.7, 0.9):
            trial = self.run(replace(IMPROVED, coverage_weight=weight))
            pairs = zip(trial.found, self.briefs, strict=True)
            written = [(one.sentences[0], brief.facts) for one, brief in pairs if one.sentences]
            yield {
                "λ": f"{weight:.1f}",
                "cos": trial.mean("cosine"),
                "std": trial.spread("cosine"),
                "Coverage": trial.mean("coverage"),
                "Complete %": trial.share(lambda one: one.outcome.best[0].coverage >= 1),
                "Template length": f"{fmean(len(one.template.tokens) for one, _ in written):.1f}",
                "Words": "{:.1f}".format(
                    fmean(
                        sum(term[0].isalnum() for term in one.template.terms)
                        + sum(len(facts[n].value.split()) for fill in one.fills for n in fill)
                        for one, facts in written
                    )
                ),
            }

    def table_4(self) -> Iterator[Line]:
        """A growing grammar and instance base (trigrams, tf.idf, λ = 0.7)"""
        for size in self.sizes:
            rules = {rule for n in self.everything[:size] for rule in self.realiser.base.instances[n].rules}
            yield {"Instances": size, "Rules": len(rules)} | self.run(IMPROVED, size, size).quality()

    def table_5(self) -> Iterator[Line]:
        """A growing instance base under the whole grammar"""
        for size in self.sizes:
            trial = self.run(IMPROVED, None, size)
            yield {"Instances": size} | trial.quality() | trial.work()

    def table_6(self) -> Iterator[Line]:
        """Initial semantic ranking"""
        for size in (1, *self.sizes):
            trial = self.run(replace(IMPROVED, window=size, reach=0))
            yield {"Window": size} | trial.quality() | trial.work()


def _is_perfect(found: Realised) -> bool:
    return found.outcome.best[0].cosine >= 1


def show(lines: Iterable[Line]) -> None:
    for number, line in enumerate(lines):
        if not number:
            print(f"| {' | '.join(line)} |\n|{'---|' * len(line)}")
        cells = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line.values())
        print(f"| {' | '.join(cells)} |", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with train.jsonl and test.jsonl")
    parser.add_argument("--tables", type=int, nargs="+", choices=range(2, 7), default=range(2, 7))
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="for Tables 4 to 6")
    parser.add_argument("--model", help="a model of train.jsonl, to save learning it")
    given = parser.parse_args(arguments)
    model = factloom.load(given.model) if given.model else factloom.learn(given.corpus / "train.jsonl")
    rows = load_archive(str(given.corpus / "test.jsonl"), ReadOptions(), print).rows
    experiments = Experiments(model, (dict(row.data) for row in rows), given.sizes)
    print(f"{len(rows)} rows with {sum(len(brief.facts) for brief in experiments.briefs)} tags")
    for number in given.tables:
        table = getattr(experiments, f"table_{number}")
        print(f"\n### Table {number}. {table.__doc__}\n")
        show(table())


if __name__ == "__main__":
    main()
