"""For which rows the corrections want each field said, and for which they want it left out."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec import Struct

from factloom.core.conditions import Condition, Has
from factloom.core.facts import Facts
from factloom.core.values import as_moment, as_number
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.writing.corrections.traits import Trait

_Rule = tuple[tuple[Condition, ...], Say]


class Telling(Struct, frozen=True):
    """A corrected row, the fields that each sound sentence `said`, and those that the editor `left_out`."""

    facts: Facts
    said: list[frozenset[str]]
    left_out: list[str]


def taught_roles(latest_first: Sequence[Telling], parts: Parts) -> dict[str, list[_Rule]]:
    roles: dict[str, list[_Rule]] = defaultdict(list)
    sentences = [fields for one in latest_first for fields in one.said]
    for one in latest_first:
        row = {fact.field for fact in one.facts}
        for field in sorted(frozenset().union(*one.said)):
            roles[field].append((_like(field, one.facts, parts), "required"))
        for field in one.left_out:
            # A sentence may have gone only because the row lacks the rest of what it says.
            lacked = sorted({other for fields in sentences if field in fields for other in fields} - row)
            lacking = [Has(tuple(lacked), False)] if lacked else []
            roles[field].append(((*_like(field, one.facts, parts), *lacking), "never"))
    return {field: _generalised(rules) for field, rules in roles.items()}


def _generalised(rules: list[_Rule]) -> list[_Rule]:
    """The latest correction of a like row decides. Two values left out, and none said, stand for all."""
    rules = sorted(dict.fromkeys(rules), key=lambda rule: not _is_for_a_lack(rule))
    first, *others = (role for _, role in rules)
    unanimous = all(role == first for role in others) and (others or first == "required")
    return [((), first)] if unanimous and not _is_for_a_lack(rules[0]) else rules


def _is_for_a_lack(rule: _Rule) -> bool:
    return any(isinstance(test, Has) for test in rule[0])


def _like(name: str, facts: Facts, parts: Parts) -> tuple[Condition, ...]:
    value, field = next(f.value for f in facts if f.field == name), parts.fields.get(name)
    number = as_number(value)
    if number is None and (as_moment(value) or not (field and field.closed)):
        return ()
    trait = Trait("value" if number in (None, 1) else "sign", name)
    return tuple(filter(None, [trait.condition([trait.answer(facts) or ""], parts)]))
