"""Lays conditions and claims over a template, whose claims may not overlap."""

from msgspec.structs import replace

from factloom.core.conditions import Condition
from factloom.core.templates import Claim, Template, Word

When = tuple[Condition, ...]


def carries(template: Template, start: int, end: int, when: When) -> bool:
    claims = (claim for claim in template.claims if claim.start < end and start < claim.end)
    return set(when) <= {condition for claim in claims for condition in claim.conditions}


def under(template: Template, when: When, start: int = 0, end: int | None = None) -> Template:
    """With tokens `start` to `end` true only `when`. A claim that is in the way takes the condition on."""
    end = len(template.tokens) if end is None else end
    if carries(template, start, end, when):
        return template
    claims = list(template.claims)
    for n, claim in enumerate(claims):
        if claim.start < end and start < claim.end:
            claims[n] = replace(claim, conditions=tuple(dict.fromkeys((*claim.conditions, *when))))
            return Template(template.tokens, tuple(claims))
    return claiming(template, Claim(start, end, when))


def claiming(template: Template, claim: Claim) -> Template:
    """With one more claim, unless its words make another already."""
    if any(other.start < claim.end and claim.start < other.end for other in template.claims):
        return template
    return Template(template.tokens, tuple(sorted((*template.claims, claim), key=lambda one: one.start)))


def saying(template: Template, claim: Claim) -> Template:
    """With the claim on its longest run of free words, since nothing tells which words make it."""
    taken = {at for other in template.claims for at in range(other.start, other.end)}
    runs: list[list[int]] = [[]]
    for at, token in enumerate(template.tokens):
        if isinstance(token, Word) and at not in taken and (runs[-1] or token.text[0].isalnum()):
            runs[-1].append(at)
        else:
            runs.append([])
    if not (run := max(runs, key=len)):
        return under(template, claim.conditions)
    return claiming(template, replace(claim, start=run[0], end=run[-1] + 1))


def tested(template: Template) -> set[str]:
    return {field for claim in template.claims for test in claim.conditions for field in test.fields}
