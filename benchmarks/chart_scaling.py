"""How the chart's time for a row grows with the archive: two models, the same rows, one process.

    python benchmarks/chart_scaling.py ROWS SMALL_MODEL LARGE_MODEL [--rows 40] [--show]

Each row is searched afresh, with no plan reused. Reading the model is timed apart.
"""

import argparse
import gc
import random
import time
from statistics import fmean

import factloom
from factloom.core.results import Options
from factloom.formats.reading import ReadOptions, load_archive
from factloom.methods.chart import ChartPlanner

OPTIONS = Options("chart", variety=0)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("file")
    parser.add_argument("models", nargs=2)
    parser.add_argument("--rows", type=int, default=40)
    parser.add_argument("--show", action="store_true", help="print the larger model's texts")
    given = parser.parse_args()
    rows = load_archive(given.file, ReadOptions(), print).rows
    rows = random.Random(0).sample(list(rows), min(given.rows, len(rows)))
    means = []
    for folder in given.models:
        start = time.process_time()
        model = factloom.load(folder)
        writer, planner = model.writer(OPTIONS), ChartPlanner(model.parts, OPTIONS)
        briefs = [writer.brief(writer.facts(row.data)) for row in rows]
        planner.plans(briefs[0], 1)
        gc.freeze()
        loaded = time.process_time()
        plans = [planner.plans(brief, 1) for brief in briefs]
        means.append((time.process_time() - loaded) / len(rows))
        complete = fmean(
            bool(found) and not found[0].missing(b) for found, b in zip(plans, briefs, strict=True)
        )
        bounded = fmean(bool(found) and bool(found[0].notes["edge_bound_reached"]) for found in plans)
        print(
            f"{model.summary.texts:,} texts: {loaded - start:.1f} s to the first row, then "
            f"{1000 * means[-1]:.0f} ms a row; {complete:.0%} complete, {bounded:.0%} at the edge bound",
            flush=True,
        )
    print(f"ratio {means[1] / means[0]:.2f}")
    if given.show:
        for row in rows:
            print(writer.write(row.data).text)


if __name__ == "__main__":
    main()
