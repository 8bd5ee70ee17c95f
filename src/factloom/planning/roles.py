"""Whether a fact must be said, may be, or must not be: by the editor's word, or else as the archive does."""

from functools import partial

from factloom.core.conditions import parse_conditions
from factloom.core.facts import Fact, Facts, Link, list_of
from factloom.core.values import NO
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.model.records import INTERNAL


def role_of(fact: Fact, facts: Facts, parts: Parts) -> Say:
    holds = partial(_holds, fact, facts)
    edits, field = parts.edits, parts.fields.get(fact.field)
    edited = edits.role(fact.field, fact.key)
    if not is_told(fact, facts, parts):
        return "never"
    if rule := edits.field_rules.get(fact.field):
        return (edited or "required") if holds(rule) else "never"
    taught = edits.taught_roles.get(fact.field, ())
    edited = edited or next((role for tests, role in taught if all(t.holds(facts) for t in tests)), None)
    if edited or field is None:
        return edited or "required"
    if fact.path in field.quiet or (field.unless and holds(field.unless)):
        return "never"
    if field.role == "usual" and holds(field.tell):
        return "required"
    if field.implied and field.closed and fact.key not in field.values:
        return "required"  # Texts give this field away by their wording, and none has any for a new value.
    return "never" if field.kind in INTERNAL else "optional"


def is_spare(fact: Fact, parts: Parts) -> bool:
    """Whether a fact is worth no plain wording, as no editor has asked for it."""
    field, edits = parts.fields.get(fact.field), parts.edits
    if not (field and field.spare) or fact.path != fact.field or (field.kind == "flag" and fact.key != NO):
        return False
    asked = fact.field in edits.field_rules or fact.field in edits.taught_roles
    return not (asked or edits.role(fact.field, fact.key) or edits.plain_for(fact.field))


def is_told(fact: Fact, facts: Facts, parts: Parts) -> bool:
    """False for a fact of an item that the rule for its list leaves out."""
    if fact.link is not Link.ITEM:
        return True
    name = list_of(fact.field)
    return _holds(fact, facts, parts.edits.item_rules.get(name) or parts.outline.items.get(name, ""))


def _holds(fact: Fact, facts: Facts, rule: str) -> bool:
    return not rule or all(condition.holds(facts, fact) for condition in parse_conditions(rule))
