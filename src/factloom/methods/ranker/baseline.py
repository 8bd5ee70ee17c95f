"""The baseline of Kondadadi, Howald and Schilder (2013), section 4.

It takes the most frequent unit at each position and that unit's most frequent template, up to the
archive's mean number of sentences, rounded up. What would not be true of the row is passed over.
"""

import math

import numpy as np

from factloom.core.results import Options
from factloom.methods.ranker.bank import RankedBank
from factloom.methods.ranker.drafts import Drafting, GrowingText
from factloom.methods.ranker.features import SoFar
from factloom.methods.ranker.filtering import Floats, Ints
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan


class BaselinePlanner:
    def __init__(self, parts: Parts, options: Options) -> None:
        self.bank = RankedBank(parts)
        self.sentences = math.ceil(self.bank.statistics.ranking.sentences)

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        drafting, draft = Drafting(self.bank, brief, self._scores), GrowingText()
        while len(draft.sentences) < self.sentences and (choice := next(drafting.choices(draft), None)):
            draft = choice.draft
        return [Plan(draft.sentences)] if draft.sentences else []

    def _scores(self, numbers: Ints, so_far: SoFar, unused: Floats) -> Floats:
        known = self.bank.statistics
        counts = [known.unit_runs.count((unit,), so_far.position) for unit in range(len(known.units))]
        ranks = np.argsort(np.argsort(-np.array(counts), kind="stable"))
        # The bank is in order of frequency, so within a unit the lowest number is the likeliest.
        return -(ranks[self.bank.units[numbers]] * len(self.bank.entries) + numbers).astype(np.float64)
