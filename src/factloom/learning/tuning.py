"""Learn the weights of whole texts from the archive itself.

Some rows are held out, and a phrase book is made without them. It writes several texts for each, and
the weights are those under which the likeliest texts are closest to what the archive's writers
wrote: in BLEU, and in their number of sentences. The usual weights serve as a prior, so that a few
rows cannot move them far.
"""

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray
from sacrebleu.metrics.bleu import BLEU
from scipy.optimize import minimize
from scipy.special import softmax

from factloom.core.progress import Progress
from factloom.core.results import Options
from factloom.methods.auto import AutoPlanner
from factloom.methods.auto.induction.book import Replay
from factloom.methods.auto.offers import Taste
from factloom.methods.auto.records import Weights
from factloom.model.parts import Parts
from factloom.surface.scripts import Surface
from factloom.writing.writer import Writer

Array = NDArray[np.float64]

_FEWEST = 25
_WIDTH, _TEXTS = 10, 24
# BLEU points lost for each sentence more or fewer than the writers took.
_PER_SENTENCE = 4.0
# How far each weight may move for one point of BLEU on one hundred rows.
_SPREAD = np.array(astuple(Weights(words=0.25, sentences=1.5, consensus=0.3, ranker=0.3)))


def fit_weights(parts: Parts, rows: list[list[Replay]], progress: Progress) -> Weights:
    """`parts` is a model whose phrase book has not seen `rows`."""
    if len(rows) < _FEWEST:
        return Weights()
    candidates = _Candidates(parts)
    for done, texts in enumerate(rows, 1):
        candidates.add(texts)
        progress("Tuning", done, len(rows))
    if not candidates.rows:
        return Weights()
    prior = 100 / len(candidates.rows)

    def loss(steps: Array) -> float:
        return prior * float(steps @ steps) - candidates.closeness(steps * _SPREAD)

    steps = minimize(loss, np.zeros(len(_SPREAD)), method="Powell", options={"xtol": 0.02, "ftol": 1e-4}).x
    return Weights(*(round(float(weight), 2) for weight in astuple(Weights()) + steps * _SPREAD))


class _Candidates:
    """For each row, the scores of its candidate texts, their features, and their counts for BLEU."""

    def __init__(self, parts: Parts) -> None:
        self._planner, self._surface = AutoPlanner(parts, Options()), Surface(parts)
        self._writer = Writer(parts, Options(method="baseline"))
        self._bleu = BLEU(lowercase=True, effective_order=True)
        self.rows: list[tuple[Array, Array, Array]] = []

    def add(self, texts: list[Replay]) -> None:
        facts = texts[0][0][0].example.facts
        references = [replay[0][0].example.text for replay in texts]
        usual = float(np.mean([sum(bool(uses) for _, uses in replay) for replay in texts]))
        found = self._planner.candidates(self._writer.brief(facts), _WIDTH, _TEXTS, Taste(Weights()))
        counts = []
        for candidate in found:
            text = self._surface.compile(candidate.sentences, facts).text(facts)
            bleu = self._bleu.sentence_score(text, references)
            counts.append(
                [*bleu.counts, *bleu.totals, bleu.sys_len, bleu.ref_len, len(candidate.sentences) - usual]
            )
        if found:
            scores = [candidate.score for candidate in found]
            features = [astuple(candidate.features) for candidate in found]
            self.rows.append((np.array(scores), np.array(features), np.array(counts, dtype=float)))

    def closeness(self, change: Array) -> float:
        """From the counts to be expected if each weight were changed so. They vary smoothly with it."""
        sums = sum(
            softmax(2 * (scores + features @ change)) @ counts for scores, features, counts in self.rows
        )
        matches, totals, (length, due, extra) = np.split(np.asarray(sums), [4, 8])
        precision = np.exp(np.mean(np.log((matches + 1) / (totals + 1))))
        bleu = 100 * precision * np.exp(min(0.0, 1 - due / max(length, 1.0)))
        return float(bleu - _PER_SENTENCE * abs(extra) / len(self.rows))
