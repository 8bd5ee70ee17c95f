"""Replay a sentence on the frontier, and note each use of a phrase with the joint that it took."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from factloom.archive.attribution import Attribution
from factloom.archive.licensing.mistakes import BROKEN
from factloom.archive.reports import start_of_the_report
from factloom.archive.syntax.parses import is_clause, root_of
from factloom.core.facts import NAME
from factloom.core.templates import Slot, Word, is_paired
from factloom.languages import Grammar
from factloom.languages.stems import names_field
from factloom.methods.auto.frontier import (
    ASIDE,
    Frontier,
    Place,
    advance,
    closes_aside,
    closes_list,
    first_need,
    needing,
    places,
)
from factloom.methods.auto.induction.cuts import phrase_bounds
from factloom.methods.auto.induction.joints import Joints, Piece, flat_pieces
from factloom.methods.auto.induction.variables import Key, Variables
from factloom.methods.auto.records import CONJUNCT, FIRST, LATER, NEED, PREDICATE, Host, joint
from factloom.model.records import Profile
from factloom.proof.sentences import Sentence

_NOUNS = ("NOUN", "PROPN", "PRON")


class Use(Struct, frozen=True):
    """`key` is None if the phrase cannot be reused. `offered` are all the joints that were open."""

    key: Key | None
    tokens: range
    joins: str
    offered: tuple[str, ...]
    context: str
    hosts: tuple[Host, ...]


def uses_of(
    sentence: Sentence, attribution: Attribution, profile: Profile, grammar: Grammar
) -> Iterator[Use]:
    broken = any(fault.reason == BROKEN for fault in sentence.faults)
    if broken or not sentence.template.anchors or sentence.template.terms[-1] == "?":
        return
    if sentence.syntax and not sentence.example.row.marks and not is_clause(sentence.syntax, grammar):
        sentence = replace(sentence, syntax=None)  # The parse of a fragment is no guide.
    bounds = phrase_bounds(sentence, attribution, profile.topic, grammar)
    if not {*profile.reported}.isdisjoint(sentence.template.says):
        # No part of a report can be told without whose word it is.
        start = start_of_the_report(sentence, profile.topic, grammar)
        known = [own for own in bounds[:-2] if own.stop <= start]
        bounds = [*known, range(known[-1].stop if known else 0, bounds[-1].start), bounds[-1]]
    if sentence.syntax:
        pieces = Joints(sentence, sentence.syntax, bounds, profile, grammar).pieces()
    else:
        binding = grammar.pointing | grammar.prepositions | grammar.accompanying
        pieces = flat_pieces(sentence, bounds, profile.topic, profile.fragments, binding)
    faulty = {n for fault in sentence.faults for n in range(fault.start, fault.end)}
    # A denial governs what follows it, so nothing after a faulty one is safe.
    if scope := [n for n in faulty if sentence.template.terms[n] in grammar.negations]:
        faulty.update(range(min(scope), len(sentence.spans)))
    frontier, subject = needing(FIRST if sentence.position == 0 else LATER), ""
    variables, usable = Variables(sentence), True
    for piece in pieces:
        open_places = places(frontier)
        place = _place_of(piece, frontier)
        piece = _without_due_comma(sentence, piece, frontier, place, grammar)
        piece = _with_its_aside(sentence, piece, grammar)
        key = variables.key(piece)
        # With no parse, a stop is known by the words before it, which are of no use if they are not kept.
        usable = usable or bool(sentence.syntax) or not piece.shape.end
        usable &= (
            place in open_places and faulty.isdisjoint(piece.tokens) and not _leans(key, sentence, grammar)
        )
        usable &= not _changes_subject(sentence, piece, subject, attribution, profile.topic)
        joins = joint(place.need, "" if piece.shape.end and not place.need else subject, place.host)
        context = f"{first_need(frontier)}|{subject}"
        yield Use(
            key if usable else None, piece.tokens, joins, _offered(frontier, subject), context, piece.hosts
        )
        frontier = advance(frontier, place, piece.shape, piece.hosts)
        subject = piece.shape.subject or subject


@lru_cache(20_000)
def _offered(frontier: Frontier, subject: str) -> tuple[str, ...]:
    names = [joint(place.need, subject, place.host) for place in places(frontier)]
    names += [joint("", "", "") for place in places(frontier) if not place.need and not place.host]
    return tuple(dict.fromkeys(names))


def _changes_subject(
    sentence: Sentence, piece: Piece, subject: str, attribution: Attribution, topic: str
) -> bool:
    """ "The price is low and is near the park": the writer went on as if the subject were the topic."""
    if piece.host != f"{CONJUNCT}verb" or piece.shape.subject or topic in ("", NAME):
        return False
    own = [field for start, _, field in sentence.template.anchors if start in piece.tokens]
    if any(names_field(sentence.template.terms[n], field) for n in piece.tokens[:2] for field in own):
        return False  # It has a label of its own: "The fee is {fee}, reduced {reduced}".
    before = (field for start, _, field in sentence.template.anchors if start < piece.tokens.start)
    claimed = {
        term for c in sentence.template.claims if c.says for term in sentence.template.terms[c.start : c.end]
    }
    return subject in claimed or any(
        field != topic and attribution.loyalty(subject, field) > 0.5 for field in before
    )


def _leans(key: Key | None, sentence: Sentence, grammar: Grammar) -> bool:
    """Whether a phrase about an item of a list points back at another item: "as its chairman"."""
    first = sentence.template.tokens[0]
    items = {slot.entities for _, slot in sentence.template.slots() if slot.entities}
    if isinstance(first, Slot) and items == {first.entities}:
        return False  # The one item of the sentence is its subject: "{name} began its term".
    tokens = key[0].tokens if key else ()
    linked = any(
        isinstance(token, Slot) and len(token.entities) == 1 and "." in token.field for token in tokens
    )
    return linked and any(
        isinstance(token, Word) and token.text.lower() in grammar.possessives for token in tokens
    )


def _place_of(piece: Piece, frontier: Frontier) -> Place:
    """Where the piece joins. If that place is not open, the replay still goes on from it."""
    met = [depth for depth, entry in enumerate(frontier) if entry[0] == NEED][::-1][: piece.meets]
    need = "; ".join(frontier[depth][1] for depth in met)
    closed = Place(need, piece.host, met[-1] if met else len(frontier))
    return next((place for place in places(frontier) if place[:2] == closed[:2]), closed)


def _with_its_aside(sentence: Sentence, piece: Piece, grammar: Grammar) -> Piece:
    """What a comma opens between subject and verb is an aside if another closes it, whatever the parse."""
    terms, parse = sentence.template.terms, sentence.syntax or ()
    verb = next((n for n, node in enumerate(parse) if node.finite and root_of(parse) in (n, node.head)), 0)
    subject = next((n for n in range(verb) if parse[n].role in grammar.subject_roles), verb)
    commas = [n for n in range(subject, verb) if terms[n] == "," and is_paired(terms[:n])]
    closed = commas[1:] and all(node.kind == "ADV" for node in parse[commas[-1] + 1 : verb])
    if not (closed and commas[0] in piece.tokens and commas[1] not in piece.tokens) or piece.shape.aside:
        return piece
    waiting = (n + 1 for n, host in enumerate(piece.hosts) if host[0] == NEED and host[1].endswith(PREDICATE))
    at = next(waiting, 0)
    hosts = (*piece.hosts[:at], ASIDE, *piece.hosts[at:])
    return replace(piece, shape=replace(piece.shape, list=False), hosts=hosts)


def _without_due_comma(
    sentence: Sentence, piece: Piece, frontier: Frontier, place: Place, grammar: Grammar
) -> Piece:
    """A comma that ends an aside or a list belongs to neither phrase: the search puts it where it is due."""
    tokens, parse, terms = piece.tokens, sentence.syntax, sentence.template.terms
    if not (parse and len(tokens) > 1 and terms[tokens.start] == ","):
        return piece
    closes = closes_aside(frontier, place)
    if piece.host.startswith(CONJUNCT):
        due = terms[tokens.start + 1] in grammar.conjunctions and not piece.shape.subject
        # The comma of "{profit}, or {eps} a share" is the phrase's own.
        due &= closes or closes_list(frontier, place) or terms[tokens.start + 1] not in grammar.alternatives
    elif piece.host:
        due = closes and parse[tokens.start + 1].kind == "ADP"
    else:
        # Before the subject, it ends what led in, whether or not an aside came last.
        # But what follows a figure and one comma is no verb, whatever the parse: "Height 45 cm, width 30 cm".
        listed = "," not in terms[: tokens.start] and any(one.kind == "NUM" for one in parse[: tokens.start])
        # Nor does a phrase end an aside unless it has the verb that was awaited: ", a rise of {change}".
        waited = place.need and any(one.kind in _NOUNS for one in parse[: tokens.start])
        due = bool(waited) and piece.shape.verb and (closes or not listed) and not piece.shape.subject
    return replace(piece, tokens=tokens[1:], shape=replace(piece.shape, aside=False)) if due else piece
