"""Rules made ready for one row: their own slots and claims are bound to its facts, or they are dropped.

A set of facts is a bit mask over their places in the row.
"""

from collections.abc import Iterable, Iterator
from itertools import islice

from msgspec import Struct

from factloom.core.templates import Slot, Template, Word
from factloom.methods.chart.records import Rule, is_goal, is_phrase, opening_of
from factloom.planning.binding import Binder, Filling

# A body with several slots for a long list could be bound in more ways than any search could use.
_MOST_WAYS = 64


class Stretch(Struct, frozen=True, gc=False):
    """The terms between two daughters, and the facts that they say."""

    terms: tuple[str, ...]
    facts: tuple[int, ...]


class Production(Struct, frozen=True, eq=False, gc=False):
    """A rule with its own facts. It has one more stretch than daughters.

    `head` is the daughter that heads it, or -1 for its own fact `fact`. `misfits` are the facts
    that its words are not known to suit.
    """

    rule: Rule
    body: Template
    filling: Filling
    daughters: tuple[Slot, ...]
    stretches: tuple[Stretch, ...]
    opening: str
    mask: int
    head: int
    fact: int
    misfits: int


class ParsedRule:
    """All that the productions of a rule have in common, whatever the row."""

    def __init__(self, rule: Rule, body: Template) -> None:
        self.rule, self.body = rule, body
        self._places = places = [at for at, token in enumerate(body.tokens) if is_phrase(token)]
        self._daughters = tuple(slot for _, slot in body.slots() if is_phrase(slot))
        # The chart fills the daughters, so to the binder they are mere words.
        self._own = Template(tuple(Word("") if is_phrase(one) else one for one in body.tokens), body.claims)
        self._between = list(zip([0, *(at + 1 for at in places)], [*places, len(body.tokens)], strict=True))
        self._opening = "" if is_phrase(body.tokens[0]) else opening_of(body.tokens[0])

    def productions(self, binder: Binder, misfits: int = 0) -> Iterator[Production]:
        head, terms = self.rule.head, self.body.terms
        for filling in islice(binder.fillings(self._own), _MOST_WAYS):
            said = self._said(filling)
            mask = mask_of(n for facts in said.values() for n in facts)
            if mask & misfits or (head not in self._places and head not in said):
                continue
            stretches = (
                Stretch(terms[start:end], tuple(n for at in range(start, end) for n in said.get(at, ())))
                for start, end in self._between
            )
            yield Production(
                self.rule,
                self.body,
                filling,
                self._daughters,
                tuple(stretches),
                self._opening,
                mask,
                self._places.index(head) if head in self._places else -1,
                said.get(head, (-1,))[0],
                misfits,
            )

    def _said(self, filling: Filling) -> dict[int, tuple[int, ...]]:
        """The facts said at each token. Wording that says one speaks for the slots within it."""
        said = {at: filling.fills[at] for at, slot in self._own.slots() if not slot.derive}
        for claim, about in zip(self.body.claims, filling.about, strict=True):
            if claim.says:
                inside = [n for at in range(claim.start, claim.end) for n in said.pop(at, ())]
                said[claim.start] = tuple(dict.fromkeys((about, *inside)))
        return said


def mask_of(facts: Iterable[int]) -> int:
    return sum(1 << n for n in set(facts))


def useful(productions: list[Production]) -> list[Production]:
    """Those whose daughters can be built from this row, and which can end up in a sentence."""
    built: set[str] = set()
    while True:
        ready = [one for one in productions if all(slot.field in built for slot in one.daughters)]
        if (found := {one.rule.category for one in ready}) == built:
            break
        built = found
    asked = {category for category in built if is_goal(category)}
    while True:
        kept = [one for one in ready if one.rule.category in asked]
        if (more := {slot.field for one in kept for slot in one.daughters}) <= asked:
            return kept
        asked |= more
