"""Reads the words of a corrected text: which of them say a fact, and what each needs of a row."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import cache

from factloom.core.conditions import Compare, Condition, Constant, OneOf, Term, parse_conditions
from factloom.core.facts import NAME, Fact
from factloom.core.values import NO, YES, as_moment, as_number
from factloom.languages import Grammar
from factloom.languages.plain import phrase_book
from factloom.languages.stems import akin, pieces
from factloom.model.lexicon import read_licences
from factloom.model.parts import Parts
from factloom.proof.check.directions import Directions
from factloom.proof.claims import readings
from factloom.proof.claims.reader import ClaimReader
from factloom.proof.sentences import Sentence
from factloom.writing.corrections.thresholds import DENIAL_REACH, SHORTEST_SUPERLATIVE
from factloom.writing.corrections.traits import are_comparable

CONTRARY = "the row says otherwise"
_CLAUSE_MARKS = frozenset(",;:()–—")


class ReadClause:
    """Tokens of one sentence. `says` has each fact that is given without a slot, by its word."""

    def __init__(self, sentence: Sentence, places: range) -> None:
        self.sentence, self.places = sentence, places
        template, facts = sentence.template, sentence.example.facts
        self.words = {at: template.terms[at] for at in places if not sentence.fills[at]}
        self.words = {at: word for at, word in self.words.items() if word[0].isalnum()}
        self.printed = [facts[n] for at in places for n in sentence.fills[at]]
        self.says: dict[int, Fact] = {}
        # What a word needs of any row, whatever other corrections show; and the words that need nothing new.
        self.needs: dict[int, list[Condition]] = {at: [] for at in places}
        self.known: set[int] = set()
        self.doubts: dict[int, str] = {}

    def say(self, at: int, fact: Fact, condition: Condition) -> None:
        # The archive's reader took the word to be about the nearest figure.
        self.says[at], self.needs[at] = fact, []
        self.doubts.pop(at, None)
        for place in self.words:
            self.needs[place].append(condition)


class WordReader:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._grammar = parts, parts.language.grammar
        licences = read_licences(parts.store)
        self._claims = ClaimReader(parts)
        self._directions = Directions(licences, parts.profile.sides, self._grammar)
        self._licences = {(licence.word, licence.field): licence for licence in licences}
        self._book, self._plain_words = phrase_book(parts.profile.language), cache(self._said_plainly)

    def clauses(self, sentences: Sequence[Sentence]) -> list[ReadClause]:
        found = []
        for sentence in sentences:
            own = list(self._split(sentence))
            self._as_the_archive_would(sentence, own)
            found += own
        facts = sentences[0].example.facts
        for fact in facts:
            told = {f.field for clause in found for f in (*clause.printed, *clause.says.values())}
            if fact.field not in told and not fact.entities:
                self._find_in_words(fact, found)
        return found

    def _split(self, sentence: Sentence) -> Iterator[ReadClause]:
        joints = {*_CLAUSE_MARKS, *self._grammar.contrasts - self._grammar.loaded}
        joints.add(self._parts.language.conjunction)
        terms = sentence.template.terms
        starts = [at for at, term in enumerate(terms) if not at or term in joints]
        return (
            ReadClause(sentence, range(a, b)) for a, b in zip(starts, [*starts[1:], len(terms)], strict=True)
        )

    def _as_the_archive_would(self, sentence: Sentence, clauses: Sequence[ReadClause]) -> None:
        facts, clause_at = sentence.example.facts, {at: one for one in clauses for at in one.places}
        for reading in self._claims.worded(sentence):
            clause, span = clause_at[reading.start], range(reading.start, reading.end)
            if reading.fault in (readings.CONTRADICTS, readings.LACKS):
                clause.doubts |= dict.fromkeys(span, CONTRARY)
            elif reading.conditions and not reading.fault:
                fact = facts[reading.about] if reading.says else None
                naming = (at for at in span if fact and akin(clause.words.get(at, ""), fact.field))
                at = next(naming, reading.start)
                clause.needs[at] += reading.conditions
                clause.known.update(span)
                if fact and fact not in clause.printed:
                    clause.says[at] = fact
        for point in self._directions.read(sentence):
            if point.firm and point.failed(facts):
                clause_at[point.start].doubts[point.start] = CONTRARY
            elif point.firm:
                clause_at[point.start].needs[point.start] += point.conditions
        for clause in clauses:
            for at, word in clause.words.items():
                for fact in clause.printed:
                    self._license(clause, at, word, fact.field)

    def _license(self, clause: ReadClause, at: int, word: str, field: str) -> None:
        licence = self._licences.get((word, field))
        if word in self._plain_words(field) or (licence and not (licence.when or licence.like)):
            clause.known.add(at)
        elif licence and licence.proven and licence.own:
            learned = parse_conditions(licence.when)[:1]
            clause.needs[at] += [one for one in learned if one.holds(clause.sentence.example.facts)]

    def _said_plainly(self, field: str) -> set[str]:
        label = self._book.label(field)
        sayings = [saying for saying, _, _ in self._book.sayings(label) if saying.takes not in (YES, NO)]
        phrases = [label.words, *(f"{one.verb} {one.has} {one.tail}" for one in sayings[:1])]
        return {word for phrase in phrases for word in pieces(phrase)} - self._grammar.negations

    def _find_in_words(self, fact: Fact, clauses: Sequence[ReadClause]) -> None:
        number, field = as_number(fact.value), self._parts.fields.get(fact.field)
        same: Condition = OneOf(fact.field, (fact.key,))
        offers: list[tuple[int, int, ReadClause, Condition]] = []
        for clause in clauses:
            free = {at: w for at, w in clause.words.items() if at not in clause.says}
            content = {at: w for at, w in free.items() if w not in self._grammar.function_words}
            naming = [at for at, word in content.items() if akin(word, fact.field)]
            if number is not None:
                for at, condition in self._for_a_number(fact, clause, free, bool(naming)):
                    offers.append((len(naming) - len(clause.says), at, clause, condition))
            elif fact.value in (YES, NO):
                offers += [(len(naming), at, clause, same) for at in naming[:1]]
            elif field and field.closed and not as_moment(fact.value):
                spelling = [
                    at
                    for at, w in content.items()
                    if akin(w, fact.value) and not fields_named(w, self._parts)
                ]
                offers += [(2 + len(naming), at, clause, same) for at in spelling[:1]]
                # "Well rated" gives a rating, but "serves food" gives no cuisine.
                new = content.keys() - clause.known - {*naming}
                qualified = [at for at in naming if not new.isdisjoint((at - 1, at + 1, at + 2))]
                offers += [(1, at, clause, same) for at in qualified[:1] if not fact.value[0].isupper()]
        if offers:
            _, at, clause, condition = max(offers, key=lambda offer: offer[0])
            clause.say(at, fact, condition)
            near = (word for n, word in clause.words.items() if abs(n - at) <= DENIAL_REACH)
            denied = not self._grammar.negations.isdisjoint(near)
            if number is None and denied != (fact.value == NO):
                clause.doubts[at] = CONTRARY

    def _for_a_number(
        self, fact: Fact, clause: ReadClause, free: dict[int, str], named: bool
    ) -> Iterator[tuple[int, Condition]]:
        """Words can stand for a zero, for a first place, and for a figure that equals another."""
        grammar, number = self._grammar, as_number(fact.value)
        others = [
            f for f in clause.sentence.example.facts if are_comparable(f.field, fact.field, self._parts)
        ]
        twin = next((f for f in others if as_number(f.value) == number), None)
        figured = any(as_number(f.value) is not None for f in clause.printed)
        for at, word in free.items():
            level = word in grammar.levels or word in grammar.sameness
            if number == 0 and (level or (named and word in grammar.negations)):
                yield at, Compare(Term(fact.field), "=", Constant(Decimal(0)))
            elif level and twin:
                yield at, Compare(Term(fact.field), "=", Term(twin.field))
            elif number == 1 and not figured and is_superlative(word, grammar):
                yield at, Compare(Term(fact.field), "=", Constant(Decimal(1)))


def is_superlative(word: str, grammar: Grammar) -> bool:
    return len(word) >= SHORTEST_SUPERLATIVE and word.endswith(tuple(grammar.superlatives))


def fields_named(word: str, parts: Parts) -> list[str]:
    return [name for name in parts.fields if name != NAME and akin(word, name)]
