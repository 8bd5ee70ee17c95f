"""Fields that no text prints, but that nearly every text gives away: "thrown out", "voted against".

A new text that has no such words must say the value outright.
"""

from collections import Counter
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from factloom.archive.fields import sorts_rows
from factloom.core.conditions import OneOf, parse_conditions
from factloom.core.facts import Link
from factloom.languages import Grammar
from factloom.model.records import Field
from factloom.proof.sentences import Document

_NEARLY_ALL = 0.8


def with_implied(
    fields: Mapping[str, Field], documents: Sequence[Document], grammar: Grammar
) -> dict[str, Field]:
    """Not a gender, nor a field that decides which others are told: those give it away by themselves."""
    texts: Counter[str] = Counter()
    for document in filter(None, documents):
        claims = (
            claim
            for sentence in document
            for claim in sentence.template.claims
            if sentence.template.terms[claim.start] not in grammar.gendered
        )
        deciding = {test.field for claim in claims for test in claim.conditions if isinstance(test, OneOf)}
        texts.update(deciding & {fact.field for fact in document[0].example.facts if fact.link is Link.NONE})
    rules = (rule for field in fields.values() for rule in (field.unless, field.tell) if rule)
    choosing = {name for rule in rules for test in parse_conditions(rule) for name in test.fields}
    usual = (
        fields[name] for name in texts.keys() - choosing if texts[name] >= _NEARLY_ALL * fields[name].rows
    )
    unspoken = (field for field in usual if field.role == "context" and field.closed and not field.said)
    implied = {field.name for field in unspoken if not sorts_rows(field.name, documents)}
    return {name: replace(field, implied=name in implied) for name, field in fields.items()}
