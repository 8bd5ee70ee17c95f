"""Wording that the editor allows only for some rows."""

import math
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from factloom.core.conditions import NoneOf
from factloom.core.templates import Slot, Template, words
from factloom.model.edits.claiming import When, under
from factloom.model.edits.records import Guard, PhraseFinder, Quoted, key_of
from factloom.model.records import Field


class GuardedWording:
    def __init__(self, guards: Sequence[Guard]) -> None:
        self._guards = guards
        self._phrases = PhraseFinder([guard.wording.key for guard in guards])
        self.conditions = [condition for guard in guards for condition in guard.when]

    def within(self, template: Template) -> list[tuple[int, int, When]]:
        """Each guarded stretch of tokens, with its condition."""
        if not self._guards:
            return []
        found = [
            (start, end, guard, _distance(template, start, guard.field))
            for n, start, end in self._phrases.find(key_of(template))
            if not (guard := self._guards[n]).whole or end - start == len(template.tokens)
        ]
        # Of the fields for which a phrase is guarded, it speaks of the nearest.
        return [
            (start, end, guard.when)
            for start, end, guard, distance in found
            if distance < math.inf
            and not any(other.field and at == start and nearer < distance for at, _, other, nearer in found)
        ]

    def conditioned(self, template: Template) -> Template:
        for start, end, when in self.within(template):
            template = under(template, when, start, end)
        return template


def value_bans(bans: Sequence[Quoted], fields: Sequence[Field]) -> Iterator[Guard]:
    """A ban of "Thai food" also keeps "{cuisine} food" from Thai rows. A value alone is never banned."""
    if not (longer := [ban for ban in bans if len(ban.key) > 1]):
        return
    values = [(field.name, key) for field in fields for key in field.values]
    finder = PhraseFinder([key_of(Template(tuple(words(key)))) for _, key in values])
    for ban in longer:
        tokens = ban.template.tokens
        for n, start, end in finder.find(ban.key):
            if end - start < len(tokens):
                field, key = values[n]
                slotted = Template((*tokens[:start], Slot(field), *tokens[end:]))
                yield Guard(replace(ban, template=slotted), (NoneOf(field, (key,)),), False)


def _distance(template: Template, at: int, field: str) -> float:
    """From a word to the nearest mention of the field. Wording mostly leads up to its value."""
    if not field:
        return 0
    places = [start for start, _, said in template.anchors if said == field]
    return min((n - at if n >= at else 2 * (at - n) for n in places), default=math.inf)
