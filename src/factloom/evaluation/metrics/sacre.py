"""BLEU (Papineni et al. 2002) and chrF (Popović 2015), computed by sacreBLEU."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sacrebleu.metrics.bleu import BLEU
from sacrebleu.metrics.chrf import CHRF

from factloom.evaluation.metrics.base import Counts, References


class _Sacre:
    """sacreBLEU gives out counts only through the two methods that its own significance tests use."""

    def __init__(self, metric: Any, references: References) -> None:
        self._metric, self._references = metric, references
        # A metric has no signature until it has scored something.
        metric.corpus_score([""], [["."]])
        settings = str(metric.get_signature()).split("|")
        self.signature = "|".join(part for part in settings if not part.startswith("nrefs:"))

    def count(self, texts: Sequence[str]) -> Counts:
        # Row by row, since the n-grams of all references at once take gigabytes on a large test.
        lines = [
            self._metric._extract_corpus_statistics([text], [[one] for one in references])[0]
            for text, references in zip(texts, self._references, strict=True)
        ]
        return np.array(lines, dtype=float)

    def score(self, total: Counts) -> float:
        return float(self._metric._compute_score_from_stats([round(n) for n in total.tolist()]).score)


class Bleu(_Sacre):
    name = "bleu"

    def __init__(self, references: References) -> None:
        super().__init__(BLEU(lowercase=True, force=True), references)


class Chrf(_Sacre):
    name = "chrf"

    def __init__(self, references: References) -> None:
        super().__init__(CHRF(), references)
