"""Writes a row with lists of records passage by passage, each with a shape and a search of its own."""

from collections.abc import Container, Iterator
from functools import cached_property

from msgspec.structs import replace

from factloom.core.conditions import Indexed
from factloom.core.facts import Facts
from factloom.core.results import Options, Result, refusal
from factloom.model.parts import Parts
from factloom.planning.plans import Plan
from factloom.surface.layout import Page
from factloom.surface.scripts import Surface
from factloom.writing.choosing import Chooser, left_out
from factloom.writing.drafts import Choice, Draft
from factloom.writing.intake import Shaped
from factloom.writing.passages import Outliner, Passage
from factloom.writing.searching import Searcher
from factloom.writing.shapes import Shapes

# Other wording is taken for the sake of a change only if it is at most e⁴ times less likely.
_WORTH_A_CHANGE = 4.0


class Documents:
    def __init__(
        self, parts: Parts, shapes: Shapes, chooser: Chooser, searcher: Searcher, surface: Surface, page: Page
    ) -> None:
        self._parts, self._shapes, self._chooser, self._searcher = parts, shapes, chooser, searcher
        self._surface, self._page = surface, page

    def write(
        self, facts: Facts, row_id: str, options: Options, turn: int = 0, dropped: Container[str] = ()
    ) -> Result:
        """The text in its wording of this `turn`, less the facts at the paths `dropped`."""
        drafts, explain = list(self._drafts(facts, options, turn, dropped)), options.explain
        printed = [
            one for draft, part in drafts for one in draft.sentences(self._surface, part.facts, explain)
        ]
        said = {part.places[n] for draft, part in drafts for n in draft.plan.said}
        unsaid, context = left_out(self._chooser.brief(Indexed.of(facts)), frozenset(said))
        if not printed:
            return refusal(row_id, self._chooser.why_not(facts), unsaid, context)
        text, spans = self._page.set(printed)
        result = Result(row_id, text, "partial" if unsaid else "complete", unsaid, context, None)
        return (
            replace(result, spans=spans, notes=dict(drafts[0][0].plan.notes) or None) if explain else result
        )

    def plan(self, facts: Facts, options: Options) -> Plan:
        drafts = self._drafts(facts, options)
        return Plan(tuple(one.among(part.places) for draft, part in drafts for one in draft.plan.sentences))

    def _drafts(
        self, facts: Facts, options: Options, turn: int = 0, dropped: Container[str] = ()
    ) -> Iterator[tuple[Draft, Passage]]:
        passages = [] if self._chooser.objection(facts) else self._outliner.passages(facts, dropped)
        around, last = self._shapes.of_row(Indexed.of(facts)), None
        for part in passages:
            shape = self._shapes.of(part.facts), around, part.roles, part.hoped, part.opens, part.closes
            choice, drawn = self._searcher.drawn(Shaped(part.facts, shape, passage=part), options.seed)
            if drawn:
                first = choice.drafts.index(drawn) if options.variety else 0
                last = _following(last, choice, part.facts, first + turn)
                yield last, part

    @cached_property
    def _outliner(self) -> Outliner:
        return Outliner(self._parts)


def _following(last: Draft | None, choice: Choice, facts: Facts, first: int) -> Draft:
    """The first sound draft from `first` on; or the next that does not open as the `last` did."""
    first %= len(choice.drafts)
    drafts = choice.drafts[first:] + choice.drafts[:first]
    own = next(choice.sound(drafts, facts))
    likely = (d for d in drafts if d.plan.score > own.plan.score - _WORTH_A_CHANGE)
    return next(choice.sound((d for d in likely if not last or _opening(d) != _opening(last)), facts), own)


def _opening(draft: Draft) -> str:
    """The first word of a draft that is no slot."""
    return next((term for term in draft.plan.sentences[0].template.terms if term.isalpha()), "")
