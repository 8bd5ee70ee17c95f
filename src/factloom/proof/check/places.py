"""The places that are known for each field, and the values that stand in another's.

A place is the terms on either side of a slot. A value *fits* it by the longest stretch on each side that
the archive, the editor or the plain wording has beside that field, word for word.
"""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from factloom.core.notation import parse_template
from factloom.core.templates import Slot, Template, Word, term
from factloom.model.parts import Parts
from factloom.model.records import Banked, Held
from factloom.proof.check.points import Point, row_has
from factloom.proof.sentences import Sentence

Terms = tuple[str, ...]
EDGE = ""
_UNKNOWN = Template((Word("…"),))

_DEPTH = 3
# Both files start with their most used sentences. These few keep a start quick; the rest confirm a doubt.
_USUAL, _ALL = 200, 6000
# Phrases meet in new ways, so one term's better fit is chance.
_LEAST_GAIN = 2


class PlaceFit(NamedTuple):
    before: int
    after: int

    @property
    def total(self) -> int:
        return self.before + self.after


class Places:
    """Articles are left out, since they come and go with the value."""

    def __init__(self, templates: Iterable[Template], articles: Container[str]) -> None:
        self._articles = articles
        self._before: set[Terms] = set()
        self._after: set[Terms] = set()
        for template in templates:
            terms, slots = self.terms_of(template)
            for at in (slots[n] for n, _ in template.slots()):
                self._before.update(terms[start : at + 1] for start in range(max(0, at - _DEPTH), at))
                self._after.update(terms[at : at + size + 2] for size in range(_DEPTH))

    def terms_of(self, template: Template) -> tuple[Terms, list[int]]:
        """Its terms, after one for its start, and where each token went among them."""
        terms, places = [EDGE], []
        for token, word in zip(template.tokens, template.terms, strict=True):
            places.append(len(terms))
            if word not in self._articles:
                terms.append(term_for(token) if isinstance(token, Slot) else word)
        return tuple(terms), places

    def fit(self, terms: Terms, at: int) -> PlaceFit:
        before = after = 0
        while before < min(at, _DEPTH) and terms[at - before - 1 : at + 1] in self._before:
            before += 1
        while after < min(len(terms) - at - 1, _DEPTH) and terms[at : at + after + 2] in self._after:
            after += 1
        return PlaceFit(before, after)


class KnownPlaces:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._articles = parts, parts.language.grammar.articles

    def vetted(self, most: int | None = None) -> list[Template]:
        """The sentences that may be written as they stand."""
        banked = (parse_template(record.text) for record in self._parts.store.read("templates", Banked, most))
        lines = (parse_template(line.text) for line in self._parts.lines[:most])
        return [*banked, *lines, *self._parts.edits.templates, *self._parts.edits.lines]

    def templates(self, most: int = _ALL) -> Iterator[Template]:
        sides, held = self._parts.profile.sides, self._held(most)
        for template in (*self.vetted(most), *(parse_template(record.text) for record in held)):
            yield template
            if sides.pairs:
                yield sides.template(Template(template.tokens))

    @cached_property
    def counted(self) -> dict[str, int]:
        """Every sentence of the archive, unparsed, with its count."""
        held = {record.text: record.count for record in self._held(None)}
        return held | {record.text: record.count for record in self._parts.bank}

    def _held(self, most: int | None) -> list[Held]:
        """A model can write without them."""
        store = self._parts.store
        return store.read("set-aside", Held, most) if "set-aside.jsonl" in store.files else []

    @cached_property
    def usual(self) -> Places:
        return Places(self.templates(_USUAL), self._articles)

    @cached_property
    def all(self) -> Places:
        few = max(len(self._parts.bank), len(self._held(_USUAL + 1))) <= _USUAL
        return self.usual if few else Places(self.templates(), self._articles)

    def of_phrases(self, phrases: Iterable[Template]) -> Places:
        """A plain phrase may stand anywhere, or open a sentence after the subject."""
        subject = Template((Slot(self._parts.profile.topic),))
        return Places(
            [one for phrase in phrases for one in (subject + phrase, _UNKNOWN + phrase)], self._articles
        )

    def swaps(self, sentences: Sequence[Sentence], plain: Places) -> Iterator[Point]:
        """Two values that would each fit at least as well in the other's place, and together far better."""
        values = [
            _Value(sentence, at, terms, places[at], best_fit((self.usual, plain), terms, places[at]))
            for sentence in sentences
            for terms, places in [plain.terms_of(sentence.template)]
            for at, slot in sentence.template.slots()
            if not slot.derive
        ]
        for one, other in combinations(values, 2):
            if one.doubt + other.doubt <= _LEAST_GAIN:
                continue
            if _are_swapped(one, other, (self.usual, plain)) and _are_swapped(one, other, (self.all, plain)):
                for value, due in ((one, other), (other, one)):
                    reason = row_has(due.sentence.example.facts[due.fact])
                    yield Point(value.sentence, value.token, value.token + 1, due.fact, reason=reason)


class _Value(NamedTuple):
    sentence: Sentence
    token: int
    terms: Terms
    at: int
    fit: PlaceFit

    @property
    def fact(self) -> int:
        return self.sentence.fills[self.token][0]

    @property
    def doubt(self) -> int:
        """How much better another field could fit here."""
        return min(self.at, _DEPTH) + min(len(self.terms) - self.at - 1, _DEPTH) - self.fit.total


def best_fit(known: Iterable[Places], terms: Terms, at: int) -> PlaceFit:
    fits = [places.fit(terms, at) for places in known]
    return PlaceFit(max(fit.before for fit in fits), max(fit.after for fit in fits))


def with_term(terms: Terms, at: int, new: str) -> Terms:
    return (*terms[:at], new, *terms[at + 1 :])


def _are_swapped(one: _Value, other: _Value, known: Sequence[Places]) -> bool:
    facts, gain = one.sentence.example.facts, 0
    if one.terms[one.at] == other.terms[other.at] or facts[one.fact].key == facts[other.fact].key:
        return False
    for value, due in ((one, other), (other, one)):
        terms = with_term(value.terms, value.at, due.terms[due.at])
        if value.sentence is due.sentence:
            terms = with_term(terms, due.at, value.terms[value.at])
        now, then = best_fit(known, value.terms, value.at), best_fit(known, terms, value.at)
        if then.total < now.total:
            return False
        gain += then.total - now.total
    return gain > _LEAST_GAIN


def term_for(slot: Slot) -> str:
    """A figure that is computed from a field has places of its own."""
    return "=" * bool(slot.derive and not slot.refers) + term(slot)
