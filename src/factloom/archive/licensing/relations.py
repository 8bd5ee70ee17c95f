"""The wording of a triple is the path that leads from its object back to the thing that it is said of.

In "Ada Pike is the mayor of Orbo" and "The mayor of Orbo is Ada Pike", that path is "mayor of". Writers who
are given bare triples misread some, and parsers misread writers. So a path is kept only if the relation's
other texts bear it out: it recurs, and it does not mostly run the other way.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import NamedTuple

from factloom.archive.syntax.parses import Parse, ancestors
from factloom.core.conditions import Call, Compare, Constant, Term
from factloom.core.facts import NAME, Link
from factloom.core.templates import Slot
from factloom.languages import Language
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Fault, Sentence

REVERSED = "turns a relation round"
STRAY = "ties a value to its subject in a way that other texts do not"

# A path must recur this often for each square root of its relation's mentions.
_RECURRING = 0.2


class Path(NamedTuple):
    """The `tokens` from the slot `at` to the nearest other value. That is the subject, or a slot of `via`."""

    at: int
    relation: str
    via: str
    words: tuple[str, ...]
    tokens: tuple[int, ...]


class RelationPaths:
    def __init__(self, sentences: Iterable[Sentence], language: Language) -> None:
        self._grammar, self._definite = language.grammar, language.definite
        paths = [path for sentence in sentences for path in self._paths(sentence)]
        self._uses = Counter((path.relation, path.via, path.words) for path in paths)
        self._mentions = Counter(path.relation for path in paths)

    def faults(self, sentence: Sentence) -> Iterator[Fault]:
        for at, relation, via, words, _ in self._paths(sentence):
            uses = self._uses[relation, via, words]
            if not via and words != words[::-1] and self._uses[relation, via, words[::-1]] >= uses:
                yield Fault(at, at + 1, REVERSED)
            elif uses < _RECURRING * math.sqrt(self._mentions[relation]):
                yield Fault(at, at + 1, STRAY)

    def narrowed(self, sentence: Sentence) -> Sentence:
        """ "Is the mayor of" is false of a town that has two."""
        parse, terms = sentence.syntax or (), sentence.template.terms
        for path in list(self._paths(sentence)):
            nouns = {n for n in path.tokens if parse[n].kind == "NOUN" and "Plur" not in parse[n].form}
            heads = (node.head for n, node in enumerate(parse) if terms[n] in self._definite)
            named = any(terms[n] in path.relation.lower() for n in nouns.intersection(heads))
            if named and len(fill := sentence.fills[path.at]) == 1:
                alone = Compare(Call("count", (Term(path.relation),)), "=", Constant(Decimal(1)))
                sentence = tightened(sentence, path.at, (alone,), fill[0])
        return sentence

    def _paths(self, sentence: Sentence) -> Iterator[Path]:
        parse, slots = sentence.syntax, dict(sentence.template.slots())
        for at, slot in slots.items() if parse else ():
            if slot.field == NAME or sentence.example.facts[sentence.fills[at][0]].link is not Link.TRIPLE:
                continue
            names = (n for n, other in slots.items() if other.entities[-1:] == slot.entities[:1] and n != at)
            if parse and (ways := [self._between(parse, at, n) for n in names]):
                yield self._path(sentence, parse, slots, min(ways, key=len))

    def _between(self, parse: Parse, start: int, end: int) -> list[int]:
        """A conjunct stands where the first of its list does, so the path passes over that one."""
        up, down = list(ancestors(parse, start)), list(ancestors(parse, end))
        top = next(n for n in up if n in down)
        way = [*up[: up.index(top)], top, *reversed(down[: down.index(top)])]
        firsts = {parse[n].head for n in way if n != top and parse[n].role in self._grammar.conjunct_roles}
        return [n for n in way if n in (start, end) or n not in firsts]

    def _path(self, sentence: Sentence, parse: Parse, slots: dict[int, Slot], way: list[int]) -> Path:
        end = next(n for n in way[1:] if n in slots)
        inner = way[1 : way.index(end)]
        words = [parse[n].lemma.lower() for n in inner if parse[n].lemma != self._grammar.copula]
        # Only its subject tells "A follows B" from "B follows A".
        ends = [self._mark(sentence, parse, n) for n in (way[0], end)]
        via = "" if end == way[-1] else slots[end].field
        marked = tuple(filter(None, (ends[0], *words, ends[1])))
        return Path(way[0], slots[way[0]].field, via, marked, tuple(inner))

    def _mark(self, sentence: Sentence, parse: Parse, n: int) -> str:
        """What ties a value to its head without lying on the path: being its subject, or a case word."""
        node, terms = parse[n], sentence.template.terms
        if node.role in self._grammar.subject_roles and parse[node.head].kind == "VERB":
            return "<subject>"
        return next(
            (terms[m] for m, other in enumerate(parse) if other.head == n and other.role == "case"), ""
        )
