"""Tells the figures over a list that the archive usually tells: its total, its length, the winning margin.

They are no facts of the row, so no method is asked for them.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.notation import parse_template
from factloom.core.templates import Template
from factloom.model.parts import Parts
from factloom.planning.binding import bindings
from factloom.planning.plans import Brief, Plan


class Totals:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._names = {parts.profile.topic, *parts.profile.cast.naming}

    def added(self, plan: Plan, brief: Brief, turn: int) -> Plan:
        """Each figure ends the lead or the text, in its wording of this `turn`."""
        for feature, early in self._parts.outline.figures.items() if plan.sentences else ():
            told = any(feature in _features(sentence.template) for sentence in plan.sentences)
            if (brief.opens if early else brief.closes) and not told:
                found = [*self._wordings(feature, brief, plan.sentences)]
                plan = replace(plan, sentences=(*plan.sentences, *found[turn % (len(found) or 1) :][:1]))
        return plan

    def _wordings(self, feature: str, brief: Brief, before: Sequence[Bound]) -> Iterator[Bound]:
        for template, sources in self._offers:
            if _features(template) == {feature} and self._parts.edits.permits(template, brief.facts):
                yield from bindings(template, brief, before, sources, self._names)

    @cached_property
    def _offers(self) -> list[tuple[Template, tuple[str, ...]]]:
        """Sentences that say no fact, and that name the side whose figure it is."""
        parts = self._parts
        revised = (
            (parts.edits.revise(parse_template(one.text)), one) for one in parts.bank if "{= " in one.text
        )
        return [
            (template, one.sources)
            for template, one in revised
            if template
            and self._names.issuperset(template.says)
            and (
                template.says
                or all(slot.field not in parts.profile.sides.twins for _, slot in template.slots())
            )
        ]


def _features(template: Template) -> set[str]:
    return {str(slot.feature) for _, slot in template.slots() if slot.feature}
