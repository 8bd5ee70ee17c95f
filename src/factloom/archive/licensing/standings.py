"""Wording that the archive keeps mostly for the first of a list, or for the last, is kept for them alone.

The learner of conditions needs a contrast, and has none where only winners are told. Nor does it see that
"paced {team} with" is said of leaders, where "paced the bench with" is said of anyone. So each word is also
held against the whole list, alone and with the word after it. Doubt only narrows, so a few uses are enough.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache
from math import prod

from msgspec.structs import replace

from factloom.core.conditions import (
    Call,
    Compare,
    Condition,
    Constant,
    Feature,
    Indexed,
    Operation,
    Term,
    parse_feature,
)
from factloom.core.conditions.features import ties_in
from factloom.core.facts import Link, list_of
from factloom.core.sides import Sides
from factloom.languages import Language
from factloom.languages.stems import names_field
from factloom.proof.claims.anchors import Anchor, anchors_of
from factloom.proof.claims.readings import CONTRADICTS, Reading, marked, tightened
from factloom.proof.sentences import Sentence

_MOSTLY = 2 / 3
# One use with the first of seven items is as unlikely by chance, or three with the first of two.
_BY_CHANCE = 0.15
_PLACES = 11

# A field, whether its largest comes first, a word, and perhaps the next.
Setting = tuple[str, bool, str, str | None]


class Standings:
    """`orders` has the feature that each list is told by."""

    def __init__(
        self, sentences: Iterable[Sentence], orders: Mapping[str, str], sides: Sides, language: Language
    ) -> None:
        self._orders, self._sides, self._grammar = orders, sides, language.grammar
        self._ordinals = {word: place for place, word in enumerate(language.numerals.ordinals[:_PLACES])}
        self._plural = language.plural
        self._row = cache(lambda example: Indexed.of(example.facts))
        self._uses: Counter[Setting] = Counter()
        self._leading: dict[Setting, list[float]] = defaultdict(list)
        for sentence in sentences:
            for _, n, feature, settings in self._words(sentence):
                row = self._row(sentence.example)
                if (size := len(row.by_field.get(feature.fields[0], ()))) > 1:
                    self._uses.update(settings)
                    for setting in settings if all(c.holds(row, row[n]) for c in _at(feature, 1)) else ():
                        self._leading[setting].append(1 / size)

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, n, feature, settings in self._words(sentence):
            # "Falls" has its own test, and is no less true of the second cut than of the deepest.
            moves = sentence.template.terms[at] in self._grammar.rises | self._grammar.falls
            tested = moves and any(claim.start <= at < claim.end for claim in sentence.template.claims)
            if not tested and any(map(self._is_for_leaders, settings)):
                sentence = tightened(sentence, at, _at(feature, 1), n)
            # "Third" is said of the third alone, though lists of three never show that.
            place = self._ordinals.get(sentence.template.terms[at])
            row = self._row(sentence.example)
            if (
                place
                and all(test.holds(row, row[n]) for test in _at(feature, place))
                and self._is_told_by(feature)
            ):
                sentence = tightened(sentence, at, _at(feature, place), n)
        return self._in_its_turn(self._with_fellows_placed(self._from_the_top(sentence)))

    def _in_its_turn(self, sentence: Sentence) -> Sentence:
        """ "The first set" is the first of the row's `sets`, unless the list is told by some figure."""
        terms, items = sentence.template.terms, _of_items(sentence, anchors_of(sentence))
        for at, word in enumerate(terms[:-1]) if items else ():
            item, place = next((a for a in items if a.start > at), items[-1]), self._ordinals.get(word)
            name = list_of(item.field)
            if place and self._plural(terms[at + 1]) == name.lower() and name not in self._orders:
                own, row = (Term(item.field),), self._row(sentence.example)
                turn = Operation(Call("count", own), "-", Call("following", own))
                if (test := Compare(turn, "=", Constant(Decimal(place)))).holds(row, row[item.fact]):
                    sentence = tightened(sentence, at, [test], item.fact)
                else:
                    sentence = marked(sentence, [Reading(at, at + 1, fault=CONTRADICTS)])
        return sentence

    def _is_told_by(self, feature: Feature) -> bool:
        return str(feature) == self._orders.get(list_of(feature.fields[0]))

    def _from_the_top(self, sentence: Sentence) -> Sentence:
        """Where lists have three items, the first is always the third last. That is no reason for a word."""
        claims = []
        for claim in sentence.template.claims:
            places = {test: place for test in claim.conditions if (place := _place_of(test))}
            sound = {test for test, (by, place) in places.items() if place == 1 or self._is_told_by(by)}
            idle = places.keys() - sound if sound else set()
            kept = tuple(test for test in claim.conditions if test not in idle)
            claims.append(replace(claim, conditions=kept) if idle else claim)
        return replace(sentence, template=sentence.template.with_claims(tuple(claims)))

    def _is_for_leaders(self, setting: Setting) -> bool:
        chances = self._leading.get(setting, ())
        return len(chances) >= _MOSTLY * self._uses[setting] and prod(chances) <= _BY_CHANCE

    def _with_fellows_placed(self, sentence: Sentence) -> Sentence:
        """In "A and B followed", a word tells the place of both, and has the condition for one."""
        ranks = {
            claim.entities: (list_of(claim.field), test.left)
            for claim in sentence.template.claims
            for test in claim.conditions
            if isinstance(test, Compare) and isinstance(test.left, Call) and test.left.name == "rank"
        }
        if not ranks:
            return sentence
        row = self._row(sentence.example)
        firsts = {row[a.fact].entities: a for a in reversed(_of_items(sentence, anchors_of(sentence)))}
        for anchor in (anchor for item, anchor in firsts.items() if item not in ranks):
            for rank in dict.fromkeys(rank for name, rank in ranks.values() if name == list_of(anchor.field)):
                for place in rank.values(row, row[anchor.fact]):
                    tests = _at(rank.arguments[0], int(str(place)))
                    sentence = tightened(sentence, anchor.start, tests, anchor.fact)
        return sentence

    def _words(self, sentence: Sentence) -> Iterator[tuple[int, int, Feature, tuple[Setting, ...]]]:
        """Each word beside a fact of an item, with the item's first figure there, ranked either way."""
        facts, terms, anchors = sentence.example.facts, sentence.template.terms, anchors_of(sentence)
        if not (items := _of_items(sentence, anchors)):
            return
        content = [n for n, term in enumerate(terms) if term not in self._grammar.function_words]
        for at, after in zip(content, [*content[1:], None], strict=False):
            beside = [a for a in anchors if a.start <= at][-1:] + [a for a in anchors if a.start > at][:1]
            near = next((anchor for anchor in beside if anchor in items), None)
            if not (near and terms[at].isalpha()) or any(names_field(terms[at], a.field) for a in anchors):
                continue
            own = (a for a in items if a.figure and facts[a.fact].entities == facts[near.fact].entities)
            figure, order = next(own, None), self._orders.get(list_of(near.field))
            following = "" if after is None else "{}" if terms[after][0] == "{" else terms[after]
            for field in [figure.field] if figure else parse_feature(order).fields[:1] if order else ():
                name, term = min(field, self._sides.twin(field)), Term(field)
                for way in (term, Operation(None, "-", term)):
                    settings = tuple((name, way is term, terms[at], then) for then in (None, following))
                    yield at, (figure or near).fact, way, settings


def _of_items(sentence: Sentence, anchors: list[Anchor]) -> list[Anchor]:
    return [a for a in anchors if a.fact >= 0 and sentence.example.facts[a.fact].link is Link.ITEM]


def _at(feature: Feature, place: int) -> tuple[Condition, ...]:
    """In this place, and alone in it."""
    rank, ties = Call("rank", (feature,)), ties_in(feature)
    return Compare(rank, "=", Constant(Decimal(place))), Compare(ties, "=", Constant(Decimal()))


def _place_of(test: Condition) -> tuple[Feature, Decimal] | None:
    """The feature and the place in "rank(votes) = 2"."""
    match test:
        case Compare(
            left=Call(name="rank", arguments=(by, *_)), sign="=", right=Constant(Decimal() as place)
        ):
            return by, place
    return None
