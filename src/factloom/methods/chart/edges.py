"""Edges: phrases that the chart has built (Varges and Mellish, section 4.4), and their final wording.

A phrase that ends in an aside owes a comma. It pays only if a word follows, so the comma is not
among its terms until then: an edge's terms may only ever grow (5.3.2).
"""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import Facts
from factloom.core.templates import Claim, Slot, Template, Token, term
from factloom.methods.chart.productions import Production
from factloom.methods.chart.records import is_phrase
from factloom.planning.binding import Fill

COMMA = ","
_ABSORBS_COMMA = frozenset(",.;:!?…)")


class Edge(Struct, frozen=True, eq=False, gc=False):
    """`facts` are in reading order. `linked` has a bit mask of tag indices for each group that they tie."""

    category: str
    terms: tuple[str, ...]
    owes_comma: bool
    opening: str
    facts: tuple[int, ...]
    mask: int
    head: int
    leans: bool
    linked: tuple[int, ...]
    production: Production
    daughters: tuple["Edge", ...]


def identity(edge: Edge) -> object:
    """Edges that agree in this can stand for each other, however they were built."""
    return edge.category, edge.terms, edge.facts, edge.owes_comma, edge.opening, edge.head, edge.leans


def joined(production: Production, daughters: Sequence[Edge]) -> tuple[tuple[str, ...], bool]:
    """The terms of a new edge, and whether it owes a comma."""
    terms, owed = production.stretches[0].terms, False
    for daughter, run in zip(daughters, production.stretches[1:]):  # noqa: B905 (the keyword doubles its time)
        if owed and daughter.terms[0] not in _ABSORBS_COMMA:
            terms += (COMMA,)
        terms, owed = terms + daughter.terms, daughter.owes_comma
        if run.terms:
            if owed and run.terms[0] not in _ABSORBS_COMMA:
                terms += (COMMA,)
            terms, owed = terms + run.terms, False
    return (terms[:-1], True) if len(terms) > 1 and terms[-1] == COMMA else (terms, owed)


def productions_of(edge: Edge) -> list[Production]:
    edges = [edge]
    for one in edges:
        edges += one.daughters
    return [one.production for one in edges]


class _Printed(Struct, frozen=True):
    """A token, with the claim that starts at it, if any, and that claim's fact."""

    token: Token
    fill: Fill
    sources: tuple[str, ...]
    claim: Claim | None
    about: int


def sentence_of(edge: Edge, facts: Facts) -> Bound:
    """The edge as one template. Its variables follow the row's own entities."""
    every = list(_printed(edge, False))
    following = [term(one.token) for one in every[1:]] + [COMMA]
    tokens: list[Token] = []
    claims: list[tuple[Claim, int]] = []
    kept = []
    for one, after in zip(every, following, strict=True):
        if one.claim:
            end = len(tokens) + one.claim.end - one.claim.start
            entities = facts[one.about].entities if one.about >= 0 else ()
            claims.append((replace(one.claim, start=len(tokens), end=end, entities=entities), one.about))
        claimed = bool(claims) and len(tokens) < claims[-1][0].end
        if claimed or term(one.token) != COMMA or after not in _ABSORBS_COMMA:
            token = one.token
            tokens.append(
                replace(token, entities=facts[one.fill[0]].entities) if isinstance(token, Slot) else token
            )
            kept.append(one)
    return Bound(
        Template(tuple(tokens), tuple(claim for claim, _ in claims)).renamed(),
        tuple(one.fill for one in kept),
        tuple(about for _, about in claims),
        tuple(one.sources for one in kept),
    )


def _printed(edge: Edge, glued: bool) -> Iterator[_Printed]:
    production, daughters = edge.production, iter(edge.daughters)
    claims = {
        claim.start: (claim, about)
        for claim, about in zip(production.body.claims, production.filling.about, strict=True)
    }
    for at, written in enumerate(production.body.tokens):
        token = written if at else replace(written, glued=glued)
        if is_phrase(token):
            yield from _printed(next(daughters), token.glued)
        else:
            yield _Printed(
                token, production.filling.fills[at], production.rule.sources, *claims.get(at, (None, -1))
            )
