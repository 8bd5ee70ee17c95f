"""A word that a value decides, and that is built on it, says that value: "newly", where `state` is "new".

So does one that a yes/no field decides, in a sentence that names the field: "breakfast is charged extra".
"""

from collections import defaultdict

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.templates import Claim, Template
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.proof.claims.stems import akin, names_field
from factloom.proof.sentences import Sentence


def with_paraphrases(sentence: Sentence, grammar: Grammar) -> Sentence:
    """Otherwise a new text would have the word, and then give the value as well."""
    template, facts = sentence.template, sentence.example.facts
    claims, about, said = list(template.claims), list(sentence.about), {*template.says}
    for at, claim in enumerate(template.claims):
        choices = (
            c for c in claim.conditions if isinstance(c, OneOf) and not c.values[1:] and not claim.says
        )
        for choice in choices if not (claim.entities or sentence.fills[claim.start]) else ():
            own = [
                n for n, fact in enumerate(facts) if fact.path == choice.field and fact.key in choice.values
            ]
            word = template.terms[claim.start]
            named = choice.values[0] in (YES, NO) and any(
                names_field(t, choice.field) for t in template.terms
            )
            tells = akin(word, choice.values[0]) or (named and word not in grammar.function_words)
            if own and choice.field not in said and word not in grammar.gendered and tells:
                claims[at], about[at] = replace(claim, field=choice.field, says=True), own[0]
                said.add(choice.field)
    if said == {*template.says}:
        return sentence
    return replace(sentence, template=Template(template.tokens, tuple(claims)), about=tuple(about))


def with_sayings_joined(sentence: Sentence, grammar: Grammar) -> Sentence:
    """ "Aged 12" and "over" say one value together, so neither is a repeat that could be cut."""
    terms = sentence.template.terms
    kept: list[tuple[Claim, int]] = []
    for claim, about in zip(sentence.template.claims, sentence.about, strict=True):
        last, was = kept[-1] if kept else (claim, -1)
        linked = claim.start - last.end == 1 and terms[last.end] in grammar.conjunctions
        if linked and claim.says and last.says and about == was and terms[claim.start] in grammar.loaded:
            conditions = tuple(dict.fromkeys((*last.conditions, *claim.conditions)))
            kept[-1] = replace(last, end=claim.end, conditions=conditions), about
        else:
            kept.append((claim, about))
    if len(kept) == len(sentence.about):
        return sentence
    template = Template(sentence.template.tokens, tuple(claim for claim, _ in kept))
    return replace(sentence, template=template, about=tuple(about for _, about in kept))


def with_one_saying(sentence: Sentence, recurs: bool) -> Sentence:
    """Where several phrases go with one value, that which is like it says it: "Based in Ely, can deliver".

    The phrases before it only have to suit the value. So have those after it, if the sentence `recurs` and
    is thus no slip.
    """
    template, facts = sentence.template, sentence.example.facts
    sayings: dict[int, list[Claim]] = defaultdict(list)
    for claim, n in zip(template.claims, sentence.about, strict=True):
        sayings[n] += [claim] * claim.says
    suiting: set[Claim] = set()
    for n, own in ((n, own) for n, own in sayings.items() if own[1:]):
        name = f"{facts[n].field} {facts[n].key}"
        like = (at for at, c in enumerate(own) if akin(" ".join(template.terms[c.start : c.end]), name))
        at = next(like, 0)
        suiting.update(own[:at], own[at + 1 :] * recurs)
    claims = tuple(replace(claim, says=False) if claim in suiting else claim for claim in template.claims)
    return replace(sentence, template=Template(template.tokens, claims)) if suiting else sentence
