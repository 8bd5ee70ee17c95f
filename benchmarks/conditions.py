"""False texts from invented archives whose wording follows a known rule, as a Markdown table.

    python benchmarks/conditions.py [--sizes 30 100 1000] [--archives 44] [--rows 60] [--show 2]

Each archive has one kind of dependence and one shape of row, and they take turns, so 110 archives have
every pair. docs/editors/conditions.md tells how to read the figures.
"""

import sys
from argparse import ArgumentParser, RawDescriptionHelpFormatter
from collections import Counter
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from invented.worlds import KINDS, SHAPES, learned, trial, world


def main() -> None:
    parser = ArgumentParser(description=__doc__, formatter_class=RawDescriptionHelpFormatter)
    parser.add_argument("--sizes", type=int, nargs="+", default=[30, 100, 1000], help="texts in an archive")
    parser.add_argument("--archives", type=int, default=2 * len(KINDS), help="archives of each size")
    parser.add_argument("--rows", type=int, default=60, help="new rows for each archive")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--parser", action="store_true", help="learn with the parser, which is slower")
    parser.add_argument("--show", type=int, default=0, help="list each archive, with so many false texts")
    options = parser.parse_args()
    print("| Archive | New texts | False per 10,000 | Refused | Plain wording | In the rule's words |")
    print("|---|---|---|---|---|---|")
    for size in options.sizes:
        total: Counter[str] = Counter()
        for n in range(options.seed, options.seed + options.archives):
            writers = world(KINDS[n % len(KINDS)], SHAPES[n % len(SHAPES)], n)
            counts, false = trial(writers, learned(writers, size, options.parser), options.rows)
            total += counts
            if options.show:
                examples = (f"\n    {text} {values}" for text, values in false[: options.show])
                print(line(f"{n}: {writers}", counts), *examples, file=sys.stderr)
        print(line(f"{size:,} texts", total), flush=True)


def line(label: str, counts: Counter[str]) -> str:
    texts, usual = counts["texts"], counts["usual"]
    shares = (counts["refused"] / texts, counts["plain"] / usual, counts["worded"] / usual)
    cells = (label, f"{texts:,}", f"{10_000 * counts['false'] / texts:.0f}", *(f"{s:.1%}" for s in shares))
    return f"| {' | '.join(cells)} |"


if __name__ == "__main__":
    main()
