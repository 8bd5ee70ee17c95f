"""Learning, generating and scoring one setting, through the commands that a user would run."""

import subprocess
import sys
import time
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from quality_corpora import (
    CORPORA,
    PROJECT,
    Archive,
    Figures,
    Row,
    read_rows,
    score,
    scored_rows,
    split_of,
    training_rows,
    write_rows,
)

T = TypeVar("T")


class RunFailed(Exception):
    pass


@dataclass(frozen=True)
class Setting:
    archive: Archive
    method: str = "auto"
    variety: float = 0


@dataclass
class Runs:
    """A model in `models` is reused as it is. Texts in `texts` are reused if they are newer than their
    model and than the source, or with `stale`. `limit` thins the rows that are scored.
    """

    wanted_split: str
    models: Path
    texts: Path
    limit: int | None = None
    stale: bool = False
    jobs: int = 1
    show: int = 0

    def __post_init__(self) -> None:
        self._code_changed = _last_change((PROJECT / "src").rglob("*.py"))
        self._figures: dict[Setting, Figures] = {}

    def split(self, corpus: str) -> str:
        return split_of(corpus, self.wanted_split)

    def rows(self, corpus: str) -> list[Row]:
        return self._thinned(scored_rows(corpus, self.split(corpus)))

    def rows_file(self, corpus: str) -> Path:
        return write_rows(self.texts / f"{corpus}.{self._tag(corpus)}.rows.jsonl", self.rows(corpus))

    def figures(self, setting: Setting) -> Figures:
        if setting not in self._figures:
            corpus, texts = setting.archive.corpus, [row["text"] or "" for row in self.results(setting)]
            self._figures[setting] = score(corpus, self.rows(corpus), texts, self.show)
        return self._figures[setting]

    def peer_figures(self, corpus: str, texts: Sequence[str]) -> Figures:
        """`texts` are for the whole split."""
        return score(corpus, self.rows(corpus), self._thinned(texts))

    def results(self, setting: Setting) -> list[Row]:
        corpus, model = setting.archive.corpus, self._model(setting.archive)
        out = self.texts / f"{model.name}.{self._tag(corpus)}.{setting.method}.{setting.variety:g}.jsonl"
        due = 0 if self.stale else max(self._code_changed, _last_change(model.iterdir()))
        if not out.exists() or out.stat().st_mtime < due:
            flags = [
                "--method",
                setting.method,
                "--variety",
                setting.variety,
                "--jobs",
                self.jobs,
                "--explain",
            ]
            _factloom(out, "generate", model, self.rows_file(corpus), *flags)
        return read_rows(out)

    def _model(self, archive: Archive) -> Path:
        split = self.split(archive.corpus)
        model = self.models / (archive.name + "-cut" * (split == "cut"))
        if not model.exists():
            source = CORPORA / archive.corpus / archive.file
            if archive.examples or split == "cut":
                source = write_rows(self.texts / f"{model.name}.train.jsonl", training_rows(archive, split))
            _factloom(model, "learn", source, "--language", archive.language, "--jobs", self.jobs)
        return model

    def _tag(self, corpus: str) -> str:
        return self.split(corpus) + (f"-{self.limit}" if self.limit else "")

    def _thinned(self, items: Sequence[T]) -> list[T]:
        """Evenly spaced, since a split may be sorted by the size of its rows."""
        count = min(self.limit or len(items), len(items))
        return [items[n * len(items) // count] for n in range(count)]


def run(*arguments: object) -> None:
    command = [sys.executable, *map(str, arguments)]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    if done.returncode:
        raise RunFailed(f"{' '.join(command)} failed:\n{done.stderr[-2000:]}")


def _factloom(out: Path, command: str, *arguments: object) -> None:
    print(f"{command} {out} ...", end=" ", file=sys.stderr, flush=True)
    started = time.monotonic()
    run("-m", "factloom", command, *arguments, "--out", out)
    print(f"{time.monotonic() - started:.0f} s", file=sys.stderr)


def _last_change(paths: Iterable[Path]) -> float:
    return max((path.stat().st_mtime for path in paths), default=0)
