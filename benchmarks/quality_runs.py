"""Learning, generating and scoring one corpus, through the commands that a user would run."""

import json
import os
import random
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path

CORPORA = Path(
    os.environ.get("FACTLOOM_CORPORA") or Path(__file__).resolve().parents[2] / "shared" / "corpora"
)
TOOLS = CORPORA.resolve().parent / "tools"

Figures = dict[str, float]


class RunFailed(Exception):
    pass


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

    @property
    def path(self) -> Path:
        return CORPORA / self.corpus / self.file


@dataclass
class Runs:
    """Models are kept in `models` and reused; texts are written afresh to `texts`."""

    split: str
    models: Path
    texts: Path
    jobs: int
    show: int
    _done: dict[tuple[Archive, str, float], Figures] = field(default_factory=dict)

    def rows(self, corpus: str) -> Path | None:
        """A corpus with no test split reports on dev. Test never stands in for dev."""
        paths = (CORPORA / corpus / f"{split}.jsonl" for split in (self.split, "dev"))
        return next((path for path in paths if path.exists()), None)

    def figures(self, archive: Archive, method: str = "auto", variety: float = 0) -> Figures:
        if (key := (archive, method, variety)) not in self._done:
            model, out = self._model(archive), self.output(archive, method, variety)
            flags = ["--method", method, "--variety", variety, "--jobs", self.jobs, "--out", out]
            run(f"Writing {out.name}", "-m", "factloom", "generate", model, self.rows(archive.corpus), *flags)
            self._done[key] = self.score(archive.corpus, out)
        return self._done[key]

    def output(self, archive: Archive, method: str, variety: float) -> Path:
        return self.texts / f"{archive.name}.{self.split}.{method}.{variety:g}.jsonl"

    def score(self, corpus: str, texts: Path) -> Figures:
        split = self.rows(corpus).stem
        *faults, figures = run("", TOOLS / "score.py", corpus, split, texts, "--show", self.show).splitlines()
        for fault in faults:
            print(f"  {fault}", file=sys.stderr)
        return json.loads(figures)

    def _model(self, archive: Archive) -> Path:
        model = self.models / archive.name
        if model.exists():
            print(f"Reusing {model}", file=sys.stderr)
            return model
        source = archive.path
        if archive.examples:
            # One shuffle for all sizes, so that each sample holds the smaller ones.
            lines = source.read_bytes().splitlines(keepends=True)
            random.Random(0).shuffle(lines)
            source = self.texts / f"{archive.name}.jsonl"
            source.write_bytes(b"".join(lines[: archive.examples]))
        flags = ["--language", archive.language, "--out", model]
        run(f"Learning {archive.name}", "-m", "factloom", "learn", source, *flags)
        return model


def run(label: str, *arguments: object) -> str:
    started = time.monotonic()
    done = subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8")
    if done.returncode:
        raise RunFailed(f"{' '.join(map(str, arguments))} failed:\n{done.stderr[-2000:]}")
    if label:
        print(f"{label}: {time.monotonic() - started:.0f} s", file=sys.stderr)
    return done.stdout
