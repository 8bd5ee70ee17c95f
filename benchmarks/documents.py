"""Whole documents: what orders their sentences best, and how their time grows. Prints Markdown tables.

    python benchmarks/documents.py order speed --split test --models models

`order` has `auto` write held-out rows, and puts the same sentences in other orders. Each order is scored by
the pairs of facts that it tells in the same order as a writer did. `speed` gives ratios of CPU time.
"""

import argparse
import random
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import combinations, permutations
from pathlib import Path
from statistics import fmean

from quality_corpora import PROJECT, Archive, Row, read_rows, scored_rows, split_of, training_rows

import factloom
from factloom.core.bound import Bound
from factloom.core.conditions import Indexed
from factloom.core.facts import Data, Facts
from factloom.core.results import Options
from factloom.core.rows import Row as ArchiveRow
from factloom.methods.ranker import DocumentScorer
from factloom.model.parts import Parts
from factloom.planning.mentions import references_hold
from factloom.proof.check.locating import Locator
from factloom.proof.check.reader import Reader
from factloom.proof.sentences import Example
from factloom.writing.writer import Writer

ORDERED = ("basketball", "prices", "congress", "weather", "tv", "e2e", "webnlg")
_REPORT = PROJECT / "src" / "factloom" / "demos" / "report"
_ROWS, _REPEATS = 150, 3

Text = tuple[Bound, ...]
Worth = Callable[[Text], tuple[int, float]]


class Corpora:
    def __init__(self, models: Path, split: str, examples: int) -> None:
        self._models, self._split, self._examples = models, split, examples

    def held_out(self, corpus: str) -> tuple[Parts, list[Row]]:
        """A model, and rows with references that it has not seen."""
        split = split_of(corpus, self._split)
        split = split if scored_rows(corpus, split)[0].get("references") else "cut"
        if not (folder := self._models / f"{corpus}-{split}-{self._examples}").exists():
            factloom.learn(training_rows(Archive(corpus, examples=self._examples), split)).save(folder)
        rows = scored_rows(corpus, split)
        return factloom.load(folder).parts, random.Random(0).sample(rows, min(_ROWS, len(rows)))


def order(corpora: Corpora, names: Sequence[str]) -> Iterator[str]:
    yield "| Corpus | Texts | `auto` | Ranker, next sentence | Ranker, whole text | Shuffled |"
    yield "|---|--:|--:|--:|--:|--:|"
    for name in names:
        texts = list(_agreements(*corpora.held_out(name)))
        shares = " | ".join(f"{100 * fmean(own):.1f}" for own in zip(*texts, strict=True))
        yield f"| `{name}` | {len(texts)} | {shares} |"


def _agreements(parts: Parts, rows: Sequence[Row]) -> Iterator[list[float]]:
    """For each text of several sentences, the agreement of each order with the row's references."""
    writer, scorer, chance = Writer(parts, Options(variety=0)), DocumentScorer(parts), random.Random(0)
    locator = Locator(parts, Reader(parts).places)
    for row in rows:
        plan, facts = writer.plan(row["data"]), Indexed.of(writer.shaped(row["data"])[0])
        text = tuple(sentence for sentence in plan.sentences if not sentence.block) if plan else ()
        shuffled = tuple(chance.sample(text, len(text)))
        pairs = [pair for written in row["references"] for pair in _pairs(locator, facts, written)]
        worth = partial(_worth, scorer, facts)
        orders = text, _one_by_one(text, worth), _as_a_whole(text, worth), shuffled
        if all(votes := [_votes(one, pairs) for one in orders]):
            yield [fmean(own) for own in votes]


def _pairs(locator: Locator, facts: Facts, text: str) -> Iterator[tuple[int, int]]:
    """Each two facts that a writer gave, the earlier first."""
    sentences = locator.sentences(Example(ArchiveRow("", {}, text), text, facts), range(len(facts)), ())
    return combinations(
        dict.fromkeys(n for sentence in sentences for fill in sentence.fills for n in fill), 2
    )


def _votes(text: Text, pairs: Sequence[tuple[int, int]]) -> list[bool]:
    """Only facts that one sentence alone says take part, so that all orders are judged on the same pairs."""
    said = [(n, at) for at, sentence in enumerate(text) for n in sentence.said]
    places = {n: at for n, at in said if sum(n == other for other, _ in said) == 1}
    return [places[a] < places[b] for a, b in pairs if {a, b} <= places.keys() and places[a] != places[b]]


def _worth(scorer: DocumentScorer, facts: Facts, text: Text) -> tuple[int, float]:
    """No order may part a pronoun from its name. Where the ranker cannot choose, that of `auto` stands."""
    understood = sum(references_hold(sentence, facts, text[:n]) for n, sentence in enumerate(text))
    return understood, round(scorer.score([sentence.template for sentence in text]), 6)


def _one_by_one(text: Text, worth: Worth) -> Text:
    """As Kondadadi, Howald and Schilder write: the best next sentence, with no look ahead."""
    done: Text = ()
    while left := [sentence for sentence in text if not any(sentence is other for other in done)]:
        done = max(((*done, sentence) for sentence in left), key=worth)
    return done


def _as_a_whole(text: Text, worth: Worth) -> Text:
    """Moves one sentence at a time, while the score of the whole text rises."""
    while (best := max((text, *_moves(text)), key=worth)) is not text:
        text = best
    return text


def _moves(text: Text) -> Iterator[Text]:
    for old, new in permutations(range(len(text)), 2):
        rest = text[:old] + text[old + 1 :]
        yield (*rest[:new], text[old], *rest[new:])


def speed(corpora: Corpora, _: Sequence[str]) -> Iterator[str]:
    yield "| Work | Time | Against | Ratio |"
    yield "|---|--:|---|--:|"
    games, recaps = corpora.held_out("basketball")
    triples, rows = corpora.held_out("webnlg")
    shaper = Writer(triples, Options())
    shapes = {shaper.shaped(row["data"])[1]: row["data"] for row in rows}
    recap, small = _each(games, [row["data"] for row in recaps]), _each(triples, list(shapes.values()))
    yield _line("A `basketball` recap", recap, "A `webnlg` row of a new shape", small)
    report = factloom.learn(_REPORT / "archive.jsonl").parts
    long, short = (_each(report, [_match(goals, seed) for seed in range(4)]) for goals in (1000, 100))
    yield _line("A row with 1,000 records, all told", long, "One with 100", short)


def _match(goals: int, seed: int) -> Data:
    """A row of the bundled report demo, with so many goals."""
    row, chance = read_rows(_REPORT / "rows.jsonl")[0]["data"], random.Random(seed)
    scored = [chance.choice(row["goals"]) | {"minute": chance.randint(1, 90)} for _ in range(goals)]
    return {**row, "goals": scored}


def _each(parts: Parts, rows: Sequence[Data]) -> float:
    """Seconds for a text, by a new writer whose first row, which loads the model, is not counted."""
    times = []
    for _ in range(_REPEATS):
        writer = Writer(parts, Options())
        writer.write(rows[0])
        start = time.process_time()
        written = sum(writer.write(row).text is not None for row in rows[1:])
        times.append((time.process_time() - start) / written)
    return min(times)


def _line(work: str, seconds: float, against: str, theirs: float) -> str:
    return (
        f"| {work} | {1000 * seconds:.0f} ms | {against}: {1000 * theirs:.0f} ms | {seconds / theirs:.1f} |"
    )


TABLES: dict[str, Callable[[Corpora, Sequence[str]], Iterator[str]]] = {"order": order, "speed": speed}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("--corpora", nargs="+", default=ORDERED, help="those that `order` writes")
    parser.add_argument("--split", choices=("dev", "test"), default="dev")
    parser.add_argument("--examples", type=int, default=1000, help="the most texts to learn from")
    parser.add_argument("--models", type=Path, help="a folder that keeps the models for the next run")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        (models := given.models or Path(scratch)).mkdir(parents=True, exist_ok=True)
        for table in given.tables:
            for line in TABLES[table](Corpora(models, given.split, given.examples), given.corpora):
                print(line, flush=True)
            print()


if __name__ == "__main__":
    main()
