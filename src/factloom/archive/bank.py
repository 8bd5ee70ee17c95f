"""The template bank: the distinct vetted sentences, most used first."""

from collections import defaultdict
from collections.abc import Container

from factloom.archive.licensing.set_aside import SOURCES
from factloom.core.notation import write_template
from factloom.core.templates import Template
from factloom.model.records import Banked
from factloom.proof.sentences import Sentence


class Bank:
    def __init__(self, documents: list[list[Sentence]], closed: Container[str] = ()) -> None:
        uses: dict[Template, list[Sentence]] = defaultdict(list)
        for document in documents:
            for sentence in document:
                uses[sentence.template.renamed()].append(sentence)
        self.templates = sorted(uses, key=lambda template: -len(uses[template]))
        self.records = [_record(template, uses[template], closed) for template in self.templates]
        self._numbers = {template: n for n, template in enumerate(self.templates)}

    def number(self, sentence: Sentence) -> int:
        return self._numbers[sentence.template.renamed()]


def _record(template: Template, uses: list[Sentence], closed: Container[str]) -> Banked:
    values: dict[str, set[str]] = defaultdict(set)
    for n, slot in template.slots():
        if slot.field in closed and not slot.derive:
            values[slot.field].update(s.example.facts[fact].key for s in uses for fact in s.fills[n])
    return Banked(
        write_template(template),
        count=len(uses),
        opens=sum(sentence.position == 0 for sentence in uses),
        sources=tuple(dict.fromkeys(sentence.example.row.id for sentence in uses[:SOURCES])),
        values={field: tuple(sorted(keys)) for field, keys in values.items()},
    )
