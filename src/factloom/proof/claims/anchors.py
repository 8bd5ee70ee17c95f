"""The slots that a word leads up to or follows. In "rose to {sales}", {sales} is the anchor of "rose"."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from factloom.core.facts import Link
from factloom.core.templates import Word
from factloom.model.lexicon import Side
from factloom.proof.sentences import Sentence

_AHEAD, _BEHIND = 8, 4


class Anchor(NamedTuple):
    """The word at token `word` stands `side` of the slot at token `slot`, which prints `fact`."""

    word: int
    side: Side
    slot: int
    fact: int


def anchors(sentence: Sentence, fields: Collection[str]) -> Iterator[Anchor]:
    """For each word, the nearest slot of `fields` on either side; ahead, all slots of a series' item."""
    facts, tokens = sentence.example.facts, sentence.template.tokens
    slots = [
        (at, sentence.fills[at][0])
        for at, slot in sentence.template.slots()
        if slot.field in fields and sentence.fills[at] and not slot.refers
    ]
    for n, (at, fact) in enumerate(slots):
        start = slots[n - 1][0] + 1 if n else 0
        end = slots[n + 1][0] if n + 1 < len(slots) else len(tokens)
        item = {facts[fact].field: (at, fact)}
        if facts[fact].link is Link.SERIES:
            for later, other in slots[n + 1 :]:
                if facts[other].entities != facts[fact].entities:
                    break
                item.setdefault(facts[other].field, (later, other))
        for place in range(max(start, at - _AHEAD), min(end, at + 1 + _BEHIND)):
            token = tokens[place]
            if isinstance(token, Word) and token.text[0].isalpha():
                if place < at:
                    yield from (Anchor(place, "before", *own) for own in item.values())
                else:
                    yield Anchor(place, "after", at, fact)
