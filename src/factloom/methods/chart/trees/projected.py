"""Phrases projected from a dependency parse, shaped as the Penn Treebank shapes them.

A word and the dependents that it cannot do without make a phrase. Each further dependent to its
right adjoins, giving a larger phrase of the same label, so that it can be left out or added
elsewhere. Conjuncts stay side by side. A subject and its verb phrase make a clause.
"""

from collections.abc import Sequence

from factloom.core.templates import Token, Word
from factloom.languages import Grammar
from factloom.methods.chart.trees.brackets import (
    CLAUSE,
    JOINT_SUBJECT,
    MODIFIER,
    NOUN_PHRASE,
    VERB_PHRASE,
    Bracket,
    is_mark,
)
from factloom.proof.sentences import Node

_LABELS = {
    "VERB": VERB_PHRASE,
    "AUX": VERB_PHRASE,
    "ADP": "PP",
    "SCONJ": "PP",
    "ADJ": "ADJP",
    "ADV": "ADVP",
}


def projected_brackets(tokens: Sequence[Token], nodes: Sequence[Node], grammar: Grammar) -> list[Bracket]:
    projection = _Projection(tokens, nodes, grammar)
    for at, node in enumerate(nodes):
        if node.head == at:
            projection.project(at, "")
    return projection.brackets[::-1]


class _Projection:
    def __init__(self, tokens: Sequence[Token], nodes: Sequence[Node], grammar: Grammar) -> None:
        self.tokens, self.nodes, self.grammar = tokens, nodes, grammar
        self.brackets: list[Bracket] = []
        self.joining = grammar.conjunct_roles | grammar.coordinator_roles
        self.arguments = grammar.complement_roles | grammar.subject_roles
        self.dependents: list[list[int]] = [[] for _ in nodes]
        heads = [node.head for node in nodes]
        for at, node in enumerate(nodes):
            # Parsers chain conjuncts, each on the one before.
            if node.role in self.joining and node.head < at and nodes[node.head].role in self.joining:
                heads[at] = heads[node.head]
            if heads[at] != at:
                self.dependents[heads[at]].append(at)

    def project(self, head: int, label: str) -> tuple[int, int]:
        """Add the brackets of a word's phrase, inner ones first, and give its span."""
        nodes, grammar = self.nodes, self.grammar
        if not self.dependents[head]:
            own = _LABELS.get(nodes[head].kind, NOUN_PHRASE)
            self.brackets += [Bracket(name, head, head + 1) for name in (own, label) if name]
            return head, head + 1
        dependents = [n for n in self.dependents[head] if self.dependents[n] or not is_mark(self.tokens[n])]
        subject = self._subject(head)
        own = VERB_PHRASE if subject is not None else _LABELS.get(nodes[head].kind, NOUN_PHRASE)
        spans = {n: self.project(n, self._imposed(n, head, own)) for n in dependents}
        left = [n for n in dependents if n < head]
        right = [n for n in dependents if n > head and nodes[n].role not in grammar.coordinator_roles]
        first = min([head, *(spans[n][0] for n in left)])
        start = first if subject is None else min([head, *(spans[n][0] for n in left if n > subject)])

        needed = self._needed(right, spans, own)
        end = max([head + 1, *(spans[n][1] for n in right[:needed])])
        self.brackets.append(Bracket(own, start, end))
        for n, following in zip(right[needed:], [*right[needed + 1 :], None], strict=False):
            conjunct = nodes[n].role in grammar.conjunct_roles
            if conjunct and start != first and self._subject(n) is not None:
                own, start = CLAUSE, first
                self.brackets.append(Bracket(own, start, end))
            end = max(end, spans[n][1])
            if not (conjunct and following is not None and nodes[following].role in grammar.conjunct_roles):
                self.brackets.append(Bracket(own, start, end))
        if label or start != first:
            self.brackets.append(Bracket(label or CLAUSE, first, end))
        return first, end

    def _subject(self, head: int) -> int | None:
        roles = self.grammar.subject_roles
        return next((n for n in self.dependents[head] if n < head and self.nodes[n].role in roles), None)

    def _imposed(self, dependent: int, head: int, label: str) -> str:
        """The label that a phrase has by its place, if any."""
        if dependent < head and label in (NOUN_PHRASE, "ADJP"):
            return MODIFIER
        roles = (self.nodes[n].role for n in self.dependents[dependent])
        subject = self.nodes[dependent].role in self.grammar.subject_roles
        return JOINT_SUBJECT if subject and not self.grammar.conjunct_roles.isdisjoint(roles) else ""

    def _needed(self, right: Sequence[int], spans: dict[int, tuple[int, int]], label: str) -> int:
        """How many of the dependents to the right belong in the smallest phrase."""
        grammar, needed, prepositional = self.grammar, 0, label != VERB_PHRASE
        for count, n in enumerate(right, 1):
            node, first = self.nodes[n], self.tokens[spans[n][0]]
            if node.role in grammar.conjunct_roles:
                break
            governed = node.kind == "ADP" and not prepositional
            prepositional |= governed
            clitic = isinstance(first, Word) and first.glued
            unset = count == 1 and label != NOUN_PHRASE and node.role not in grammar.clause_roles
            if node.role in self.arguments or governed or clitic or unset:
                needed = count
        return needed
