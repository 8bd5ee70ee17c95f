"""Fields that a text says by naming them: "It runs on Linux and Mac, but not on Windows", "rain likely"."""

from collections.abc import Iterator, Mapping, Sequence

from factloom.core.conditions import OneOf
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.proof.claims import readings
from factloom.proof.claims.readings import Reading
from factloom.proof.sentences import Sentence


def named_readings(
    sentence: Sentence, fields: Mapping[str, Sequence[str]], grammar: Grammar
) -> Iterator[Reading]:
    """`fields` has the fields of each such word, of which it says the first that the row has.

    A denial holds for every name after it, up to a "but".
    """
    facts, denial, denied = sentence.example.facts, -1, False
    for at, term in enumerate(sentence.template.terms if fields else ()):
        if term in grammar.negations:
            denial, denied = at, True
        elif term in grammar.contrasts or term == ";":
            denial, denied = -1, False
        elif own := fields.get(term):
            about = next((n for field in own for n, fact in enumerate(facts) if fact.field == field), -1)
            field = facts[about].field if about >= 0 else own[0]
            start, denial = denial if denial >= 0 else at, -1
            if about < 0:
                yield Reading(start, at + 1, field, fault=readings.LACKS)
            elif facts[about].key == (YES if denied else NO):
                yield Reading(start, at + 1, field, about, fault=readings.CONTRADICTS)
            else:
                yield Reading(start, at + 1, field, about, (OneOf(field, (facts[about].key,)),), says=True)
