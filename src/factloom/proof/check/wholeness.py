"""Whether a sentence is whole, as far as that can be told without a parser."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from factloom.core.templates import Template, is_paired
from factloom.languages.plain import phrase_book
from factloom.model.parts import Parts
from factloom.proof.check.places import EDGE, KnownPlaces
from factloom.proof.check.points import Point
from factloom.proof.sentences import Sentence

NO_VERB, CUT_SHORT = "has no verb", "breaks off"
# So many terms make a sentence's opening.
_OPENING = 3


class Wholeness:
    """An archive's own way of writing is never a fault, so each doubt is first held against its sentences."""

    def __init__(self, parts: Parts, places: KnownPlaces) -> None:
        self._grammar, self._places = parts.language.grammar, places
        self._language = parts.profile.language
        # Where the fields are tags of markup, a value may be the verb.
        self._own_verbs = frozenset(parts.profile.verbs if parts.profile.plain else ())

    def breaks(self, sentence: Sentence) -> Iterator[Point]:
        grammar, terms = self._grammar, self._terms(sentence.template)
        whole = (sentence, 0, len(sentence.fills))
        if not terms:
            return
        if terms[-1] in grammar.conjunctions | grammar.prepositions and terms[-1] not in self._endings:
            yield Point(*whole, reason=CUT_SHORT, firm=False)
        if not is_paired(sentence.template.terms) and terms not in self._sentences:
            yield Point(*whole, reason=CUT_SHORT, firm=False)
        # A name, a label with its value, a headline or a bullet is no clause and claims to be none.
        labels = (
            ":" in sentence.template.terms or len(terms) == 1 or sentence.block == "heading" or sentence.line
        )
        if not labels and self._lacks_verb(sentence.template.terms) and not self._is_a_habit(terms):
            yield Point(*whole, reason=NO_VERB, firm=False)

    def _is_a_habit(self, terms: tuple[str, ...]) -> bool:
        """Whether the archive has this sentence, or mostly gives no verb to those that open as it does."""
        return terms in self._verbless or terms[:_OPENING] in self._verbless_openings

    @cached_property
    def _verbless_openings(self) -> set[tuple[str, ...]]:
        lead = Counter[tuple[str, ...]]()
        for terms in (terms for terms in self._sentences if len(terms) > _OPENING):
            lead[terms[:_OPENING]] += 1 if terms in self._verbless else -1
        return {opening for opening, count in lead.items() if count > 1}

    def _lacks_verb(self, terms: tuple[str, ...]) -> bool:
        own = self._own_verbs
        # Reading the phrase book is a twentieth of a cold start, and most sentences never need it.
        return bool(own) and own.isdisjoint(terms) and not phrase_book(self._language).has_a_verb(terms)

    def _terms(self, template: Template) -> tuple[str, ...]:
        words = (term for term in template.terms if term[0].isalnum() or term[-1].isalnum() or term[0] == "{")
        return tuple(word for word in words if word not in self._grammar.articles)

    @cached_property
    def _sentences(self) -> list[tuple[str, ...]]:
        return [self._terms(template) or (EDGE,) for template in self._places.vetted()]

    @cached_property
    def _endings(self) -> set[str]:
        return {terms[-1] for terms in self._sentences}

    @cached_property
    def _verbless(self) -> set[tuple[str, ...]]:
        return {self._terms(one) for one in self._places.vetted() if self._lacks_verb(one.terms)}
