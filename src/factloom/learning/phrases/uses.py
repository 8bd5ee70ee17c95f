"""Replay a sentence on the frontier, and note each use of a phrase with the joint that it took."""

from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Link
from factloom.core.templates import Template
from factloom.generation.auto.frontier import NO_HOST, Frontier, advance, may_end, open_hosts
from factloom.languages import Grammar
from factloom.learning.leftovers import BROKEN
from factloom.learning.phrases.cuts import phrase_bounds
from factloom.learning.phrases.joints import Joints, Piece, flat_pieces, renamed
from factloom.learning.sentences import Sentence
from factloom.learning.ties import Ties
from factloom.model.phrases import FIRST, LATER, PREVIOUS, SUBJECT, Host, Shape, joint
from factloom.model.records import Profile

Key = tuple[Template, Shape]


class Use(Struct, frozen=True):
    """`key` is None if the phrase cannot be reused. `offered` are all the joints that were open."""

    key: Key | None
    tokens: range
    joins: str
    offered: tuple[str, ...]
    context: str
    hosts: tuple[Host, ...]


def uses_of(sentence: Sentence, ties: Ties, profile: Profile, grammar: Grammar) -> Iterator[Use]:
    if any(fault.reason == BROKEN for fault in sentence.faults) or sentence.template.terms[-1] == "?":
        return
    bounds = phrase_bounds(sentence, ties, grammar)
    if sentence.syntax:
        pieces = Joints(sentence, sentence.syntax, bounds, profile.topic, grammar).pieces()
    else:
        pieces = flat_pieces(sentence, bounds, profile.topic, profile.fragments)
    faulty = {n for fault in sentence.faults for n in range(fault.start, fault.end)}
    # A denial governs what follows it, so nothing after a faulty one is safe.
    if scope := [n for n in faulty if sentence.template.terms[n] in grammar.negations]:
        faulty.update(range(min(scope), len(sentence.spans)))
    need, subject = FIRST if sentence.position == 0 else LATER, ""
    frontier: Frontier = ()
    entities = _Entities(sentence)
    for piece in pieces:
        hosts = dict(open_hosts(frontier))
        depth = hosts.get(piece.host, NO_HOST)
        closes = advance(frontier, piece.host, depth, piece.shape, (), has_comma=False)[1]
        piece = _without_closing_comma(sentence, piece, closes or (piece.shape.verb and "predicate" in need))
        key = entities.key(piece)
        lost = (piece.host and depth == NO_HOST) or (piece.shape.end and not may_end(frontier))
        usable = not lost and faulty.isdisjoint(piece.tokens)
        ends = joint(need, "" if sentence.syntax else subject, "")
        offered = {ends, *(joint(need, subject, host) for host in ("", *hosts))}
        joins = ends if piece.shape.end else joint(need, subject, piece.host)
        yield Use(
            key if usable else None, piece.tokens, joins, tuple(offered), f"{need}|{subject}", piece.hosts
        )
        comma = bool(piece.tokens) and sentence.template.terms[piece.tokens.start] == ","
        frontier, _ = advance(frontier, piece.host, depth, piece.shape, piece.hosts, comma)
        need, subject = piece.shape.need, piece.shape.subject or subject


def _without_closing_comma(sentence: Sentence, piece: Piece, closes: bool) -> Piece:
    """The comma that closes an aside belongs to neither phrase: the search puts it in where it is due."""
    tokens, parse = piece.tokens, sentence.syntax
    if not (closes and parse and len(tokens) > 1 and sentence.template.terms[tokens.start] == ","):
        return piece
    if piece.host and parse[tokens.start + 1].kind not in ("ADP", "CCONJ"):
        return piece
    return replace(piece, tokens=tokens[1:], shape=replace(piece.shape, aside=False))


class _Entities:
    """Follows a sentence's entities, to name each phrase's variables by where they come from."""

    def __init__(self, sentence: Sentence) -> None:
        self._template = sentence.template
        self._met: set[str] = set()
        self._subject = self._previous = ""

    def key(self, piece: Piece) -> Key | None:
        template = self._template.select(piece.tokens)
        parts = [(n, slot.entities) for n, slot in template.slots()]
        parts += [(claim.start, claim.entities) for claim in template.claims]
        own = [e for _, entities in sorted(parts) for e in entities if not e.startswith(Link.INDEX.value)]
        if not any(entities for _, entities in parts):
            return template, piece.shape
        names = {self._previous: PREVIOUS}
        if self._subject != self._previous or not piece.host.startswith(("n:", "@")):
            names[self._subject] = SUBJECT
        reusable = all(entity in names for entity in own if entity in self._met)
        self._met.update(own)
        self._previous = own[-1] if own else self._previous
        self._subject = piece.shape.entity or ("" if piece.shape.subject else self._subject)
        template = renamed(template, names)
        entity = names[piece.shape.entity] if piece.shape.entity else ""
        return (template, replace(piece.shape, entity=entity)) if reusable else None
