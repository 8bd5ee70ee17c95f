"""A place in a sentence asks for a value in the singular or the plural, and with a capital or without."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from msgspec.structs import replace

from factloom.archive.licensing.worded_slots import (
    ENOUGH,
    Setting,
    modifies,
    setting_of,
    stands_alone,
    values_told,
    worded_slots,
)
from factloom.archive.syntax.parses import single_subjects
from factloom.core.conditions import Call, Compare, Constant, Either, NoneOf, OneOf, Term
from factloom.core.facts import Fact
from factloom.core.templates import Template
from factloom.languages import Grammar
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import CODE, format_of, join_steps
from factloom.spelling.names import recase

_PLURAL = "s"


class ValueForms:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._lowered: dict[Setting, Counter[bool]] = defaultdict(Counter)
        # The values that have been a noun and look plural, and those that have taken "a".
        self._several: dict[str, set[str]] = defaultdict(set)
        self._single: dict[str, set[str]] = defaultdict(set)
        # How much more often a value stands by itself in the plural than as it is.
        plurals: Counter[str] = Counter()
        for sentence in sentences:
            for at, slot, fact in worded_slots(sentence):
                if fact.key.endswith(_PLURAL) and not modifies(sentence, at):
                    self._several[fact.field].add(fact.key)
                if format_of(slot).plural or stands_alone(sentence, at):
                    plurals[fact.key] += 1 if format_of(slot).plural else -1
                if self._indefinite(sentence, at) is not None:
                    self._single[fact.field].add(fact.key)
                if at and (lower := recase(fact.value, "uncapitalised")) != fact.value:
                    self._lowered[setting_of(sentence, at)][sentence.written(at, at + 1) == lower] += 1
        # Only where other values of the field are seldom plural is that the name's own form.
        self._plural_keys = {
            field: tuple(sorted(key for key in values if plurals[key] > 0))
            for field, values in values_told(sentences).items()
            if any(plurals[key] <= -ENOUGH for key in values)
        }
        subjects = (one for sentence in sentences for one in self._subjects(sentence))
        verbs = Counter((fact.field, fact.key.endswith(_PLURAL), plural) for _, fact, plural in subjects)
        # The fields whose names take a plural verb only if they look plural: "The Cub Mitts are".
        self._plural_names = {
            field
            for field, *_ in verbs
            if verbs[field, True, True] > max(1, verbs[field, True, False])
            and verbs[field, False, True] <= verbs[field, False, False]
        }
        # In these, a name that takes a plural verb is an exception: "Lentil fritters take".
        self._single_names = {
            field
            for field, *_ in verbs
            if verbs[field, False, False] > ENOUGH * (verbs[field, False, True] + 1)
        }

    def narrowed(self, sentence: Sentence) -> Sentence:
        sentence = self._in_its_case(sentence)
        for at, fact, plural in list(self._subjects(sentence)):
            # A common noun shows its number: "snow is", but "showers are".
            if fact.field in self._plural_names or (fact.value.islower() and self._several[fact.field]):
                ends = Call("ends", (Term(fact.field), Constant(_PLURAL)))
                sentence = tightened(sentence, at, [Compare(ends, "=", Constant(Decimal(plural)))])
            elif plural and fact.field in self._single_names:
                sentence = tightened(sentence, at, [OneOf(fact.field, (fact.key,))])
        return self._in_its_number(sentence)

    def _in_its_number(self, sentence: Sentence) -> Sentence:
        """Writers have "the Greens" but "Labour", and "a nylon jacket" but never "a nylon boots"."""
        for at, slot, fact in worded_slots(sentence):
            field, n = fact.field, sentence.fills[at][0]
            keys = self._plural_keys.get(field, ())
            if keys and fact.value[0].isupper():
                if format_of(slot).plural:
                    sentence = tightened(sentence, at, [OneOf(field, keys)], n)
                elif stands_alone(sentence, at):
                    sentence = tightened(sentence, at, [NoneOf(field, keys)], n)
            several = self._several[field]
            if several - self._single[field] and (article := self._indefinite(sentence, at)) is not None:
                one = Compare(Call("ends", (Term(field), Constant(_PLURAL))), "=", Constant(Decimal()))
                seen = tuple(sorted(several & self._single[field]))
                test = Either(((one,), (OneOf(field, seen),))) if seen else one
                sentence = tightened(sentence, article, [test], n)
        return sentence

    def _indefinite(self, sentence: Sentence, at: int) -> int | None:
        """The place of the value's "a", where a plural shows by its ending."""
        terms, singulars = sentence.template.terms, self._grammar.singulars
        small = self._grammar.small_words
        first = next((n for n in reversed(range(at)) if terms[n] in small or terms[n] in ",;:("), at)
        return first if stands_alone(sentence, at) and terms[first] in singulars else None

    def _in_its_case(self, sentence: Sentence) -> Sentence:
        """Writers have "the Tax group", but "focuses on tax"."""
        tokens = list(sentence.template.tokens)
        for at, slot, _ in worded_slots(sentence):
            lowered, form = self._lowered[setting_of(sentence, at)], format_of(slot)
            if lowered[True] >= ENOUGH * (lowered[False] + 1) and not (form.case or form.table == CODE):
                tokens[at] = replace(slot, format=join_steps(slot.format, "uncapitalised"))
        if tuple(tokens) == sentence.template.tokens:
            return sentence
        return replace(sentence, template=Template(tuple(tokens), sentence.template.claims))

    def _subjects(self, sentence: Sentence) -> Iterator[tuple[int, Fact, bool]]:
        """Each name that is the subject of a verb which shows its number, and whether that is plural."""
        for at, verb, plural in single_subjects(sentence, self._grammar, referring=True):
            fact = sentence.example.facts[sentence.fills[at][0]]
            if not fact.entities:
                yield verb, fact, plural
