"""Give each figure of a list its unit back: "Ely with 17, Ayr with 16 and Rye with 4 per cent".

Writers leave the unit to the last of them, which a new text may lack.
"""

from itertools import takewhile

from factloom.archive.syntax.parses import with_copy
from factloom.core.facts import Link
from factloom.languages import Language
from factloom.proof.sentences import Sentence


def with_shared_units(sentence: Sentence, language: Language) -> Sentence:
    facts, terms, grammar = sentence.example.facts, sentence.template.terms, language.grammar
    slots = [(at, slot) for at, slot in sentence.template.slots() if not slot.derive]
    slots = [(at, slot) for at, slot in slots if facts[sentence.fills[at][0]].link is Link.ITEM]
    units = grammar.measures | language.contact.measures | {"%", "cent"}
    last = {slot.field: at for at, slot in slots}
    for at, slot in reversed(slots):
        unit = [*takewhile(units.__contains__, terms[last[slot.field] + 1 :])]
        if at < last[slot.field] and (terms[at + 1] == "," or terms[at + 1] in grammar.conjunctions):
            for n in range(len(unit), 0, -1):
                moved = len(sentence.spans) - len(terms)
                sentence = with_copy(sentence, last[slot.field] + n + moved, at + 1)
    return sentence
