"""From a row to its text: read → screen → choose → plan → add plain wording and lines → read back → print.

The search is made once for each shape of row, so most rows go from reading straight to the draw.
"""

import math
from collections.abc import Container, Hashable, Iterator
from copy import copy
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Indexed
from factloom.core.errors import InputError
from factloom.core.facts import Data, Facts, Link, facts_of
from factloom.core.results import Options, Result, refusal
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Budget, OverBudgetError, Plan
from factloom.planning.roles import role_of
from factloom.surface.layout import Page
from factloom.surface.scripts import Surface
from factloom.writing.choosing import Chooser, left_out
from factloom.writing.drafts import Choice, Draft, Searched
from factloom.writing.length import Length
from factloom.writing.lines import Lines
from factloom.writing.memory import Memory
from factloom.writing.own_wording import with_claims_read
from factloom.writing.passages import Outliner, Passage
from factloom.writing.planners import check_options, planner_for
from factloom.writing.read_back import ReadBack
from factloom.writing.screening import Screen, Screened
from factloom.writing.shapes import Shapes
from factloom.writing.unused import set_apart, unused_columns

if TYPE_CHECKING:
    from factloom.writing.corrections.planner import TaughtPlanner

_SHAPES_REMEMBERED, _CHOICES_OF_A_SHAPE = 2048, 256
# At variety 1, this many plans are drawn from.
_MOST_PLANS = 32
# Enough for a long run of items to take turns.
_PLANS_OF_A_PASSAGE = 6
# The budget of one search: a few seconds, and many times what the longest rows of real archives take.
_STEPS = 1_000_000
_GAVE_UP = "the search ran out of steps before it found the archive's wording for so many values"


class _Read(Struct, gc=False):
    """A row's facts and shape, the paths of the columns that no wording uses, and what screening found."""

    facts: Facts
    shape: Hashable
    unused: tuple[str, ...]
    screened: Screened | None = None
    passage: Passage | None = None


class Writer:
    """Writes with one model and one set of options. Threads may share it."""

    def __init__(self, parts: Parts, options: Options) -> None:
        check_options(options)
        parts = with_claims_read(parts)
        self.parts, self.options = parts, options
        self.taught = _taught_planner(parts)
        self._unused = unused_columns(parts)
        self._screen = Screen(parts)
        self._shapes = Shapes(parts, self._screen)
        self._chooser = Chooser(parts, self._shapes)
        self._planner = planner_for(parts, options)
        self._searches = Memory[Searched](_SHAPES_REMEMBERED)
        self._read_back = ReadBack(parts)
        self._surface, self._page = Surface(parts), Page(parts.layout, options.layout)
        self._lines = Lines(parts, lambda: self._plain)
        self._length = Length(parts, self._page, options) if options.max_words or options.max_chars else None

    def varied(self, seed: int, explain: bool) -> "Writer":
        """A writer that shares this one's searches, on which neither option bears."""
        other = copy(self)
        other.options = replace(self.options, seed=seed, explain=explain)
        return other

    def write(self, data: Data, row_id: str = "1") -> Result:
        try:
            row = self._read(data)
            result = self._whole(row, row_id)
            if self._length and self._length.excess(result.text) and (plan := self.plan(data)):
                seed = self.options.seed
                rewrite = partial(self.varied(seed, explain=True)._document, row, row_id, seed)
                return self._length.shortened(result, plan, self.brief(Indexed.of(row.facts)), rewrite)
        except InputError as error:
            return refusal(row_id, str(error))
        return result

    def _whole(self, row: _Read, row_id: str) -> Result:
        if row.shape is None:
            return self._document(row, row_id, self.options.seed)
        searched, choice = self._sound(row)
        if choice.drafts:
            draft = choice.draw(row.facts, self.options.seed)
            result = draft.printed(self._page, self._surface, row.facts, row_id, self.options.explain)
        else:
            reason = choice.objection or self._chooser.why_not(row.facts)
            result = refusal(row_id, reason, *choice.left_out)
        return (
            self._accounted(result, row, searched)
            if row.unused or row.screened or searched.gave_up
            else result
        )

    def alternatives(self, data: Data, count: int, row_id: str = "1") -> list[Result]:
        """The best distinct texts, best first; or the one refusal."""
        if count < 1:
            raise InputError(f"cannot give {count} texts", "count", "Ask for 1 or more.")
        first = self.write(data, row_id)
        if first.text is None or self._length:
            return [first]
        row = self._read(data)
        if row.shape is None:
            others = (self._document(row, row_id, self.options.seed, turn) for turn in range(2 * count))
            return list({result.text: result for result in others}.values())[:count]
        brief = self.brief(row.facts)
        searched = self._search(brief, count + count // 2)
        results: dict[str | None, Result] = {}
        for draft in self._choice(searched, row).drafts:
            result = draft.printed(self._page, self._surface, row.facts, row_id, self.options.explain)
            results.setdefault(result.text, self._accounted(result, row, searched))
        return list(results.values())[:count] or [first]

    def plan(self, data: Data) -> Plan | None:
        """The plan behind the text that `write` gives."""
        try:
            row = self._read(data)
        except InputError:
            return None
        if row.shape is None:
            drafts = [
                (draft, part.passage.places)
                for draft, part in self._drafts(row, self.options.seed)
                if part.passage
            ]
            return Plan(tuple(s.among(places) for draft, places in drafts for s in draft.plan.sentences))
        _, choice = self._sound(row)
        return choice.draw(row.facts, self.options.seed).plan if choice.drafts else None

    def facts(self, data: Data) -> Facts:
        return facts_of(data, self.parts.profile.schema)

    def shaped(self, data: Data) -> tuple[Facts, Hashable]:
        """The facts that a plan is made from, and their shape."""
        row = self._read(data)
        return row.facts, row.shape

    def brief(self, facts: Facts) -> Brief:
        return self._chooser.brief(facts)

    def _read(self, data: Data) -> _Read:
        used, unused = set_apart(data, self._unused)
        if glance := self._shapes.at_a_glance(used):
            return _Read(*glance, unused)
        screened = self._screen.screened(self.facts(used))
        remarkable = screened if screened.rejected or screened.warnings else None
        listed = self.parts.outline.places and any(fact.link is Link.ITEM for fact in screened.facts)
        return _Read(screened.facts, None if listed else self._shapes.of(screened.facts), unused, remarkable)

    def _document(
        self, row: _Read, row_id: str, seed: int, turn: int = 0, dropped: Container[str] = ()
    ) -> Result:
        """A row with lists of records, or less the facts at the paths `dropped`, passage by passage."""
        drafts = list(self._drafts(row, seed, turn, dropped))
        explain = self.options.explain
        printed = [
            one for draft, part in drafts for one in draft.sentences(self._surface, part.facts, explain)
        ]
        said = {part.passage.places[n] for draft, part in drafts if part.passage for n in draft.plan.said}
        unsaid, context = left_out(self.brief(Indexed.of(row.facts)), frozenset(said))
        if printed:
            text, spans = self._page.set(printed)
            result = Result(row_id, text, "partial" if unsaid else "complete", unsaid, context, None)
            if explain:
                result = replace(result, spans=spans, notes=dict(drafts[0][0].plan.notes) or None)
        else:
            result = refusal(row_id, self._chooser.why_not(row.facts), unsaid, context)
        return self._accounted(result, row, Searched([]))

    def _drafts(
        self, row: _Read, seed: int, turn: int = 0, dropped: Container[str] = ()
    ) -> Iterator[tuple[Draft, _Read]]:
        """A run of items does not open two of its sentences alike, where there is another way."""
        passages = [] if self._chooser.objection(row.facts) else self._outliner.passages(row.facts, dropped)
        around, last = self._shapes.of_row(Indexed.of(row.facts)), None
        for passage in passages:
            shape = (
                self._shapes.of(passage.facts),
                around,
                passage.roles,
                passage.hoped,
                passage.opens,
                passage.closes,
            )
            part = _Read(passage.facts, shape, (), passage=passage)
            if (choice := self._sound(part)[1]).drafts:
                last = choice.following(last, passage.facts, seed, turn, varied=bool(self.options.variety))
                yield last, part

    @cached_property
    def _outliner(self) -> Outliner:
        return Outliner(self.parts)

    def _sound(self, row: _Read) -> tuple[Searched, Choice]:
        """Plans that fail their read-back give way to those of a wider search, and then to plain wording."""
        searched = self._searches.get(row.shape) or self._searched(row)
        choice = self._choice(searched, row)
        if choice.objection:
            for search in (self._wider, self._plain_only):
                spare = self._searches.once((search.__name__, row.shape), partial(search, row))
                if (other := self._choice(spare, row)).drafts:
                    return spare, other
        return searched, choice

    def _wider(self, row: _Read) -> Searched:
        return self._search(self._chooser.brief(row.facts, row.passage), _MOST_PLANS, row.passage)

    def _plain_only(self, row: _Read) -> Searched:
        brief = _without_hopes(self._chooser.brief(row.facts, row.passage), row.passage)
        return Searched([Plan(())], self._plain.depends_on(brief, Plan(()).missing(brief)))

    def _searched(self, row: _Read) -> Searched:
        count = 1 + math.ceil(self.options.variety**2 * (_MOST_PLANS - 1))
        count = max(count, _PLANS_OF_A_PASSAGE) if row.passage else count
        return self._searches.once(
            row.shape, lambda: self._search(self._chooser.brief(row.facts, row.passage), count, row.passage)
        )

    def _search(self, brief: Brief, count: int, passage: Passage | None = None) -> Searched:
        """The method's plans. Variety never costs a fact, so only the most complete are kept."""
        if not passage and self._chooser.objection(brief.facts):
            return Searched([])
        gave_up = False
        try:
            bounded = replace(brief, budget=Budget(_STEPS))
            plans = self.taught.plans(bounded, count, self._planner) if self.taught else []
            plans = plans or self._planner.plans(self._lines.prose(bounded), count)
        except OverBudgetError:
            plans, gave_up = [], True
        plans = _most_complete(plans, brief) or [Plan(())]
        brief = _without_hopes(brief, passage)
        missing = frozenset[int]().union(*(plan.missing(brief) for plan in plans))
        if not missing:
            return Searched([plan for plan in plans if plan.sentences])
        return Searched(plans, self._plain.depends_on(brief, missing), gave_up)

    def _choice(self, searched: Searched, row: _Read) -> Choice:
        facts = row.facts
        traits = tuple([self._plain.traits(facts[n]) for n in searched.open]) if searched.open else ()
        choice = searched.choices.get(traits) or self._proofread(searched, row, traits)
        if choice.tests and any(failed := tuple([bool(test.failed(facts)) for test in choice.tests])):
            key = traits, failed
            return searched.choices.get(key) or self._proofread(searched, row, key, tested=True)
        return choice

    def _proofread(self, searched: Searched, row: _Read, key: Hashable, tested: bool = False) -> Choice:
        """The plans that hold for the row's shape; if `tested`, only those that pass on this row too."""
        brief = _without_hopes(self._chooser.brief(row.facts, row.passage), row.passage)
        passed = self._read_back.passed(self._finished(searched, brief), brief, searched.open, tested)
        choice = Choice(brief, passed.plans, self.options.variety)
        choice.tests, choice.objection = passed.tests, passed.objection
        if len(searched.choices) >= _CHOICES_OF_A_SHAPE:
            searched.choices.clear()
        searched.choices[key] = choice
        return choice

    def _finished(self, searched: Searched, brief: Brief) -> list[Plan]:
        """The plans, with what they leave out said plainly, and with their headlines and bullets."""
        if self.taught and any(one.is_corrected for plan in searched.plans for one in plan.sentences):
            return [self.taught.completed(plan, brief, self._plain) for plan in searched.plans]
        if not searched.open:
            return self._lines.around(searched.plans, brief)
        plans, prose = [], self._lines.prose(brief)
        for plan in searched.plans:
            missing = plan.missing(prose)
            if plan.sentences and self.options.method == "baseline":
                # It stays its paper's floor, but for the name of its subject.
                missing = frozenset(n for n in missing if brief.facts[n].field == self.parts.profile.topic)
            plans.append(self._plain.completed(plan, prose, missing) if missing else plan)
        return _most_complete(self._lines.around(plans, brief), brief)

    @cached_property
    def _plain(self) -> PlainWording:
        return PlainWording(self.parts)

    def _accounted(self, result: Result, row: _Read, searched: Searched) -> Result:
        """With the values that never reached a plan, and with what an editor should know of the row."""
        screened = row.screened or Screened(row.facts)
        unsaid, context, reasons = [*result.unsaid], [*result.context, *row.unused], []
        for fact, reason in zip(screened.rejected, screened.reasons, strict=True):
            wanted = role_of(fact, row.facts, self.parts) == "required"
            (unsaid if wanted else context).append(fact.path)
            reasons += [reason] * wanted
        warnings = screened.warnings
        if result.text is None:
            reasons.append(_GAVE_UP if searched.gave_up else result.reason or "")
        elif searched.gave_up:
            warnings += (_GAVE_UP,)
        return replace(
            result,
            status="partial" if unsaid and result.text else result.status,
            unsaid=tuple(unsaid),
            context=tuple(sorted(context)),
            reason="; ".join(reasons) or None,
            warnings=warnings,
        )


def _taught_planner(parts: Parts) -> "TaughtPlanner | None":
    if not parts.edits.file.corrections:
        return None
    from factloom.writing.corrections.planner import TaughtPlanner

    return TaughtPlanner(parts)


def _without_hopes(brief: Brief, passage: Passage | None) -> Brief:
    return (
        replace(brief, wanted=brief.wanted - passage.hoped, optional=brief.optional | passage.hoped)
        if passage
        else brief
    )


def _most_complete(plans: list[Plan], brief: Brief) -> list[Plan]:
    plans = [plan for plan in plans if plan.sentences]
    fewest = min((len(plan.missing(brief)) for plan in plans), default=0)
    return [plan for plan in plans if len(plan.missing(brief)) == fewest]
