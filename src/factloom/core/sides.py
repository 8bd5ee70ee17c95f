"""Two sides that a row describes alike, as `home` and `away`, and the row with the two changed over.

Wording is learned and read as if the first side named in its sentence were always the same one. So
"beat" needs one condition, and a phrase seen for a home win can serve an away win.
"""

import re
from functools import cached_property

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Condition, parse_conditions, with_fields
from factloom.core.facts import Facts
from factloom.core.templates import Slot, Template, Token

# One figure for each side in a single value, as in "3-1".
# No score has a figure like the "04" of a time.
PAIRED = re.compile(r"(0|[1-9]\d*)( ?[-–—:] ?)(0|[1-9]\d*)")
_PART = re.compile(r"(part\(.+?, )([12])\)")


class Sides(Struct, frozen=True, dict=True):
    """`pairs` has each field of the first side with its twin. `paired` fields hold a figure for each."""

    pairs: tuple[tuple[str, str], ...] = ()
    paired: tuple[str, ...] = ()

    @cached_property
    def twins(self) -> dict[str, str]:
        return dict(self.pairs) | {second: first for first, second in self.pairs}

    @cached_property
    def second(self) -> frozenset[str]:
        return frozenset(second for _, second in self.pairs)

    def twin(self, field: str) -> str:
        return self.twins.get(field, field)

    def first_of(self, field: str) -> str:
        return self.twins[field] if field in self.second else field

    def leads_with_second(self, template: Template) -> bool:
        fields = (slot.field for _, slot in template.slots() if slot.field in self.twins)
        return bool(self.pairs) and next(fields, "") in self.second

    def facts(self, facts: Facts) -> Facts:
        """In the same order, and with the same paths."""
        return tuple(
            replace(fact, value=PAIRED.sub(r"\3\2\1", fact.value))
            if fact.field in self.paired
            else replace(fact, field=self.twin(fact.field))
            for fact in facts
        )

    def condition(self, condition: Condition) -> Condition:
        text = str(with_fields(condition, self.twin))
        if any(field in self.paired for field in condition.fields):
            text = _PART.sub(lambda found: f"{found[1]}{3 - int(found[2])})", text)
        return parse_conditions(text)[0]

    def template(self, template: Template) -> Template:
        claims = (
            replace(
                claim, field=self.twin(claim.field), conditions=tuple(map(self.condition, claim.conditions))
            )
            for claim in template.claims
        )
        return Template(tuple(map(self._token, template.tokens)), tuple(claims))

    def _token(self, token: Token) -> Token:
        if not isinstance(token, Slot):
            return token
        derive = token.derive
        if token.feature:
            derive = "=" + str(self.condition(parse_conditions(f"{token.feature} = 0")[0])).removesuffix(
                " = 0"
            )
        return replace(
            token, field=self.twin(token.field), others=tuple(map(self.twin, token.others)), derive=derive
        )
