"""Rebuild Tables 3 to 6 and Figure 7 of Varges and Mellish (2010) on the `succession` corpus, as Markdown.

    python benchmarks/chart_tables.py CORPORA/succession [--tables 3 7] [--sizes 5 20] [--model FOLDER]

Every figure but the time repeats exactly. The paper's own figures are in docs/methods/papers.md.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from statistics import fmean, pstdev
from typing import NamedTuple

from msgspec.structs import replace

import factloom
from factloom.core.results import Options
from factloom.formats.reading import ReadOptions, load_archive
from factloom.methods.chart.edges import sentence_of
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.realiser import Realised, Realiser
from factloom.methods.chart.search import ChartSearch
from factloom.methods.chart.settings import ChartSettings, Window
from factloom.planning.plans import Brief
from factloom.surface.scripts import Surface

# Sections 6.2 and 6.3, with the grammar that `--method chart` writes from.
IMPROVED = ChartSettings(orders=(3,), edges=5_000)
SIZES = (5, 10, 20, 50)
# Figure 7 follows two rows.
FOLLOWED = 2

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
        self.base, self.surface = InstanceBase(model.parts), Surface(model.parts)
        self.everything = list(range(len(model.parts.bank)))
        random.Random(0).shuffle(self.everything)
        self.sizes = [*(size for size in sizes if size < len(self.everything)), len(self.everything)]
        self._trials: dict[object, Trial] = {}

    def run(self, settings: ChartSettings, grammar: int | None = None, instances: int | None = None) -> Trial:
        """With the rules of the first `grammar` examples and the first `instances`; by default, all."""
        key = (settings, tuple(self.everything[:grammar]), tuple(self.everything[:instances]))
        if key not in self._trials:
            start = time.process_time()
            found = [self._search(brief, *key) for brief in self.briefs]
            self._trials[key] = Trial(found, time.process_time() - start)
        return self._trials[key]

    def _search(
        self, brief: Brief, settings: ChartSettings, grammar: Sequence[int], instances: Sequence[int]
    ) -> Realised:
        problem = Realiser(self.base, brief, (), settings).problem(grammar, instances, grammar)
        outcome = ChartSearch(problem, settings).run()
        return Realised(outcome, tuple(sentence_of(one.edge, brief.facts) for one in outcome.best))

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
            rules = {rule for n in self.everything[:size] for rule in self.base.instances[n].rules}
            yield {"Instances": size, "Rules": len(rules)} | self.run(IMPROVED, size, size).quality()

    def table_5(self) -> Iterator[Line]:
        """A growing instance base under the whole grammar"""
        for size in self.sizes:
            trial = self.run(IMPROVED, None, size)
            yield {"Instances": size} | trial.quality() | trial.work()

    def table_6(self) -> Iterator[Line]:
        """Initial semantic ranking"""
        for size in (1, *self.sizes):
            settings, start = replace(IMPROVED, windows=(Window(size),)), time.process_time()
            found = [Realiser(self.base, brief, (), settings).best(1) for brief in self.briefs]
            trial = Trial(found, time.process_time() - start)
            yield {"Window": size} | trial.quality() | trial.work()

    def table_7(self) -> Iterator[Line]:
        """The best sentence and its nearest neighbour, as the archive grows (section 6.3.2)"""
        for row, brief in enumerate(self.briefs[:FOLLOWED]):
            for size in self.sizes:
                found = self.run(IMPROVED, size, size).found[row]
                for best in found.outcome.best:
                    yield {
                        "Instances": size,
                        "Sentence": self.surface.compile(found.sentences, brief.facts).text(brief.facts),
                        "cos": best.cosine,
                        "Tags": f"{len(best.edge.facts)}/{len(brief.facts)}",
                        "Nearest": self.base.parts.bank[best.nearest].sources[0],
                    }


def show(lines: Iterable[Line]) -> None:
    for number, line in enumerate(lines):
        if not number:
            print(f"| {' | '.join(line)} |\n|{'---|' * len(line)}")
        cells = (f"{cell:.2f}" if isinstance(cell, float) else str(cell) for cell in line.values())
        print(f"| {' | '.join(cells)} |", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="a folder with train.jsonl and test.jsonl")
    parser.add_argument("--tables", type=int, nargs="+", choices=range(3, 8), default=range(3, 8))
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES, help="for Tables 4 to 6 and Figure 7")
    parser.add_argument("--model", help="a model of train.jsonl, to save learning it")
    given = parser.parse_args(arguments)
    model = factloom.load(given.model) if given.model else factloom.learn(given.corpus / "train.jsonl")
    rows = load_archive(str(given.corpus / "test.jsonl"), ReadOptions(), print).rows
    experiments = Experiments(model, (dict(row.data) for row in rows), given.sizes)
    print(f"{len(rows)} rows with {sum(len(brief.facts) for brief in experiments.briefs)} tags")
    for number in given.tables:
        table = getattr(experiments, f"table_{number}")
        print(f"\n### {'Figure' if number == 7 else 'Table'} {number}. {table.__doc__}\n")
        show(table())


if __name__ == "__main__":
    main()
