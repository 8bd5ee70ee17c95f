"""The one reader. It takes sentences whose values are marked, and tells what they claim of their row.

It is given no claim by whoever wrote them. Conditions come back untested, so that one reading can serve
many rows.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.conditions import Condition, Has, NoneOf, OneOf
from factloom.core.facts import Fact
from factloom.languages.stems import is_earlier
from factloom.model.lexicon import ANY_FIGURE, WORDINGS, Licence, Wording, read_licences
from factloom.model.parts import Parts
from factloom.proof.check.directions import Directions
from factloom.proof.check.owners import for_the_others_listed, misattributed
from factloom.proof.check.places import KnownPlaces, Places
from factloom.proof.check.points import Point, Understood, around, row_has
from factloom.proof.check.relations import Relations
from factloom.proof.check.vouched import Vouched, Voucher
from factloom.proof.check.wholeness import Wholeness
from factloom.proof.claims import readings
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.reader import ClaimReader
from factloom.proof.claims.readings import Reading, marked
from factloom.proof.sentences import Sentence

# How many tokens after a denial the value that it denies may stand.
_DENIAL_REACH = 3
# A word is decided by a value ("euros") if this share of its texts have it. A rarer one only goes with it.
_DECIDED = 0.25

_Saying = tuple[tuple[str, ...], tuple[Condition, ...]]


class Reader:
    """Threads may share it."""

    def __init__(self, parts: Parts) -> None:
        self._profile, self._grammar = parts.profile, parts.language.grammar
        licences, sides = read_licences(parts.store), parts.profile.sides
        self.places = KnownPlaces(parts)
        self._claims, self._voucher = ClaimReader(parts), Voucher(parts)
        self._licences = LicenceReader(licences, sides, parts.language)
        self._directions = Directions(licences, sides, self._grammar)
        self._wholeness, self._relations = Wholeness(parts, self.places), Relations(parts, self.places)
        names = (wording for wording in parts.store.read(WORDINGS, Wording) if wording.kind == "name")
        self._namesakes = {field: name.loosely for name in names for field in name.loosely}

    def read(self, sentences: Sequence[Sentence], plain: Sequence[Bound] = ()) -> list[Understood]:
        """`plain` are the plain phrases for the facts of their row."""
        places = self.places.of_phrases(phrase.template for phrase in plain)
        placed = [*self.places.swaps(sentences, places), *misattributed(sentences, self._profile)]
        return [
            self._sentence(sentence, plain, places, [point for point in placed if point.sentence is sentence])
            for sentence in sentences
        ]

    def is_false(self, point: Point, facts: Sequence[Fact]) -> bool:
        failed = point.failed(facts)
        return self.counts(failed, point.surroundings) if failed else bool(point.reason)

    def counts(self, failed: Iterable[Condition], surroundings: tuple[str, ...]) -> bool:
        """Phrases meet in new ways, and bring a word near a fact that it never spoke of. So a condition
        counts only if the archive's own sentences have it wherever they have these very words."""
        always = self._always_claimed.get(surroundings) if surroundings else None
        return always is None or not always.isdisjoint(failed)

    def saying(self, sentences: Sequence[Sentence], n: int, facts: Sequence[Fact]) -> Point | None:
        """Where they have words that the lexicon lacks, but with which a vetted sentence says this fact."""
        points = (
            Point(sentence, at, at + len(words), n, conditions=conditions)
            for sentence in sentences
            for words, conditions in self._sayings.get(facts[n].field, ())
            for at in range(len(sentence.spans))
            if sentence.template.terms[at : at + len(words)] == words
        )
        return next((point for point in points if not point.failed(facts)), None)

    @cached_property
    def _sayings(self) -> dict[str, dict[_Saying, None]]:
        found: dict[str, dict[_Saying, None]] = {}
        for template in self.places.vetted():
            for claim in (claim for claim in template.claims if claim.says):
                found.setdefault(claim.field, {})[
                    template.terms[claim.start : claim.end], claim.conditions
                ] = None
        return found

    @cached_property
    def _always_claimed(self) -> dict[tuple[str, ...], set[Condition]]:
        found: dict[tuple[str, ...], set[Condition]] = {}
        vetted, sides = self.places.vetted(), self._profile.sides
        for template in (*vetted, *map(sides.template, vetted if sides.pairs else ())):
            claims = {
                at: claim.conditions for claim in template.claims for at in range(claim.start, claim.end)
            }
            for at in range(len(template.tokens)):
                own = set(claims.get(at, ()))
                found.setdefault(around(template, at), own).intersection_update(own)
        return found

    def _sentence(
        self, sentence: Sentence, plain: Sequence[Bound], places: Places, points: list[Point]
    ) -> Understood:
        vouched = self._voucher.read(sentence, plain)
        terms = sentence.template.terms
        given = {at for at in vouched.tokens if terms[at] not in self._grammar.function_words}
        worded = [r for r in self._claims.worded(sentence) if given.isdisjoint(range(r.start, r.end))]
        points += [*vouched.points, *self._stated(sentence, worded)]
        points += self._denied(sentence, worded, vouched)
        taken = vouched.tokens | {at for r in worded if r.conditions for at in range(r.start, r.end)}
        anchored = marked(sentence, worded)
        compared = {point.start: point for point in self._directions.read(anchored)}
        own = [*compared.values(), *self._licensed(anchored, compared)]
        points += [replace(point, sentence=sentence) for point in own if point.start not in taken]
        joining = self._grammar.conjunctions | self._grammar.articles
        points += [other for point in points for other in for_the_others_listed(point, joining)]
        if not vouched.clause:
            points += self._relations.misplaced(sentence)
            points += self._wholeness.breaks(sentence)
        # One name may serve several fields, as "rain" does those of a day's parts.
        named = {
            field for r in worded if r.says and not r.words for field in self._namesakes.get(r.field, ())
        }
        alike = {n for n, fact in enumerate(sentence.example.facts) if fact.field in named}
        alike |= self._unchanged(sentence, compared.values())
        said = frozenset(self._claims.said(sentence, worded) | vouched.said | alike)
        hints = sentence.said | {
            r.about for r in worded if r.conditions or r.says or r.fault == readings.UNUSUAL
        }
        recognised = vouched.tokens | {at for r in worded for at in range(r.start, r.end)}
        recognised |= {at for point in points if point.firm for at in range(point.start, point.end)}
        return Understood(sentence, tuple(points), said, frozenset(hints) - said, frozenset(recognised))

    def _unchanged(self, sentence: Sentence, directions: Iterable[Point]) -> set[int]:
        """ "Unchanged at 5" gives the figure before it too."""
        terms, grammar = sentence.template.terms, self._grammar
        tests = (point.conditions[0] for point in directions if terms[point.start] in grammar.levels)
        same = {f for test in tests if test.fields[1:] for f in test.fields if is_earlier(f, grammar.earlier)}
        return {
            n for n, fact in enumerate(sentence.example.facts) if fact.field in same and not fact.entities
        }

    def _stated(self, sentence: Sentence, worded: Sequence[Reading]) -> Iterator[Point]:
        for r in worded:
            point = Point(sentence, r.start, r.end, r.about, r.field)
            if r.conditions and r.words and r.fault != readings.NEGATED:
                yield replace(point, conditions=r.conditions)
            elif r.fault == readings.CONTRADICTS:
                yield replace(point, reason=row_has(sentence.example.facts[r.about]))
            elif r.fault == readings.LACKS:
                yield replace(point, about=-1, conditions=(Has((r.field,)),))

    def _denied(self, sentence: Sentence, worded: Sequence[Reading], vouched: Vouched) -> Iterator[Point]:
        """Values with a denial before them that neither a known phrase nor their usual place has."""
        terms, grammar = sentence.template.terms, self._grammar
        known = {at for r in worded if r.fault != readings.NEGATED for at in range(r.start, r.end)}
        for at, term in enumerate(terms):
            if term in grammar.negations and at not in known and at not in vouched.tokens:
                rest = range(at + 1, min(at + 1 + _DENIAL_REACH, len(terms)))
                denied = next((n for n in rest if terms[n] not in grammar.function_words), at)
                for n in sentence.fills[denied][:1]:
                    own, places = self.places.all.terms_of(sentence.template)
                    if self.places.all.fit(own, places[denied]).before < places[denied] - places[at]:
                        yield Point(sentence, at, denied + 1, n, reason=row_has(sentence.example.facts[n]))

    def _licensed(self, sentence: Sentence, compared: dict[int, Point]) -> Iterator[Point]:
        for (at, licence, anchor), conditions in self._licences.conditional(sentence):
            if licence.word not in self._grammar.relatives:
                point = Point(sentence, at, at + 1, anchor.fact if anchor else -1, conditions[0].fields[0])
                firm = self._firm(licence, conditions)
                for n, condition in enumerate(conditions):
                    if at not in compared or condition not in compared[at].conditions:
                        yield replace(point, conditions=(condition,), firm=n < firm, by_nearness=True)

    def _firm(self, licence: Licence, conditions: Sequence[Condition]) -> int:
        """How many of its conditions can fault a text. A relation of format 1 has no rows, and always can."""
        if not licence.rows or licence.word.startswith(ANY_FIGURE):
            return len(conditions)
        # A slip of number, as in "one of the leaders are", makes no false claim; nor does "but".
        empty = (self._grammar.function_words - self._grammar.prepositions) | self._grammar.contrasts
        idle = licence.word in empty or "count(" in licence.when
        habit = isinstance(conditions[0], OneOf | NoneOf | Has) and licence.rate < _DECIDED
        return int(licence.proven and not idle and not habit)
