"""Which traits of its row each word of a correction may depend on.

Any word is kept to the signs and plurals in its part of the sentence. One whose meaning is not known is
also kept to the orders of those figures, to the closed values of its sentence, and to whatever the text
leaves unprinted.
"""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import accumulate

from msgspec.structs import replace

from factloom.core.conditions import Call, Compare, Condition, Constant, OneOf, Term
from factloom.core.facts import Fact
from factloom.core.values import as_moment, as_number
from factloom.languages.stems import akin
from factloom.model.parts import Parts
from factloom.proof.values.figures import FigureReader
from factloom.spelling.formats import parse_format
from factloom.writing.corrections.reading import ReadClause
from factloom.writing.corrections.thresholds import AFTER_FIGURE, BEFORE_FIGURE
from factloom.writing.corrections.traits import Trait, are_comparable, is_variant


class Likeness:
    """For one text. `changes` are the fields whose sign some text leaves to a word."""

    def __init__(self, clauses: Sequence[ReadClause], changes: Collection[str], parts: Parts) -> None:
        self._clauses, self._changes, self._parts = clauses, changes, parts
        self._grammar, self._language = parts.language.grammar, parts.profile.language
        self._facts = [fact for fact in clauses[0].sentence.example.facts if not fact.entities]
        self._numbers = {f.field: n for f in self._facts if (n := as_number(f.value)) is not None}
        grammar, told = self._grammar, _fields(clauses)
        self._directed = (
            grammar.rises | grammar.falls | grammar.directions | grammar.levels | grammar.sameness
        )
        # Before a list, these words serve one item as well as several: "it comes in".
        self._invariable = {
            *grammar.prepositions,
            *grammar.pronouns,
            *parts.profile.verbs,
        } - grammar.plural_verbs
        self._invariable -= grammar.function_words - grammar.prepositions - grammar.pronouns
        # In "rose 2% in May and 4% in a year" one word serves both figures, so that is one part.
        turns = (not self._directed.isdisjoint(clause.words.values()) for clause in clauses)
        self.parts = dict(zip(clauses, accumulate(turns), strict=True))
        self.untold = [fact for fact in self._facts if fact.field not in told]

    def of(self, clause: ReadClause, at: int) -> tuple[list[Condition], set[Trait]]:
        """What the word needs for good, and the traits in which other corrections may widen it."""
        word, grammar = clause.words[at], self._grammar
        sentence = [one for one in self._clauses if one.sentence is clause.sentence]
        before = [one for one in self._clauses if one.sentence.position == clause.sentence.position - 1]
        part = [one for one in sentence if self.parts[one] == self.parts[clause]]
        scope = next((wider for wider in (part, sentence) if self._about(wider)), self._clauses)
        settled = word not in self._directed and (word in grammar.function_words or at in clause.known)
        # Only a word of unknown meaning can be about a figure of another sentence.
        about = [] if settled and scope is self._clauses else self._about(scope)
        traits = {Trait("sign", field) for field in about} | set(
            self._plurals(part if self._about(part) else sentence)
        )
        needs = list(self._degree(clause, at, about))
        directed = word in self._directed
        if word in grammar.contrasts | grammar.additions:
            # It sets one way that things went against another.
            signs = {Trait("sign", field) for field in self._about([*before, *sentence])}
            signs |= set(self._orders(self._about(sentence), [*before, *sentence], strictly=True))
            return needs + self._fixed(signs), traits
        if directed and self._is_beside_a_change(clause, at):
            return needs + self._fixed({Trait("sign", f) for f in about if f in self._changes}), traits
        if settled or at in clause.says:
            return needs, traits
        if clause.says and not clause.printed:
            return needs, traits
        orders = self._orders(about, [*before, *sentence] if directed else sentence, directed)
        traits.update(
            replace(one, remote=True) if scope is self._clauses and not directed else one for one in orders
        )
        compares = any(self._is_benchmark(field, about) for field in about)
        if directed and not compares:
            traits.update(Trait("sign", field, remote=field not in self._changes) for field in self._numbers)
        if not directed:
            traits.update(values := list(self._values(sentence)))
            # Nothing tells which item of a list a word may stand for.
            items = (f for f in self._facts if f.path != f.field and Trait("value", f.field) in values)
            needs += [OneOf(item.field, (item.key,)) for item in items]
        return needs, traits

    def _about(self, clauses: Sequence[ReadClause]) -> list[str]:
        """The numbers that they print or say; else those that they name."""
        own = [field for field in _fields(clauses) if field in self._numbers]
        words = [word for clause in clauses for at, word in clause.words.items() if at not in clause.known]
        return own or [field for field in self._numbers if self._is_named(field, words)]

    def _is_named(self, field: str, words: Sequence[str]) -> bool:
        return any(akin(word, field) for word in words if word not in self._grammar.small_words)

    def _plurals(self, clauses: Sequence[ReadClause]) -> Iterator[Trait]:
        for clause in clauses:
            for at, slot in clause.sentence.template.slots():
                if at not in clause.places or slot.derive:
                    continue
                form, following = parse_format(slot.format), clause.sentence.template.terms[at + 1 : at + 2]
                measured = form.sign or (form.pattern and form.pattern.prefix) or following == ("%",)
                counted = at + 1 in clause.words and clause.words[at + 1] not in self._grammar.prepositions
                if slot.many:
                    agreeing = not {*clause.words.values()} <= self._invariable
                    yield from [Trait("count", slot.field, self._language)] * agreeing
                elif slot.field in self._numbers and (counted or not measured):
                    yield Trait("plural", slot.field, self._language)

    def _orders(self, about: Sequence[str], near: Sequence[ReadClause], strictly: bool) -> Iterator[Trait]:
        spoken = _fields(near)
        for field in about:
            for other in self._numbers:
                # Two variants of one figure are each held against that, unless the words bring them together.
                siblings = any(is_variant(field, base) and is_variant(other, base) for base in self._numbers)
                if other in spoken or (not siblings and are_comparable(field, other, self._parts)):
                    needed = other in about or (strictly and is_variant(field, other))
                    contrasted = strictly and other in about and other != field
                    if contrasted or are_comparable(field, other, self._parts):
                        yield Trait("order", field, other, not needed)

    def _is_benchmark(self, field: str, about: Sequence[str]) -> bool:
        return any(is_variant(field, base) for base in self._numbers) or any(
            are_comparable(field, other, self._parts) for other in about
        )

    def _values(self, sentence: Sequence[ReadClause]) -> Iterator[Trait]:
        printed, fields = _fields(sentence), self._parts.fields
        words = [word for clause in sentence for word in clause.words.values()]
        idle = set(printed) <= {self._parts.profile.topic}
        for fact in self._facts:
            field, number = fields.get(fact.field), self._numbers.get(fact.field)
            closed = number is None and (field is None or field.closed) and not as_moment(fact.value)
            if fact.field in printed:
                yield from [Trait("printed", fact.field)] * closed
            elif field and field.role == "context" and not (idle or self._is_named(fact.field, words)):
                continue
            elif number is None:
                spoken = idle or fact in self.untold or self._is_named(fact.field, words)
                yield from [Trait("value", fact.field)] * (closed and spoken)
            elif fact in self.untold:
                exactly = idle or number in (0, 1)
                yield Trait("value", fact.field) if exactly else Trait("sign", fact.field, remote=True)

    def _is_beside_a_change(self, clause: ReadClause, at: int) -> bool:
        small = self._grammar.function_words
        for place, slot in clause.sentence.template.slots():
            near = place in clause.places and -AFTER_FIGURE <= place - at <= BEFORE_FIGURE
            direct = all(clause.words.get(between) in small for between in range(at + 1, place))
            if near and direct and slot.field in self._changes and not slot.derive:
                return True
        return False

    def _degree(self, clause: ReadClause, at: int, about: Sequence[str]) -> Iterator[Condition]:
        """No smaller figure has "soared", no larger one "edged up"; "nearly" needs one rounded up."""
        word, sentence = clause.words[at], clause.sentence
        if sign := ">=" if word in self._grammar.great else "<=" if word in self._grammar.slight else "":
            for field in about:
                yield Compare(_size(field), sign, Constant(abs(self._numbers[field])))
        for place, slot in sentence.template.slots():
            if 0 < place - at <= BEFORE_FIGURE and word in self._grammar.loaded and slot.field in about:
                figures = FigureReader(self._parts.language).in_figures(sentence.written(place, place + 1))
                figure, size = next(figures, None), abs(self._numbers[slot.field])
                if figure and not slot.derive and 0 < abs(abs(figure.value) - float(size)) < figure.step:
                    step = float(parse_format(slot.format).nearest or figure.unit)
                    rounded = Call("round", (_size(slot.field), Constant(Decimal(f"{step:.10g}"))))
                    yield Compare(_size(slot.field), "<" if size < abs(figure.value) else ">", rounded)

    def _fixed(self, traits: set[Trait]) -> list[Condition]:
        answers = ((trait, trait.answer(tuple(self._facts))) for trait in sorted(traits))
        return [
            one for trait, answer in answers if answer and (one := trait.condition([answer], self._parts))
        ]


def _size(field: str) -> Call:
    return Call("abs", (Term(field),))


def _fields(clauses: Sequence[ReadClause]) -> list[str]:
    told: list[Fact] = [fact for clause in clauses for fact in (*clause.printed, *clause.says.values())]
    others = (
        name for c in clauses for at, s in c.sentence.template.slots() if at in c.places for name in s.others
    )
    return list(dict.fromkeys([*(fact.field for fact in told), *others]))
