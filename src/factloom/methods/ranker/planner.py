"""The generator of Kondadadi, Howald and Schilder (2013), section 3.5.

At each position, the templates that the remaining data can fill are scored by the ranking SVM, and
the best is taken. That greedy text is the first plan. Further plans depart from it in order of
regret: the score given up, at each choice, against the best sentence there. The weights are scaled to
log odds, so minus the regret is a log probability relative to the greedy text.
"""

import heapq
from collections.abc import Iterator
from itertools import count as counting

import numpy as np

from factloom.core.results import Options
from factloom.methods.ranker.bank import RankedBank
from factloom.methods.ranker.drafts import Drafting, GrowingText, NextSentence
from factloom.methods.ranker.features import SoFar, Weighted
from factloom.methods.ranker.filtering import Floats, Ints
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan

# Texts that repeat another or say less are passed over, but only this many for each plan asked for.
_TRIES = 3


class RankerPlanner:
    def __init__(self, parts: Parts, options: Options) -> None:
        self.bank = bank = RankedBank(parts)
        self.weighted = weighted = Weighted(bank.statistics)
        self._sizes = np.array(
            [weighted.per_word * e.words + weighted.per_fact * len(e.says) for e in bank.entries], np.float64
        )
        self._by_position: dict[int, Floats] = {}
        self._followers: dict[int, list[int]] = {}
        for run in bank.statistics.template_runs.counts:
            if len(run) == 2:
                self._followers.setdefault(int(run[0]), []).append(int(run[1]))

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        found: dict[object, Plan] = {}
        most_missing = len(brief.facts)
        drafts = _by_regret(Drafting(self.bank, brief, self.scores))
        for _, (regret, draft) in zip(range(count * _TRIES), drafts, strict=False):
            plan = Plan(draft.sentences, -regret, {"units": self._unit_names(draft)})
            missing = len(plan.missing(brief))
            if draft.sentences and missing <= most_missing:
                most_missing = most_missing if found else missing
                wording = tuple((s.template.terms, s.fills) for s in draft.sentences)
                found.setdefault(wording, plan)
            if len(found) == count:
                break
        return list(found.values())

    def scores(self, numbers: Ints, so_far: SoFar, unused: Floats) -> Floats:
        """The SVM's score of each template as the next sentence, but for a term that is equal for all."""
        weighted, units = self.weighted, self.bank.units[numbers]
        of_unit = np.zeros(len(self.bank.statistics.units))
        for unit in np.unique(units).tolist():
            of_unit[unit] = weighted.of_unit(unit, so_far)
        scores: Floats = self._own_scores(numbers, so_far.position) + of_unit[units]
        scores += weighted.per_unused * unused
        if so_far.templates:
            for at in np.flatnonzero(np.isin(numbers, self._followers.get(so_far.templates[-1], []))):
                scores[at] += weighted.of_sequence(int(numbers[at]), so_far)
        return scores

    def _own_scores(self, numbers: Ints, position: int) -> Floats:
        """The part that depends on the template and its position alone, worked out when first needed."""
        place = self.bank.statistics.place(position)
        if place not in self._by_position:
            self._by_position[place] = np.full(len(self._sizes), np.nan)
        known = self._by_position[place]
        for n in numbers[np.isnan(known[numbers])].tolist():
            known[n] = self._sizes[n] + self.weighted.of_template(n, self.bank.entries[n], place)
        return known[numbers]

    def _unit_names(self, draft: GrowingText) -> str:
        return "; ".join(self.bank.statistics.units[self.bank.units[n]].name for n in draft.numbers)


class _Fork:
    """A place in a text where other sentences than the `best` could have been taken."""

    def __init__(self, regret: float, best: NextSentence, others: Iterator[NextSentence]) -> None:
        self.regret, self.best, self.others = regret, best, others

    def next(self) -> tuple[float, GrowingText] | None:
        choice = next(self.others, None)
        if choice is None or choice.fallback > self.best.fallback:
            return None
        return self.regret + self.best.score - choice.score, choice.draft


def _by_regret(drafting: Drafting) -> Iterator[tuple[float, GrowingText]]:
    """Finished texts, the greedy one first."""
    order = counting()
    queue: list[tuple[float, int, GrowingText, list[_Fork]]] = [(0.0, next(order), GrowingText(), [])]
    while queue:
        regret, _, draft, forks = heapq.heappop(queue)
        while best := next(choices := drafting.choices(draft), None):
            forks.append(_Fork(regret, best, choices))
            draft = best.draft
        yield regret, draft
        for fork in forks:
            if other := fork.next():
                heapq.heappush(queue, (other[0], next(order), other[1], [fork]))
