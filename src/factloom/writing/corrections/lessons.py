"""What the corrections teach together. Each word holds for rows like any that it was seen with.

A word is the same word in two corrections if it stands between the same fields, and is denied in both or
in neither. So "rose" before the monthly change learns nothing from "rose" before the yearly one.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property
from itertools import groupby

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import LineKind
from factloom.core.conditions import Condition, Indexed
from factloom.core.errors import InputError, ModelError
from factloom.core.facts import Fact, Facts, facts_of
from factloom.core.rows import Row
from factloom.core.templates import Slot, Token
from factloom.languages import Grammar
from factloom.model.edits.records import Correction
from factloom.model.parts import Parts
from factloom.proof.sentences import Example, Sentence
from factloom.spelling.formats import NEGATIVE
from factloom.writing.corrections.doubting import DoubtedWords, Doubter, doubts_of
from factloom.writing.corrections.finding import ValueFinder
from factloom.writing.corrections.likeness import Likeness
from factloom.writing.corrections.reading import CONTRARY, ReadClause, WordReader
from factloom.writing.corrections.roles import Telling, taught_roles
from factloom.writing.corrections.traits import Trait
from factloom.writing.screening import Screen

HEADS = ("headline", "heading")

_Needs = tuple[list[Condition], set[Trait]]


class TaughtToken(Struct, frozen=True):
    """A token, what it `needs` of a row, the field that it `says` in words, and its `part` of the text."""

    token: Token
    needs: tuple[Condition, ...]
    says: str
    part: int


class Taught(Struct, frozen=True, eq=False, dict=True):
    """A corrected sentence. `fields` are those that it says, bar the topic.

    It may lean on those `before`, and it `repeats` those that an earlier sentence said too.
    With `doubts` it serves only its own row; if the row contradicts it, or it tells of items, not even that.
    It `is_first` if only a headline stands before it.
    """

    sentence: Sentence
    pieces: tuple[TaughtToken, ...]
    fields: frozenset[str]
    before: frozenset[str]
    repeats: frozenset[str]
    doubts: tuple[DoubtedWords, ...]
    is_first: bool

    @cached_property
    def needs(self) -> tuple[Condition, ...]:
        return tuple(dict.fromkeys(condition for piece in self.pieces for condition in piece.needs))

    @cached_property
    def parts(self) -> list[tuple[TaughtToken, ...]]:
        return [tuple(part) for _, part in groupby(self.pieces, lambda piece: piece.part)]

    @property
    def block(self) -> LineKind:
        sentence = self.sentence
        if sentence.block == "bullet":
            return "bullet"
        rest = sentence.example.text[sentence.spans[-1][1] :]
        if sentence.block == "heading" or (
            rest[:1] == "\n" and sentence.template.terms[-1] not in '.!?。"”:'
        ):
            return "heading" if sentence.position else "headline"
        return ""

    @property
    def breaks(self) -> bool:
        """Whether it begins a paragraph or a line, other than the first."""
        return bool(self.sentence.block) and not self.is_first

    @property
    def itemised(self) -> bool:
        return any(slot.entities for _, slot in self.sentence.template.slots())

    @property
    def is_usable(self) -> bool:
        return not self.itemised and all(doubt.reason != CONTRARY for doubt in self.doubts)


class SameRow(Struct, frozen=True, cache_hash=True, dict=True):
    """A condition that only one row meets."""

    facts: Facts

    @property
    def fields(self) -> tuple[str, ...]:
        return tuple(fact.field for fact in self.facts)

    def holds(self, facts: Sequence[Fact], about: Fact | None = None) -> bool:
        # A passage has only some of its row's facts, but the index of them all.
        return facts.by_field == self._by_field if isinstance(facts, Indexed) else facts == self.facts

    @cached_property
    def _by_field(self) -> dict[str, list[Fact]]:
        return Indexed.of(self.facts).by_field


class Lesson(Struct, frozen=True):
    """`own_row` picks out the row that was corrected, and `untold` are its fields that the text lacks."""

    correction: Correction
    facts: Facts
    sentences: tuple[Taught, ...]
    own_row: SameRow
    untold: tuple[str, ...]

    @property
    def telling(self) -> Telling:
        left_out = [field for field in self.untold if field in self.correction.leaves_out]
        return Telling(self.facts, [one.fields for one in self.sentences if not one.doubts], left_out)


class Lessons:
    """`all` has the latest first. `roles` tell for which rows each field is said, or left out."""

    def __init__(self, parts: Parts, corrections: Sequence[Correction]) -> None:
        self._parts, file = parts, parts.edits.file
        vouched = [phrase for one in corrections for phrase in one.vouched]
        self._finder, self._screen = ValueFinder(parts), Screen(parts)
        self._reader = WordReader(parts)
        self._doubter = Doubter(parts, [*vouched, *(quoted.text for quoted in file.always)])
        texts = [self._clauses(correction) for correction in corrections]
        slots = [slot for text in texts for clause in text for _, slot in clause.sentence.template.slots()]
        slots += [slot for field in parts.fields.values() for slot in field.parsed_slots()]
        changes = {slot.field for slot in slots if NEGATIVE in slot.format and not slot.derive}
        likenesses = [Likeness(text, changes, parts) for text in texts]
        self._needs: dict[tuple[ReadClause, int], _Needs] = {}
        self._seen: dict[Hashable, list[Facts]] = defaultdict(list)
        for text, likeness in zip(texts, likenesses, strict=True):
            for clauses in _by_sentence(text):
                sound = not any(CONTRARY in clause.doubts.values() for clause in clauses)
                for clause, at in [(one, n) for one in clauses for n in one.words]:
                    self._needs[clause, at] = likeness.of(clause, at)
                    self._seen[self._setting(clauses, clause, at)] += [clause.sentence.example.facts] * sound
        self.all = list(map(self._lesson, corrections, texts, likenesses))[::-1]
        pieces = [piece for lesson in self.all for one in lesson.sentences for piece in one.pieces]
        self.roles = taught_roles([lesson.telling for lesson in self.all], parts)
        self.slots = [piece.token for piece in pieces if isinstance(piece.token, Slot)]
        self.conditions = [condition for piece in pieces for condition in piece.needs]
        self.conditions += [lesson.own_row for lesson in self.all]
        self.conditions += [test for rules in self.roles.values() for tests, _ in rules for test in tests]

    def _clauses(self, correction: Correction) -> list[ReadClause]:
        try:
            facts = self._screen.screened(facts_of(correction.row, self._parts.profile.schema)).facts
        except InputError as error:
            place = f"{self._parts.edits.place}, line {correction.line}"
            raise ModelError(error.cause, place, error.fix) from None
        example = Example(Row("", correction.row, correction.text), correction.text, facts)
        sentences, ties = self._finder.sentences(example)
        clauses = self._reader.clauses(sentences)
        for clause in clauses:
            self._doubter.doubt(clause)
            for at in (at for at in clause.places if at not in clause.words):
                clause.needs[at] += ties.get(clause.sentence.spans[at][1], ())
        return clauses

    def _setting(self, clauses: Sequence[ReadClause], clause: ReadClause, at: int) -> Hashable:
        anchors = [(n, slot.field) for n, slot in clause.sentence.template.slots()]
        anchors = sorted([*anchors, *((n, fact.field) for one in clauses for n, fact in one.says.items())])
        before, after = [f for n, f in anchors if n < at][-1:], [f for n, f in anchors if n >= at][:1]
        denied = not self._parts.language.grammar.negations.isdisjoint(clause.words.values())
        # With no field on either side, only the whole sentence tells what a word means.
        whole = () if anchors else clause.sentence.template.terms
        return clause.words[at], tuple(before), tuple(after), denied, whole

    def _lesson(self, correction: Correction, text: Sequence[ReadClause], likeness: Likeness) -> Lesson:
        facts, leaning = text[0].sentence.example.facts, leaning_words(self._parts.language.grammar)
        sentences: list[Taught] = []
        for clauses in _by_sentence(text):
            sentence = clauses[0].sentence
            pieces = tuple(
                self._piece(clauses, one, at, likeness.parts[one]) for one in clauses for at in one.places
            )
            fields = {*sentence.template.says, *(piece.says for piece in pieces)}
            fields -= {self._parts.profile.topic, ""}
            leans = sentences and sentence.template.terms[0] in leaning
            before = sentences[-1].fields if leans else frozenset()
            repeats = frozenset(fields & {field for one in sentences for field in one.fields})
            doubts = tuple(doubts_of(clauses))
            is_first = all(one.block == "headline" for one in sentences)
            sentences.append(Taught(sentence, pieces, frozenset(fields), before, repeats, doubts, is_first))
        untold = tuple(dict.fromkeys(fact.field for fact in likeness.untold))
        return Lesson(correction, facts, tuple(sentences), SameRow(facts), untold)

    def _piece(self, clauses: Sequence[ReadClause], clause: ReadClause, at: int, part: int) -> TaughtToken:
        facts = clause.sentence.example.facts
        fixed, traits = self._needs.get((clause, at), ([], set()))
        rows = [facts, *self._seen[self._setting(clauses, clause, at)]] if traits else []
        seen = (
            (trait, {answer for row in rows if (answer := trait.answer(row))}) for trait in sorted(traits)
        )
        widened = (trait.condition(answers, self._parts) for trait, answers in seen if answers)
        needs = tuple(dict.fromkeys([*clause.needs[at], *fixed, *filter(None, widened)]))
        says = clause.says[at].field if at in clause.says else ""
        return TaughtToken(clause.sentence.template.tokens[at], needs, says, part)


def leaning_words(grammar: Grammar) -> frozenset[str]:
    """A sentence that opens with one of these needs the sentence before it."""
    joining = grammar.conjunctions | grammar.contrasts | grammar.additions
    return joining | grammar.relatives | grammar.backward | grammar.pointing


def _by_sentence(text: Sequence[ReadClause]) -> Iterator[list[ReadClause]]:
    return (list(own) for _, own in groupby(text, lambda clause: clause.sentence.position))


def in_force(parts: Parts) -> Lessons:
    """Reads the corrections, and tells the edits what rows must now be told apart by."""
    lessons, edits = Lessons(parts, parts.edits.file.corrections), parts.edits
    edits.conditions = tuple(dict.fromkeys([*edits.conditions, *lessons.conditions]))
    edits.slots = tuple(dict.fromkeys([*edits.slots, *(replace(s, glued=False) for s in lessons.slots)]))
    edits.taught_roles = lessons.roles
    return lessons
