"""Cut a text into sentences, with a slot wherever a value is written."""

from collections.abc import Sequence
from itertools import pairwise

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.caching import shared
from factloom.core.templates import TOKEN, Slot, Template, Token, Word
from factloom.languages import Language
from factloom.languages.splitting import block_opened
from factloom.proof.sentences import Example, Sentence


class Mention(Struct, frozen=True, gc=False):
    """Characters `start` to `end` of a text print the facts `fills`, as `slot` would."""

    start: int
    end: int
    slot: Slot
    fills: tuple[int, ...]


def assemble(
    example: Example, mentions: Sequence[Mention], language: Language, clauses: bool
) -> list[Sentence]:
    """`mentions` are in order, and do not overlap."""
    text = example.text
    sentences: list[Sentence] = []
    previous = 0
    # No sentence ends between two parts of one moment: "at 6 p.m. Tuesday".
    parts = ((a.start, b.end) for a, b in pairwise(mentions) if _are_one_moment(a, b))
    for start, end in language.sentences(text, [*parts, *((m.start, m.end) for m in mentions)], clauses):
        tokens: list[Token] = []
        spans: list[tuple[int, int]] = []
        fills: list[tuple[int, ...]] = []
        at, last = start, -1
        for mention in (*(m for m in mentions if start <= m.start < end), None):
            for found in TOKEN.finditer(text, at, mention.start if mention else end):
                tokens.append(Word(found[0], found.start() == last))
                spans.append(found.span())
                fills.append(())
                last = found.end()
            if mention:
                tokens.append(replace(mention.slot, glued=True) if mention.start == last else mention.slot)
                spans.append((mention.start, mention.end))
                fills.append(mention.fills)
                at = last = mention.end
        if fills[-1] and text[end - 1] == ".":
            # "Acme Inc." lent its full stop to the sentence, and the next value may have none to lend.
            tokens.append(Word(".", True))
            spans.append((end, end))
            fills.append(())
        block = block_opened(text, previous, start)
        template = Template(tuple(map(shared, tokens)))
        places = tuple(map(shared, spans)), tuple(map(shared, fills))
        sentences.append(Sentence(example, len(sentences), template, *places, block=block))
        previous = end
    return sentences


def _are_one_moment(first: Mention, second: Mention) -> bool:
    dated = first.slot.format.startswith("date ") and first.slot.format != second.slot.format
    return dated and first.fills == second.fills and second.start == first.end + 1
