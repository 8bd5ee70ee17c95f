"""Which of the things that all of a word's uses share is kept as a condition, although nothing proves it."""

from collections.abc import Collection
from typing import NamedTuple

from factloom.archive.conditions.candidates import Candidate, Category, Hedge, Tests, counts
from factloom.archive.conditions.splits import Doubt, FeatureTests, Mask, Places
from factloom.core.conditions import Compare, Has
from factloom.languages.stems import akin

# With so few witnesses, nothing can be tested.
TOO_FEW = 3
# What the uses share in the word's own field is kept if chance would give it this seldom.
SUSPICIOUS = 0.03
# A figure is tested by its size, and by its difference from another and its ratio to it, each at two ends.
_MEASURES = 6
# What they share in other fields is kept if chance would give so many such things among all those tried:
# the first for a word with few uses, and the second for any.
_COINCIDENCES = (0.5, 0.1)


class Usage(NamedTuple):
    """The sites that have a word, among those that could. `beside` are the fields in all its sentences,
    and `named` those that all of them name but do not give.

    A `small` word is taken for neutral unless evidence shows otherwise. A `counted` one stands after a
    count, and keeps to the counts that it was seen with, and a `hedging` one stands before a figure.
    The language knows some words to compare: a `direction` is one of those that has no degree. An `empty`
    word means nothing of its own, and can only agree with a count or with what the row has, unless it
    is a `relating` one: "for" or "from" may be all that tells a sign, or a code that texts never print. A
    `label` names a measure or a field, so it is no less true where writers happen to use it less. Nor is
    a `neutral` one, which the language lists as telling nothing but its value. The word itself `means` some
    fields, as "hosts" does `at_home`.
    """

    uses: Places
    among: Mask
    beside: Collection[str] = ()
    named: Collection[str] = ()
    small: bool = False
    counted: bool = False
    hedging: bool = False
    compares: bool = False
    direction: bool = False
    empty: bool = False
    relating: bool = False
    label: bool = False
    neutral: bool = False
    means: Collection[str] = ()


class OfferedFeature(NamedTuple):
    """A feature at the sites of one field. It is `own` if it tests what their wording is about."""

    candidate: Candidate
    fields: frozenset[str]
    splitter: FeatureTests
    own: bool


class Tried(NamedTuple):
    """How many features of other fields a word is tested on, and how many of those have a sign."""

    features: int
    orders: int


def meets_a_standard(doubt: Doubt, offer: OfferedFeature, usage: Usage) -> bool:
    """Whether all its uses are on one side of a figure that their sentences name: "missed the target"."""
    compares = isinstance(doubt.condition, Compare) and not doubt.range and len(offer.fields) > 1
    return compares and not usage.label and not offer.fields.isdisjoint(usage.named)


def _are_kin(field: str, *others: str) -> bool:
    return all(
        other != field and akin(field.rpartition(".")[2], other.rpartition(".")[2]) for other in others
    )


def is_kept(
    doubt: Doubt,
    offer: OfferedFeature,
    usage: Usage,
    orders: Collection[frozenset[str]],
    tried: Tried,
    witnesses: int,
) -> bool:
    """`orders` has the fields of each sign or comparison that the word is already tied to."""
    candidate, few = offer.candidate, witnesses <= TOO_FEW
    doubt = doubt._replace(chance=doubt.chance ** (witnesses / len(usage.uses)))
    suspicious, at_hand = doubt.chance < SUSPICIOUS, offer.fields.issubset(usage.beside)
    if counts(candidate):
        return offer.own and (usage.counted or (suspicious and few)) and not usage.hedging
    if usage.small:
        return False
    meant = isinstance(candidate, Category) and doubt.chance < 1 and offer.fields.issubset(usage.means)
    if meant or meets_a_standard(doubt, offer, usage):
        return True
    if isinstance(doubt.condition, Has) and not doubt.condition.present:
        # "All tickets {price}" is said where there is no price for children.
        return suspicious and any(_are_kin(field, *offer.fields) for field in usage.beside)
    if not offer.own:
        # "Fell" has its one direction from its own figure, and "a year earlier" has none.
        explained = (doubt.order and usage.label) or (usage.direction and bool(orders))
        return (
            not (doubt.range or explained)
            and candidate.caution != "none"
            and _is_no_coincidence(doubt, offer, usage, tried, few)
        )
    if isinstance(candidate, Hedge):
        return usage.hedging and not orders
    if doubt.range:
        # A word that is tied to a sign may also have a degree: that of its comparison, if it has one.
        graded = offer.fields in orders and len(offer.fields) == max(map(len, orders))
        degree = graded and (at_hand or few) and candidate.caution != "none"
        steady = usage.direction or usage.neutral or (not few and (usage.counted or usage.label))
        # Once a sign explains the word, a range of another of its features is one among several tried.
        suspicious = doubt.chance * (_MEASURES if orders else 1) < SUSPICIOUS
        return not steady and (suspicious or degree or (few and len(offer.fields) == 1))
    if doubt.chance == 1 or candidate.caution == "none":
        # The word may be about its figure's sign, although a comparison that goes with it was found first.
        sign = bool(orders) and len(offer.fields) == 1
        # A word that is known to compare must compare something: "below the limit of {limit}".
        guards = (candidate.caution == "guard" and at_hand) or (usage.compares and not orders)
        return doubt.order and (sign or guards)
    if doubt.order:
        # A word has one direction, so a second needs its figures in the sentence.
        return at_hand or (not orders and (suspicious or few or usage.compares))
    return suspicious or (few and doubt.chance <= _COINCIDENCES[0])


def _is_no_coincidence(doubt: Doubt, offer: OfferedFeature, usage: Usage, tried: Tried, few: bool) -> bool:
    """Of what the uses share in another field. The likelier a cause is, the less it takes."""
    candidate, chance, bar = offer.candidate, doubt.chance, _COINCIDENCES[not few]
    guard, shown = candidate.caution == "guard", len(offer.fields & {*usage.beside})
    if chance == 1:
        # It cannot be cleared of a likeness of two values, if they are only ever printed when that holds.
        return guard and isinstance(candidate, Tests) and shown > 1
    if doubt.order:
        # What a rare word hides is most often a direction: "bucked the trend". Two figures that every
        # sentence of the word gives are no random pick among those tried.
        at_hand = shown == len(offer.fields) > 1 and chance < _COINCIDENCES[1]
        # Two like figures are the first suspects, but only where the sentence has to do with them.
        likely = guard and (shown or usage.compares or not offer.fields.isdisjoint(usage.named))
        if at_hand or 0 < chance * (1 if likely else tried.orders) <= _COINCIDENCES[0]:
            return True
    # A code that no text prints can only be given by wording.
    return 0 < chance * (1 if guard and isinstance(candidate, Category) else tried.features) <= bar
