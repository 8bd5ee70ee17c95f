"""Plans made ready to print, and the draw among them."""

import math
from bisect import bisect
from collections.abc import Hashable, Sequence
from hashlib import blake2b
from itertools import accumulate

from msgspec.structs import astuple

from factloom.core.bound import Bound
from factloom.core.facts import Facts
from factloom.core.results import Result, Status
from factloom.planning.plans import Brief, Plan
from factloom.proof.check.points import Point
from factloom.surface.layout import Page, Printed
from factloom.surface.scripts import Script, Surface, ends_open
from factloom.writing.choosing import left_out

# At variety 1, a plan that is e⁴ times less likely than the best is drawn a third as often.
_HOTTEST = 4.0
# Other wording is taken for the sake of a change only if it is at most e⁴ times less likely.
_WORTH_A_CHANGE = 4.0


class Draft:
    """A whole text, ready to be filled from any row that it was made for."""

    __slots__ = ("_pieces", "_whole", "context", "plan", "unsaid")

    def __init__(self, plan: Plan, brief: Brief) -> None:
        self.plan = plan
        self._whole: Script | None = None
        self._pieces: list[tuple[Script, Printed]] | None = None
        self.unsaid, self.context = left_out(brief, plan.said)

    def printed(self, page: Page, surface: Surface, facts: Facts, row_id: str, explain: bool) -> Result:
        unsaid, context = self.unsaid, self.context
        status: Status = "partial" if unsaid else "complete"
        # One paragraph with no markup, which most texts are, is one script.
        if not (self._whole or self._pieces) and page.leaves_as_it_is([_blank(r) for r in self._runs()]):
            self._whole = surface.compile(self.plan.sentences, facts)
        if self._whole and not explain:
            return Result(row_id, self._whole.text(facts), status, unsaid, context, None)
        if self._whole:
            text, spans = self._whole.explain(facts)
        else:
            text, spans = page.set(self.sentences(surface, facts, explain))
        notes = (dict(self.plan.notes) or None) if explain else None
        return Result(row_id, text, status, unsaid, context, None, spans if explain else None, notes)

    def sentences(self, surface: Surface, facts: Facts, explain: bool) -> list[Printed]:
        """For a `Page` to set, alone or after those of another plan."""
        if self._pieces is None:
            self._pieces = [(surface.compile(run, facts), _blank(run)) for run in self._runs()]
        return [
            Printed(*(script.explain(facts) if explain else (script.text(facts), ())), *astuple(own)[2:])
            for script, own in self._pieces
        ]

    def _runs(self) -> list[list[Bound]]:
        """Clauses that a semicolon joins are one sentence."""
        runs: list[list[Bound]] = []
        for sentence in self.plan.sentences:
            if runs and ends_open(runs[-1][-1]) and not sentence.block:
                runs[-1].append(sentence)
            else:
                runs.append([sentence])
        return runs


def _blank(run: Sequence[Bound]) -> Printed:
    fields = tuple(field for one in run for field in one.template.says)
    return Printed("", (), fields, run[0].block, run[0].opens)


class Choice:
    """The drafts for a row, with the running total of their chances.

    They hold for a row that passes the read-back's `tests`. Its `objection` tells why it left none.
    """

    __slots__ = ("drafts", "left_out", "objection", "tests", "totals")

    def __init__(self, brief: Brief, plans: Sequence[Plan], variety: float) -> None:
        self.drafts = [Draft(plan, brief) for plan in plans]
        self.left_out = left_out(brief, frozenset())
        self.tests: tuple[Point, ...] = ()
        self.objection = ""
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

    def following(self, last: Draft | None, facts: Facts, seed: int, turn: int, varied: bool) -> Draft:
        """The draft for a passage: the one drawn, or the next that does not open as the `last` did."""
        first = (self.drafts.index(self.draw(facts, seed)) if varied else 0) + turn
        drafts = [self.drafts[(first + n) % len(self.drafts)] for n in range(len(self.drafts))]
        likely = (d for d in drafts if d.plan.score > drafts[0].plan.score - _WORTH_A_CHANGE)
        return next((d for d in likely if not last or _opening(d) != _opening(last)), drafts[0])


def _opening(draft: Draft) -> str:
    """The first word of a draft that is no slot."""
    return next((term for term in draft.plan.sentences[0].template.terms if term.isalpha()), "")


class Searched:
    """What the method found for one shape of row.

    Plain wording depends on more of a value than the shape holds ("1 bedroom"). So `choices` are kept by
    the traits of the `open` facts, which it may have to say; where the plans say everything, there is one.
    """

    __slots__ = ("choices", "gave_up", "open", "plans")

    def __init__(self, plans: list[Plan], open_facts: tuple[int, ...] = (), gave_up: bool = False) -> None:
        self.plans, self.open, self.gave_up = plans, open_facts, gave_up
        self.choices: dict[Hashable, Choice] = {}
