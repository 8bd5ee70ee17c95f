"""Reads the editor's sentences for claims, as the archive's were read.

The reader holds a sentence against a row, and an editor's sentence comes without one. So it is
read against made-up rows that take each known value in turn, and its words claim the values for
which they were found true.
"""

from collections.abc import Iterator
from copy import copy
from functools import cached_property
from itertools import accumulate

from msgspec.structs import replace

from factloom.core.conditions import OneOf
from factloom.core.errors import ModelError
from factloom.core.facts import Fact
from factloom.core.rows import Row
from factloom.core.templates import Claim, Slot, Template
from factloom.languages.stems import akin
from factloom.model.edits.claiming import claiming, tested
from factloom.model.edits.fields import has_slot
from factloom.model.edits.in_force import Edits
from factloom.model.edits.lines import Problem
from factloom.model.edits.records import PhraseFinder, bare, key_of
from factloom.model.lexicon import read_licences
from factloom.model.parts import Parts
from factloom.model.stale_edits import idle, overreaching
from factloom.proof.claims import readings
from factloom.proof.claims.reader import ClaimReader
from factloom.proof.claims.readings import Reading
from factloom.proof.sentences import Example, Sentence

# What stands in a slot whose field has no values to try.
_FIGURE, _NO_FIGURE = "1", "?"


def with_claims_read(parts: Parts) -> Parts:
    """The model as it must be for writing: its editor's sentences are used only where they are true."""
    file = parts.edits.file
    if not (file.templates or file.approve or file.always or file.corrections):
        return parts
    read = copy(parts)
    read.edits = Edits(file, parts.store, _OwnWording(parts).claimed)
    return read


def edit_warnings(parts: Parts) -> list[str]:
    """The edits that do nothing in this model, or more than they seem to, each with its line."""
    edits = with_claims_read(parts).edits
    problems = [*idle(edits, parts), *overreaching(edits, parts), *unsettled(parts, edits)]
    problems.sort(key=lambda problem: problem.line)
    return [str(ModelError(p.cause, f"{edits.place}, line {p.line}", p.fix)) for p in problems]


def unsettled(parts: Parts, edits: Edits) -> Iterator[Problem]:
    """The editor's sentences that depend on the row in a way which neither they nor the archive tell."""
    wording = _OwnWording(parts)
    for added, own in edits.written.items():
        if not added.when and (words := wording.unclear(own)):
            cause = f"'{words}' is true of some rows only, and {added.sentence.text!r} does not tell of which"
            yield Problem(
                added.sentence.line, cause, "Give the sentence a condition, or declare the words always true."
            )


class _OwnWording:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self._values = {field.name: field.values for field in parts.fields.values() if field.closed}
        self._always = PhraseFinder([bare(quoted.key) for quoted in parts.edits.file.always])

    @cached_property
    def _reader(self) -> ClaimReader:
        return ClaimReader(self._parts)

    def claimed(self, template: Template) -> Template:
        """What the editor claimed in the notation stands, and other words get the claims that are read."""
        settled = tested(template)
        found: dict[tuple[int, int], Claim] = {}
        for sentence, reading in self._readings(template):
            if claim := self._claim(sentence, reading):
                place = claim.start, claim.end
                found[place] = _joined(found[place], claim) if place in found else claim
        for claim in filter(self._narrows, found.values()):
            if claim.says and claim.field in template.says:
                claim = Claim(claim.start, claim.end, claim.conditions)
            if not tested(Template((), (claim,))) <= settled:
                template = claiming(template, claim)
        return template

    def unclear(self, template: Template) -> str:
        """A word that always depends on the row in the archive, but has no claim where it stands here."""
        covered = {at for claim in template.claims for at in range(claim.start, claim.end)}
        covered.update(*self._declared(template))
        free = (term for at, term in enumerate(template.terms) if at not in covered)
        return next((term for term in free if term in self._comparing), "")

    @cached_property
    def _comparing(self) -> set[str]:
        licences = read_licences(self._parts.store)
        # A relation of format 1 has no count of rows, and always compares.
        sure = {one.word for one in licences if one.when and (one.proven or not one.rows)}
        return (
            sure
            - {one.word for one in licences if not one.when}
            - self._parts.language.grammar.function_words
        )

    def _declared(self, template: Template) -> list[range]:
        return [range(start, end) for _, start, end in self._always.find(key_of(template))]

    def _narrows(self, claim: Claim) -> bool:
        """Words that go with every value of a field, as its name does, claim none."""
        return not all(
            isinstance(test, OneOf)
            and len(test.values) > 1
            and {*test.values} == {*self._values.get(test.field, ())}
            for test in claim.conditions
        )

    def _readings(self, template: Template) -> Iterator[tuple[Sentence, Reading]]:
        declared = self._declared(template)
        turns = range(max(map(len, self._values.values()), default=0) or 1)
        rows = [{name: keys[n % len(keys)] for name, keys in self._values.items() if keys} for n in turns]
        # A reading may name only the conditions that fail, and of no number they all do.
        rows.append(rows[0] | {slot.field: _NO_FIGURE for _, slot in template.slots()})
        for n, row in enumerate(rows):
            sentence = _sentence(template, row)
            for reading in self._reader.readings(sentence):
                if not any(reading.start in words and reading.end - 1 in words for words in declared):
                    yield sentence, reading
                # The words may spell a value of a field that has too many to list.
                if n == 0 and reading.fault == readings.LACKS and reading.field and not reading.conditions:
                    starts = range(reading.start, reading.end)
                    rows += (row | {reading.field: sentence.written(at, reading.end)} for at in starts)

    def _claim(self, sentence: Sentence, reading: Reading) -> Claim | None:
        fact = sentence.example.facts[reading.about] if reading.about >= 0 else None
        if fact and reading.says:
            if reading.fault == readings.LOOSE:
                return None
            conditions = reading.conditions or (OneOf(fact.field, (fact.key,)),)
            says = self._surely_says(sentence, reading)
            return Claim(reading.start, reading.end, conditions, fact.field * says, fact.entities, says)
        if not reading.conditions or reading.fault == readings.NEGATED:
            return None
        scope = (fact.field, fact.entities) if fact and fact.entities else ("", ())
        return Claim(reading.start, reading.end, reading.conditions, *scope)

    def _surely_says(self, sentence: Sentence, reading: Reading) -> bool:
        """Wording that only hints at a fact must not count as saying it: that would lose the fact.

        Where "not allowed" was always said of dogs, "Smoking is not allowed" does not tell of them.
        """
        words = [term for term in sentence.template.terms if term[0].isalpha()]
        if any(akin(word, reading.field) for word in words):
            return not (reading.fault and has_slot(self._parts.fields[reading.field]))
        return not reading.fault and has_slot(self._parts.fields[reading.field])


def _joined(first: Claim, second: Claim) -> Claim:
    """Words that are true of each of two values are true of either. Any other conditions add up."""
    match first.conditions, second.conditions:
        case (OneOf() as one,), (OneOf() as other,) if one.field == other.field:
            values = tuple(dict.fromkeys((*one.values, *other.values)))
            return replace(first, conditions=(OneOf(one.field, values),))
    added = () if first.says else second.conditions
    return replace(first, conditions=tuple(dict.fromkeys((*first.conditions, *added))))


def _sentence(template: Template, row: dict[str, str]) -> Sentence:
    """The template as if it had been aligned with a row of these values, and of its own slots."""
    slots = [slot for _, slot in template.slots()]
    named = dict.fromkeys((name, slot.entities) for slot in slots for name in (slot.field, *slot.others))
    named |= dict.fromkeys((name, ()) for name in row if all(slot.field != name for slot in slots))
    facts = tuple(Fact(name, name, row.get(name, _FIGURE), entities) for name, entities in named)
    places = {key: n for n, key in enumerate(named)}
    fills = [(places[t.field, t.entities],) if isinstance(t, Slot) else () for t in template.tokens]
    pieces = [
        " " * (not token.glued) + (row.get(token.field, _FIGURE) if isinstance(token, Slot) else token.text)
        for token in template.tokens
    ]
    ends = accumulate(map(len, pieces))
    spans = tuple((end - len(piece.lstrip()), end) for piece, end in zip(pieces, ends, strict=True))
    text = "".join(pieces)
    example = Example(Row("", row, text), text, facts)
    return Sentence(example, 0, Template(template.tokens), spans, tuple(fills))
