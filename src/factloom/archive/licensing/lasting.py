"""Put the copula for a verb that looks back.

"Remains above the average" says that it was above before, which a row seldom tells. "Is above" does not.
"""

from msgspec.structs import replace

from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence


def without_lasting(sentence: Sentence, grammar: Grammar) -> Sentence:
    """The verb stays where it says a value, or where nothing completes it: "3 seats remain"."""
    template, parse = sentence.template, sentence.syntax or ()
    if sentence.is_vouched or grammar.lasting.keys().isdisjoint(template.terms):
        return sentence
    tokens, nodes = list(template.tokens), list(parse)
    for n, node in enumerate(parse[:-1]):
        following = parse[n + 1]
        completed = following.kind in ("ADJ", "ADP", "ADV", "VERB") or bool(sentence.fills[n + 1])
        if (
            template.terms[n] in grammar.lasting
            and node.finite
            and n
            and completed
            and n not in template.stated
        ):
            tokens[n] = Word(grammar.lasting[template.terms[n]])
            nodes[n] = replace(node, kind="AUX", lemma=grammar.copula)
    changed = Template(tuple(tokens), template.claims)
    return sentence if changed == template else replace(sentence, template=changed, syntax=tuple(nodes))
