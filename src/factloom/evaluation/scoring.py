"""Every figure of one or more systems on one test.

Syntactic variability is that of Kondadadi, Howald and Schilder's section 4.2: distinct sequences of
templates over documents. It has no interval, since drawing a row twice would count as repetition.
"""

from collections.abc import Callable, Sequence
from importlib.metadata import version

import numpy as np
from msgspec import Struct

from factloom.core.progress import Progress, silent
from factloom.core.results import Result
from factloom.evaluation.cases import Case
from factloom.evaluation.metrics import Bleu, Chrf, Cider, Counts, Metric, Nist, RougeL
from factloom.evaluation.metrics.meteor import MeteorUnavailable, open_meteor
from factloom.evaluation.significance import DRAWS, Interval, interval, resampled
from factloom.evaluation.systems import System

VARIABILITY = "syntactic_variability"
LABELS = {
    "bleu": "BLEU",
    "nist": "NIST",
    "meteor": "METEOR",
    "rouge_l": "ROUGE-L",
    "cider": "CIDEr",
    "chrf": "chrF",
    VARIABILITY: "Syntactic variability",
    "rows_answered": "Rows answered",
    "rows_complete": "Rows complete",
    "facts_said": "Facts said",
}


class MetricScore(Struct, frozen=True):
    """A score over the test, the same for each row alone, and for each bootstrap draw."""

    value: float
    rows: Counts | None = None
    draws: Counts | None = None

    @property
    def interval(self) -> Interval | None:
        return None if self.draws is None else interval(self.draws)


class Scored(Struct, frozen=True):
    system: System
    figures: dict[str, MetricScore]


class Evaluation(Struct, frozen=True):
    """`notes` tell what was left out, and why."""

    cases: Sequence[Case]
    scored: list[Scored]
    signature: str
    notes: list[str]

    @property
    def names(self) -> list[str]:
        """The figures that some system has."""
        return [name for name in LABELS if any(name in one.figures for one in self.scored)]


def evaluate(
    cases: Sequence[Case],
    systems: Sequence[System],
    *,
    language: str = "en",
    meteor: bool = True,
    seed: int = 0,
    progress: Progress = silent,
) -> Evaluation:
    references = [case.references for case in cases]
    figures = [_own_figures(system, cases, seed) for system in systems]
    settings = [f"factloom:{version('factloom')}", f"rows:{len(cases)}", f"refs:{sum(map(len, references))}"]
    signatures, notes = ["|".join([*settings, f"draws:{DRAWS}", f"seed:{seed}"])], []

    def measure(metric: Metric) -> None:
        measured = []
        for n, system in enumerate(systems):
            progress(f"Scoring {LABELS[metric.name]}", n, len(systems))
            measured.append(_figure(metric.count(system.texts), metric.score, seed))
        for own, figure in zip(figures, measured, strict=True):
            own[metric.name] = figure
        signatures.append(f"{metric.name}({metric.signature})")

    for kind in (Bleu, Nist, RougeL, Cider, Chrf):
        measure(kind(references))
    if meteor:
        try:
            with open_meteor(references, language) as metric:
                measure(metric)
        except MeteorUnavailable as missing:
            notes.append(str(missing))
    ordered = [{name: own[name] for name in LABELS if name in own} for own in figures]
    return Evaluation(cases, list(map(Scored, systems, ordered)), " ".join(signatures), notes)


def pattern_counts(system: System) -> tuple[int, int]:
    """The distinct patterns, and the texts."""
    patterns = [pattern for pattern, text in zip(system.patterns, system.texts, strict=True) if text]
    return len(set(patterns)), len(patterns)


def _own_figures(system: System, cases: Sequence[Case], seed: int) -> dict[str, MetricScore]:
    """The figures that need no reference."""
    shares = {"rows_answered": [(int(bool(text)), 1) for text in system.texts]}
    if system.results is not None:
        shares["rows_complete"] = [(int(result.status == "complete"), 1) for result in system.results]
        shares["facts_said"] = list(map(_facts_said, cases, system.results))
    figures = {name: _figure(np.array(lines, dtype=float), _share, seed) for name, lines in shares.items()}
    distinct, texts = pattern_counts(system)
    return figures | {VARIABILITY: MetricScore(distinct / max(texts, 1))}


def _facts_said(case: Case, result: Result) -> tuple[int, int]:
    """The facts said, and those there were to say: all but the context that the text leaves out."""
    due = {fact.path for fact in case.facts} - set(result.context)
    return len(due - set(result.unsaid)) if result.text else 0, len(due)


def _share(total: Counts) -> float:
    return float(total[0] / total[1]) if total[1] else 0.0


def _figure(counts: Counts, score: Callable[[Counts], float], seed: int) -> MetricScore:
    rows, draws = (np.fromiter(map(score, lines), float) for lines in (counts, resampled(counts, seed)))
    return MetricScore(score(counts.sum(axis=0)), rows, draws)
