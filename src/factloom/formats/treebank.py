"""Penn Treebank trees: `(S (NP-SBJ (NNP Ida)) (VP (VBD left)) (. .))`."""

import re
from collections.abc import Iterator

from msgspec import Struct

from factloom.core.errors import NotationError

TRACE = "-NONE-"

_DEEPEST = 200
_PART = re.compile(r"[()]|[^\s()]+")
_FUNCTIONS = re.compile(r"(?<=.)[-=|].*")
_BRACKETS = {"-LRB-": "(", "-RRB-": ")", "-LCB-": "{", "-RCB-": "}", "-LSB-": "[", "-RSB-": "]"}
_FORM = "Write each node as (LABEL word) or (LABEL nodes…), and a bracket in the text as -LRB- or -RRB-."


class Tree(Struct, frozen=True):
    """A phrase with `children`, or a part of speech with its `word` as the treebank spells it."""

    label: str
    children: tuple["Tree", ...] = ()
    word: str = ""

    @property
    def category(self) -> str:
        """The label without its function tags and indices: NP for NP-SBJ-1."""
        return self.label if self.label.startswith("-") else _FUNCTIONS.sub("", self.label)

    @property
    def text(self) -> str:
        """The word as a text would have it; empty for a trace."""
        if self.label == TRACE:
            return ""
        return _BRACKETS.get(self.word) or re.sub(r"\\([/*])", r"\1", self.word)

    def leaves(self) -> Iterator["Tree"]:
        if self.word:
            yield self
        for child in self.children:
            yield from child.leaves()

    def __str__(self) -> str:
        return f"({self.label} {self.word or ' '.join(map(str, self.children))})"


def read_trees(text: str) -> list[Tree]:
    """One tree for each sentence. The treebank's outer, unlabelled brackets are optional."""
    trees: list[Tree] = []
    opened: list[tuple[int, list[str], list[Tree]]] = []
    for found in _PART.finditer(text):
        part, at = found[0], found.start()
        if part == "(":
            if len(opened) == _DEEPEST:
                raise NotationError(f"the tree is nested more than {_DEEPEST} deep", at)
            opened.append((at, [], []))
        elif not opened:
            raise NotationError(f"'{part[:20]}' stands outside the tree's brackets", at, _FORM)
        elif part == ")":
            node = _node(*opened.pop())
            if opened:
                opened[-1][2].append(node)
            else:
                trees += node.children if node.label in ("", "ROOT", "TOP") and node.children else [node]
        elif opened[-1][2] or len(opened[-1][1]) == 2:
            raise NotationError(f"the word '{part[:20]}' has no brackets of its own", at, _FORM)
        else:
            opened[-1][1].append(part)
    if opened:
        raise NotationError("this '(' is never closed", opened[-1][0], _FORM)
    if not trees:
        raise NotationError("the tree is empty", 0, _FORM)
    return trees


def _node(at: int, atoms: list[str], children: list[Tree]) -> Tree:
    if len(atoms) == 2 and not children:
        return Tree(atoms[0], word=atoms[1])
    if len(atoms) == 2 or not children:
        raise NotationError("this node needs either one word or further nodes", at, _FORM)
    return Tree("".join(atoms), tuple(children))
