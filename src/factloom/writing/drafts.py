"""Plans made ready to print, and the draw among them."""

import math
from array import array
from bisect import bisect
from collections.abc import Callable, Iterable, Iterator, Sequence
from hashlib import blake2b
from itertools import accumulate
from operator import attrgetter

from msgspec.structs import astuple

from factloom.core.bound import Bound
from factloom.core.facts import Facts
from factloom.core.results import Result, Status
from factloom.planning.plans import Brief, Plan
from factloom.surface.layout import Page, Printed
from factloom.surface.scripts import Script, Surface, ends_open
from factloom.writing.choosing import left_out
from factloom.writing.read_back import Proofed, ReadBack

# At variety 1, a plan that is e⁴ times less likely than the best is drawn a third as often.
_HOTTEST = 4.0
_HASH, _VALUE = blake2b(digest_size=4), attrgetter("value")


class Draft:
    """A whole text, ready to be filled from any row that it was made for."""

    __slots__ = ("_pieces", "_whole", "always_sound", "context", "plan", "proof", "unsaid")

    def __init__(self, plan: Plan, brief: Brief) -> None:
        self.plan = plan
        self.proof: Proofed | None = None
        self.always_sound = False
        self._whole: Script | None = None
        self._pieces: list[tuple[Script, Printed]] | None = None
        self.unsaid, self.context = left_out(brief.facts, brief.wanted, plan.said)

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
    # How it ends bears on the layout too.
    return Printed(run[-1].template.terms[-1], (), fields, run[0].block, run[0].opens)


class Choice:
    """The drafts for the rows of one shape. Each is read back once, when a row first needs it.

    `read` is given a plan and its place among them. `gave_up` tells of a search cut short.
    """

    __slots__ = ("_brief", "_heat", "_read", "_read_back", "_totals", "drafts", "gave_up")

    def __init__(
        self,
        brief: Brief,
        plans: Sequence[Plan],
        variety: float,
        read_back: ReadBack,
        read: Callable[[Plan, int], Proofed],
        gave_up: bool,
    ) -> None:
        self._brief, self._read_back, self._read = brief, read_back, read
        self.drafts, self.gave_up = [Draft(plan, brief) for plan in plans], gave_up
        self._heat = _HOTTEST * variety**2 or 1.0
        self._totals = self._running_totals(self.drafts)

    @property
    def left_out(self) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """By a row that gets no text."""
        return left_out(self._brief.facts, self._brief.wanted, ())

    def draw(self, facts: Facts, seed: int) -> Draft | None:
        """A draft that is sound for this row, by a chance that depends on the seed and its values alone."""
        if len(self.drafts) < 2:
            return next(self.sound(self.drafts, facts), None)
        hashed = _HASH.copy()
        hashed.update("\0".join([str(seed), *map(_VALUE, facts)]).encode("utf-8", "replace"))
        bits, totals = int.from_bytes(hashed.digest()), self._totals
        draft = self.drafts[bisect(totals, bits / 2**32 * totals[-1], 0, len(totals) - 1)]
        if draft.always_sound or not self._fault(draft, facts):
            return draft
        if not (sound := list(self.sound(self.drafts, facts))):
            return None
        # The high bits chose the faulty draft, and the low ones owe nothing to that.
        totals = self._running_totals(sound)
        return sound[bisect(totals, bits % 2**16 / 2**16 * totals[-1], 0, len(totals) - 1)]

    def sound(self, drafts: Iterable[Draft], facts: Facts) -> Iterator[Draft]:
        return (draft for draft in drafts if draft.always_sound or not self._fault(draft, facts))

    def objection(self, facts: Facts) -> str:
        """Why a row that had drafts could draw none."""
        return f"no text passed its read-back: {self._fault(self.drafts[0], facts)}" if self.drafts else ""

    def _fault(self, draft: Draft, facts: Facts) -> str:
        if (proof := draft.proof) is None:
            proof = draft.proof = self._read(draft.plan, self.drafts.index(draft))
            draft.always_sound = not (proof.fault or proof.tests)
        return self._read_back.objection(proof, facts)

    def _running_totals(self, drafts: Sequence[Draft]) -> Sequence[float]:
        best = max((draft.plan.score for draft in drafts), default=0.0)
        return array("d", accumulate(math.exp((draft.plan.score - best) / self._heat) for draft in drafts))
