"""The words around a slot may suit only some of its values.

"A {parking}" has had "garage" and "driveway". It will take "carport" too, but not "allocated", which the
archive has only before a noun, nor "none", which it never prints. Where a field's values differ in
gender, "den {kind}" takes only those known to be masculine: nothing tells the gender of a new one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from factloom.core.conditions import Compare, Condition, Constant, NoneOf, OneOf, Term
from factloom.core.facts import Fact, Link
from factloom.core.templates import Slot
from factloom.core.values import as_moment, as_number
from factloom.languages import Grammar
from factloom.proof.claims.readings import Reading, marked
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import parse_format

# So many uses show how a value is used, and so many values of one gender that a new one will have it too.
_ENOUGH = 3


class ValueSettings:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._genders: dict[str, dict[str, frozenset[int]]] = defaultdict(dict)
        self._heads: dict[str, Counter[str]] = defaultdict(Counter)
        self._modifiers: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for at, slot, fact in _slots(sentence):
                if possible := self._agreeing(sentence, at, slot):
                    known = self._genders[fact.field]
                    known[fact.key] = known.get(fact.key, possible) & possible
                uses = self._modifiers if self._modifies(sentence, at) else self._heads
                uses[fact.field][fact.key] += 1

    def narrowed(self, sentence: Sentence) -> Sentence:
        found = [
            Reading(at, at + 1, fact.field, sentence.fills[at][0], conditions)
            for at, slot, fact in _slots(sentence)
            if (conditions := tuple(self._conditions(sentence, at, slot, fact.field)))
        ]
        found += _plural_subjects(sentence, self._grammar)
        return marked(sentence, found) if found else sentence

    def _conditions(self, sentence: Sentence, at: int, slot: Slot, field: str) -> Iterator[Condition]:
        known = self._genders[field]
        wanted = self._agreeing(sentence, at, slot)
        if wanted and (len(known) < _ENOUGH or not wanted.intersection(*known.values())):
            yield OneOf(field, tuple(sorted(key for key, own in known.items() if own <= wanted)))
            return
        before = sentence.template.terms[:at][-1:]
        if not self._modifies(sentence, at) and not self._grammar.articles.isdisjoint(before):
            heads = self._heads[field]
            unfit = [
                key for key, count in self._modifiers[field].items() if count >= _ENOUGH * (heads[key] + 1)
            ]
            if unfit:
                yield NoneOf(field, tuple(sorted(unfit)))

    def _agreeing(self, sentence: Sentence, at: int, slot: Slot) -> frozenset[int]:
        """The genders that the value's article allows it. Empty if it has no article that tells."""
        grammar, before = self._grammar, ("", "", *sentence.template.terms[:at])
        own = parse_format(slot.format).article
        governor, word = (before[-1], own) if own else before[-2:]
        masculine = (
            grammar.masculine - grammar.nominative if governor in grammar.prepositions else grammar.masculine
        )
        genders = () if self._modifies(sentence, at) else (masculine, grammar.feminine, grammar.neuter)
        return frozenset(n for n, articles in enumerate(genders) if word in articles)

    def _modifies(self, sentence: Sentence, at: int) -> bool:
        """Whether the value stands before a noun of the template's own."""
        parse, terms = sentence.syntax or (), sentence.template.terms
        if terms[at + 1 : at + 2] == ("-",):
            return True
        return at + 1 < len(parse) and parse[at + 1].kind == "NOUN" and parse[at].head > at


def _plural_subjects(sentence: Sentence, grammar: Grammar) -> Iterator[Reading]:
    """In "{count} people were", the verb too would have to change for a one."""
    parse = sentence.syntax or ()
    for at, slot in sentence.template.slots() if parse else ():
        noun = parse[parse[at].head]
        counts = parse[at].head > at and noun.role in grammar.subject_roles and "Plur" in noun.form
        if counts and not slot.derive and as_number(sentence.example.facts[sentence.fills[at][0]].value):
            several = Compare(Term(slot.field), "!=", Constant(Decimal(1)))
            yield Reading(at, at + 1, slot.field, sentence.fills[at][0], (several,))


def _slots(sentence: Sentence) -> Iterator[tuple[int, Slot, Fact]]:
    """Those that print one value in words, of a row's own."""
    for at, slot in sentence.template.slots():
        fact = sentence.example.facts[sentence.fills[at][0]]
        worded = as_number(fact.value) is None and not as_moment(fact.value)
        if worded and fact.link in (Link.NONE, Link.ITEM) and not (slot.derive or slot.many):
            yield at, slot, fact
