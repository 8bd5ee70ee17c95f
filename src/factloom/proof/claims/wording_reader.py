"""Hold each group of wordings against the row. It is true of the values that all its parts allow."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from factloom.core.conditions import Condition, OneOf
from factloom.core.templates import Slot, Word
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.languages.stems import akin, names_field, pieces
from factloom.model.lexicon import Wording
from factloom.proof.claims import readings
from factloom.proof.claims.attachment import neighbour
from factloom.proof.claims.grouping import Group, Grouper
from factloom.proof.claims.readings import Reading
from factloom.proof.claims.units import NEGATION, Run, Unit
from factloom.proof.sentences import Sentence

# How many tokens may lie between a cue and the slot or wording that gives its value.
CUE_REACH = 6
# How far from its slot a word of the field's name may stand.
_LABEL = 4
_OPPOSITE = {(YES,): (NO,), (NO,): (YES,)}


class WordingReader:
    def __init__(self, wordings: Sequence[Wording], grammar: Grammar) -> None:
        self._grammar = grammar
        self._grouper = Grouper(wordings)
        flagged = (w for w in wordings if w.kind == "says" and w.values in _OPPOSITE)
        self._negation_matters = any(flagged) or any(NEGATION in w.words for w in wordings)

    def read(self, sentence: Sentence, runs: Iterable[Run]) -> list[Reading]:
        groups: list[Group] = []
        negations: list[Unit] = []
        for run in runs:
            for slots, units in groupby(run, lambda unit: unit.slot):
                if not slots:
                    self._grouper.add(list(units), groups, negations)
        found = [Reading(u.start, u.end, fault=readings.NEGATED) for u in negations if self._negation_matters]
        for group in groups:
            found += self._judge(sentence, group, groups)
        return found

    def _judge(self, sentence: Sentence, group: Group, groups: list[Group]) -> Iterator[Reading]:
        facts, side = sentence.example.facts, group.parts[0].side
        beside = neighbour(sentence, group.start, group.end, side) if side else None
        entities = beside.entities if beside else ()
        own = (n for n, fact in enumerate(facts) if fact.field == group.field and fact.entities == entities)
        words = tuple(part.words for part in group.parts)
        reading = Reading(group.start, group.end, group.field, next(own, -1), words=words)
        if _labels_another(group, groups) or self._labels_a_slot(sentence, group):
            return
        if group.of_kind("says"):
            yield self._saying(sentence, group, reading, groups)
        elif group.of_kind("unclear"):
            # "{top_detractor} detracted" goes with its values because it is their field's name.
            slots = (slot.field for at, slot in sentence.template.slots() if at == group.start - 1)
            if not any(akin(" ".join(words), field) for field in slots):
                yield replace(reading, fault=readings.UNCLEAR)
        elif group.of_kind("when"):
            conditions = _conditions(group.parts)
            if reading.about < 0 and beside:
                reading = replace(reading, about=facts.index(beside))
            true = all(condition.holds(facts, beside) for condition in conditions)
            fault = readings.NEGATED if group.negated else "" if true else readings.CONTRADICTS
            yield replace(reading, conditions=conditions, fault=fault)
        elif not group.negated and _has_value_nearby(sentence, group, groups):
            yield reading
        elif self._affirms(sentence, reading):
            yield replace(reading, conditions=(OneOf(group.field, (YES,)),), says=True)
        else:
            yield replace(reading, fault=readings.LACKS if reading.about < 0 else readings.VALUELESS)

    def _labels_a_slot(self, sentence: Sentence, group: Group) -> bool:
        """In "a {rain_chance}% chance of rain", the last word is no value of `sky`."""
        terms = [
            t for t in sentence.template.terms[group.start : group.end] if t not in self._grammar.small_words
        ]
        near = (
            slot for at, slot in sentence.template.slots() if group.start - _LABEL <= at < group.end + _LABEL
        )
        others = [slot.field for slot in near if slot.field != group.field and pieces(slot.field)[1:]]
        spelled = any(part.literal for part in group.of_kind("says"))
        return spelled and any(terms and {*terms} <= {*pieces(field)} for field in others)

    def _affirms(self, sentence: Sentence, reading: Reading) -> bool:
        """Undenied, a yes/no field's name says yes. No test can show that where most rows have yes."""
        is_yes = reading.about >= 0 and sentence.example.facts[reading.about].value == YES
        named = any(names_field(word, reading.field) for word in reading.words)
        return is_yes and named and self._grammar.negations.isdisjoint(sentence.template.terms)

    def _saying(self, sentence: Sentence, group: Group, reading: Reading, groups: list[Group]) -> Reading:
        lone = group.parts[0].words if len(group.parts) == 1 else " "
        misread = " " not in lone and _before_foreign_cue(sentence, group, groups)
        if misread and not group.parts[0].literal:
            return replace(reading, fault=readings.UNCLEAR)
        if lone in self._grammar.function_words and group.parts[0].partial:
            return replace(reading, fault=readings.UNUSUAL)
        if lone in (YES, NO) and sentence.template.terms[group.end : group.end + 1] == (",",):
            # "Yes, it is near the park" answers no question that a reader can see.
            return replace(reading, fault=readings.UNUSUAL)
        if reading.about < 0:
            return replace(reading, fault=readings.LACKS)
        facts = sentence.example.facts
        fact = facts[reading.about]
        parts = group.of_kind("says")
        # "not child" has learned its own values, and "friendly" only completes it.
        denials = [part for part in parts if NEGATION in part.words]
        parts = denials or parts
        values = tuple(key for key in parts[0].values if all(key in part.values for part in parts))
        loosely = all(fact.key in (*part.values, *part.loosely) for part in parts)
        if group.negated:
            if denials or values not in _OPPOSITE:
                return replace(reading, fault=readings.NEGATED)
            values, loosely = _OPPOSITE[values], False
        others = [c for c in _conditions([*parts, *group.of_kind("when")]) if c.fields != (fact.field,)]
        conditions = (OneOf(fact.field, values), *others)
        if fact.key not in values and not loosely:
            return replace(reading, fault=readings.CONTRADICTS)
        reading = replace(reading, says=reading.about not in sentence.said)
        if not all(condition.holds(facts, fact) for condition in conditions):
            return replace(reading, fault=readings.LOOSE)
        if group.doubtful:
            return replace(reading, fault=readings.NEGATED)
        unfinished = group.parts[-1].words.rpartition(" ")[2] in self._grammar.prepositions
        if unfinished or any(part.unusual for part in parts) or (len(group.parts) == 1 and parts[0].partial):
            return replace(reading, fault=readings.UNUSUAL)
        if misread:
            return replace(reading, fault=readings.UNCLEAR)
        start = self._with_preposition(sentence, group)
        return replace(reading, start=start, conditions=conditions)

    def _with_preposition(self, sentence: Sentence, group: Group) -> int:
        """Where a claim starts. A noun alone keeps its preposition, so that "by the sea" is never "in" it."""
        if group.end - group.start > 1:
            return group.start
        words = [t.text.lower() if isinstance(t, Word) else "" for t in sentence.template.tokens] + ["."]
        following = words[group.end]
        ends = following in self._grammar.function_words or (following != "" and not following.isalnum())
        if not ends:
            return group.start
        start = group.start - 1 - (group.start > 1 and words[group.start - 1] in self._grammar.articles)
        return start if start >= 0 and words[start] in self._grammar.prepositions else group.start


def _conditions(parts: Iterable[Wording]) -> tuple[Condition, ...]:
    return tuple(dict.fromkeys(c for part in parts for c in part.conditions))


def _labels_another(group: Group, groups: list[Group]) -> bool:
    """In "not tested with cats", the last word is the name of `ok_cats`, and no value of `species`."""
    part, *more = group.parts
    others = (one.field for one in groups if one.field != group.field and one.of_kind("says"))
    return part.literal and not more and any(names_field(part.words, field) for field in others)


def _has_value_nearby(sentence: Sentence, cue: Group, groups: list[Group]) -> bool:
    start, end = max(0, cue.start - CUE_REACH), cue.end + CUE_REACH
    slots = (token for token in sentence.template.tokens[start:end] if isinstance(token, Slot))
    said = (p for p in groups if p.start < end and p.end > start and p.of_kind("says"))
    # "The claimant count" is at home beside `claimants`, though it is a cue of `claimants_change`.
    words = [part.words for part in cue.parts]
    own = (cue.field in (s.field, *s.others) or any(names_field(w, s.field) for w in words) for s in slots)
    return any(own) or any(p.field == cue.field for p in said)


def _before_foreign_cue(sentence: Sentence, group: Group, groups: list[Group]) -> bool:
    """Whether "moderately", known of prices, stands before "rated", whose value has not been given."""
    given = {slot.field for at, slot in sentence.template.slots() if at < group.start}
    cues = (p for p in groups if len(p.of_kind("cue")) == len(p.parts) and p.field not in given)
    return any(0 <= cue.start - group.end <= 1 for cue in cues)
