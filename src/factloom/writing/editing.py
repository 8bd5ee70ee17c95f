"""Gives the editor's own sentences their place in the plans of any method.

Bans, formats and conditions reach a method's pieces through `Edits.revise`. What the editor wrote, or
released from vetting, has no counts in the archive, so a method might never choose it. Hence:

- it stands in for a sentence that says just the same facts, which, unless reworded, stays an alternative;
- it says what a plan leaves out, if need be in a text planned anew around it;
- if it says no fact that is wanted, it closes each text that it is true of.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME, Link
from factloom.core.templates import Slot, Template
from factloom.model.edits.records import PhraseFinder, bare, key_of
from factloom.model.parts import Parts
from factloom.planning.binding import bindings
from factloom.planning.mentions import is_understood
from factloom.planning.plans import Brief, Plan, Planner

# A text planned around a sentence is offered after the method's own, and this much less likely.
_AFTERTHOUGHT = 1.0
# A sentence that says one of the first facts of a text is an introduction.
_OPENING_FACTS = 2


class EditedPlanner:
    """`fallback` makes a second planner, for rows of which the edits leave the first too little to say."""

    def __init__(self, planner: Planner, parts: Parts, fallback: Callable[[], Planner] | None = None) -> None:
        self._planner, self._make_fallback = planner, fallback
        self._edits, self._topic = parts.edits, parts.profile.topic
        self._saying: dict[frozenset[str], list[Template]] = {}
        for template in self._edits.fresh:
            if fields := self._fields(template):
                self._saying.setdefault(fields, []).append(template)

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        found = self._searched(brief, count)
        plans = [self._completed(variant, brief) for plan in found for variant in self._variants(plan, brief)]
        missing = plans[0].missing(brief)
        if missing or (count > 1 and not any(map(self._is_edited, plans[:count]))):
            last = max(1, count - 1)
            plans[last:last] = self._around(plans[0], plans[-1].score, brief)
        distinct: dict[object, Plan] = {}
        for plan in sorted(plans, key=lambda plan: len(plan.missing(brief))):
            plan = self._credited(self._closed(plan, brief))
            distinct.setdefault(tuple((s.template.terms, s.fills) for s in plan.sentences), plan)
        return list(distinct.values())[:count]

    @cached_property
    def _fallback(self) -> Planner | None:
        return self._make_fallback() if self._make_fallback else None

    def _searched(self, brief: Brief, count: int) -> list[Plan]:
        plans = self._reworded(self._planner.plans(brief, count), brief) or [Plan(())]
        if plans[0].missing(brief) and self._fallback:
            others = self._fallback.plans(brief, count)
            if others and len(others[0].missing(brief)) < len(plans[0].missing(brief)):
                return others
        return plans

    def _reworded(self, plans: list[Plan], brief: Brief) -> list[Plan]:
        """With each reworded sentence replaced. A plan in which one cannot be is dropped."""
        kept = []
        for plan in plans:
            sentences = list(plan.sentences)
            for place, sentence in enumerate(plan.sentences):
                own = self._edits.reworded(sentence.template)
                if own and own != sentence.template:
                    sentences[place : place + 1] = islice(self._stand_ins([own], plan, place, brief), 1)
                    if len(sentences) < len(plan.sentences) or not is_understood(sentences, brief.facts):
                        break
            else:
                kept.append(replace(plan, sentences=tuple(sentences)))
        return kept

    def _variants(self, plan: Plan, brief: Brief) -> Iterator[Plan]:
        """The plan with the editor's sentences in it, each in turn where several fit; then as it was."""
        alike = (self._saying.get(self._fields(sentence.template), ()) for sentence in plan.sentences)
        fitting = [list(self._stand_ins(own, plan, place, brief)) for place, own in enumerate(alike)]
        for turn in range(max(map(len, fitting), default=0)):
            pairs = zip(fitting, plan.sentences, strict=True)
            sentences = tuple(own[turn % len(own)] if own else sentence for own, sentence in pairs)
            if is_understood(sentences, brief.facts):
                yield replace(plan, sentences=sentences)
        yield plan

    def _stand_ins(self, own: Sequence[Template], plan: Plan, place: int, brief: Brief) -> Iterator[Bound]:
        """Those of the editor's sentences that can say all that this one adds to the text."""
        sentence, before = plan.sentences[place], plan.sentences[:place]
        needed = sentence.said - Plan(before).said
        only = replace(brief, wanted=sentence.said | self._names(brief), optional=frozenset())
        for template in own:
            yield from islice((b for b in self._bound([template], only, before) if needed <= b.said), 1)

    def _completed(self, plan: Plan, brief: Brief) -> Plan:
        while missing := plan.missing(brief):
            offers = self._bound(self._edits.templates, brief, plan.sentences)
            best = max(offers, key=lambda bound: len(bound.said & missing), default=None)
            if best is None or not best.said & missing:
                break
            plan = replace(plan, sentences=(*plan.sentences, best))
        return plan

    def _around(self, best: Plan, score: float, brief: Brief) -> Iterator[Plan]:
        """A text with the most useful of the editor's sentences, and the method's wording for the rest."""
        names, missing = self._names(brief), best.missing(brief)
        offers = self._bound(self._edits.fresh, brief, self._introduction(brief))
        own = max(offers, key=lambda b: (len(b.said & missing), len(b.said)), default=None)
        if own is None:
            return
        taken = own.said - names
        if not (taken or brief.closes):
            return  # it closes the text, which a later passage does
        if any(brief.facts[n].link is Link.SERIES for n in taken):
            return  # a step cannot be told out of its turn
        sentences = self._without(taken, brief) if taken else best.sentences
        opening = [n for sentence in best.sentences[:1] for n in _in_order(sentence) if n not in names]
        opens = own.said & names and taken.intersection(opening[:_OPENING_FACTS])
        for place in [0] if opens else range(len(sentences), -1, -1):
            order = (*sentences[:place], own, *sentences[place:])
            if is_understood(order, brief.facts):
                yield self._completed(Plan(order, score - _AFTERTHOUGHT), brief)
                return

    def _without(self, taken: frozenset[int], brief: Brief) -> tuple[Bound, ...]:
        rest = replace(brief, wanted=brief.wanted - taken, optional=brief.optional - taken)
        plans = self._planner.plans(rest, 1) if rest.wanted - self._names(brief) else []
        return next((plan.sentences for plan in self._reworded(plans, rest)), ())

    def _introduction(self, brief: Brief) -> list[Bound]:
        """A bare mention of the topic, by which a pronoun can be bound before its text is planned."""
        bare = self._bound([Template((Slot(self._topic),))], brief, ())
        return list(islice(bare, 1))

    def _closed(self, plan: Plan, brief: Brief) -> Plan:
        needed = brief.wanted - self._names(brief)
        for template in self._edits.additions if plan.sentences and brief.closes else ():
            wording = PhraseFinder([bare(key_of(template))])
            if not any(any(wording.find(key_of(sentence.template))) for sentence in plan.sentences):
                found = (b for b in self._bound([template], brief, plan.sentences) if not b.said & needed)
                if remark := next(found, None):
                    plan = replace(plan, sentences=(*plan.sentences, remark))
        return plan

    def _credited(self, plan: Plan) -> Plan:
        sentences = (
            replace(sentence, sources=(sources,) * len(sentence.sources))
            if (sources := self._edits.sources(sentence.template))
            else sentence
            for sentence in plan.sentences
        )
        return replace(plan, sentences=tuple(sentences))

    def _bound(self, templates: Sequence[Template], brief: Brief, before: Sequence[Bound]) -> Iterator[Bound]:
        fields = {fact.field for fact in brief.facts}
        for template in templates:
            if fields.issuperset(template.says):
                yield from bindings(template, brief, before, (), {self._topic})

    def _is_edited(self, plan: Plan) -> bool:
        return any(self._edits.sources(sentence.template) for sentence in plan.sentences)

    def _fields(self, template: Template) -> frozenset[str]:
        return frozenset(template.says) - {self._topic, NAME}

    def _names(self, brief: Brief) -> frozenset[int]:
        """The facts that name what the text is about, which several sentences may say."""
        allowed = brief.wanted | brief.optional
        return frozenset(
            n
            for n, fact in enumerate(brief.facts)
            if fact.field == NAME or (fact.field == self._topic and n in allowed)
        )


def _in_order(sentence: Bound) -> list[int]:
    return [n for fill in sentence.fills for n in fill]
