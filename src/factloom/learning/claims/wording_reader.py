"""Find the lexicon's wordings in a sentence, and hold each against the row.

Neighbouring phrases about one field make one claim ("low" + "customer" + "rating"), which is true
of the values that they all allow. A negation turns the claim that it reaches, or is a fault.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.conditions import Condition, OneOf
from factloom.core.templates import Slot, Word
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.learning.claims import readings
from factloom.learning.claims.readings import Reading
from factloom.learning.claims.sides import neighbour
from factloom.learning.claims.units import NEGATION, NEGATION_REACH, Run, segments, worth
from factloom.learning.sentences import Sentence
from factloom.model.lexicon import Wording

# How many tokens may lie between a cue and the slot or wording that gives its value.
_CUE_REACH = 6
_OPPOSITE = {(YES,): (NO,), (NO,): (YES,)}


class Phrase(Struct):
    """Neighbouring wordings about one field, at tokens `start` to `end`."""

    start: int
    end: int
    parts: list[Wording]
    negated: bool = False
    doubtful: bool = False

    @property
    def field(self) -> str:
        return self.parts[0].field

    def of_kind(self, kind: str) -> list[Wording]:
        return [part for part in self.parts if part.kind == kind]


class WordingReader:
    def __init__(self, wordings: Sequence[Wording], grammar: Grammar) -> None:
        self._grammar = grammar
        self._wordings = {wording.words: wording for wording in wordings}
        self._known = {w.words: worth(w.words, w.count) for w in wordings if " " in w.words}
        self._longest = max((phrase.count(" ") + 1 for phrase in self._known), default=1)
        flagged = (w for w in wordings if w.kind == "says" and w.values in _OPPOSITE)
        self._negation_matters = any(flagged) or any(NEGATION in w.words for w in wordings)

    def read(self, sentence: Sentence, runs: Iterable[Run]) -> list[Reading]:
        phrases: list[Phrase] = []
        found: list[Reading] = []
        for run in runs:
            for slots, units in groupby(run, lambda unit: unit.slot):
                if not slots:
                    self._gather(list(units), phrases, found)
        for phrase in phrases:
            found += self._judge(sentence, phrase, phrases)
        return found

    def _gather(self, run: Run, phrases: list[Phrase], faults: list[Reading]) -> None:
        words = tuple(unit.text for unit in run)
        last: Phrase | None = None
        negation: int | None = None
        cuts = segments(words, self._known, self._longest) if len(words) > 1 else [(0, 1)]
        for first, after in cuts:
            start, end = run[first].start, run[after - 1].end
            wording = self._wordings.get(" ".join(words[first:after]))
            if negation is not None and (first - negation > NEGATION_REACH or NEGATION in words[first:after]):
                self._stray_negation(run, negation, phrases, faults)
                negation = None
            if wording is None:
                if words[first] == NEGATION:
                    negation = first
                elif negation is None:
                    last = None
                continue
            if last and last.field == wording.field and _agree(last.parts[-1], wording):
                last.parts.append(wording)
                last.end = end
            else:
                last = Phrase(start if negation is None else run[negation].start, end, [wording])
                phrases.append(last)
            if negation is not None:
                last.doubtful = last.negated or first - negation > 1
                last.negated, negation = True, None
        if negation is not None:
            self._stray_negation(run, negation, phrases, faults)

    def _stray_negation(self, run: Run, at: int, phrases: list[Phrase], faults: list[Reading]) -> None:
        if at and phrases and phrases[-1].end == run[at - 1].end:
            # "Dogs are not admitted" leaves nothing of "dogs" standing.
            phrases[-1].end, phrases[-1].negated, phrases[-1].doubtful = run[at].end, True, True
        elif self._negation_matters:
            faults.append(Reading(run[at].start, run[at].end, fault=readings.NEGATED))

    def _judge(self, sentence: Sentence, phrase: Phrase, phrases: list[Phrase]) -> Iterator[Reading]:
        facts, side = sentence.example.facts, phrase.parts[0].side
        beside = neighbour(sentence, phrase.start, phrase.end, side) if side else None
        entities = beside.entities if beside else ()
        own = (n for n, fact in enumerate(facts) if fact.field == phrase.field and fact.entities == entities)
        words = tuple(part.words for part in phrase.parts)
        reading = Reading(phrase.start, phrase.end, phrase.field, next(own, -1), words=words)
        if phrase.of_kind("says"):
            yield self._saying(sentence, phrase, reading, phrases)
        elif phrase.of_kind("unclear"):
            yield replace(reading, fault=readings.UNCLEAR)
        elif phrase.of_kind("when"):
            conditions = _conditions(phrase.parts)
            if reading.about < 0 and beside:
                reading = replace(reading, about=facts.index(beside))
            true = all(condition.holds(facts, beside) for condition in conditions)
            fault = readings.NEGATED if phrase.negated else "" if true else readings.CONTRADICTS
            yield replace(reading, conditions=conditions, fault=fault)
        elif phrase.negated or not _has_value_nearby(sentence, phrase, phrases):
            yield replace(reading, fault=readings.LACKS if reading.about < 0 else readings.VALUELESS)
        else:
            yield reading

    def _saying(self, sentence: Sentence, phrase: Phrase, reading: Reading, phrases: list[Phrase]) -> Reading:
        if reading.about < 0:
            return replace(reading, fault=readings.LACKS)
        facts = sentence.example.facts
        fact = facts[reading.about]
        parts = phrase.of_kind("says")
        # "not child" has learned its own values, and "friendly" only completes it.
        denials = [part for part in parts if NEGATION in part.words]
        parts = denials or parts
        values = tuple(key for key in parts[0].values if all(key in part.values for part in parts))
        loosely = all(fact.key in (*part.values, *part.loosely) for part in parts)
        if phrase.negated:
            if denials or values not in _OPPOSITE:
                return replace(reading, fault=readings.NEGATED)
            values, loosely = _OPPOSITE[values], False
        others = [c for c in _conditions([*parts, *phrase.of_kind("when")]) if c.fields != (fact.field,)]
        conditions = (OneOf(fact.field, values), *others)
        if fact.key not in values and not loosely:
            return replace(reading, fault=readings.CONTRADICTS)
        reading = replace(reading, says=reading.about not in sentence.said)
        if not all(condition.holds(facts, fact) for condition in conditions):
            return replace(reading, fault=readings.LOOSE)
        if phrase.doubtful:
            return replace(reading, fault=readings.NEGATED)
        if any(part.unusual for part in parts) or (len(phrase.parts) == 1 and parts[0].partial):
            return replace(reading, fault=readings.UNUSUAL)
        if len(phrase.parts) == 1 and " " not in parts[0].words and _before_foreign_cue(phrase, phrases):
            return replace(reading, fault=readings.UNCLEAR)
        start = self._with_preposition(sentence, phrase)
        return replace(reading, start=start, conditions=conditions)

    def _with_preposition(self, sentence: Sentence, phrase: Phrase) -> int:
        """Where a claim starts. A noun alone keeps its preposition, so that "by the sea" is never "in" it."""
        words = [t.text.lower() if isinstance(t, Word) else "" for t in sentence.template.tokens] + ["."]
        following = words[phrase.end]
        ends = following in self._grammar.function_words or (following != "" and not following.isalnum())
        if phrase.end - phrase.start > 1 or not ends:
            return phrase.start
        start = phrase.start - 1 - (phrase.start > 1 and words[phrase.start - 1] in self._grammar.articles)
        return start if start >= 0 and words[start] in self._grammar.prepositions else phrase.start


def _conditions(parts: Iterable[Wording]) -> tuple[Condition, ...]:
    return tuple(dict.fromkeys(c for part in parts for c in part.conditions))


def _agree(first: Wording, second: Wording) -> bool:
    return first.side == second.side and (first.kind == "unclear") == (second.kind == "unclear")


def _has_value_nearby(sentence: Sentence, cue: Phrase, phrases: list[Phrase]) -> bool:
    start, end = max(0, cue.start - _CUE_REACH), cue.end + _CUE_REACH
    slots = (token for token in sentence.template.tokens[start:end] if isinstance(token, Slot))
    said = (p for p in phrases if p.start < end and p.end > start and p.of_kind("says"))
    return any(cue.field in (s.field, *s.others) for s in slots) or any(p.field == cue.field for p in said)


def _before_foreign_cue(phrase: Phrase, phrases: list[Phrase]) -> bool:
    """Whether "moderately", known of prices, stands before "rated"."""
    return any(0 <= p.start - phrase.end <= 1 and len(p.of_kind("cue")) == len(p.parts) for p in phrases)
