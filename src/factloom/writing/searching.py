"""The work that is done once for each shape of row: choose → plan → add plain wording and lines."""

import math
from collections.abc import Callable, Hashable, Iterator
from functools import cached_property, partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.results import Options
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.planning.entities import follows_its_item
from factloom.planning.mentions import has_its_context, references_hold
from factloom.planning.plans import Brief, Budget, OverBudgetError, Plan, Planner
from factloom.planning.roles import is_spare
from factloom.writing.choosing import Chooser
from factloom.writing.drafts import Choice, Draft
from factloom.writing.intake import Shaped
from factloom.writing.lines import Lines
from factloom.writing.memory import Memory
from factloom.writing.planners import planner_for
from factloom.writing.read_back import Proofed, ReadBack
from factloom.writing.shelved import ShelvedPlans
from factloom.writing.totals import Totals

if TYPE_CHECKING:
    from factloom.writing.corrections.planner import TaughtPlanner
    from factloom.writing.shelf import Shelf

_SHAPES_REMEMBERED, _CHOICES_OF_A_SHAPE = 2048, 256
# At variety 1, this many plans are drawn from.
_MOST_PLANS = 32
# Enough for a long run of items to take turns.
_PLANS_OF_A_PASSAGE = 6
# The budget of one search: a few seconds, and many times what the longest rows of real archives take.
_STEPS = 1_000_000


class _Searched:
    """What the method found for one shape of row.

    Plain wording depends on more of a value than the shape holds ("1 bedroom"). So `choices` are kept by
    the traits of the `open` facts, which it may have to say; where the plans say everything, there is one.
    `sentences` has each of the best plan by itself, once a row has needed to know which of them fail.
    One that is on a shelf has its `key` there.
    """

    __slots__ = ("choices", "gave_up", "key", "open", "plans", "sentences")

    def __init__(self, plans: list[Plan], open_facts: tuple[int, ...] = (), gave_up: bool = False) -> None:
        self.plans, self.open, self.gave_up = plans, open_facts, gave_up
        self.choices: dict[Hashable, Choice] = {}
        self.sentences: Choice | None = None
        self.key: Hashable = None


class Searcher:
    """Threads may share it."""

    def __init__(self, parts: Parts, options: Options, chooser: Chooser, shelf: "Shelf | None") -> None:
        self._parts, self._options, self._chooser, self._shelf = parts, options, chooser, shelf
        self._lines, self._totals = Lines(parts, lambda: self._plain), Totals(parts)
        self.taught = _taught_planner(parts, self._lines)
        self._searches = Memory[_Searched](_SHAPES_REMEMBERED)
        self._read_back = ReadBack(parts)

    def drawn(self, row: Shaped, seed: int) -> tuple[Choice, Draft | None]:
        searched = self._searches.get(row.shape) or self._once(row.shape, partial(self._usual, row))
        choice = searched.choices.get(()) or self._choice(searched, row)
        draft = choice.draw(row.facts, seed)
        if draft is None and choice.drafts:
            for other in self._spares(row, searched, choice):
                if found := other.draw(row.facts, seed):
                    return other, found
        return choice, draft

    def afresh(self, row: Shaped, count: int) -> Choice:
        """A search for so many plans, which is not remembered."""
        return self._choice(self._search(row, count), row)

    def _once(self, key: Hashable, search: Callable[[], _Searched]) -> _Searched:
        return self._searches.once(key, partial(self._shelved, key, search))

    def _shelved(self, key: Hashable, search: Callable[[], _Searched]) -> _Searched:
        if self._shelf is None:
            return search()
        if kept := self._shelf.get(key, ShelvedPlans):
            searched = _Searched(kept.unpacked(), kept.open, kept.gave_up)
        else:
            searched = search()
            self._shelf.put(key, ShelvedPlans.of(searched.plans, searched.open, searched.gave_up))
        searched.key = key
        return searched

    def _read(self, key: Hashable, brief: Brief, plainly: tuple[int, ...], plan: Plan, turn: int) -> Proofed:
        if not (self._shelf and key):
            return self._read_back.read([plan], brief, plainly)[0]
        if (proof := self._shelf.get((key, turn), Proofed)) is None:
            proof = self._read_back.read([plan], brief, plainly)[0]
            self._shelf.put((key, turn), proof)
        return proof

    def _spares(self, row: Shaped, searched: _Searched, failed: Choice) -> Iterator[Choice]:
        """For a row on which every plan fails its read-back. The archive's own words are given up last."""

        def spare(key: Hashable, search: Callable[[], _Searched]) -> Choice:
            return self._choice(self._once((key, row.shape), search), row)

        yield spare("wider", partial(self._search, row, _MOST_PLANS))
        if kept := self._sound_sentences(row, searched):
            mended = spare(kept, partial(self._plain_after, row, Plan(kept)))
            if mended.drafts and set(mended.drafts[0].unsaid) <= set(failed.drafts[0].unsaid):
                yield mended
        yield spare("plain", partial(self._plain_after, row, Plan(())))

    def _sound_sentences(self, row: Shaped, searched: _Searched) -> tuple[Bound, ...]:
        """Those of the best plan that pass the read-back, and are understood without the others."""
        if searched.sentences is None:
            alone = [Plan((sentence,)) for sentence in searched.plans[0].sentences]
            brief = self._owed(row)
            read = partial(self._read, searched.key and (searched.key, "alone"), brief, ())
            searched.sentences = Choice(brief, alone, 0, self._read_back, read, gave_up=False)
        kept: list[Bound] = []
        for draft in searched.sentences.sound(searched.sentences.drafts, row.facts):
            (sentence,) = draft.plan.sentences
            adds = not self._parts.language.grammar.additions.isdisjoint(sentence.template.terms)
            if (
                (kept or not adds)
                and references_hold(sentence, row.facts, kept)
                and follows_its_item(sentence, row.facts, kept)
                and has_its_context(sentence, kept, self._parts)
            ):
                kept.append(sentence)
        return tuple(kept)

    def _usual(self, row: Shaped) -> _Searched:
        count = 1 + math.ceil(self._options.variety**2 * (_MOST_PLANS - 1))
        return self._search(row, max(count, _PLANS_OF_A_PASSAGE) if row.passage else count)

    def _plain_after(self, row: Shaped, plan: Plan) -> _Searched:
        brief = self._owed(row)
        return _Searched([plan], self._plain.depends_on(brief, plan.missing(brief)))

    def _search(self, row: Shaped, count: int) -> _Searched:
        """The method's plans. Variety never costs a fact, so only the most complete are kept."""
        if not row.passage and self._chooser.objection(row.facts):
            return _Searched([])
        brief, gave_up = self._chooser.brief(row.facts, row.passage), False
        try:
            bounded = replace(brief, budget=Budget(_STEPS))
            plans = self.taught.plans(bounded, count, self._planner) if self.taught else []
            plans = plans or self._planner.plans(self._lines.prose(bounded), count)
        except OverBudgetError:
            plans, gave_up = [], True
        if self._options.method != "auto":
            plans = [*map(self._in_context, plans)]  # Only the search of `auto` sees to that itself.
        plans = _most_complete(plans, brief) or [Plan(())]
        brief = self._owed(row)
        missing = frozenset[int]().union(*(plan.missing(self._after(plan, brief)) for plan in plans))
        if not missing:
            return _Searched([plan for plan in plans if plan.sentences])
        return _Searched(plans, self._plain.depends_on(brief, missing), gave_up)

    def _in_context(self, plan: Plan) -> Plan:
        kept: list[Bound] = []
        for sentence in plan.sentences:
            kept += [sentence] * has_its_context(sentence, kept, self._parts)
        return replace(plan, sentences=tuple(kept))

    def _owed(self, row: Shaped) -> Brief:
        """The brief, without the facts that are spare, or that a passage only hoped to say."""
        brief = self._chooser.brief(row.facts, row.passage)
        hoped = {n for n in brief.wanted if is_spare(row.facts[n], self._parts)}
        hoped |= row.passage.hoped if row.passage else set()
        return replace(brief, wanted=brief.wanted - hoped, optional=brief.optional | hoped)

    def _after(self, plan: Plan, brief: Brief) -> Brief:
        """With the values that the archive gives away by its wording, where this plan has no such words."""
        if not (self._implied and brief.opens and brief.closes):
            return brief
        tests = (test for sentence in plan.sentences for test in sentence.template.conditions())
        lost = self._implied.difference(*(test.fields for test in tests))
        due = {n for n in brief.optional if brief.facts[n].field in lost}
        return replace(brief, wanted=brief.wanted | due, optional=brief.optional - due)

    def _choice(self, searched: _Searched, row: Shaped) -> Choice:
        traits = tuple([self._plain.traits(row.facts[n]) for n in searched.open])
        if (choice := searched.choices.get(traits)) is None:
            if len(searched.choices) >= _CHOICES_OF_A_SHAPE:
                searched.choices.clear()
            brief = self._owed(row)
            plans, variety = self._finished(searched, brief), self._options.variety
            read = partial(self._read, searched.key and (searched.key, traits), brief, searched.open)
            choice = Choice(brief, plans, variety, self._read_back, read, searched.gave_up)
            searched.choices[traits] = choice
        return choice

    def _finished(self, searched: _Searched, brief: Brief) -> list[Plan]:
        """The plans, with what they leave out said plainly, and with their headlines and bullets."""
        if self.taught and any(one.is_corrected for plan in searched.plans for one in plan.sentences):
            return [self.taught.completed(plan, brief, self._plain) for plan in searched.plans]
        plans, usual = [], self._lines.prose(brief)
        for turn, plan in enumerate(searched.plans):
            prose = self._after(plan, usual)
            missing = plan.missing(prose) if searched.open else frozenset()
            if plan.sentences and self._options.method == "baseline":
                # It stays its paper's floor, but for the name of its subject.
                missing = frozenset(n for n in missing if brief.facts[n].field == self._parts.profile.topic)
            plan = self._plain.completed(plan, prose, missing) if missing else plan
            plans.append(self._totals.added(plan, brief, turn))
        return _most_complete(self._lines.around(plans, brief), brief)

    @cached_property
    def _planner(self) -> Planner:
        return planner_for(self._parts, self._options)

    @cached_property
    def _implied(self) -> frozenset[str]:
        return frozenset(field.name for field in self._parts.fields.values() if field.implied)

    @cached_property
    def _plain(self) -> PlainWording:
        return PlainWording(self._parts)


def _taught_planner(parts: Parts, lines: Lines) -> "TaughtPlanner | None":
    if not parts.edits.file.corrections:
        return None
    from factloom.writing.corrections.planner import TaughtPlanner

    return TaughtPlanner(parts, lines)


def _most_complete(plans: list[Plan], brief: Brief) -> list[Plan]:
    plans = [plan for plan in plans if plan.sentences]
    fewest = min((len(plan.missing(brief)) for plan in plans), default=0)
    return [plan for plan in plans if len(plan.missing(brief)) == fewest]
