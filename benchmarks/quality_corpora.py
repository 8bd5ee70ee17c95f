"""The public corpora: what to learn from, what to score on, and the scorer that lies beside them."""

import json
import os
import random
import runpy
import sys
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from factloom.formats.atomic import atomic_file

PROJECT = Path(__file__).resolve().parents[1]
CORPORA = Path(os.environ.get("FACTLOOM_CORPORA") or PROJECT.parent / "shared" / "corpora")
TOOLS = CORPORA.resolve().parent / "tools"

# Where a corpus has no dev split, this share of its training rows stands in for one.
_CUT = 0.2

Row = dict[str, Any]
Figures = dict[str, float]


@dataclass(frozen=True)
class Archive:
    """What to learn from: a file of a corpus, or a random sample of its `examples`."""

    corpus: str
    file: str = "train.jsonl"
    language: str = "en"
    examples: int | None = None

    @property
    def name(self) -> str:
        part = Path(self.file).stem.removeprefix("train")
        return self.corpus + part + (f"-sample-{self.examples}" if self.examples else "")


def split_of(corpus: str, wanted: str) -> str:
    """`test` falls back on `dev`, and `dev` on a `cut` of the training rows: never the other way."""
    splits = ["test", "dev"] if wanted == "test" else ["dev"]
    return next((split for split in splits if (CORPORA / corpus / f"{split}.jsonl").exists()), "cut")


def training_rows(archive: Archive, split: str) -> list[Row]:
    """One shuffle serves all sizes, so that each sample holds the smaller ones."""
    rows = _cut(archive.corpus)[0] if split == "cut" else _read(archive.corpus, "train")
    return _shuffled(rows)[: archive.examples] if archive.examples else rows


def scored_rows(corpus: str, split: str) -> list[Row]:
    return _cut(corpus)[1] if split == "cut" else _read(corpus, split)


def score(corpus: str, rows: Sequence[Row], texts: Sequence[str], show: int = 0) -> Figures:
    with redirect_stdout(sys.stderr):
        return _scorer()(corpus, _read(corpus, "train"), rows, texts, show)


def read_rows(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def write_rows(path: Path, rows: Sequence[Row]) -> Path:
    """All at once, since another run may be reading the same file."""
    with atomic_file(path) as file:
        file.writelines(f"{json.dumps(row)}\n".encode() for row in rows)
    return path


@cache
def _scorer() -> Callable[..., Figures]:
    return runpy.run_path(str(TOOLS / "score.py"))["score"]


@cache
def _read(corpus: str, split: str) -> list[Row]:
    return read_rows(CORPORA / corpus / f"{split}.jsonl")


def _cut(corpus: str) -> tuple[list[Row], list[Row]]:
    """The rows to learn from, and those to score on. Rows with equal data stay on one side."""
    groups: dict[str, list[Row]] = {}
    for row in _read(corpus, "train"):
        groups.setdefault(json.dumps(row["data"], sort_keys=True), []).append(row)
    shuffled, held = _shuffled(list(groups.values())), round(_CUT * len(groups))
    scored = [
        {"id": group[0]["id"], "data": group[0]["data"], "references": [row["text"] for row in group]}
        for group in shuffled[:held]
    ]
    return [row for group in shuffled[held:] for row in group], scored


def _shuffled(items: list[Any]) -> list[Any]:
    return random.Random(0).sample(items, len(items))
