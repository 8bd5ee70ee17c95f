"""Fields that a text says by naming them: "It runs on Linux and Mac, but not on Windows", "rain likely".

A yes/no field's value is told by a denial, or by the lack of one. Any other is told by its *grade*: the words
around the name, as in "slight chance _" and "_ likely". The names of one list share their grade.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from factloom.core.conditions import OneOf
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.model.lexicon import Wording
from factloom.proof.claims import readings
from factloom.proof.claims.readings import Reading
from factloom.proof.sentences import Sentence

# The fields of each name, of which it says the first that the row has.
Names = Mapping[str, Sequence[str]]


class NameList(NamedTuple):
    """A list of names. `members` has the tokens of each, and `span` those of the list with its `grade`."""

    members: list[range]
    span: range
    grade: str


def listings(terms: Sequence[str], names: Names, grammar: Grammar) -> Iterator[NameList]:
    """Two names side by side are one member: "snow showers". So is any word that is listed with a name."""
    terms, at = (*terms, "", ""), 0
    while (at := next((n for n in range(at, len(terms)) if terms[n] in names), -1)) >= 0:
        members = [_member(terms, at, names)]
        while terms[at := members[-1].stop] in grammar.conjunctions and _is_content(terms[at + 1], grammar):
            members.append(_member(terms, at + 1, names))
        before = _grading(terms, range(members[0].start - 1, -1, -1), grammar.conjunctions, grammar)[::-1]
        ends = grammar.conjunctions | grammar.prepositions | grammar.loaded
        after = _grading(terms, range(at, len(terms)), ends | names.keys(), grammar)
        span = range(min(before, default=members[0].start), max(after, default=at - 1) + 1)
        yield NameList(
            members, span, " ".join([*(terms[n] for n in before), "_", *(terms[n] for n in after)])
        )
        at = span.stop


def _member(terms: Sequence[str], start: int, names: Names) -> range:
    return range(start, next(n for n in range(start + 1, len(terms)) if terms[n] not in names))


def _is_content(term: str, grammar: Grammar) -> bool:
    return term.isalpha() and term not in grammar.small_words


def _grading(terms: Sequence[str], places: range, ends: frozenset[str], grammar: Grammar) -> list[int]:
    stop = next((k for k, n in enumerate(places) if terms[n] in ends or not terms[n].isalpha()), None)
    return [n for n in places[:stop] if terms[n] not in grammar.function_words]


def facts_named(sentence: Sentence, fields: Sequence[str]) -> list[int]:
    return [n for field in fields for n, fact in enumerate(sentence.example.facts) if fact.field == field]


class NameReader:
    def __init__(self, wordings: Sequence[Wording], grammar: Grammar) -> None:
        self._grammar = grammar
        self._grades: defaultdict[str, dict[str, Wording]] = defaultdict(dict)
        for grade in (wording for wording in wordings if wording.kind == "grade"):
            self._grades[grade.field][grade.words] = grade
        names = {w.words: (w.field, *w.loosely) for w in wordings if w.kind == "name"}
        self._graded = {word: fields for word, fields in names.items() if fields[0] in self._grades}
        self._flags = {word: fields for word, fields in names.items() if word not in self._graded}

    def read(self, sentence: Sentence) -> list[Reading]:
        lists = listings(sentence.template.terms, self._graded, self._grammar) if self._graded else ()
        return [*self._denied_or_not(sentence), *(r for one in lists for r in self._listed(sentence, one))]

    def _denied_or_not(self, sentence: Sentence) -> Iterator[Reading]:
        """A denial holds for every name after it, up to a "but" or the end of its brackets."""
        facts, denial, denied, outside = sentence.example.facts, -1, False, False
        for at, term in enumerate(sentence.template.terms if self._flags else ()):
            if term in self._grammar.negations:
                denial, denied = at, True
            elif term in self._grammar.contrasts or term == ";":
                denial, denied = -1, False
            elif term == "(":
                outside = denied
            elif term == ")":
                denial, denied = -1, outside
            elif own := self._flags.get(term):
                about = next(iter(facts_named(sentence, own)), -1)
                field = facts[about].field if about >= 0 else own[0]
                start, denial = denial if denial >= 0 else at, -1
                if about < 0:
                    yield Reading(start, at + 1, field, fault=readings.LACKS)
                elif facts[about].key == (YES if denied else NO):
                    yield Reading(start, at + 1, field, about, fault=readings.CONTRADICTS)
                else:
                    yield Reading(
                        start, at + 1, field, about, (OneOf(field, (facts[about].key,)),), says=True
                    )

    def _listed(self, sentence: Sentence, listing: NameList) -> Iterator[Reading]:
        """Each name of a list has the conditions of all, so that none is reused without its grade."""
        terms, members = sentence.template.terms, listing.members
        named = [member for member in members if terms[member.start] in self._graded]
        found = [self._judged(sentence, member, listing) for member in named]
        shared = tuple(condition for reading in found for condition in reading.conditions)
        unfit = readings.UNUSUAL if any(reading.fault for reading in found) else ""
        for r in found:
            conditions = tuple(dict.fromkeys((*r.conditions, *shared))) if r.conditions else ()
            yield Reading(r.start, r.end, r.field, r.about, conditions, r.says, r.fault or unfit)
        # "Rain or drizzle": a word in a name's place says a thing that no field has.
        yield from (Reading(m.start, m.stop, fault=readings.NAMED) for m in members if m not in named)

    def _judged(self, sentence: Sentence, member: range, listing: NameList) -> Reading:
        facts, terms = sentence.example.facts, sentence.template.terms
        start = listing.span.start if member == listing.members[0] else member.start
        end = listing.span.stop if member == listing.members[-1] else member.stop
        fields = self._graded[terms[member.start]]
        if not self._grammar.negations.isdisjoint(terms[listing.span.start : listing.span.stop]):
            return Reading(start, end, fields[0], fault=readings.NEGATED)
        if not (own := facts_named(sentence, fields)):
            return Reading(start, end, fields[0], fault=readings.LACKS)
        fact, grade = facts[own[0]], self._grades[fields[0]].get(listing.grade)
        if grade is None:
            return Reading(start, end, fact.field, own[0], says=True, fault=readings.UNUSUAL)
        if fact.key in grade.values:
            return Reading(start, end, fact.field, own[0], (OneOf(fact.field, grade.values),), says=True)
        loosely = any(facts[n].key in (*grade.values, *grade.loosely) for n in own)
        fault = readings.LOOSE if loosely else readings.CONTRADICTS
        return Reading(start, end, fact.field, own[0], says=loosely, fault=fault)
