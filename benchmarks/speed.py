"""Speed and scale, as ratios within one run, printed as a Markdown table.

    python benchmarks/speed.py --models models                every line
    python benchmarks/speed.py batch cold --models models     these lines only
    python benchmarks/speed.py learning --examples 42061      all of e2e, against a tenth of it

`--models` holds the folders `e2e`, `webnlg` and `sheets`; one that is missing is learned there first.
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
from speed_inputs import cycled_venues, sample, thinned_triples, wide_archive, wide_rows
from speed_runs import Bench, Run, RunFailed

ROWS, STREAMED_ROWS = 200_000, 2_000_000
# Ten times the work is "about linear" up to this many times the cost.
LINEAR = 15
_COLD_STARTS, _T5_TEXTS, _WIDE_ROWS = 5, 128, 20


@dataclass(frozen=True)
class Line:
    work: str
    measured: str
    ratio: float
    least: float | None = None
    most: float | None = None

    @property
    def met(self) -> bool:
        return (self.least or 0) <= self.ratio <= (self.most or self.ratio)

    def __str__(self) -> str:
        goal = f"≥ {self.least:g}" if self.least else f"≤ {self.most:g}" if self.most else ""
        verdict = goal and ("yes" if self.met else "**no**")
        return f"| {self.work} | {self.measured} | {self.ratio:.2f} | {goal} | {verdict} |"


def batch(bench: Bench) -> Iterator[Line]:
    count = bench.scaled(ROWS)
    ours, theirs = _venues(bench, count), bench.jinja(cycled_venues(bench, count))
    rates = f"{count / ours.seconds:,.0f} rows/s; Jinja {count / theirs.seconds:,.0f}"
    yield Line(f"{count:,} rows, start to end", rates, theirs.seconds / ours.seconds, least=0.5)


def memory(bench: Bench) -> Iterator[Line]:
    few, many = bench.scaled(ROWS), bench.scaled(STREAMED_ROWS)
    small, large = _venues(bench, few), _venues(bench, many)
    peaks = f"{large.megabytes:,.0f} MB; {small.megabytes:,.0f} MB for {few:,}"
    yield Line(f"Peak memory, {many:,} rows", peaks, large.megabytes / small.megabytes, most=1.2)
    # Both runs search for the same shapes, so the difference is the cost of reusing a search.
    rate = (many - few) / (large.seconds - small.seconds)
    theirs = few / bench.jinja(cycled_venues(bench, few)).seconds
    yield Line("Rows of a shape already seen", f"{rate:,.0f} rows/s; Jinja {theirs:,.0f}", rate / theirs)


def shapes(bench: Bench) -> Iterator[Line]:
    rows = thinned_triples(bench)
    ours = bench.generate(bench.model("webnlg"), rows)
    script, clock = Path(__file__).with_name("speed_t5.py"), "cpu" if bench.cpu else "wall"
    theirs = float(
        bench.run("T5-small", bench.t5_python, script, rows, bench.scaled(_T5_TEXTS), clock).printed
    )
    count = len(rows.read_bytes().splitlines())
    rate = count / ours.seconds
    yield Line(f"{count:,} rows of new shapes", f"{rate:.1f} rows/s; T5-small {theirs:.1f}", rate / theirs, 5)


def cold(bench: Bench) -> Iterator[Line]:
    model, row = bench.model("e2e"), cycled_venues(bench, 1)
    pairs = [(bench.generate(model, row, turn=n), bench.jinja(row, turn=n)) for n in range(_COLD_STARTS)]
    ours, theirs = (min(run.seconds for run in runs) for runs in zip(*pairs, strict=True))
    yield Line("One row from a cold start", f"{ours:.2f} s; Jinja {theirs:.2f}", ours / theirs, most=10)


def jobs(bench: Bench) -> Iterator[Line]:
    one, two = (bench.generate(bench.model("webnlg"), thinned_triples(bench), jobs=n) for n in (1, 2))
    if not filecmp.cmp(one.output, two.output, shallow=False):
        raise RunFailed("two jobs wrote other bytes than one")
    times = f"{two.wall:.1f} s; one job {one.wall:.1f}; the same bytes"
    yield Line("`--jobs 2` on new shapes", times, one.wall / two.wall, least=1.6)


def learning(bench: Bench) -> Iterator[Line]:
    many = bench.scaled(bench.examples)
    small, large = (bench.learn(sample(bench, count)) for count in (many // 10, many))
    yield from _growth(f"Learning from {many:,} texts", f"{many // 10:,}", small, large)


def wide(bench: Bench) -> Iterator[Line]:
    model, count = bench.model("sheets", wide_archive(bench)), max(2, bench.scaled(_WIDE_ROWS))
    # As many facts in each file, so that neither's time is lost in the noise of starting up.
    sizes = (1, 2), (10 * count, 6), (count, 60)
    start, small, large = (bench.generate(model, wide_rows(bench, rows, facts)) for rows, facts in sizes)
    if any(json.loads(line)["status"] != "complete" for line in large.output.read_bytes().splitlines()):
        raise RunFailed("some rows of 60 facts were not said in full, so their time would mean nothing")
    few, many = (small.seconds - start.seconds) / (10 * count), (large.seconds - start.seconds) / count
    times = f"{many:.2f} s; {few:.3f} s for 6"
    yield Line("A row of 60 facts: time", times, many / few, most=LINEAR)
    yield _peaks("A row of 60 facts", "6", small, large)


def _venues(bench: Bench, count: int) -> Run:
    return bench.generate(bench.model("e2e"), cycled_venues(bench, count))


def _growth(work: str, less: str, small: Run, large: Run) -> Iterator[Line]:
    times = f"{large.seconds:.0f} s; {small.seconds:.0f} s for {less}"
    yield Line(f"{work}: time", times, large.seconds / small.seconds, most=LINEAR)
    yield _peaks(work, less, small, large)


def _peaks(work: str, less: str, small: Run, large: Run) -> Line:
    peaks = f"{large.megabytes:,.0f} MB; {small.megabytes:,.0f} MB for {less}"
    return Line(f"{work}: memory", peaks, large.megabytes / small.megabytes, most=10)


MEASURES: dict[str, Callable[[Bench], Iterator[Line]]] = {
    measure.__name__: measure for measure in (batch, memory, shapes, cold, jobs, learning, wide)
}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("lines", nargs="*", metavar="LINE", help=", ".join(MEASURES))
    parser.add_argument("--models", type=Path, help="a folder in which models are kept and reused")
    parser.add_argument("--examples", type=int, default=10_000, help="the larger archive of `learning`")
    parser.add_argument("--scale", type=float, default=1, help="shrink every input, for a trial run")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--t5-python", default=sys.executable, help="an interpreter that can run T5")
    given = parser.parse_args()
    if unknown := [name for name in given.lines if name not in MEASURES]:
        parser.error(f"there is no line '{unknown[0]}'; choose from {', '.join(MEASURES)}")
    if not CORPORA.is_dir():
        parser.error(f"there are no corpora in {CORPORA}; set FACTLOOM_CORPORA")
    print("| Work | Measured | Ratio | Goal | Met |\n|---|---|---|---|---|")
    met = True
    with tempfile.TemporaryDirectory() as scratch:
        models = given.models or Path(scratch)
        bench = Bench(Path(scratch), models, given.scale, given.examples, given.cpu, given.t5_python)
        for name in given.lines or MEASURES:
            try:
                for line in MEASURES[name](bench):
                    print(line, flush=True)
                    met &= line.met
            except RunFailed as failure:
                print(f"{name} was not measured: {failure}", file=sys.stderr)
                met = False
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
