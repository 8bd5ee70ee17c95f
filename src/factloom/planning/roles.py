"""Whether a text must, may or must not say a fact. The writer and `check` go by this one answer."""

from factloom.core.conditions import parse_conditions
from factloom.core.facts import Fact, Facts
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.model.records import INTERNAL


def role_of(fact: Fact, facts: Facts, parts: Parts) -> Say:
    if edited := parts.edits.role(fact.field, fact.key):
        return edited
    field = parts.fields.get(fact.field)
    if field and field.unless and all(c.holds(facts, fact) for c in parse_conditions(field.unless)):
        return "never"
    if field is None or (field.role == "usual" and fact.path not in field.quiet):
        return "required"
    return "never" if field.kind in INTERNAL else "optional"
