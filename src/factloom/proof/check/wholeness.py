"""Whether a sentence is whole, as far as that can be told without a parser."""

from collections.abc import Iterator
from functools import cached_property

from factloom.core.templates import Template, is_paired
from factloom.languages.plain import phrase_book
from factloom.model.parts import Parts
from factloom.proof.check.places import EDGE, KnownPlaces
from factloom.proof.check.points import Point
from factloom.proof.sentences import Sentence

NO_VERB, CUT_SHORT = "has no verb", "breaks off"


class Wholeness:
    """An archive's own way of writing is never a fault, so each doubt is first held against its sentences."""

    def __init__(self, parts: Parts, places: KnownPlaces) -> None:
        self._grammar, self._places = parts.language.grammar, places
        plain = phrase_book(parts.profile.language).frames.plural_verbs
        # Where the fields are tags of markup, a value may be the verb.
        known = parts.profile.verbs and parts.profile.plain
        self._verbs = {*parts.profile.verbs, *plain, *plain.values()} if known else set()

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
        if self._verbs and self._verbs.isdisjoint(terms) and not labels and terms not in self._verbless:
            yield Point(*whole, reason=NO_VERB, firm=False)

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
        return {terms for terms in self._sentences if self._verbs.isdisjoint(terms)}
