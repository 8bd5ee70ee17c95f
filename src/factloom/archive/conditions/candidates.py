"""The forms in which a feature is offered to the learner."""

from typing import Literal, NamedTuple

from factloom.core.conditions import Advances, Call, Condition, Feature, Pairs

# What a word keeps of a feature when its uses all agree in it, but are too few to prove anything:
# nothing; what chance does not explain; or also an order that the whole archive happens to share.
Caution = Literal["none", "some", "guard"]


class Scale(NamedTuple):
    """A number. Zero is a natural bound if it is `signed`, and its extremes go on if it is `endless`."""

    feature: Feature
    caution: Caution = "some"
    signed: bool = False
    endless: bool = False
    # Where this is not zero, it has no value: a shared rank is no ground for "led".
    unless: Feature | None = None


class Category(NamedTuple):
    feature: Feature
    caution: Caution = "some"


class Tests(NamedTuple):
    conditions: tuple[Condition, ...]
    caution: Caution = "some"
    counts: bool = False
    # Whether it compares two figures, and so extends to values never seen.
    orders: bool = False


class Hedge(NamedTuple):
    """Whether a value is under or over its rounded figure. `feature` is the field's usual rounding."""

    feature: Call
    caution: Caution = "guard"


Candidate = Scale | Category | Tests | Hedge


def fields_of(candidate: Candidate) -> tuple[str, ...]:
    return candidate.conditions[0].fields if isinstance(candidate, Tests) else candidate.feature.fields


def counts(candidate: Candidate) -> bool:
    """Whether it tells the form that a counted noun takes."""
    if isinstance(candidate, Category):
        return isinstance(candidate.feature, Call) and candidate.feature.name == "plural"
    return isinstance(candidate, Tests) and candidate.counts


def measures(candidate: Candidate) -> bool:
    """Whether it tells how large a value is, or how that has changed."""
    if isinstance(candidate, Tests):
        return candidate.orders or isinstance(candidate.conditions[0], Advances | Pairs)
    return not isinstance(candidate, Category)
