"""Holds each finished plan against its row, with the reader that `check` uses.

A plan is read once, for all the rows that will reuse it. So it is read as a proof copy: its words as they
will be printed, and a stand-in for each value that the row's shape leaves open. No coincidence of the first
row, such as two equal figures, can then decide for the others. The plan's own claims are not shown to the
reader. The conditions that it finds in the words are kept, and tested on each row.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import PLAIN, Bound
from factloom.core.conditions import Condition, OneOf, parse_conditions, write_conditions
from factloom.core.facts import Fact, Facts
from factloom.core.rows import Row
from factloom.core.templates import PRONOUN, Slot, Template, Token, Word
from factloom.core.values import FLAGS
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan
from factloom.proof.check.points import Point
from factloom.proof.sentences import Example, Sentence

if TYPE_CHECKING:
    from factloom.proof.check.reader import Reader


class RowTest(Struct, frozen=True):
    """Words that are true only `when` so of the fact `about`, and the `fault` that they have otherwise."""

    when: str
    about: int
    surroundings: tuple[str, ...]
    fault: str


class Proofed(Struct, frozen=True):
    """A plan's `fault` on every row of its shape; else the `tests` that each row must still pass."""

    fault: str = ""
    tests: tuple[RowTest, ...] = ()


class ReadBack:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts

    def objection(self, proof: Proofed, facts: Facts) -> str:
        for test in proof.tests:
            about = facts[test.about] if test.about >= 0 else None
            failed = [one for one in parse_conditions(test.when) if not one.holds(facts, about)]
            if failed and self._reader.counts(failed, test.surroundings):
                return test.fault
        return proof.fault

    def read(self, plans: Sequence[Plan], brief: Brief, said_plainly: Sequence[int] = ()) -> list[Proofed]:
        """`said_plainly` are the facts that plain wording may have said, and whose form is thus settled."""
        used = any((PLAIN,) in sentence.sources for plan in plans for sentence in plan.sentences)
        plain = [way for n in said_plainly if used for way in self._plain.ways_to_say(brief, n)]
        stand_ins = tuple(
            replace(fact, value=self._stand_in(n, brief, n in said_plainly))
            for n, fact in enumerate(brief.facts)
        )
        return [self._proofed(plan, brief.facts, stand_ins, plain) for plan in plans]

    def _proofed(self, plan: Plan, facts: Facts, stand_ins: Facts, plain: Sequence[Bound]) -> Proofed:
        read = self._reader.read(_proof_copy(plan, stand_ins), plain)
        # A corrected sentence was read against its own row, where the editor could answer each doubt.
        own = Plan(tuple(sentence for sentence in plan.sentences if sentence.is_corrected))
        read = [one for one, sentence in zip(read, plan.sentences, strict=True) if not sentence.is_corrected]
        tests, points = [], [point for one in read for point in one.points]
        for n in sorted(plan.said.difference(own.said, *(one.said | one.hints for one in read))):
            if (saying := self._reader.saying([one.sentence for one in read], n, facts)) is None:
                return Proofed(f"no word says '{facts[n].path}'")
            points.append(saying)
        for point in points:
            settled = tuple(c for c in point.conditions if self._is_settled(c, point.about, facts))
            if self._reader.is_false(replace(point, conditions=settled), facts):
                return Proofed(_told(point))
            if rest := tuple(c for c in point.conditions if c not in settled):
                fault = _told(replace(point, conditions=rest))
                tests.append(RowTest(write_conditions(rest), point.about, point.surroundings, fault))
        return Proofed(tests=tuple(tests))

    def _is_settled(self, condition: Condition, about: int, facts: Facts) -> bool:
        """Whether the shape holds this test's outcome, so that one row answers for all."""
        if condition not in self._in_shapes:
            return False
        if about >= 0 and facts[about].field in condition.fields:
            return True
        return not any(fact.entities for fact in facts) and any(f.field in condition.fields for f in facts)

    def _stand_in(self, n: int, brief: Brief, said_plainly: bool) -> str:
        fact = brief.facts[n]
        if (known := brief.known[n]) is not None:
            return known
        if said_plainly and (form := self._plain.values.traits(fact).form) in FLAGS.values():
            return form
        choices = self._choices.get(fact.field, ())
        if listed := [keys for keys in choices if fact.key in keys]:
            # The first of the values that every condition treats as it does this one.
            others = (keys for keys in choices if fact.key not in keys)
            return min(set.intersection(*listed).difference(*others))
        return str(n) if fact.field in self._figures else f"<{fact.field} {n}>"

    @cached_property
    def _reader(self) -> "Reader":
        """A job whose plans were all read by an earlier one may never need it."""
        from factloom.proof.check.reader import Reader

        return Reader(self._parts)

    @cached_property
    def _choices(self) -> dict[str, list[set[str]]]:
        found: dict[str, list[set[str]]] = {}
        for condition in self._in_shapes:
            if isinstance(condition, OneOf):
                found.setdefault(condition.field, []).append(set(condition.values))
        return found

    @cached_property
    def _figures(self) -> set[str]:
        return {
            name
            for name, field in self._parts.fields.items()
            if field.kind in ("number", "date")
            or name in self._parts.profile.sides.paired
            or any(value[0].isdigit() for value in field.values[:1])
        }

    @cached_property
    def _in_shapes(self) -> set[Condition]:
        texts = (text for field in self._parts.fields.values() for text in field.conditions)
        return {*(c for text in texts for c in parse_conditions(text)), *self._parts.edits.conditions}

    @cached_property
    def _plain(self) -> PlainWording:
        return PlainWording(self._parts)


def _proof_copy(plan: Plan, facts: Facts) -> list[Sentence]:
    text, laid = "", []
    for sentence in plan.sentences:
        pairs = zip(sentence.template.tokens, sentence.fills, strict=True)
        tokens, spans = tuple(_as_printed(token, [facts[n] for n in fill]) for token, fill in pairs), []
        for token, fill in zip(tokens, sentence.fills, strict=True):
            printed = token.text if isinstance(token, Word) else _value(token, facts[fill[0]])
            text += " " * bool(text and not token.glued) + printed
            spans.append((len(text) - len(printed), len(text)))
        laid.append((Template(tokens), tuple(spans), sentence))
    example = Example(Row("", {}, text), text, facts)
    return [Sentence(example, n, own, at, s.fills, line=s.block) for n, (own, at, s) in enumerate(laid)]


def _as_printed(token: Token, facts: Sequence[Fact]) -> Token:
    """A slot counts as one for the fact that it prints, whatever field it was made for."""
    if isinstance(token, Word) or (token.derive and not token.refers):
        return token
    return replace(token, field=facts[0].field)


def _value(slot: Slot, fact: Fact) -> str:
    return slot.format if slot.derive == PRONOUN else fact.value


def _told(point: Point) -> str:
    """With fields for values, since it is told of every row of the shape."""
    terms = point.sentence.template.terms[point.start : point.end]
    misplaced = point.reason.startswith(("the row has", "stands with"))
    return f'"{" ".join(terms)}" {"is not what the row has there" if misplaced else point.why}'
