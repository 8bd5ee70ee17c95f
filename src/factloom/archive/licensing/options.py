"""A column such as "Option 1 value" holds sizes in one row and colours in the next.

Its twin, "Option 1 name", tells which. So wording for the value keeps to the name that it was seen with.
"""

from collections.abc import Mapping

from factloom.core.conditions import OneOf
from factloom.languages import Language
from factloom.languages.plain import phrase_book
from factloom.languages.plain.spans import spans_among
from factloom.model.records import Field
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence


class OptionValues:
    def __init__(self, fields: Mapping[str, Field], language: Language) -> None:
        spans = spans_among({name: name for name in fields}, phrase_book(language.code))
        self._names = {span.fields[1]: span.fields[0] for span in spans if span.form == "pair"}

    def narrowed(self, sentence: Sentence) -> Sentence:
        facts, printed = sentence.example.facts, {slot.field for _, slot in sentence.template.slots()}
        for at, slot in list(sentence.template.slots()):
            if (name := self._names.get(slot.field)) and name not in printed and not slot.entities:
                tests = [OneOf(name, (fact.key,)) for fact in facts if fact.field == name]
                sentence = tightened(sentence, at, tests, sentence.fills[at][0]) if tests else sentence
        return sentence
