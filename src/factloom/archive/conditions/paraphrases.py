"""A word that a value decides, and that is built on it, says that value: "newly", where `state` is "new".

So does one that a yes/no field decides, in a sentence that names the field: "breakfast is charged extra".
"""

from collections.abc import Iterator
from decimal import Decimal

from msgspec.structs import replace

from factloom.core.conditions import Compare, Constant, OneOf, Term
from factloom.core.templates import Claim, Template
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.languages.stems import abbreviates, akin, names_field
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
                names_field(t, choice.field) for t in template.terms if t not in grammar.small_words
            )
            tells = akin(word, choice.values[0]) or (
                len(choice.values[0]) > 2 and abbreviates(choice.values[0], word)
            )
            # The "flood" of "flood level" is that figure's label, though `status` is "flood alert".
            tells &= not (" " in choice.values[0] and any(names_field(word, one) for one in template.says))
            # A word of the field's own name is no way to deny it.
            affirms = choice.values[0] == NO and names_field(word, choice.field)
            tells |= named and not affirms and word not in grammar.function_words
            if own and choice.field not in said and word not in grammar.gendered and tells:
                claims[at], about[at] = replace(claim, field=choice.field, says=True), own[0]
                said.add(choice.field)
        for n in _denied(sentence, claim, grammar):
            if facts[n].field not in said:
                claims[at], about[at] = replace(claim, field=facts[n].field, says=True), n
                said.add(facts[n].field)
    if said == {*template.says}:
        return sentence
    return replace(sentence, template=Template(template.tokens, tuple(claims)), about=tuple(about))


def _denied(sentence: Sentence, claim: Claim, grammar: Grammar) -> Iterator[int]:
    """The zero that a denial gives, in a sentence that names its field: "nobody was injured"."""
    terms = sentence.template.terms
    if terms[claim.start] in grammar.negations | grammar.nobody and not (claim.says or claim.entities):
        for n, fact in enumerate(sentence.example.facts):
            zero = Compare(Term(fact.path), "=", Constant(Decimal()))
            if zero in claim.conditions and any(names_field(term, fact.field) for term in terms if term[3:]):
                yield n
