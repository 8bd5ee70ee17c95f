"""How fast a model with no archive learns from corrections.

    python benchmarks/corrections.py TRAIN.jsonl TEST.jsonl [--rows 150] [--seed 0] [--out FOLDER]

It starts from the rows of TRAIN alone. Each time, it corrects the row that the workbench would offer, and
that row's own text stands in for the editor's. Such a text was not made by deleting anything, so fields that
it omits are kept; and nobody vouches for words that the row does not support.
"""

import argparse
import json
import random
import time
from pathlib import Path

import sacrebleu

import factloom
from factloom.core.bound import PLAIN
from factloom.core.results import Options
from factloom.writing.teaching import most_instructive

STOPS = (0, 5, 20, 50)
ROWS_IN_HAND = 300


def read(path: Path, count: int, seed: int) -> list[dict]:
    rows = [json.loads(line) for line in path.read_text(encoding="utf-8").splitlines()]
    return random.Random(seed).sample(rows, min(count, len(rows)))


def report(model: factloom.Model, test: list[dict], done: int, slowest: float, out: Path | None) -> None:
    results = [model.generate(row["data"], variety=0, explain=True) for row in test]
    texts = [result.text or "" for result in results]
    most = max(len(row["references"]) for row in test)
    references = [[(row["references"] + [None] * most)[n] for row in test] for n in range(most)]
    words = [span for result in results for span in result.spans or () if span.licence != "value"]
    taught = sum(s.end - s.start for s in words if s.sources != (PLAIN,)) / sum(
        s.end - s.start for s in words
    )
    print(
        f"{done:>3} corrections: BLEU {sacrebleu.corpus_bleu(texts, references, lowercase=True).score:.1f}, "
        f"{sum(result.status == 'complete' for result in results)} of {len(test)} complete, "
        f"{taught:.0%} of wording corrected, slowest correction {slowest:.2f} s"
    )
    if out:
        lines = (json.dumps({"id": row["id"], "text": text}) for row, text in zip(test, texts, strict=True))
        (out / f"after-{done}.jsonl").write_text("\n".join(lines) + "\n", encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("train", type=Path)
    parser.add_argument("test", type=Path)
    parser.add_argument("--rows", type=int, default=150, help="how many rows of TEST to score")
    parser.add_argument("--seed", type=int, default=0, help="which rows of TRAIN are in hand")
    parser.add_argument("--out", type=Path, help="a folder for the texts")
    args = parser.parse_args()
    rows, test = read(args.train, ROWS_IN_HAND, args.seed), read(args.test, args.rows, 0)
    model, slowest = factloom.learn([row["data"] for row in rows], plain=True), 0.0
    for done in range(STOPS[-1] + 1):
        if done in STOPS:
            report(model, test, done, slowest, args.out)
        offered = most_instructive([row["data"] for row in rows], model.writer(Options()), 1)
        row, start = rows.pop(offered[0][0] if offered else 0), time.process_time()
        model.correct(row["data"], row.get("text") or row["references"][0], keep_fields=True)
        slowest = max(slowest, time.process_time() - start)


if __name__ == "__main__":
    main()
