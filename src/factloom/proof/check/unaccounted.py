"""What a sentence has that nothing in its row accounts for: figures, names, opinions, and whole claims."""

from collections.abc import Iterator
from itertools import groupby

from factloom.core.facts import NAME, Link
from factloom.core.templates import TOKEN, Word
from factloom.languages.stems import akin, names_field
from factloom.model.lexicon import read_licences
from factloom.model.parts import Parts
from factloom.proof.check.places import KnownPlaces
from factloom.proof.check.points import Point, Understood
from factloom.proof.claims.readings import GENDERED, NAMED, NUMBER, OPINION

CLAIM = "a claim that nothing in its row supports"

# So many texts, and this share of them all, make a figure a part of the wording: "the past 12 months".
_FEWEST, _RECURRING = 3, 0.05
_BREAKS = frozenset(",;()–—")


class Unaccounted:
    def __init__(self, parts: Parts, places: KnownPlaces) -> None:
        self._grammar = grammar = parts.language.grammar
        self._naming = {parts.profile.topic, NAME, *parts.profile.cast.naming}
        self._verbs = frozenset(parts.profile.verbs)
        vetted = [template.terms for template in places.vetted()]
        self._words = {term for terms in vetted for term in terms}
        # A figure that the archive always has after these words, as in "out of 5".
        self._scales = {_leading_to(terms, at) for terms in vetted for at in range(len(terms))}
        licences, least = read_licences(parts.store), max(_FEWEST, _RECURRING * parts.profile.texts)
        recurring = {licence.word for licence in licences if licence.rows >= least and licence.word.isdigit()}
        for terms in (template.terms for template in places.templates()):
            self._scales.update(_leading_to(terms, at) for at, term in enumerate(terms) if term in recurring)
        # Where the archive's writers know a gender that no field holds, so may another.
        known = {term for template in places.templates() for term in template.terms} & grammar.gendered
        self._decided = {licence.word for licence in licences if licence.when} | known
        self._breaks = (
            _BREAKS | grammar.conjunctions | grammar.relatives | grammar.accompanying | grammar.contrasts
        )

    def find(self, read: Understood) -> Iterator[Point]:
        """A point that is not firm counts only in the place of a missing value."""
        sentence = read.sentence
        own = {
            word
            for fact in sentence.example.facts
            for word in TOKEN.findall(f"{fact.key} {fact.field.lower()}")
        }
        reasons = [
            "" if at in read.recognised or not isinstance(token, Word) else self._reason(read, at, token, own)
            for at, token in enumerate(sentence.template.tokens)
        ]
        taken: set[int] = set()
        for reason, group in groupby(range(len(reasons)), reasons.__getitem__):
            places = list(group)
            if reason:
                # A capital proves nothing at the start of a sentence, or where every noun has one.
                doubtful = reason == NAMED and (places == [0] or self._grammar.capitalises_nouns)
                # Nor does a number that is spelled out, or that the row has somewhere.
                words = [sentence.template.terms[at] for at in places]
                spelled = reason == NUMBER and all(word.isalpha() or word in own for word in words)
                point = Point(
                    sentence, places[0], places[-1] + 1, reason=reason, firm=not (doubtful or spelled)
                )
                taken.update(places if point.firm else ())
                yield point
        yield from self._claims(read, taken, own)

    def _reason(self, read: Understood, at: int, token: Word, own: set[str]) -> str:
        grammar, word, terms = self._grammar, token.text.lower(), read.sentence.template.terms
        if word[0].isdigit():
            return "" if _leading_to(terms, at) in self._scales else NUMBER
        if word in own:
            return ""
        if word in grammar.gendered and not grammar.is_impersonal(terms, at):
            # Where every noun has a gender, so has the pronoun of a thing.
            return "" if grammar.capitalises_nouns or word in self._decided else GENDERED
        if word in self._words or word in grammar.function_words or word in grammar.negations:
            return ""
        if word in grammar.opinions:
            # "Very cheap" and "a great rating" only colour a claim that has been held against the row.
            qualifies = at + 1 in read.recognised or any(read.sentence.fills[at + 1 : at + 2])
            return "" if qualifies else OPINION
        if word in grammar.number_words:
            return NUMBER
        named = token.text[0].isupper() and len(word) > 1
        return NAMED if named and not any(akin(word, other) for other in own) else ""

    def _claims(self, read: Understood, faulted: set[int], own: set[str]) -> Iterator[Point]:
        """Clauses that have no fact, and a word that no vetted sentence has: "and has a roof garden"."""
        sentence = read.sentence
        terms, facts = sentence.template.terms, sentence.example.facts
        fields = {fact.field for fact in facts}
        # The subject of one triple may be what another says.
        objects = {fact.entities[1:] for fact in facts if fact.link is Link.TRIPLE}
        subjects = {
            n
            for n, fact in enumerate(facts)
            if fact.field in self._naming and fact.entities not in objects - {()}
        }
        for breaks, group in groupby(range(len(terms)), lambda at: terms[at] in self._breaks):
            clause = [at for at in group if sentence.fills[at] or terms[at][-1].isalnum()]
            shown = [n for at in clause for n in sentence.fills[at] if n not in subjects]
            # A lone word that opens a sentence only links it to the last: "Meanwhile, …".
            if breaks or shown or clause == [0] or not (faulted | read.recognised).isdisjoint(clause):
                continue
            # What leads up to a name mostly tells its kind: "the comic character {name}".
            named = [at for at in clause if sentence.fills[at]]
            if named and named[-1] == clause[-1] and self._verbs.isdisjoint(terms[at] for at in clause):
                continue
            content = [
                terms[at]
                for at in clause
                if not sentence.fills[at] and terms[at] not in self._grammar.small_words
            ]
            new = [word for word in content if word not in self._words and word not in own]
            if new and not any(names_field(word, field) for word in content for field in fields):
                yield Point(sentence, clause[0], clause[-1] + 1, reason=CLAIM)


def _leading_to(terms: tuple[str, ...], at: int) -> tuple[str, ...]:
    return terms[max(0, at - 2) : at + 1]
