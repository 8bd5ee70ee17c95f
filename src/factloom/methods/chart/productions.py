"""Rules made ready for one row: their own slots and claims are bound to its facts, or they are dropped.

A set of facts is a bit mask over their places in the row.
"""

from bisect import bisect
from collections.abc import Iterable, Iterator
from itertools import islice, pairwise

from msgspec import Struct

from factloom.core.templates import Slot, Template, Word
from factloom.methods.chart.records import Rule, is_goal, is_phrase, opening_of
from factloom.planning.binding import Binder, Filling

# A body with several slots for a long list could be bound in more ways than any search could use.
_MOST_WAYS = 64
_DAUGHTER = Word("")


class Stretch(Struct, frozen=True, gc=False):
    """The terms between two daughters, and the facts that they say."""

    terms: tuple[str, ...]
    facts: tuple[int, ...]


class Production(Struct, frozen=True, eq=False, gc=False):
    """A rule with its own facts. It has one more stretch than daughters.

    `asks` has the daughters' categories. `head` is the daughter that heads it, or -1 for its own fact
    `fact`. `misfits` are the facts that its words are not known to suit.
    """

    rule: Rule
    body: Template
    filling: Filling
    daughters: tuple[Slot, ...]
    asks: frozenset[str]
    is_goal: bool
    stretches: tuple[Stretch, ...]
    opening: str
    mask: int
    head: int
    fact: int
    misfits: int


class ParsedRule:
    """All that the productions of a rule have in common, whatever the row. It `says` these fields."""

    def __init__(self, rule: Rule, body: Template) -> None:
        self.rule, self.body = rule, body
        phrases = {at: slot for at, slot in body.slots() if is_phrase(slot)}
        self._places, self._daughters = list(phrases), tuple(phrases.values())
        self._asks = frozenset([slot.field for slot in self._daughters])
        self._head = self._places.index(rule.head) if rule.head in phrases else -1
        # The chart fills the daughters, so to the binder they are mere words.
        tokens = tuple([_DAUGHTER if at in phrases else token for at, token in enumerate(body.tokens)])
        self._own = Template(tokens, body.claims) if phrases else body
        self._saying = [at for at, slot in body.slots() if not slot.derive]
        self.says = frozenset(body.says)
        ends = pairwise([-1, *phrases, len(tokens)])
        self._stretches = [Stretch(body.terms[start + 1 : end], ()) for start, end in ends]
        self._opening = "" if 0 in phrases else opening_of(body.tokens[0])
        self._is_goal = is_goal(rule.category)

    def productions(self, binder: Binder, misfits: int = 0) -> Iterator[Production]:
        for filling in islice(binder.fillings(self._own), _MOST_WAYS):
            said, stretches, mask = self._said(filling), self._stretches.copy(), 0
            for at in sorted(said):
                stretch = stretches[place := bisect(self._places, at)]
                stretches[place] = Stretch(stretch.terms, stretch.facts + said[at])
                mask |= mask_of(said[at])
            if mask & misfits or (self._head < 0 and self.rule.head not in said):
                continue
            yield Production(
                self.rule,
                self.body,
                filling,
                self._daughters,
                self._asks,
                self._is_goal,
                tuple(stretches),
                self._opening,
                mask,
                self._head,
                said.get(self.rule.head, (-1,))[0],
                misfits,
            )

    def _said(self, filling: Filling) -> dict[int, tuple[int, ...]]:
        """The facts said at each token. Wording that says one speaks for the slots within it."""
        said = {at: filling.fills[at] for at in self._saying}
        for n, claim in enumerate(self.body.claims):
            if claim.says:
                inside = [fact for at in range(claim.start, claim.end) for fact in said.pop(at, ())]
                said[claim.start] = tuple(dict.fromkeys((filling.about[n], *inside)))
        return said


def mask_of(facts: Iterable[int]) -> int:
    mask = 0
    for n in facts:
        mask |= 1 << n
    return mask


def useful(productions: list[Production]) -> list[Production]:
    """Those whose daughters can be built from this row, and which can end up in a sentence."""
    built: set[str] = set()
    while True:
        ready = [one for one in productions if one.asks <= built]
        if (found := {one.rule.category for one in ready}) == built:
            break
        built = found
    asked = {category for category in built if is_goal(category)}
    while True:
        kept = [one for one in ready if one.rule.category in asked]
        if (more := {category for one in kept for category in one.asks}) <= asked:
            return kept
        asked |= more
