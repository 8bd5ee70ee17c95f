"""Joins the clauses about one owner into sentences, and varies how they begin."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.templates import Template, Word
from factloom.languages.plain import Frames
from factloom.methods.plain.clauses import Clause
from factloom.methods.plain.pieces import filled, listed

_MOST_OBJECTS = 4


class Mentions(Struct, frozen=True):
    """How an owner is named: in `full`, `again` once that is done, and by a `pronoun` if one is safe.

    Unless it is `implied`, as the subject of a text about one thing is, each sentence must mention it.
    """

    full: Bound
    again: Bound
    pronoun: Bound | None = None
    plural: bool = False
    implied: bool = False


class Joiner:
    """`named`: the text has named the owner. `in_focus`: it is the subject of the sentence before."""

    def __init__(
        self, frames: Frames, conjunction: str, owner: Mentions | None, named: bool, in_focus: bool
    ) -> None:
        self._frames, self._and, self._owner = frames, f" {conjunction} ", owner
        self._named, self._in_focus = named, in_focus
        self._with_subject = 0

    def sentences(self, clauses: Sequence[Clause], join: bool = True) -> Iterator[Bound]:
        left = sorted(clauses, key=lambda clause: clause.place)
        left = self._with_objects_listed(left, _MOST_OBJECTS if join else 1)
        if self._owner and not self._named and not any(one.verb or one.naming for one in left):
            yield _closed(filled(self._frames.introduction, subject=self._name()))
        while left:
            first = self._next(left)
            left.remove(first)
            as_verb = self._as_verb(first)
            second = self._partner(first, left, as_verb) if join else None
            if second:
                left.remove(second)
            yield _closed(self._predicated(first, second) if as_verb else self._stated(first, second))

    def _next(self, left: Sequence[Clause]) -> Clause:
        """One that names the owner, if that is still to do; after two alike, one of another build."""
        if self._owner and not self._named:
            return next((one for one in left if one.verb), None) or next(one for one in left if one.naming)
        if self._with_subject >= 2:
            return next((one for one in left if self._stands_alone(one) and not one.labelled), left[0])
        return next((one for one in left if one.verb and self._in_focus), left[0])

    def _stands_alone(self, clause: Clause) -> bool:
        return bool(clause.alone if not self._owner or self._owner.implied else clause.naming)

    def _as_verb(self, clause: Clause) -> bool:
        if not (clause.verb and self._owner):
            return False
        fresh = self._owner.pronoun and self._in_focus and self._with_subject < 2
        return bool(not self._named or fresh or not self._stands_alone(clause) or not self._owner.implied)

    def _partner(self, first: Clause, left: Sequence[Clause], as_verb: bool) -> Clause | None:
        if first.long or not self._frames.both or (first.labelled and not as_verb):
            return None
        if as_verb:
            return next((one for one in left if one.verb), None)
        fitting = (one for one in left[:1] if one.alone and not (one.labelled or one.verb or one.long))
        return next(fitting, None)

    def _predicated(self, first: Clause, second: Clause | None) -> Bound:
        assert self._owner and first.verb
        pronoun = self._owner.pronoun if self._named and self._in_focus else None
        predicate = self._agreed(first.verb)
        if second and second.verb:
            predicate = filled(self._frames.both, predicate, other=self._agreed(second.verb))
        sentence = filled("{subject} {}", predicate, subject=pronoun or self._name())
        self._in_focus, self._with_subject = True, self._with_subject + 1
        return sentence

    def _stated(self, first: Clause, second: Clause | None) -> Bound:
        stated = first.alone
        if first.naming and self._owner and not (self._named and self._owner.implied):
            before, after = first.naming
            opens = before.template.terms[-1:] == ("(",)
            closes = not after.fills or after.template.terms[0] in (":", ")")
            pattern = "{}" + " " * (not opens) + "{name}" + " " * (not closes) + "{after}"
            stated = filled(pattern, before, name=self._name(), after=after)
        assert stated
        self._in_focus, self._with_subject = False, 0
        if second and second.alone:
            return filled("{}," + self._frames.both.removeprefix("{}"), stated, other=second.alone)
        return stated

    def _name(self) -> Bound:
        assert self._owner
        name = self._owner.again if self._named else self._owner.full
        self._named = True
        return name

    def _agreed(self, verb: Bound) -> Bound:
        first, *rest = verb.template.tokens
        if not (self._owner and self._owner.plural and isinstance(first, Word)):
            return verb
        agreed = Word(self._frames.plural_verbs.get(first.text, first.text))
        return replace(verb, template=Template((agreed, *rest), verb.template.claims))

    def _with_objects_listed(self, clauses: list[Clause], most: int) -> list[Clause]:
        """ "has 3 bedrooms" and "has a garage" become "has 3 bedrooms and a garage"."""
        owning = [clause for clause in clauses if clause.has] if self._owner else []
        result = [clause for clause in clauses if clause not in owning]
        for start in range(0, len(owning), most):
            first, *more = run = owning[start : start + most]
            verb = filled(self._frames.has, listed([one.has for one in run if one.has], self._and))
            result.append(Clause(first.place, True, verb) if more else replace(first, verb=verb))
        return sorted(result, key=lambda clause: clause.place)


def _closed(sentence: Bound) -> Bound:
    return filled("{}.", sentence)
