"""Whole processes, with their time and peak memory. It needs `wait4`, so Linux or macOS.

A child's peak starts from its parent's, so the benchmark itself imports and holds little.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

from quality_corpora import CORPORA, TOOLS

_FACTLOOM = (sys.executable, "-m", "factloom")
_PEAK_UNITS_IN_A_MEGABYTE = 1 << (20 if sys.platform == "darwin" else 10)


class RunFailed(Exception):
    pass


@dataclass(frozen=True)
class Run:
    """`seconds` are by the clock that was asked for."""

    seconds: float
    wall: float
    megabytes: float
    printed: str
    output: Path


@dataclass
class Bench:
    scratch: Path
    models: Path
    scale: float
    examples: int
    cpu: bool
    t5_python: str
    _runs: dict[str, Run] = field(default_factory=dict)

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def model(self, name: str, archive: Path | None = None) -> Path:
        if not (model := self.models / name).exists():
            archive = archive or CORPORA / name / "train.jsonl"
            self.run(f"learn-{name}", *_FACTLOOM, "learn", archive, "--out", model)
        return model

    def learn(self, archive: Path) -> Run:
        name = f"learn-{archive.stem}"
        return self.run(name, *_FACTLOOM, "learn", archive, "--out", self.scratch / name)

    def generate(self, model: Path, rows: Path, jobs: int = 1, turn: int = 0) -> Run:
        name = f"generate-{rows.stem}-jobs{jobs}-{turn}"
        return self.run(
            name, *_FACTLOOM, "generate", model, rows, "--jobs", jobs, "--out", self.scratch / name
        )

    def jinja(self, rows: Path, turn: int = 0) -> Run:
        name = f"jinja-{rows.stem}-{turn}"
        return self.run(name, sys.executable, TOOLS / "jinja_baseline.py", rows, self.scratch / name)

    def run(self, name: str, *command: object) -> Run:
        """Lines that need the same run share it."""
        if name not in self._runs:
            self._runs[name] = run = self._measure(list(map(str, command)), self.scratch / name)
            print(f"{name}: {run.seconds:.2f} s, {run.megabytes:,.0f} MB", file=sys.stderr)
        return self._runs[name]

    def _measure(self, command: list[str], output: Path) -> Run:
        # An installed package has its bytecode, so neither side should pay for compiling.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        with tempfile.TemporaryFile("w+") as printed, tempfile.TemporaryFile("w+") as errors:
            started = time.perf_counter()
            with subprocess.Popen(command, stdout=printed, stderr=errors, env=environment) as process:
                _, status, usage = os.wait4(process.pid, 0)
            wall = time.perf_counter() - started
            printed.seek(0)
            errors.seek(0)
            if status:
                raise RunFailed(f"{' '.join(command)} failed:\n{errors.read()[-2000:]}")
            seconds = usage.ru_utime + usage.ru_stime if self.cpu else wall
            return Run(seconds, wall, usage.ru_maxrss / _PEAK_UNITS_IN_A_MEGABYTE, printed.read(), output)
