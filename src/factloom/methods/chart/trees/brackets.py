"""Labelled spans of tokens, as every source of syntax gives them, and the labels that they share."""

from msgspec import Struct

from factloom.core.templates import Token, Word

NOUN_PHRASE, VERB_PHRASE, CLAUSE = "NP", "VP", "S"
# Two labels beyond the treebank's. Neither "Acme's" nor the subject "Ida and Max" can stand
# wherever a noun phrase can.
MODIFIER, JOINT_SUBJECT = "MOD", "NPS"


class Bracket(Struct, frozen=True, gc=False):
    """Tokens `start` to `end`. Of two brackets with one span, the outer is listed first."""

    label: str
    start: int
    end: int


class Input(Struct, frozen=True, gc=False):
    """Tokens `start` to `end` say a fact: a slot, or wording that stands for it."""

    start: int
    end: int
    fact: int


def is_mark(token: Token) -> bool:
    return isinstance(token, Word) and token.text in ',.;:!?…()[]"“”«»–—-'
