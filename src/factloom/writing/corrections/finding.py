"""Finds the values in a corrected text.

The archive's habits say how its own writers print a value, and an editor may want another way. So every
way is looked for, and what the archive's statistics would settle is settled by the names of the fields.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby, permutations

from msgspec.structs import replace

from factloom.core.conditions import Call, Compare, Condition, OneOf, Term
from factloom.core.templates import TOKEN
from factloom.core.values import as_moment, as_number
from factloom.languages.stems import akin, pieces
from factloom.model.parts import Parts, read_speller
from factloom.proof.sentences import Example, Sentence
from factloom.proof.values.aligner import Slotter
from factloom.proof.values.choice import MatchChooser
from factloom.proof.values.dates import MONTH, WEEKDAY
from factloom.proof.values.finder import Finder
from factloom.proof.values.matches import Kind, Match, longest_first
from factloom.proof.values.quantities import COARSE, FALL_IN_PERCENT, PERCENT, ROUNDED, YEAR
from factloom.spelling.formats import IN_FIGURES, NEGATIVE
from factloom.spelling.numbers import CHANGE, DIFFERENCE
from factloom.spelling.tables import AlignmentHabits, NumberReading, Spelling
from factloom.writing.corrections.thresholds import (
    AS_WELL,
    COARSE_FROM,
    COMMON,
    WEIGHTS_AFTER,
    WEIGHTS_BEFORE,
)
from factloom.writing.corrections.traits import are_comparable

# Enough to hold the few words that are weighed, so that a long text is not split again for each figure.
_CHARACTERS_AROUND = 40


class ValueFinder:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._speller = parts, read_speller(parts.store, parts.language)
        habits = parts.store.read_one("alignment", AlignmentHabits)
        self._habits = replace(habits, formats={}, tracking=(), near_codes={})
        self._codes = {one.field: one.codes for one in parts.store.read("spellings", Spelling) if one.codes}
        for field, wording in parts.edits.wording.items():
            habits.aliases.setdefault(field, {}).update({k: (text.lower(),) for k, text in wording.items()})

    def sentences(self, example: Example) -> tuple[list[Sentence], dict[int, tuple[Condition, ...]]]:
        """Also, by its last character, each value that might be another field's: true while they agree."""
        language = self._speller.language
        readings = tuple(dict.fromkeys([*self._habits.readings, *self._readings(example)]))
        habits = replace(self._habits, readings=readings)
        found = Finder(language, habits, self._codes).find(example)
        groups = [_named(group, example) for group in longest_first(_credible(found.matches, example))]
        sure = {_source(group[0]) for group in groups if len({*map(_source, group)}) == 1}
        groups = [[m for m in group if _source(m) not in sure] or group for group in groups]
        firm = [replace(match, weak=False) for group in groups for match in group]
        chosen = _once(MatchChooser(()).choose(replace(found, matches=firm)), example)
        chosen = [
            replace(m, specs=(IN_FIGURES,)) if example.text[m.start : m.end] == "0" else m for m in chosen
        ]
        ties = {group[0].end: tuple(_ties(group, example)) for group in groups}
        habits = replace(habits, nouns=(*habits.nouns, *self._nouns_after(chosen, example.text)))
        return Slotter(language, habits, self._speller).sentences(example, chosen), ties

    def _nouns_after(self, matches: Sequence[Match], text: str) -> Iterator[str]:
        """In "the North average" the article is the noun's, and stays for a name that takes none."""
        grammar = self._parts.language.grammar
        others = {*grammar.small_words, *grammar.rises, *grammar.falls, *self._parts.profile.verbs}
        for match in matches:
            following = TOKEN.search(text, match.end)
            if following and following[0].isalpha() and following[0].lower() not in others:
                yield following[0].lower()

    def _readings(self, example: Example) -> Iterator[NumberReading]:
        numbers = {f.field: n for f in example.facts if (n := as_number(f.value)) is not None}
        for field, number in numbers.items():
            ways = [ROUNDED, *[COARSE] * (abs(number) > COARSE_FROM), *[PERCENT] * (abs(number) < 1)]
            ways += [NEGATIVE, FALL_IN_PERCENT][: (number < 0) + (-1 < number < 0)]
            yield from (NumberReading(field, way) for way in ways)
        for first, second in permutations(numbers, 2):
            if are_comparable(first, second, self._parts):
                yield NumberReading(first, "", DIFFERENCE, (second,))
                yield from (NumberReading(first, way, CHANGE, (second,)) for way in (ROUNDED, NEGATIVE))
        for fact in example.facts:
            yield from (
                NumberReading(fact.field, way) for way in (MONTH, WEEKDAY, YEAR) if as_moment(fact.value)
            )


def _credible(matches: Sequence[Match], example: Example) -> Iterator[Match]:
    """A figure is a value as it stands before it is a rounded one, and that before it is worked out."""

    def distance(match: Match) -> int:
        percent = example.text[match.end :].lstrip().startswith("%")
        if match.kind is not Kind.FIGURE:
            return 0
        if match.reading.derive:
            return 2 if percent or match.reading.derive != CHANGE else 3
        return match.reading.way in (ROUNDED, COARSE)

    for match in matches:
        rivals = (m for m in matches if m.start == match.start or _source(m) == _source(match))
        if distance(match) < 3 and all(distance(rival) >= distance(match) for rival in rivals):
            yield match


def _source(match: Match) -> object:
    return match.fills, match.reading.derive


def _fit(match: Match, example: Example) -> float:
    """How much of its field's name stands by it."""
    before = TOKEN.findall(example.text[max(0, match.start - _CHARACTERS_AROUND) : match.start])[::-1]
    after = TOKEN.findall(example.text[match.end : match.end + _CHARACTERS_AROUND])
    near = [*zip(before, WEIGHTS_BEFORE, strict=False), *zip(after, WEIGHTS_AFTER, strict=False)]
    name = match.reading.field
    return sum(weight for word, weight in near if akin(word, name)) / max(1, len(pieces(name)))


def _named(group: Sequence[Match], example: Example) -> list[Match]:
    best = max(_fit(match, example) for match in group)
    return [match for match in group if _fit(match, example) >= AS_WELL * best]


def _once(chosen: Sequence[Match], example: Example) -> list[Match]:
    """In "2 bedrooms, 2 minutes from the sea" only one figure is the row's."""
    small = (m for m in chosen if m.kind is Kind.FIGURE and not m.reading.derive)
    small = (m for m in small if abs(float(as_number(example.facts[m.fills[0]].value) or 0)) < COMMON)
    spare: set[Match] = set()
    for _, same in groupby(sorted(small, key=lambda m: m.fills), lambda m: m.fills):
        spare.update(sorted(same, key=lambda m: -_fit(m, example))[1:])
    return [match for match in chosen if match not in spare]


def _ties(group: Sequence[Match], example: Example) -> Iterator[Condition]:
    first, *others = dict.fromkeys(match.reading.field for match in group)
    for other in others:
        sizes = Compare(Call("abs", (Term(first),)), "=", Call("abs", (Term(other),)))
        same = (OneOf(fact.field, (fact.key,)) for fact in example.facts if fact.field in (first, other))
        equal = [tie for tie in (Compare(Term(first), "=", Term(other)), sizes) if tie.holds(example.facts)]
        yield from equal[:1] or same
