"""Pieces of a sentence, bound to their facts, and the patterns of a phrase book filled with them."""

import re
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from factloom.core.bound import PLAIN, Bound
from factloom.core.conditions import Condition
from factloom.core.facts import Fact
from factloom.core.templates import Claim, Slot, Template, words

NOTHING = Bound(Template(()), (), (), ())

_HOLE = re.compile(r"\{(\w*)\}")
_NUMBERS = re.compile(r"<([^<>|]*)\|([^<>|]*)>")


def slot_for(slot: Slot, fill: tuple[int, ...]) -> Bound:
    return Bound(Template((slot,)), (fill,), (), ((PLAIN,),))


def wording(text: str, glued: bool = False) -> Bound:
    tokens = tuple(words(text, glued))
    return Bound(Template(tokens), ((),) * len(tokens), (), ((PLAIN,),) * len(tokens))


def inflected(pattern: str, singular: bool) -> str:
    """With one side of each `<room|rooms>`."""
    return _NUMBERS.sub(r"\1" if singular else r"\2", pattern)


def filled(pattern: str, value: Bound = NOTHING, **named: Bound | str) -> Bound:
    """`{}` takes `value`, and `{name}` the piece or the words of that name."""
    holes: Mapping[str, Bound | str] = {"": value, **named}
    result, text = NOTHING, ""
    for n, part in enumerate(_HOLE.split(pattern)):
        piece = holes[part] if n % 2 else part
        if isinstance(piece, str):
            text += piece
        elif piece.template.tokens:
            result = _joined(result, wording(text, bool(result.fills)))
            result, text = _joined(result, piece, bool(result.fills) and not text[-1:].isspace()), ""
    return _joined(result, wording(text, bool(result.fills)))


def listed(pieces: Sequence[Bound], last: str, comma: str = ", ") -> Bound:
    """`last` stands before the last piece, and `comma` between the others."""
    result = pieces[0]
    for n, piece in enumerate(pieces[1:], 2):
        result = filled("{}{joint}{next}", result, joint=last if n == len(pieces) else comma, next=piece)
    return result


def in_place_of_first(lead: Bound, piece: Bound) -> Bound:
    """The piece with `lead` for its first word. A claim on that word now starts at the next."""
    claims = tuple(replace(c, start=max(c.start - 1, 0), end=c.end - 1) for c in piece.template.claims)
    rest = Bound(Template(piece.template.tokens[1:], claims), piece.fills[1:], piece.about, piece.sources[1:])
    return _joined(lead, rest)


def claiming(piece: Bound, n: int, fact: Fact, condition: Condition, says: bool) -> Bound:
    """The piece, as true only under a condition on one fact."""
    claim = Claim(0, len(piece.fills), (condition,), fact.field, fact.entities, says)
    return replace(piece, template=Template(piece.template.tokens, (claim,)), about=(n,))


def _joined(first: Bound, second: Bound, glued: bool | None = None) -> Bound:
    template = second.template
    if glued is not None:
        template = Template((replace(template.tokens[0], glued=glued), *template.tokens[1:]), template.claims)
    return Bound(
        first.template + template,
        first.fills + second.fills,
        first.about + second.about,
        first.sources + second.sources,
    )
