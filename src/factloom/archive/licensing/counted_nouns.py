"""The noun that a figure counts may not suit every count: "one full baths", "a 0-bedroom flat"."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from factloom.core.conditions import Compare, Constant, Term
from factloom.core.templates import Slot
from factloom.languages import Grammar, Language
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence


class CountedNouns:
    def __init__(self, sentences: Sequence[Sentence], language: Language) -> None:
        self._grammar = language.grammar
        # A noun that stays singular after a count of several is part of a compound: "2 bed flat".
        counts = (one for sentence in sentences for one in _counts(sentence, language.grammar))
        several = {(slot.field, noun) for _, slot, count, noun in counts if count > 1}
        self._compounds = {
            (field, noun)
            for field, noun in several
            if len(noun) > 2 and noun in field.lower() and language.plural(noun) != noun
            if language.singular(noun) in (None, noun)
        }
        self._singulars = {(field, language.singular(noun)) for field, noun in several} - several

    def narrowed(self, sentence: Sentence) -> Sentence:
        """In "{count} people were", the verb would have to change for a one. No house is "0-bedroom"."""
        parse, terms = sentence.syntax or (), sentence.template.terms
        for at, slot, count, word in list(_counts(sentence, self._grammar)):
            noun = parse[parse[at].head] if parse and parse[at].head > at else None
            # Agreement reaches only the word next to a figure, and not the noun of "one full bath".
            far = bool(
                noun
                and noun.kind == "NOUN"
                and parse[at].head > at + 1
                and parse[at + 1].kind in ("ADJ", "NOUN")
            )
            singular = (slot.field, word) in self._singulars or (noun and far and "Sing" in noun.form)
            if singular and count == 1:
                one = Compare(slot.feature or Term(slot.field), "=", Constant(count))
                sentence = tightened(sentence, at, [one], sentence.fills[at][0])
            plural = noun and (far or noun.role in self._grammar.subject_roles) and "Plur" in noun.form
            compound = terms[at + 1] == "-" or (slot.field, word) in self._compounds
            unfit = [Decimal(number) for number, barred in ((1, plural), (0, compound)) if barred]
            figure = slot.feature or Term(slot.field)
            if conditions := [Compare(figure, "!=", Constant(number)) for number in unfit]:
                sentence = tightened(sentence, at, conditions, sentence.fills[at][0])
        return sentence


def _counts(sentence: Sentence, grammar: Grammar) -> Iterator[tuple[int, Slot, Decimal, str]]:
    """Each figure but zero that a word follows, straight or after a hyphen; and that word."""
    terms = (*sentence.template.terms, "", "")
    for at, slot in sentence.template.slots():
        word = terms[at + 1 + (terms[at + 1] == "-")]
        facts, fact = sentence.example.facts, sentence.example.facts[sentence.fills[at][0]]
        values = (
            () if slot.derive and not slot.feature else (slot.feature or Term(slot.field)).values(facts, fact)
        )
        count = next((value for value in values if isinstance(value, Decimal)), None)
        if count and word.isalpha() and word not in grammar.small_words:
            yield at, slot, count, word
