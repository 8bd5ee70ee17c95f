"""Let a phrase take each of the ways in which the archive gives its value.

An archive has "reported first-quarter earnings of $1.24" and "posted a second-quarter loss of 31 pence". Each
phrase is bound to one quarter and one currency, and a small archive has few of the pairs. But where two forms
of a value have stood between the same words, either may stand wherever the other does.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.notation import parse_template, write_template
from factloom.core.templates import Slot, Template
from factloom.languages import Grammar
from factloom.methods.auto.records import Phrase
from factloom.spelling.formats import format_of

# A variant counts for this share of its model's uses, so that the archive's own phrase comes first.
_SHARE = 0.2
_MOST_VARIANTS = 24
# A field that has been said so often has shown the pairs that its writers use.
_PLENTY = 300


class _Form(NamedTuple):
    """The tokens that give a fact, in a form that suits only some rows. `sign` is what its slot prints."""

    field: str
    sign: str
    template: Template


def with_variants(phrases: list[Phrase], grammar: Grammar) -> list[Phrase]:
    said: dict[str, int] = defaultdict(int)
    for phrase in phrases:
        for field in phrase.fields:
            said[field] += phrase.count
    scarce = [p for p in phrases if p.fields and min(said[field] for field in p.fields) < _PLENTY]
    templates = [parse_template(phrase.text) for phrase in scarce]
    places: dict[object, dict[_Form, None]] = defaultdict(dict)
    for phrase, template in zip(scarce, templates, strict=True):
        terms = (*template.terms, "")
        for span, form in _forms(template):
            # An article tells nothing: "to the final" is not "in the final".
            start = span.start - (terms[span.start - 1] in grammar.articles)
            # What stands before the start of a phrase is told by its joints.
            for before in [terms[start - 1]] if start else phrase.joins:
                places[form.field, form.sign, before, span.start - start, terms[span.stop]][form] = None
    fellows: dict[_Form, dict[_Form, None]] = defaultdict(dict)
    for forms in places.values():
        for form in forms:
            fellows[form] |= {other: None for other in forms if _chosen(other) != _chosen(form)}
    seen = {(phrase.text, phrase.shape) for phrase in phrases}
    found = []
    for phrase, template in zip(scarce, templates, strict=True):
        # A denial may reach past its own form: "No dogs or campfires".
        reaches = template.says[1:] and not grammar.negations.isdisjoint(template.terms)
        for text in () if reaches else map(write_template, _variants(template, fellows)):
            if (text, phrase.shape) not in seen:
                seen.add((text, phrase.shape))
                joins = {name: round(_SHARE * uses, 3) for name, uses in phrase.joins.items()}
                found.append(replace(phrase, text=text, joins=joins, follows={}, after={}, values={}))
    return [*phrases, *found]


def _variants(template: Template, fellows: dict[_Form, dict[_Form, None]]) -> Iterator[Template]:
    forms = list(_forms(template))
    # A phrase that is no more than its form has its variants in the book already.
    if sum(len(span) for span, _ in forms) < len(template.tokens):
        for choice in islice(product(*([form, *fellows[form]] for _, form in forms)), _MOST_VARIANTS):
            if _agree(varied := _with(template, [span for span, _ in forms], choice)):
                yield varied


def _with(template: Template, spans: Sequence[range], forms: Sequence[_Form]) -> Template:
    whole, at = Template(()), 0
    for span, form in zip(spans, forms, strict=True):
        first, *rest = form.template.tokens
        fitted = Template(
            (replace(first, glued=template.tokens[span.start].glued), *rest), form.template.claims
        )
        whole, at = whole + template.select(range(at, span.start)) + fitted, span.stop
    return whole + template.select(range(at, len(template.tokens)))


def _forms(template: Template) -> Iterator[tuple[range, _Form]]:
    """Wording that says a value; and a figure with the sign or the unit that another field chooses."""
    tokens = template.tokens
    for claim in template.claims:
        span, unit = range(claim.start, claim.end), not isinstance(tokens[claim.start], Slot)
        slot = tokens[claim.start - unit] if claim.start >= unit else None
        if claim.entities or not any(isinstance(one, OneOf) for one in claim.conditions):
            continue
        if claim.says:
            yield span, _Form(claim.field, "", _alone(template, span))
        elif isinstance(slot, Slot) and slot.field == claim.field and format_of(slot).numeric:
            span = range(claim.start - unit, claim.end)
            if len(own := _alone(template, span).claims) == 1 and own[0].end == len(span):
                yield (
                    span,
                    _Form(claim.field, slot.derive + format_of(slot).sign, _alone(template, span)),
                )


def _alone(template: Template, span: range) -> Template:
    part = template.select(span)
    return Template((replace(part.tokens[0], glued=False), *part.tokens[1:]), part.claims)


def _chosen(form: _Form) -> object:
    """Forms for the same rows are only synonyms, and the writers may have had a reason for their choice."""
    slots = [slot.format for _, slot in form.template.slots()]
    return slots, [
        one for claim in form.template.claims for one in claim.conditions if isinstance(one, OneOf)
    ]


def _agree(template: Template) -> bool:
    """Whether some row can meet all its choices of a value."""
    possible: dict[str, set[str]] = {}
    for choice in (one for claim in template.claims for one in claim.conditions if isinstance(one, OneOf)):
        possible[choice.field] = possible.get(choice.field, {*choice.values}) & {*choice.values}
    return all(possible.values())
