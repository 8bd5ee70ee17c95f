"""Read a text as learning reads the archive, and report where it parts from its row."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations

from factloom.core import limits
from factloom.core.conditions import write_conditions
from factloom.core.errors import InputError
from factloom.core.facts import NAME, Data, Fact, facts_of
from factloom.core.rows import Row
from factloom.model.parts import Parts
from factloom.planning.roles import role_of
from factloom.proof.check.strays import Stray, StrayFinder
from factloom.proof.check.usage import Usage, surroundings
from factloom.proof.check.verdicts import Finding, Verdict
from factloom.proof.claims import readings
from factloom.proof.claims.reader import ClaimReader
from factloom.proof.claims.readings import NAMED, NUMBER, Reading
from factloom.proof.sentences import Example, Sentence
from factloom.proof.values.aligner import Aligner

# Two values have changed places if each is this much likelier in the other's.
_SWAPPED = math.log(30)


class Checker:
    """Threads may share it."""

    def __init__(self, parts: Parts) -> None:
        self._parts, self._grammar = parts, parts.language.grammar
        self._aligner, self._reader, self._usage = Aligner(parts), ClaimReader(parts), Usage(parts)
        self._strays = StrayFinder(self._usage, self._grammar)

    def check(self, data: Data, text: str, row_id: str = "1") -> Verdict:
        if len(text) > limits.TEXT_LENGTH:
            raise InputError(f"the text has {len(text):,} characters; the limit is {limits.TEXT_LENGTH:,}")
        facts = facts_of(data, self._parts.profile.schema)
        sentences = self._aligner.align(Example(Row(row_id, data, text), text, facts)) if text.strip() else []
        read = [(sentence, self._reader.readings(sentence)) for sentence in sentences]
        said = {n for sentence, own in read for n in self._reader.said(sentence, own)}
        unsaid = [fact for n, fact in enumerate(facts) if n not in said and fact.field != NAME]
        contradicted: list[Finding] = []
        unsupported: list[Finding] = []
        for sentence, own in read:
            contradicted += self._contradictions(sentence, own)
            unsupported += (_at(sentence, r, r.field, r.fault) for r in own if r.fault == readings.LACKS)
            for stray in self._strays.find(sentence, {at for r in own for at in range(r.start, r.end)}):
                if fact := self._replaced(sentence, stray, unsaid):
                    contradicted.append(_at(sentence, stray, fact.path, _row_has(fact)))
                elif stray.certain:
                    unsupported.append(_at(sentence, stray, None, stray.reason))
        contradicted += self._swaps(sentences)
        wrong = {finding.field for finding in contradicted}
        missing = [
            Finding(fact.path, None, None, None, _row_has(fact))
            for fact in unsaid
            if fact.path not in wrong and role_of(fact, facts, self._parts) == "required"
        ]
        ok = not (missing or contradicted or unsupported)
        return Verdict(row_id, ok, tuple(missing), _in_order(contradicted), _in_order(unsupported))

    def _contradictions(self, sentence: Sentence, own: Sequence[Reading]) -> Iterator[Finding]:
        facts, terms = sentence.example.facts, sentence.template.terms
        for reading in (reading for reading in own if reading.fault == readings.CONTRADICTS):
            fact = facts[reading.about] if reading.about >= 0 else None
            if reading.conditions or fact is None:
                reason = f"is true only when {write_conditions(reading.conditions)}"
            else:
                reason = _row_has(fact)
            yield _at(sentence, reading, fact.path if fact else reading.field, reason)
        known = {at for r in own if r.fault != readings.NEGATED for at in range(r.start, r.end)}
        for at, term in enumerate(terms):
            if term in self._grammar.negations and at not in known:
                rest = range(at + 1, min(at + 4, len(terms)))
                denied = next((n for n in rest if terms[n] not in self._grammar.function_words), at)
                for n in sentence.fills[denied][:1]:
                    yield _at(sentence, Reading(at, denied + 1), facts[n].path, _row_has(facts[n]))

    def _replaced(self, sentence: Sentence, stray: Stray, unsaid: Sequence[Fact]) -> Fact | None:
        """The unsaid fact in whose usual place a figure or a name stands."""
        around = surroundings(sentence.template, stray.start, stray.end)
        alike = (f for f in unsaid if stray.reason == (NUMBER if _is_figure(f) else NAMED))
        placed = [fact for fact in alike if self._usage.is_place_of(fact.field, around)]
        return max(placed, key=lambda fact: self._usage.fit(fact.field, around), default=None)

    def _swaps(self, sentences: Sequence[Sentence]) -> Iterator[Finding]:
        """Values are found by their spelling, so only the words around them show that two changed places."""
        fit = self._usage.fit
        firsts = {
            fact: (sentence, at, surroundings(sentence.template, at, at + 1))
            for sentence in reversed(sentences)
            for at, slot in sentence.template.slots()
            if not slot.derive and not (fact := sentence.example.facts[sentence.fills[at][0]]).entities
        }
        for pair in combinations(firsts, 2):
            turns = [(pair[0], pair[1]), (pair[1], pair[0])]
            if pair[0].key == pair[1].key or _is_figure(pair[0]) != _is_figure(pair[1]):
                continue
            gains = [fit(other.field, firsts[f][2]) - fit(f.field, firsts[f][2]) for f, other in turns]
            if min(gains) >= _SWAPPED and all(
                self._usage.is_place_of(o.field, firsts[f][2]) for f, o in turns
            ):
                for fact, other in turns:
                    sentence, at, _ = firsts[fact]
                    yield _at(sentence, Reading(at, at + 1), other.path, _row_has(other))


def _is_figure(fact: Fact) -> bool:
    return fact.value.lstrip("+-")[:1].isdigit()


def _row_has(fact: Fact) -> str:
    return f'the row has "{fact.value}"'


def _at(sentence: Sentence, place: Reading | Stray, field: str | None, reason: str) -> Finding:
    start, end = sentence.spans[place.start][0], sentence.spans[place.end - 1][1]
    return Finding(field or None, start, end, sentence.example.text[start:end], reason)


def _in_order(findings: list[Finding]) -> tuple[Finding, ...]:
    return tuple(sorted(dict.fromkeys(findings), key=lambda finding: finding.start or 0))
