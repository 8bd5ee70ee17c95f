"""Joins the clauses about one owner into sentences, and varies how they begin."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.templates import Template, Word
from factloom.languages.plain import SentenceFrames
from factloom.methods.plain.clauses import Clause
from factloom.methods.plain.pieces import NOTHING, filled, in_place_of_first, listed

_MOST_OBJECTS = 4
_PRONOUNS_IN_A_ROW = 2


class Mentions(Struct, frozen=True):
    """How an owner is named: in `full`, `again` once that is done, and by a `pronoun` if one is safe.

    Unless it is `implied`, as the subject of a text about one thing is, each sentence must mention it.
    """

    full: Bound
    again: Bound
    pronoun: Bound | None = None
    plural: bool = False
    implied: bool = False
    person: bool = False


class Joiner:
    """`named`: the text has named the owner. `in_focus`: it is the subject of the sentence before."""

    def __init__(
        self, frames: SentenceFrames, conjunction: str, owner: Mentions | None, named: bool, in_focus: bool
    ) -> None:
        self._frames, self._and, self._owner = frames, f" {conjunction} ", owner
        self._named, self._in_focus = named, in_focus
        self._pronouns = 0

    def sentences(self, clauses: Sequence[Clause], join: bool = True) -> Iterator[Bound]:
        left = sorted(clauses, key=lambda clause: clause.place)
        if self._owner:
            left = self._with_objects_listed(
                _with_tails(left) if join else left, _MOST_OBJECTS if join else 1
            )
        if self._owner and not self._named and not any(map(self._can_open, left)):
            # "This is" may need an article that nothing has shown. A name on its own never does.
            known = self._owner.person or len(self._owner.full.fills) > 1
            yield _closed(filled(self._frames.introduction if known else "{subject}", subject=self._name()))
        while left:
            first = self._next(left)
            left.remove(first)
            as_verb = self._as_verb(first)
            second = self._partner(first, left, as_verb) if join else None
            if second:
                left.remove(second)
            yield _closed(self._predicated(first, second) if as_verb else self._stated(first, second))

    def _can_open(self, clause: Clause) -> bool:
        implied = self._owner and self._owner.implied
        return bool(clause.verb or (clause.naming and not (clause.aside and implied)))

    def _next(self, left: Sequence[Clause]) -> Clause:
        """What needs the owner as its subject comes first, while a pronoun can still stand for it."""
        if self._owner and not self._named:
            return next((one for one in left if one.verb), None) or next(filter(self._can_open, left))
        return next((one for one in left if one.verb and not self._stands_alone(one)), left[0])

    def _stands_alone(self, clause: Clause) -> bool:
        return bool(clause.alone if not self._owner or self._owner.implied else clause.naming)

    def _as_verb(self, clause: Clause) -> bool:
        if not (clause.verb and self._owner):
            return False
        fresh = self._owner.pronoun and self._in_focus and not self._pronouns
        return bool(not self._named or fresh or not self._stands_alone(clause) or not self._owner.implied)

    def _partner(self, first: Clause, left: Sequence[Clause], as_verb: bool) -> Clause | None:
        if first.long or not self._frames.both or (first.labelled and not as_verb):
            return None
        if as_verb:
            return next((one for one in left if one.verb), None)
        if self._owner and self._owner.person:
            return None
        fitting = (one for one in left[:1] if one.alone and not (one.labelled or one.verb or one.long))
        return next(fitting, None)

    def _predicated(self, first: Clause, second: Clause | None) -> Bound:
        assert self._owner and first.verb
        clear = self._named and self._in_focus and self._pronouns < _PRONOUNS_IN_A_ROW
        pronoun = self._owner.pronoun if clear else None
        predicate = self._agreed(first.verb)
        if second and second.verb:
            other = self._agreed(second.verb)
            if self._share_a_verb(first.verb.template.terms, second.verb.template.terms):
                other = in_place_of_first(NOTHING, other)
            predicate = filled(self._frames.both, predicate, other=other)
        sentence = filled("{subject} {}", predicate, subject=pronoun or self._name())
        self._in_focus, self._pronouns = True, self._pronouns + 1 if pronoun else 0
        return sentence

    def _share_a_verb(self, first: Sequence[str], second: Sequence[str]) -> bool:
        """As "is furnished and available" do. A "not" would reach the second too, and "a" is no adjective."""
        shared = first[0] == second[0] in self._frames.shared_verbs
        return shared and {*first[1:2], *second[1:2]}.isdisjoint(self._frames.unshared)

    def _stated(self, first: Clause, second: Clause | None) -> Bound:
        stated = first.alone
        if self._owner and self._owner.person and stated and stated.template.terms[0] == self._frames.article:
            stated = in_place_of_first(filled(self._frames.possessive, self._name()), stated)
        elif first.naming and self._owner and not (self._named and self._owner.implied):
            before, after = first.naming
            opens = before.template.terms[-1:] == ("(",)
            closes = not after.fills or after.template.terms[0] in (":", ")")
            pattern = "{}" + " " * (not opens) + "{name}" + " " * (not closes) + "{after}"
            stated = filled(pattern, before, name=self._name(), after=after)
        assert stated
        self._in_focus, self._pronouns = False, 0
        if second and second.alone:
            return filled(self._frames.both_clauses or self._frames.both, stated, other=second.alone)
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
        """Makes "has 3 bedrooms and a garage" of "has 3 bedrooms" and "has a garage"."""
        result = [clause for clause in clauses if not clause.has]
        for lead in dict.fromkeys(clause.lead for clause in clauses if clause.has):
            owning = [clause for clause in clauses if clause.has and clause.lead == lead]
            for start in range(0, len(owning), most):
                first, *more = run = owning[start : start + most]
                verb = filled(
                    lead or self._frames.has, listed([one.has for one in run if one.has], self._and)
                )
                result.append(Clause(first.place, True, verb) if more else replace(first, verb=verb))
        return sorted(result, key=lambda clause: clause.place)


def _with_tails(clauses: list[Clause]) -> list[Clause]:
    """Makes "is a townhouse in Leith" of "is a townhouse" and "is in Leith"."""
    result: list[Clause] = []
    for clause in clauses:
        hosts = (one for one in result if one.host == clause.host and not (one.tail or one.long))
        if clause.tail and (host := next(hosts, None)) and host.verb:
            verb = filled("{} {tail}", host.verb, tail=clause.tail)
            result[result.index(host)] = Clause(host.place, clause.long, verb)
        else:
            result.append(clause)
    return result


def _closed(sentence: Bound) -> Bound:
    return sentence if sentence.template.terms[-1] in "!?" else filled("{}.", sentence)
