"""A sentence's phrases, over the tokens of its template (Varges and Mellish, section 4.1).

Brackets come from the row's own tree, else from the dependency parse, else from cuts at slots and
punctuation. Whatever their origin, they are then made to nest around the sentence's inputs.
"""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from factloom.core.templates import Token, Word
from factloom.languages import Grammar
from factloom.methods.chart.records import GOAL
from factloom.methods.chart.trees.brackets import Bracket, Input, is_mark
from factloom.methods.chart.trees.given import given_brackets
from factloom.methods.chart.trees.mended import mended
from factloom.methods.chart.trees.projected import projected_brackets
from factloom.proof.sentences import Sentence

_PAIRS = {"(": ")", "[": "]", "“": "”", "«": "»", '"': '"'}
# Past this, phrases would nest too deeply to walk, and the sentence stays one rule.
_MOST_TOKENS = 250


class Constituent(Struct, frozen=True, eq=False, gc=False):
    """Tokens `start` to `end`. A `bare` phrase is an input that is no constituent of its own."""

    label: str
    start: int
    end: int
    children: tuple["Constituent", ...] = ()
    bare: bool = False


def inputs_of(sentence: Sentence) -> list[Input]:
    template = sentence.template
    claims = zip(template.claims, sentence.about, strict=True)
    worded = [Input(claim.start, claim.end, fact) for claim, fact in claims if claim.says]
    slots = [
        Input(at, at + 1, sentence.fills[at][0])
        for at, slot in template.slots()
        if not slot.derive and not any(one.start <= at < one.end for one in worded)
    ]
    return sorted(worded + slots, key=lambda one: one.start)


def tree_of(sentence: Sentence, inputs: Sequence[Input], grammar: Grammar) -> Constituent:
    tokens = sentence.template.tokens
    if len(tokens) > _MOST_TOKENS:
        return Constituent(GOAL, 0, len(tokens))
    if given := given_brackets(sentence):
        brackets, tags = given
    elif sentence.syntax:
        brackets = mended(
            projected_brackets(tokens, sentence.syntax, grammar), inputs, sentence.example.facts
        )
        tags = [node.tag or node.kind for node in sentence.syntax]
    else:
        brackets, tags = list(_cuts(tokens, inputs)), ["X"] * len(tokens)
    inner = {at for one in inputs for at in range(one.start + 1, one.end)}
    starts = [one.start for one in inputs]
    kept = [
        bracket
        for bracket in _paired(brackets, tokens)
        if bracket.start not in inner
        and bracket.end not in inner
        and bisect_left(starts, bracket.start) < bisect_left(starts, bracket.end)
    ]
    # A tag that is no constituent takes the category of its rightmost word, less its tense or number.
    leaves = [Constituent(tags[one.end - 1][:2], one.start, one.end, bare=True) for one in inputs]
    phrases = [Constituent(bracket.label, bracket.start, bracket.end) for bracket in kept] + leaves
    phrases.sort(key=lambda phrase: (phrase.start, -phrase.end))
    return _nest(Constituent(GOAL, 0, len(tokens)), phrases[::-1])


def _nest(mother: Constituent, waiting: list[Constituent]) -> Constituent:
    """Take the mother's descendants from the end of `waiting`; drop those that cross or repeat her."""
    children = []
    while waiting and waiting[-1].start < mother.end:
        phrase = waiting.pop()
        if phrase.end <= mother.end and (phrase.start, phrase.end) != (mother.start, mother.end):
            children.append(_nest(phrase, waiting))
    return Constituent(mother.label, mother.start, mother.end, tuple(children), mother.bare)


def _paired(brackets: Iterable[Bracket], tokens: Sequence[Token]) -> Iterable[Bracket]:
    """No phrase may hold half of a pair of brackets or quotes."""
    pairs, opened = [], list[tuple[int, str]]()
    for at, token in enumerate(tokens):
        if isinstance(token, Word):
            if opened and token.text == opened[-1][1]:
                pairs.append((opened.pop()[0], at))
            elif token.text in _PAIRS:
                opened.append((at, _PAIRS[token.text]))
    for first, last in pairs:
        grown = [
            Bracket(b.label, b.start, last + 1) if b.start <= first and b.end == last else b for b in brackets
        ]
        brackets = [b for b in grown if (b.start <= first < b.end) == (b.start <= last < b.end)]
    return brackets


def _cuts(tokens: Sequence[Token], inputs: Sequence[Input]) -> Iterator[Bracket]:
    """With no syntax: a chunk for each input, and the tail of the sentence from each chunk on.

    A chunk takes the words before its input, and those after it up to a punctuation mark.
    """
    marks = [at for at, token in enumerate(tokens) if is_mark(token) and _stands_free(tokens, at)]
    last = len(tokens)
    while inputs and last > inputs[-1].end and is_mark(tokens[last - 1]):
        last -= 1
    start = 0
    for one, following in pairwise(inputs):
        cut = next((at for at in marks if one.end <= at < following.start), None)
        end = one.end
        while end < following.start and tokens[end].glued and end != cut:
            end += 1
        yield Bracket("CHUNK", start, end if cut is None else cut)
        start = end if cut is None else cut + 1
        yield Bracket("TAIL", start, last)


def _stands_free(tokens: Sequence[Token], at: int) -> bool:
    """A mark with a space after it parts phrases; a hyphen or a currency sign does not."""
    return at + 1 == len(tokens) or not tokens[at + 1].glued
