"""Where each printed word comes from: its facts, its archive texts and its licence."""

from collections.abc import Iterable, Iterator

from msgspec import Struct
from msgspec.structs import astuple

from factloom.core.bound import PLAIN, Bound
from factloom.core.facts import Facts
from factloom.core.results import Ground, Span
from factloom.core.templates import Slot
from factloom.model.lexicon import is_licensed
from factloom.model.parts import Parts
from factloom.surface.overlaps import Piece


class Origin(Struct, frozen=True):
    facts: tuple[int, ...]
    sources: tuple[str, ...]
    licence: Ground


# A printed piece, its origin, and whether it is a word of the template.
Traced = tuple[Piece, Origin, bool]


def origins_of(sentence: Bound, facts: Facts, parts: Parts) -> list[Origin]:
    """One for each token."""
    behind = list(sentence.fills)
    for claim, about in zip(sentence.template.claims, sentence.about, strict=True):
        tested = {field for condition in claim.conditions for field in condition.fields}
        own = (about,) if about >= 0 else tuple(n for n, fact in enumerate(facts) if fact.field in tested)
        for at in range(claim.start, claim.end):
            behind[at] = behind[at] or own
    return list(map(Origin, behind, sentence.sources, _licences(sentence, parts)))


def with_spans(pieces: Iterable[Traced], facts: Facts) -> tuple[str, tuple[Span, ...]]:
    """The text, and spans that cover all of it but the spaces between them."""
    text = ""
    spans: list[Span] = []
    mergeable = False
    for (space, printed), origin, is_word in pieces:
        start = len(text) + len(space)
        text += space + printed
        paths = tuple(dict.fromkeys(facts[n].path for n in origin.facts))
        behind = paths, origin.sources, origin.licence
        if mergeable and is_word and astuple(spans[-1])[2:] == behind:
            start = spans.pop().start
        spans.append(Span(start, len(text), *behind))
        mergeable = is_word
    return text, tuple(spans)


def _licences(sentence: Bound, parts: Parts) -> Iterator[Ground]:
    """Why each token may stand there."""
    template = sentence.template
    approved, licensed = parts.edits.sources(template), is_licensed(parts.store)
    for at, token in enumerate(template.tokens):
        if isinstance(token, Slot):
            yield "value"
        elif sentence.sources[at] == (PLAIN,):
            yield "plain"
        elif sentence.is_corrected:
            yield "approved"
        elif approved or not licensed:
            yield "approved" if approved else "legacy"
        else:
            yield "condition" if any(c.start <= at < c.end for c in template.claims) else "frame"
