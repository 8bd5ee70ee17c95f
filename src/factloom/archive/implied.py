"""Fields that no text prints, but that nearly every text gives away: "thrown out", "voted against".

A new text that has no such words must say the value outright.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from msgspec.structs import replace

from factloom.archive.fields import sorts_rows
from factloom.core.conditions import Compare, Condition, NoneOf, OneOf, parse_conditions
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
    found = {name: replace(field, implied=name in implied) for name, field in fields.items()}
    return {name: _with_implied_values(field, documents) for name, field in found.items()}


def _with_implied_values(field: Field, documents: Sequence[Document]) -> Field:
    """A value that no text prints is not passed over, if nearly every text has a word for it: "in prison"."""
    silent, *more = parse_conditions(field.unless) if field.unless else [None]
    if more or field.tell or not (isinstance(silent, OneOf) and silent.field == field.name):
        return field
    texts = [document for document in documents if document and silent.holds(document[0].example.facts)]
    worded = sum(any(map(partial(_picks, field.name), _conditions(document))) for document in texts)
    if not texts or worded < _NEARLY_ALL * len(texts):
        return field
    return replace(field, unless="", tell=str(NoneOf(field.name, silent.values)), implied=True)


def _conditions(document: Document) -> Iterator[Condition]:
    return (test for sentence in document for test in sentence.template.conditions())


def _picks(field: str, test: Condition) -> bool:
    single = (isinstance(test, Compare) and test.sign == "=") or (
        isinstance(test, OneOf) and not test.values[1:]
    )
    return single and test.fields == (field,)
