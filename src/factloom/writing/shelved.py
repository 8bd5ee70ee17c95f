"""The plans of one shape, in the form that a shelf keeps."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from msgspec import Struct

from factloom.core.bound import Bound, LineKind
from factloom.core.conditions import parse_conditions, write_conditions
from factloom.core.results import Notes
from factloom.core.templates import Claim, Template, Token
from factloom.planning.plans import Plan

# The plans of many shapes are made of few sentences. Equal ones become one object, and share what it caches.
_SENTENCES_REMEMBERED = 4096


class _Sentence(Struct, frozen=True, array_like=True):
    """A `Bound`. Claims have their conditions as text, and sources come with the length of their run."""

    tokens: tuple[Token, ...]
    claims: tuple[tuple[int, int, str, str, tuple[str, ...], bool], ...]
    fills: tuple[tuple[int, ...], ...]
    about: tuple[int, ...]
    sources: tuple[tuple[tuple[str, ...], int], ...]
    block: LineKind
    opens: bool | None
    is_corrected: bool


class ShelvedPlans(Struct, array_like=True):
    plans: list[tuple[list[_Sentence], float, Notes]]
    open: tuple[int, ...]
    gave_up: bool

    @classmethod
    def of(cls, plans: Iterable[Plan], open_facts: tuple[int, ...], gave_up: bool) -> "ShelvedPlans":
        return cls([([*map(_packed, p.sentences)], p.score, p.notes) for p in plans], open_facts, gave_up)

    def unpacked(self) -> list[Plan]:
        return [Plan(tuple(map(_unpacked, own)), score, notes) for own, score, notes in self.plans]


@lru_cache(_SENTENCES_REMEMBERED)
def _packed(one: Bound) -> _Sentence:
    template = one.template
    claims = tuple(
        (c.start, c.end, write_conditions(c.conditions), c.field, c.entities, c.says) for c in template.claims
    )
    sources = tuple((own, len(list(run))) for own, run in groupby(one.sources))
    return _Sentence(
        template.tokens, claims, one.fills, one.about, sources, one.block, one.opens, one.is_corrected
    )


@lru_cache(_SENTENCES_REMEMBERED)
def _unpacked(one: _Sentence) -> Bound:
    claims = tuple(
        Claim(start, end, parse_conditions(when) if when else (), field, entities, says)
        for start, end, when, field, entities, says in one.claims
    )
    sources = tuple(own for own, length in one.sources for _ in range(length))
    return Bound(
        Template(one.tokens, claims), one.fills, one.about, sources, one.block, one.opens, one.is_corrected
    )
