"""Speed and scale, as ratios within one run, printed as a Markdown table.

    python benchmarks/speed.py                                every line
    python benchmarks/speed.py batch cold --models models     these lines only, keeping their models
    python benchmarks/speed.py learning --beside ../other     and the same for another checkout

T5-small needs PyTorch and Transformers, here or in the interpreter that `--t5-python` names.
"""

import argparse
import filecmp
import json
import sys
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from quality_corpora import CORPORA
from speed_inputs import cycled_venues, sample, spread_venues, thinned_triples, wide_archive, wide_rows
from speed_runs import Bench, Run, RunFailed

ROWS, STREAMED_ROWS = 200_000, 800_000
_TURNS, _T5_TEXTS, _WIDE_ROWS, _CHART_ROWS = 5, 64, 20, 20
_OTHER = "The other checkout"


@dataclass(frozen=True)
class Line:
    work: str
    ours: str
    against: str
    ratio: float

    def __str__(self) -> str:
        return f"| {self.work} | {self.ours} | {self.against} | {self.ratio:.2f} |"


def learning(bench: Bench, other: Bench | None) -> Iterator[Line]:
    many = bench.examples
    large, work = bench.learn(sample(bench, "e2e", many)), f"Learning from {many:,} texts"
    rivals = {f"{many // 10:,} texts": bench.learn(sample(bench, "e2e", many // 10))}
    if other:
        rivals[_OTHER] = other.learn(sample(other, "e2e", many))
    for name, run in rivals.items():
        yield _times(f"{work}: time", large.seconds, name, run.seconds)
        yield _peaks(f"{work}: memory", large, name, run)


def batch(bench: Bench, other: Bench | None) -> Iterator[Line]:
    count, model = bench.scaled(ROWS), _model(bench, "e2e")
    rows, work = cycled_venues(bench, count), f"{count:,} rows, start to end"
    first = bench.generate(model, rows, shelf="batch")
    turns = [
        (bench.generate(model, rows, turn=n, shelf="batch"), bench.jinja(rows, n))
        for n in range(1, _TURNS + 1)
    ]
    if not all(filecmp.cmp(first.output, run.output, shallow=False) for run, _ in turns):
        raise RunFailed("kept plans gave other bytes than new ones")
    later, theirs = (count / min(run.seconds for run in runs) for runs in zip(*turns, strict=True))
    yield _rates(f"{work}, plans kept", later, "Jinja", theirs)
    yield _rates(f"{work}, first job", count / first.seconds, "Jinja", theirs)
    if other:
        yield _rates(
            f"{work}, first job", count / first.seconds, _OTHER, count / _venues(other, count).seconds
        )


def memory(bench: Bench, other: Bench | None) -> Iterator[Line]:
    few, many = bench.scaled(ROWS), bench.scaled(STREAMED_ROWS)
    small, large = _venues(bench, few), _venues(bench, many)
    yield _peaks(f"{many:,} rows: memory", large, f"{few:,} rows", small)
    # Both runs search for the same shapes, so the difference is the cost of reusing a search.
    rate = (many - few) / (large.seconds - small.seconds)
    theirs = few / bench.jinja(cycled_venues(bench, few)).seconds
    yield _rates("Rows of a shape already seen", rate, "Jinja", theirs)


def shapes(bench: Bench, other: Bench | None) -> Iterator[Line]:
    rows, ours = thinned_triples(bench), _triples(bench)
    script, clock = Path(__file__).with_name("speed_t5.py"), "cpu" if bench.cpu else "wall"
    theirs = bench.run("T5-small", bench.t5_python, script, rows, bench.scaled(_T5_TEXTS), clock)
    count = len(rows.read_bytes().splitlines())
    yield _rates(f"{count:,} rows of new shapes", count / ours.seconds, "T5-small", float(theirs.printed))


def cold(bench: Bench, other: Bench | None) -> Iterator[Line]:
    row, work, model = cycled_venues(bench, 1), "One row from a cold start", _model(bench, "e2e")
    turns = [
        (
            bench.generate(model, row, turn=-1 - n, shelf="cold"),
            _venues(bench, 1, n),
            bench.jinja(row, turn=n),
            *([_venues(other, 1, n)] if other else []),
        )
        for n in range(_TURNS)
    ]
    later, first, *theirs = (min(run.seconds for run in runs) for runs in zip(*turns, strict=True))
    yield _times(f"{work}, plans kept", later, "Jinja", theirs[0])
    for name, seconds in zip(("Jinja", _OTHER), theirs, strict=False):
        yield _times(f"{work}, first job", first, name, seconds)


def chart(bench: Bench, other: Bench | None) -> Iterator[Line]:
    work, ours = "A new shape by `--method chart`", _a_shape(bench, "chart")
    yield _times(work, ours, "`auto`", _a_shape(bench, "auto"))
    if other:
        yield _times(work, ours, _OTHER, _a_shape(other, "chart"))


def jobs(bench: Bench, other: Bench | None) -> Iterator[Line]:
    one, two = _triples(bench), _triples(bench, jobs=2)
    if not filecmp.cmp(one.output, two.output, shallow=False):
        raise RunFailed("two jobs wrote other bytes than one")
    yield _times("New shapes with `--jobs 2`, by the wall clock", two.wall, "One job", one.wall)


def wide(bench: Bench, other: Bench | None) -> Iterator[Line]:
    model, count = bench.model(wide_archive(bench)), max(2, bench.scaled(_WIDE_ROWS))
    # As many facts in each file, so that neither's time is lost in the noise of starting up.
    sizes = (1, 2), (10 * count, 6), (count, 60)
    start, small, large = (bench.generate(model, wide_rows(bench, rows, facts)) for rows, facts in sizes)
    if any(json.loads(line)["status"] != "complete" for line in large.output.read_bytes().splitlines()):
        raise RunFailed("some rows of 60 facts were not said in full, so their time would mean nothing")
    few, many = (small.seconds - start.seconds) / (10 * count), (large.seconds - start.seconds) / count
    yield _times("A row of 60 facts: time", many, "6 facts", few)
    yield _peaks("A row of 60 facts: memory", large, "6 facts", small)


def _model(bench: Bench, corpus: str) -> Path:
    return bench.model(sample(bench, corpus, bench.examples))


def _venues(bench: Bench, count: int, turn: int = 0) -> Run:
    return bench.generate(_model(bench, "e2e"), cycled_venues(bench, count), turn=turn)


def _triples(bench: Bench, jobs: int = 1) -> Run:
    return bench.generate(_model(bench, "webnlg"), thinned_triples(bench), jobs)


def _a_shape(bench: Bench, method: str) -> float:
    """The seconds that a row of a new shape takes, once the first has paid for starting up."""
    model = _model(bench, "e2e")
    one, many = (
        min(bench.generate(model, rows, method=method, turn=turn).seconds for turn in range(_TURNS))
        for rows in (spread_venues(bench, 1), spread_venues(bench, 1 + _CHART_ROWS))
    )
    return (many - one) / _CHART_ROWS


def _rates(work: str, ours: float, name: str, theirs: float) -> Line:
    own, its = (f"{rate:,.{int(rate < 100)}f} rows/s" for rate in (ours, theirs))
    return Line(work, own, f"{name}: {its}", ours / theirs)


def _times(work: str, ours: float, name: str, theirs: float) -> Line:
    own, its = (f"{seconds:.{0 if seconds >= 10 else 2}f} s" for seconds in (ours, theirs))
    return Line(work, own, f"{name}: {its}", ours / theirs)


def _peaks(work: str, ours: Run, name: str, theirs: Run) -> Line:
    own, its = (f"{run.megabytes:,.0f} MB" for run in (ours, theirs))
    return Line(work, own, f"{name}: {its}", ours.megabytes / theirs.megabytes)


MEASURES: dict[str, Callable[[Bench, Bench | None], Iterator[Line]]] = {
    measure.__name__: measure for measure in (batch, memory, shapes, cold, chart, jobs, learning, wide)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lines", nargs="*", metavar="LINE", help=", ".join(MEASURES))
    parser.add_argument("--models", type=Path, help="a folder in which models are kept and reused")
    parser.add_argument("--examples", type=int, default=10_000, help="how many texts a model learns from")
    parser.add_argument("--scale", type=float, default=1, help="write fewer rows, for a trial run")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--beside", type=Path, help="another checkout, for batch, cold, chart and learning")
    parser.add_argument("--t5-python", default=sys.executable, help="an interpreter that can run T5")
    given = parser.parse_args()
    if unknown := [name for name in given.lines if name not in MEASURES]:
        parser.error(f"there is no line '{unknown[0]}'; choose from {', '.join(MEASURES)}")
    if not CORPORA.is_dir():
        parser.error(f"there are no corpora in {CORPORA}; set FACTLOOM_CORPORA")
    if given.beside and not (given.beside / "src" / "factloom").is_dir():
        parser.error(f"{given.beside} is not a checkout of factloom")
    print("| Work | factloom | Against | Ratio |\n|---|---|---|---|")
    failed = False
    with tempfile.TemporaryDirectory() as scratch:
        models = given.models or Path(scratch, "models")
        bench = Bench(Path(scratch), models, given.scale, given.examples, given.cpu, given.t5_python)
        other = bench.of(given.beside) if given.beside else None
        for name in given.lines or MEASURES:
            try:
                for line in MEASURES[name](bench, other):
                    print(line, flush=True)
            except RunFailed as failure:
                print(f"{name} was not measured: {failure}", file=sys.stderr)
                failed = True
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
