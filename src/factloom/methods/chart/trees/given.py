"""Merge a row's Penn Treebank tree with one of its sentences (Varges and Mellish, section 4.1).

The two meet in the characters of the text, so their tokens need not agree. Traces have no
characters and vanish. A constituent that ends inside a slot is dropped, and a slot inside a word
(the 54 of `54-year-old`) becomes a word of its own. Tokens that vetting cut are simply absent.
"""

import re
from collections.abc import Iterator

from factloom.core.errors import InputError, NotationError
from factloom.core.rows import Row
from factloom.core.values import as_number
from factloom.formats.treebank import Tree, read_trees
from factloom.methods.chart.trees.brackets import CLAUSE, JOINT_SUBJECT, MODIFIER, NOUN_PHRASE, Bracket
from factloom.proof.sentences import Sentence

_Span = tuple[int, int]

_CLAUSES = (CLAUSE, "SBAR")
_QUOTES = "``|''|[\"“”„«»'‘’`]"


def given_brackets(sentence: Sentence) -> tuple[list[Bracket], list[str]] | None:
    """The tree's constituents and each token's part of speech, or None if the row has no tree."""
    row, text = sentence.example.row, sentence.example.text
    if not row.tree:
        return None
    trees = _read(row)
    leaves = [leaf for tree in trees for leaf in tree.leaves() if leaf.text]
    places = list(_places(leaves, text, row))
    found: list[tuple[str, _Span]] = []
    remaining = iter(places)
    for tree in trees:
        _constituents(tree, remaining, found)

    brackets = []
    for label, (start, end) in reversed(found):
        touched = [n for n, (a, b) in enumerate(sentence.spans) if a < end and b > start and a < b]
        if touched:
            before = text[sentence.spans[touched[0]][0] : start]
            after = text[end : sentence.spans[touched[-1]][1]]
            if not any(map(str.isalnum, before + after)):
                brackets.append(Bracket(label, touched[0], touched[-1] + 1))

    tags = []
    for start, end in sentence.spans:
        inside = [leaf for leaf, (a, b) in zip(leaves, places, strict=True) if a < end and b > start]
        named = [leaf.category for leaf in inside if leaf.label[0].isalpha()]
        tags.append("CD" if as_number(text[start:end]) is not None else named[-1] if named else "X")
    return brackets, tags


def _read(row: Row) -> list[Tree]:
    try:
        return read_trees(row.tree or "")
    except NotationError as error:
        lines = (row.tree or "")[: error.offset].split("\n")
        place = f"{_place(row)}, tree {f'line {len(lines)} ' * (len(lines) > 1)}column {len(lines[-1]) + 1}"
        raise InputError(error.cause, place, error.fix) from None


def _places(leaves: list[Tree], text: str, row: Row) -> Iterator[_Span]:
    """Where each word stands. A mark may be missing on either side, as the stop after `Inc.` is."""
    at = 0
    for leaf in leaves:
        word = re.escape(leaf.text).replace("'", "['’]")
        if any(map(str.isalnum, leaf.text)):
            pattern = rf"[\W_]*?({word})"
        else:
            pattern = rf"\s*({_QUOTES if re.fullmatch(_QUOTES, leaf.text) else word}|)"
        found = re.compile(pattern, re.IGNORECASE).match(text, at)
        if not found:
            cause = f"the tree has '{leaf.text}' where the text has '{text[at:].strip()[:20]}'"
            raise InputError(cause, _place(row), "Give the tree of this very text, or leave the tree out.")
        yield found.span(1)
        at = found.end()


def _constituents(tree: Tree, places: Iterator[_Span], found: list[tuple[str, _Span]]) -> _Span | None:
    """The tree's characters. Its constituents are added to `found`, inner ones first."""
    if tree.word:
        return next(places) if tree.text else None
    spans = [span for child in tree.children if (span := _constituents(child, places, found))]
    if not spans:
        return None
    # A clause whose subject is a trace is no more than the phrase that is left of it.
    if not (len(spans) == 1 and found and found[-1][1] == spans[0] and tree.category in _CLAUSES):
        found.append((_label(tree), (spans[0][0], spans[-1][1])))
    return found[-1][1]


def _label(tree: Tree) -> str:
    if tree.category == NOUN_PHRASE:
        if tree.children[-1].label == "POS":
            return MODIFIER
        if "-SBJ" in tree.label and any(child.label == "CC" for child in tree.children):
            return JOINT_SUBJECT
    return CLAUSE if tree.category in _CLAUSES else tree.category or "X"


def _place(row: Row) -> str:
    return row.place or f"row {row.id}"
