"""The template bank as `ranker` and `baseline` draw on it: the archive's sentences, then the editor's."""

from collections.abc import Iterable

import numpy as np
from msgspec.structs import replace

from factloom.core.errors import ModelError, NotationError
from factloom.core.notation import parse_template
from factloom.core.templates import Template
from factloom.methods.ranker.filtering import Mask, TemplateFilter, inverted
from factloom.methods.ranker.statistics import Statistics, lists_of, needs_of, terms_of
from factloom.model.parts import Parts
from factloom.model.store import EDITS, RELEARN


class RankedBank:
    def __init__(self, parts: Parts) -> None:
        self.parts, self.records = parts, parts.bank
        self.statistics = known = Statistics(parts.store)
        if len(known.entries) != len(self.records):
            raise ModelError("the model is damaged (templates are missing)", parts.store.place, RELEARN)
        added = parts.edits.templates if known.units else ()
        self.entries = known.entries + [
            replace(known.entry_for(own, terms_of(own)), many=lists_of(own), needs=needs_of(own))
            for own in added
        ]
        self._templates = {n: self._permitted(own) for n, own in enumerate(added, len(self.records))}
        try:
            self.filter = TemplateFilter(self.entries)
        except NotationError as error:
            raise ModelError(f"the model is damaged ({error.cause})", parts.store.place, RELEARN) from None
        self.units = np.array([entry.unit for entry in self.entries], np.intp)
        self.opens = np.array([record.opens > 0 for record in self.records] + [False] * len(added), np.bool_)
        self._closed = inverted((f, n) for n, record in enumerate(self.records) for f in record.values)
        self._seen = inverted(
            ((field, key), n)
            for n, record in enumerate(self.records)
            for field, keys in record.values.items()
            for key in keys
        )
        grammar = parts.language.grammar
        self._leaning = grammar.additions | grammar.backward | grammar.contrasts

    def template(self, number: int) -> Template | None:
        """As the editor wants it, or None if it may not be used."""
        if number not in self._templates:
            edits = self.parts.edits
            try:
                learned = parse_template(self.records[number].text)
            except NotationError as error:
                place = f"{self.parts.store.place}/templates.jsonl, line {number + 1}"
                raise ModelError(f"the model is damaged ({error.cause})", place, RELEARN) from None
            self._templates[number] = self._permitted(edits.reworded(learned) or edits.revise(learned))
        return self._templates[number]

    def sources(self, number: int) -> tuple[str, ...]:
        if number >= len(self.records) or self.template(number) in self.parts.edits.templates:
            return (EDITS,)
        return self.records[number].sources

    def stands_alone(self, number: int) -> bool:
        """Whether a sentence that never opened a text could: it names the topic, and leans on nothing."""
        entry, topic = self.entries[number], self.parts.profile.topic
        return (not topic or topic in entry.says) and self._leaning.isdisjoint(entry.terms.split())

    def is_heading(self, number: int) -> bool:
        """Whether it is the topic's name and no other word."""
        entry, topic = self.entries[number], self.parts.profile.topic
        return entry.words == 1 and entry.says == (topic,)

    def misfits(self, field: str, keys: Iterable[str]) -> Mask:
        """The templates with a slot for a closed field that has held none of these values, nor their like."""
        alike = self.statistics.ranking.alike.get(field, {})
        found = np.zeros(len(self.entries), np.bool_)
        found[self._closed.get(field, [])] = True
        for key in keys:
            for other in (key, *alike.get(key, ())):
                found[self._seen.get((field, other), [])] = False
        return found

    def _permitted(self, template: Template | None) -> Template | None:
        return template if template and self.parts.edits.permits(template) else None
