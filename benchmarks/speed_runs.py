"""Whole processes, with their time and peak memory. It needs `wait4`, so Linux or macOS.

A child's peak starts from its parent's, so the benchmark itself imports and holds little.
"""

import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field, replace
from pathlib import Path

from quality_corpora import TOOLS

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
    """`checkout` is the copy of factloom that is run, if it is not the one installed."""

    scratch: Path
    models: Path
    scale: float
    examples: int
    cpu: bool
    t5_python: str
    checkout: Path | None = None
    _runs: dict[str, Run] = field(default_factory=dict)

    def of(self, checkout: Path) -> "Bench":
        """The same for another checkout, which learns its own models."""
        (scratch := self.scratch / "beside").mkdir()
        return replace(self, scratch=scratch, models=self.models / "beside", checkout=checkout, _runs={})

    def scaled(self, count: int) -> int:
        return max(1, round(count * self.scale))

    def model(self, archive: Path) -> Path:
        if not (model := self.models / archive.stem).exists():
            self.learn(archive)
        return model

    def learn(self, archive: Path) -> Run:
        self.models.mkdir(parents=True, exist_ok=True)
        options = "--jobs", 1, "--out", self.models / archive.stem
        return self.run(f"learn-{archive.stem}", *_FACTLOOM, "learn", archive, *options)

    def generate(
        self, model: Path, rows: Path, jobs: int = 1, turn: int = 0, method: str = "auto", shelf: str = ""
    ) -> Run:
        """It starts with no plans on disk, but for those that earlier runs left on the same `shelf`."""
        name = f"generate-{rows.stem}-{method}-jobs{jobs}-{turn}"
        options = "--method", method, "--jobs", jobs, "--out", self.scratch / name
        return self.run(name, *_FACTLOOM, "generate", model, rows, *options, shelf=shelf)

    def jinja(self, rows: Path, turn: int = 0) -> Run:
        name = f"jinja-{rows.stem}-{turn}"
        return self.run(name, sys.executable, TOOLS / "jinja_baseline.py", rows, self.scratch / name)

    def run(self, name: str, *command: object, shelf: str = "") -> Run:
        """Lines that need the same run share it."""
        if name not in self._runs:
            plans = self.scratch / f"plans-{shelf or name}"
            self._runs[name] = run = self._measure(list(map(str, command)), self.scratch / name, plans)
            whose = f" in {self.checkout}" if self.checkout else ""
            print(f"{name}{whose}: {run.seconds:.2f} s, {run.megabytes:,.0f} MB", file=sys.stderr)
        return self._runs[name]

    def _measure(self, command: list[str], output: Path, plans: Path) -> Run:
        # An installed package has its bytecode, so neither side should pay for compiling.
        environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
        environment["FACTLOOM_PLANS"] = str(plans)
        if self.checkout:
            environment["PYTHONPATH"] = str(self.checkout.resolve() / "src")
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
