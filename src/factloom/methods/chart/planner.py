"""`--method chart`: the paper's one sentence, and more where the archive's texts have several."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.results import Notes, Options
from factloom.methods.chart.instances import InstanceBase
from factloom.methods.chart.realiser import Realised, follows, realise
from factloom.methods.chart.settings import ChartSettings
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan

# Scores lie between 0 and 1. At this scale a tenth of the cosine is worth about one unit of a log.
_SCALE = 30.0


class ChartPlanner:
    def __init__(self, parts: Parts, options: Options, settings: ChartSettings | None = None) -> None:
        self.parts, self.base = parts, InstanceBase(parts)
        self.settings = settings or ChartSettings(coverage_weight=options.coverage_weight)

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        opening = realise(self.base, brief, (), count, self.settings)
        sequels: dict[frozenset[int], Realised] = {}
        plans = []
        for rank, first in enumerate(opening.sentences):
            sentences, steps = [first], [(opening, rank)]
            while self.base.several and (found := self._sequel(brief, sentences, sequels)).sentences:
                sentences.append(found.sentences[0])
                steps.append((found, 0))
            plans.append(
                Plan(tuple(sentences), _SCALE * opening.outcome.best[rank].score, self._notes(steps))
            )
        return plans

    def sentences(self, brief: Brief, before: Sequence[Bound], count: int, edges: int) -> list[Bound]:
        """The best next sentences for the facts not yet said, building at most `edges` edges."""
        return list(realise(self.base, brief, before, count, replace(self.settings, edges=edges)).sentences)

    def _sequel(
        self, brief: Brief, before: Sequence[Bound], found: dict[frozenset[int], Realised]
    ) -> Realised:
        """Openings that say the same facts share their sequel, as long as it reads rightly after each."""
        said = Plan(tuple(before)).said
        known = found.get(said)
        if known is None or not all(follows(one, brief, before) for one in known.sentences):
            known = found[said] = realise(self.base, brief, before, 1, self.settings)
        return known

    def _notes(self, steps: Sequence[tuple[Realised, int]]) -> Notes:
        """The cosine is the mean over the sentences; each of them has its own nearest neighbour."""
        chosen = [found.outcome.best[rank] for found, rank in steps]
        uncovered = 1.0
        for candidate in chosen:
            uncovered *= 1 - candidate.coverage
        return {
            "cosine": round(sum(candidate.cosine for candidate in chosen) / len(chosen), 3),
            "coverage": round(1 - uncovered, 3),
            "nearest": ", ".join(self.parts.bank[one.nearest].sources[0] for one in chosen),
            "edge_bound_reached": any(found.outcome.bounded for found, _ in steps),
        }
