"""An archive as it passes through learning: examples, then their aligned sentences."""

from collections.abc import Sequence

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import LineKind
from factloom.core.facts import Facts, Link
from factloom.core.rows import Row
from factloom.core.templates import Template, Token
from factloom.languages.splitting import Block

# Many judges ask the same of a sentence, one after another. The answers are kept for so many sentences.
AT_HAND = 8


class Example(Struct, frozen=True, eq=False):
    row: Row
    text: str
    facts: Facts

    @property
    def has_triples(self) -> bool:
        return Link.TRIPLE in [fact.link for fact in self.facts if fact.entities]


class Node(Struct, frozen=True):
    """A token in a dependency parse. `head` is a token's place; the root is its own head.

    `role` is the parser's label, `kind` the universal part of speech, and `tag` the fine one. `form` has
    the case, gender, number, person and tense that the word shows, as in `Number=Sing|Tense=Pres`.
    """

    head: int
    role: str
    kind: str
    tag: str
    lemma: str
    finite: bool = False
    form: str = ""


class Fault(Struct, frozen=True):
    """Tokens `start` to `end` say something that their row does not support."""

    start: int
    end: int
    reason: str


class Sentence(Struct, frozen=True):
    """One sentence of an example. The variables of its template are the facts' own entities.

    For each token, `spans` has its characters in the example's text, and `fills` its facts (none
    for a word). For each claim, `about` has its fact, or -1. `position` counts sentences from 0.
    `block` is the paragraph, heading or bullet that the sentence opens, if it opens one; and `line`
    the kind of line that it is in, once layout has been learned.
    """

    example: Example
    position: int
    template: Template
    spans: tuple[tuple[int, int], ...]
    fills: tuple[tuple[int, ...], ...]
    about: tuple[int, ...] = ()
    faults: tuple[Fault, ...] = ()
    syntax: tuple[Node, ...] | None = None
    block: Block = ""
    line: LineKind = ""

    def __hash__(self) -> int:
        # Quick, so that what several judges ask of one sentence can be remembered.
        return hash(self.example) + self.position

    def refilled(self, tokens: Sequence[Token], fills: Sequence[tuple[int, ...]]) -> "Sentence":
        """With slots that print other facts, and so without its claims. Itself, if none does."""
        if tuple(fills) == self.fills:
            return self
        return replace(self, template=Template(tuple(tokens)), fills=tuple(fills))

    def written(self, start: int, end: int) -> str:
        """Tokens `start` to `end` as the archive has them."""
        return self.example.text[self.spans[start][0] : self.spans[end - 1][1]]

    @property
    def is_vouched(self) -> bool:
        """Whoever picked a triple or marked a text has vouched for the words between its facts."""
        return bool(self.example.row.marks) or self.example.has_triples

    @property
    def said(self) -> frozenset[int]:
        return self.template.facts_said(self.fills, self.about)


# The sentences of one example, in order.
Document = Sequence[Sentence]
