"""Fields that complete each other, as a company completes a post in "chairman of Acme".

A grammar of flat tags would as soon write "chairman of this brewer", or just "chairman", for a row
whose chairman sits at Acme. So where one field is mostly followed by another, with only a
preposition and the like between them, the first must join the second before any field that the
archive does not show it joining sooner.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.core.templates import Token, term
from factloom.languages import Grammar
from factloom.methods.chart.induction.thresholds import SOONER_SHARE, TIE_ROWS, TIE_SHARE
from factloom.methods.chart.records import GOAL, Complement
from factloom.methods.chart.trees import Constituent
from factloom.methods.chart.trees.brackets import CLAUSE, VERB_PHRASE, Input
from factloom.proof.sentences import Sentence


class ComplementCounter:
    def __init__(self, grammar: Grammar) -> None:
        self.grammar = grammar
        self.rows: Counter[tuple[str, str]] = Counter()
        self.completed: Counter[tuple[str, str]] = Counter()
        self.chances: Counter[tuple[str, str, str]] = Counter()
        self.wins: Counter[tuple[str, str, str]] = Counter()
        self.sooner: Counter[tuple[str, str, str]] = Counter()

    def add(self, sentence: Sentence, inputs: Sequence[Input], tree: Constituent) -> None:
        facts, tokens = sentence.example.facts, sentence.template.tokens
        said = [facts[one.fact].field for one in inputs]
        self.rows.update({(first, fact.field) for first in said for fact in facts})
        gaps = [tokens[one.end : following.start] for one, following in pairwise(inputs)]
        links = [
            (n, m)
            for n in range(len(gaps))
            for m in self._completions(gaps, n)
            if _attaches(tree, inputs[n], inputs[m])
        ]
        pairs = {(said[n], said[m]) for n, m in links}
        # In "of this firm's unit" the unit wins over the firm.
        heads = {(said[n], said[m]) for n, m in links if (n, m + 1) not in links or not gaps[m]}
        self.wins.update(
            {(*pair, f.field) for pair in heads for f in facts if (pair[0], f.field) not in heads}
        )
        phrases = [
            {field for one, field in zip(inputs, said, strict=True) if phrase.start <= one.start < phrase.end}
            for phrase in _branching(tree)
        ]
        for first, second in pairs:
            self.completed[first, second] += first != second
            self.chances.update({(first, second, other) for other in said})
            early = (fields for fields in phrases if first in fields and second not in fields)
            self.sooner.update({(first, second, other) for fields in early for other in fields - {first}})

    def learned(self) -> list[Complement]:
        unless: dict[tuple[str, str], list[str]] = {}
        for (first, second, other), count in sorted(self.sooner.items()):
            if count >= SOONER_SHARE * self.chances[first, second, other]:
                unless.setdefault((first, second), []).append(other)
        found: dict[str, list[str]] = {}
        for (first, second), count in sorted(self.completed.items()):
            if count >= max(TIE_ROWS, TIE_SHARE * self.rows[first, second]):
                found.setdefault(first, []).append(second)
        # One text is enough to show that a field displaces a known one, as a unit's own unit does.
        for (first, second), count in sorted(self.completed.items()):
            rivals = found.get(first, [])
            if count == self.rows[first, second] == 1 and any(self.wins[first, second, r] for r in rivals):
                rivals.append(second)
        return [
            Complement(
                first,
                second,
                tuple(unless.get((first, second), ())),
                tuple(
                    rival
                    for rival in seconds
                    if self.wins[first, rival, second] > self.wins[first, second, rival]
                ),
            )
            for first, seconds in found.items()
            for second in seconds
        ]

    def _completions(self, gaps: Sequence[Sequence[Token]], first: int) -> Iterator[int]:
        """The inputs of the prepositional phrase that follows this one, up to any mark or further link."""
        grammar = self.grammar
        words = [term(token) for token in gaps[first]]
        words = words[words[:1] == [","] :]
        if words[:1] and words[0] in grammar.prepositions and not {","} & set(words):
            yield first + 1
            for n, gap in enumerate(gaps[first + 1 :], first + 2):
                if not all(token.glued and term(token) != "," for token in gap):
                    return
                yield n


def _attaches(phrase: Constituent, first: Input, second: Input) -> bool:
    """Whether the second hangs on the first, and not on a verb."""
    for child in phrase.children:
        if child.start <= first.start and second.end <= child.end:
            return _attaches(child, first, second)
    return phrase.label not in (VERB_PHRASE, CLAUSE, GOAL)


def _branching(phrase: Constituent) -> Iterator[Constituent]:
    if len(phrase.children) > 1:
        yield phrase
    for child in phrase.children:
        yield from _branching(child)
