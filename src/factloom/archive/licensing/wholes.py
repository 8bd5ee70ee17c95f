"""A list's own name, with a definite article, claims all of its items.

"The goal for {team} came from {player}" is false of a team that scored twice. "The goals came from {player}
and {player}" is false of any other number of them, and so is each of its phrases in another sentence.
"""

from collections.abc import Iterator
from decimal import Decimal

from factloom.archive.syntax.parses import ancestors
from factloom.core.conditions import Call, Compare, Constant, Term
from factloom.core.facts import Link, list_of
from factloom.languages import Language
from factloom.languages.stems import names_field
from factloom.proof.claims.readings import Reading, marked, tightened
from factloom.proof.sentences import Sentence

ALL_OF_A_LIST = "speaks of all the items of a list, and a new row may have more"


def with_wholes(sentence: Sentence, language: Language) -> Sentence:
    facts = sentence.example.facts
    for noun, items, sharing in list(_wholes(sentence, language)):
        alone = Compare(Call("sharing", (Term(facts[sharing].field),)), "=", Constant(Decimal(1)))
        if sharing >= 0 and items == 1 and alone.holds(facts, facts[sharing]):
            sentence = tightened(sentence, noun, [alone], sharing)
        else:
            sentence = marked(sentence, [Reading(noun, noun + 1, fault=ALL_OF_A_LIST)])
    return sentence


def _wholes(sentence: Sentence, language: Language) -> Iterator[tuple[int, int, int]]:
    """Each such subject, how many items its sentence has, and the fact that picks them out, or -1."""
    parse, terms, facts = sentence.syntax or (), sentence.template.terms, sentence.example.facts
    own = {at: fill[0] for at, fill in enumerate(sentence.fills) if fill and facts[fill[0]].link is Link.ITEM}
    for n, node in enumerate(parse if own else ()):
        listed = [at for at, fact in own.items() if names_field(terms[n], list_of(facts[fact].field))]
        definite = n > 0 and terms[n - 1] in language.definite
        if listed and definite and node.role in language.grammar.subject_roles:
            picking = next((own[at] for at in listed if at > n + 1 and n in ancestors(parse, at)), -1)
            if picking >= 0 or "Number=Plur" in node.form:
                yield n, len({facts[own[at]].entities for at in listed}), picking
