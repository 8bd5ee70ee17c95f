"""Write a row as if its rare fields were the common ones that they resemble, then rename the slots."""

from collections.abc import Mapping

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import Facts
from factloom.core.templates import Slot
from factloom.planning.plans import Brief


def disguised(brief: Brief, hosts: Mapping[str, str]) -> Brief | None:
    """None if no field can borrow. A host that the row has, or that two of its fields want, lends nothing."""
    fields = [hosts.get(field, field) for field in {fact.field for fact in brief.facts}]
    facts = tuple(
        replace(fact, field=hosts[fact.field]) if fields.count(hosts.get(fact.field, "")) == 1 else fact
        for fact in brief.facts
    )
    return None if facts == brief.facts else replace(brief, facts=facts)


def restored(sentence: Bound, facts: Facts) -> Bound:
    tokens = tuple(
        replace(token, field=facts[fill[0]].field) if isinstance(token, Slot) else token
        for token, fill in zip(sentence.template.tokens, sentence.fills, strict=True)
    )
    return replace(sentence, template=replace(sentence.template, tokens=tokens))
