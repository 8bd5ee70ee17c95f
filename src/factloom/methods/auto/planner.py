"""`auto`: search for whole texts, then rank the best by what only a whole text shows."""

import math
from collections.abc import Iterator
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.conditions import Compare
from factloom.core.facts import items_among, list_of
from factloom.core.notation import parse_template
from factloom.core.results import Options
from factloom.core.templates import Template
from factloom.methods.auto.assembly import Assembler
from factloom.methods.auto.book import Book
from factloom.methods.auto.consensus import closeness
from factloom.methods.auto.draft import PartialDraft
from factloom.methods.auto.offers import Taste
from factloom.methods.auto.records import Weights
from factloom.methods.auto.search import Beam, Search
from factloom.methods.ranker import DocumentScorer
from factloom.model.parts import Parts
from factloom.model.records import Banked
from factloom.planning.binding import bindings
from factloom.planning.mentions import is_understood, leans_back
from factloom.planning.plans import Brief, Plan

if TYPE_CHECKING:
    from factloom.methods.chart import ChartPlanner

_WIDTH, _MARGIN, _FIELDS = 5, 5.0, 10
_CHART_OFFERS, _CHART_EDGES = 8, 400
_RUN = 5
# At variety 1.
_MOST_SEARCHES, _WHIM = 5, 0.6


class Candidate(Struct, frozen=True):
    """A whole text, its score, and the features that the weights multiply."""

    sentences: tuple[Bound, ...]
    score: float
    features: Weights


class AutoPlanner:
    def __init__(self, parts: Parts, options: Options) -> None:
        self._parts, self._options = parts, options
        self._book = Book(parts)
        self._assembler = Assembler(self._book)
        self._weights = parts.store.read_one("weights", Weights)
        self._chances = dict(parts.store.read("consensus", tuple[str, float]))
        self._ranker = DocumentScorer(parts)

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        plans = self._sampled(brief, count)
        if not plans and brief.opens and self._parts.profile.plain:
            # No opening suits the row. Plain wording can open the text, and the later sentences still serve.
            plans = self._sampled(replace(brief, opens=False), count)
        # The chart knows nothing of the sorts of thing that triples speak of.
        if (not plans or plans[0].missing(brief)) and not self._book.habits.sorts:
            mended = (self._with_chart(plan, brief) for plan in (*plans[:1], Plan(())))
            plans = [min(mended, key=lambda plan: len(plan.missing(brief))), *plans[1:]]
        return [self._with_remarks(plan, brief) for plan in plans if plan.sentences]

    def _sampled(self, brief: Brief, count: int) -> list[Plan]:
        """The more variety is asked for, the more searches there are, each with a stronger whim."""
        spread = self._options.variety**2
        searches = max(1, round(_MOST_SEARCHES * spread))
        each = math.ceil(count / searches)
        # Without noise, only a wider beam gives more texts.
        width = _WIDTH if spread else _WIDTH + count // 3
        shape = "|".join(f"{fact.path}={known}" for fact, known in zip(brief.facts, brief.known, strict=True))
        plans: dict[tuple[Bound, ...], Plan] = {}
        for search in range(searches):
            taste = Taste(self._weights, _WHIM * spread, f"{search}|{shape}")
            found = self.candidates(brief, width, each + _WIDTH, taste)
            for one in sorted(found, key=lambda one: -one.score)[:each]:
                plans.setdefault(one.sentences, Plan(one.sentences, one.score - max(f.score for f in found)))
        return sorted(plans.values(), key=lambda plan: (len(plan.missing(brief)), -plan.score))[:count]

    def candidates(self, brief: Brief, width: int, count: int, taste: Taste) -> list[Candidate]:
        """The best distinct texts among the most complete.

        The beam widens if a fact is left out, or far out of its turn: the better drafts met a dead end.
        """
        search, weights = Search(self._book, brief), self._weights
        drafts = search.run(Beam(width, _MARGIN + width / 8, _FIELDS), taste)
        if not drafts or search.wanted & ~drafts[0].said or search.disorder(drafts[0]) > 2 * _MARGIN:
            drafts = search.run(Beam(4 * width), taste) + drafts
            drafts.sort(key=lambda draft: -draft.score)
            # A partner that no phrase can bring in will be said plainly, and need not take others with it.
            if drafts and self._parts.profile.plain and search.release(search.wanted & ~drafts[0].said):
                drafts = sorted(drafts + search.run(Beam(4 * width), taste), key=lambda draft: -draft.score)
        candidates = []
        for draft, sentences in self._distinct(drafts, brief, search.wanted, count):
            templates = [sentence.template for sentence in sentences]
            terms = [term for template in templates for term in template.terms]
            own = Weights(
                len(terms), len(sentences), closeness(terms, self._chances), self._ranker.score(templates)
            )
            # The search has counted the words and the sentences.
            score = draft.score + weights.consensus * own.consensus + weights.ranker * own.ranker
            candidates.append(Candidate(sentences, score, own))
        return candidates

    def _distinct(
        self, drafts: list[PartialDraft], brief: Brief, wanted: int, count: int
    ) -> Iterator[tuple[PartialDraft, tuple[Bound, ...]]]:
        seen: set[tuple[object, ...]] = set()
        fewest = None
        for draft in drafts:
            lost = (wanted & ~draft.said).bit_count()
            if len(seen) == count or (fewest is not None and lost > fewest):
                return
            sentences = tuple(self._assembler.sentences(draft))
            key = tuple((sentence.template.terms, sentence.fills) for sentence in sentences)
            if key not in seen and all(self._parts.edits.permits(s.template, brief.facts) for s in sentences):
                seen.add(key)
                fewest = lost
                yield draft, sentences

    @cached_property
    def _chart(self) -> "ChartPlanner":
        from factloom.methods.chart import ChartPlanner

        return ChartPlanner(self._parts, self._options)

    def _with_chart(self, plan: Plan, brief: Brief) -> Plan:
        """The chart recombines along other lines than the book, so it may say what the book could not."""
        while any(self._parts.fields[f].sayable for f in self._fields(plan.missing(brief), brief)):
            missing = plan.missing(brief)
            offers = self._chart.sentences(brief, plan.sentences, _CHART_OFFERS, _CHART_EDGES)
            # It cannot tell how far a denial reaches: "no garden and a garage".
            denials, names = self._parts.language.grammar.negations, plan.said - missing
            safe = (s for s in offers if denials.isdisjoint(s.template.terms) or len(s.said - names) == 1)
            safe = (s for s in safe if self._is_attested(s.template.terms) and not leans_back(s, self._parts))
            safe = (s for s in safe if not self._adds_to_no_item(s, plan, brief))
            best = max(safe, key=lambda sentence: len(sentence.said & missing), default=None)
            if best is None or not best.said & missing:
                break
            plan = Plan(self._before_the_close(plan.sentences, best, brief), plan.score)
        return plan

    def _adds_to_no_item(self, sentence: Bound, plan: Plan, brief: Brief) -> bool:
        """ "Orr also scored" needs an earlier scorer."""
        own, told = ({list_of(brief.facts[n].field) for n in one.said} - {""} for one in (sentence, plan))
        return not (own <= told or self._parts.language.grammar.additions.isdisjoint(sentence.template.terms))

    def _before_the_close(self, text: tuple[Bound, ...], new: Bound, brief: Brief) -> tuple[Bound, ...]:
        """A further sentence comes last, unless the archive keeps that for a later paragraph: a signature."""
        layout, own = self._parts.layout, new.template.says
        last = text[-1].template.says if text[1:] else ()
        moved = (*text[:-1], new, *text[-1:])
        later = layout.parts(own, last) and (layout.place(last) or 0) > (layout.place(own) or 0)
        return moved if later and is_understood(moved, brief.facts) else (*text, new)

    def _is_attested(self, terms: tuple[str, ...]) -> bool:
        """The chart knows no case and no complement. Plain wording is safer than a seam that no text has."""
        return not self._parts.profile.plain or self._runs.issuperset(_runs_of(terms))

    @cached_property
    def _runs(self) -> set[tuple[str, ...]]:
        banked = self._parts.store.read("templates", Banked)
        return {run for one in banked for run in _runs_of(parse_template(one.text).terms)}

    def _fields(self, facts: frozenset[int], brief: Brief) -> set[str]:
        return {brief.facts[n].field for n in facts} & self._parts.fields.keys()

    def _with_remarks(self, plan: Plan, brief: Brief) -> Plan:
        sentences = plan.sentences
        for remark in self._book.habits.remarks:
            template = self._parts.edits.revise(parse_template(remark.text))
            if not (template and self._parts.edits.permits(template)):
                continue
            if template.is_sequel:
                sentences = _with_sequel(sentences, template, remark.sources, brief)
            elif (at := _place_of(template, remark.opens, sentences, brief)) is not None:
                for bound in bindings(template, brief, sentences[:at], remark.sources):
                    sentences = (*sentences[:at], bound, *sentences[at:])
                    break
        return Plan(sentences, plan.score)


def _with_sequel(
    text: tuple[Bound, ...], sequel: Template, sources: tuple[str, ...], brief: Brief
) -> tuple[Bound, ...]:
    """After the last sentence on each item that it is true of, unless that sentence has another item too."""
    facts, (claim,) = brief.facts, sequel.claims
    for n in sorted((brief.wanted | brief.optional) - Plan(text).said):
        if facts[n].field == claim.field and all(test.holds(facts, facts[n]) for test in claim.conditions):
            items = [items_among(facts, one.said) for one in text]
            own = (at for at, told in enumerate(items, 1) if facts[n].entities in told)
            if (at := max(own, default=0)) and len(items[at - 1]) == 1:
                size = len(sequel.tokens)
                text = (*text[:at], Bound(sequel, ((),) * size, (n,), (sources,) * size), *text[at:])
    return text


def _place_of(remark: Template, opens: bool, text: tuple[Bound, ...], brief: Brief) -> int | None:
    """A remark on a figure follows the sentence that gives it, unless the text has worked out as much."""
    slots = [slot for _, slot in remark.slots()]
    worked_out = {(s.field, s.derive) for one in text for _, s in one.template.slots() if not s.refers}
    if any((slot.field, slot.derive) in worked_out for slot in slots):
        return None
    if not slots and _ties(remark) & {tie for one in text for tie in _ties(one.template)}:
        return None
    if opens:
        return 0 if brief.opens else None
    if not slots:
        return len(text) if brief.closes else None
    fields = {field for slot in slots for field in (slot.field, *slot.others)}
    return next((at for at, one in enumerate(text, 1) if not fields.isdisjoint(one.template.says)), None)


def _ties(template: Template) -> set[frozenset[str]]:
    tests = (test for test in template.conditions() if isinstance(test, Compare) and test.sign == "=")
    return {frozenset(test.fields) for test in tests if test.fields[1:]}


def _runs_of(terms: tuple[str, ...]) -> Iterator[tuple[str, ...]]:
    marked = ("", *terms)
    return (marked[at : at + _RUN] for at in range(max(1, len(marked) - _RUN + 1)))
