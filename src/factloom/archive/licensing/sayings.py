"""Several stretches of a sentence may go with one value, and yet say it only once."""

from collections import defaultdict

from msgspec.structs import replace

from factloom.core.templates import Claim, Template
from factloom.languages import Grammar
from factloom.languages.stems import akin
from factloom.proof.sentences import Sentence


def with_sayings_joined(sentence: Sentence, grammar: Grammar) -> Sentence:
    """ "Aged 12" and "over" say one value together, as do "Standing" and "only". Neither can be cut."""
    terms = sentence.template.terms
    kept: list[tuple[Claim, int]] = []
    for claim, about in zip(sentence.template.claims, sentence.about, strict=True):
        last, was = kept[-1] if kept else (claim, -1)
        linked = claim.start - last.end == 1 and terms[last.end] in grammar.conjunctions
        linked = linked and claim.says and terms[claim.start] in grammar.loaded
        closes = last.end == claim.start == len(terms) - 2 and terms[claim.start] in grammar.excluding
        if last.says and about == was and (linked or (closes and claim.conditions == last.conditions)):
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
