"""Plans made ready to print, and the draw among them."""

import math
from bisect import bisect
from collections.abc import Hashable, Sequence
from hashlib import blake2b
from itertools import accumulate

from factloom.core.facts import Facts
from factloom.core.results import Result
from factloom.planning.plans import Brief, Plan
from factloom.surface.scripts import Script, Surface
from factloom.writing.choosing import left_out

# At variety 1, a plan that is e⁴ times less likely than the best is drawn a third as often.
_HOTTEST = 4.0


class Draft:
    """A whole text, ready to be filled from any row that it was made for."""

    __slots__ = ("_script", "context", "plan", "unsaid")

    def __init__(self, plan: Plan, brief: Brief) -> None:
        self.plan = plan
        self._script: Script | None = None
        self.unsaid, self.context = left_out(brief, plan.said)

    def printed(self, surface: Surface, facts: Facts, row_id: str, explain: bool) -> Result:
        script = self._script = self._script or surface.compile(self.plan.sentences, facts)
        unsaid, context = self.unsaid, self.context
        if not explain:
            return Result(
                row_id, script.text(facts), "partial" if unsaid else "complete", unsaid, context, None
            )
        text, spans = script.explain(facts)
        notes = dict(self.plan.notes) or None
        return Result(row_id, text, "partial" if unsaid else "complete", unsaid, context, None, spans, notes)


class Choice:
    """The drafts for a row, with the running total of their chances."""

    __slots__ = ("drafts", "left_out", "totals")

    def __init__(self, brief: Brief, plans: Sequence[Plan], variety: float) -> None:
        self.drafts = [Draft(plan, brief) for plan in plans]
        self.left_out = left_out(brief, frozenset())
        heat = _HOTTEST * variety**2 or 1.0
        best = max((plan.score for plan in plans), default=0.0)
        self.totals = list(accumulate(math.exp((plan.score - best) / heat) for plan in plans))

    def draw(self, facts: Facts, seed: int) -> Draft:
        """By a chance that depends on the seed and the row's values alone."""
        if len(self.drafts) == 1:
            return self.drafts[0]
        row = "\0".join([str(seed), *[fact.value for fact in facts]])
        chance = int.from_bytes(blake2b(row.encode(errors="replace"), digest_size=4).digest()) / 2**32
        return self.drafts[bisect(self.totals, chance * self.totals[-1], hi=len(self.totals) - 1)]


class Searched:
    """What the method found for one shape of row.

    Plain wording depends on more of a value than the shape holds ("1 bedroom"). So `choices` are kept by
    the traits of the `open` facts, which it may have to say; where the plans say everything, there is one.
    """

    __slots__ = ("choices", "gave_up", "open", "plans")

    def __init__(self, plans: list[Plan], open_facts: tuple[int, ...] = (), gave_up: bool = False) -> None:
        self.plans, self.open, self.gave_up = plans, open_facts, gave_up
        self.choices: dict[Hashable, Choice] = {}
