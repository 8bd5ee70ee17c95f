"""A word that gives a count by itself: "scored twice"."""

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.templates import Template
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence


def with_twice_said(sentence: Sentence, grammar: Grammar) -> Sentence:
    """The archive shows which count "twice" goes with, and the language which value of it that says."""
    template, facts, abouts = sentence.template, sentence.example.facts, [*sentence.about]
    claims = [*template.claims]
    for at, claim in enumerate(claims):
        if claim.says or not grammar.twice.issuperset(template.terms[claim.start : claim.end]):
            continue
        own = (claim.conditions[0].fields, claim.entities, "2")
        for n in (n for n, fact in enumerate(facts) if ((fact.field,), fact.entities, fact.key) == own):
            field, says = facts[n].field, n not in sentence.said
            claims[at] = replace(claim, conditions=(OneOf(field, ("2",)),), field=field, says=says)
            abouts[at] = n
    if claims == [*template.claims]:
        return sentence
    return replace(sentence, template=Template(template.tokens, tuple(claims)), about=tuple(abouts))
