"""A word may tell which way a grade has moved, though nothing shows the order of the grades.

"Upgraded from {previous_grade} to {grade}" is therefore kept to the very steps that it was seen with. So is
any word that needs the two to differ or leads up to the earlier, if the archive has one of its steps the
other way round and never with that word: "a decline from {previous_grade}".
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.archive.syntax.parses import main_verb
from factloom.core.conditions import Compare, Either, OneOf
from factloom.core.facts import Fact
from factloom.languages import Grammar
from factloom.languages.stems import is_earlier, names_field, pieces
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence

# A word, and the fields of the earlier grade and the present one.
Use = tuple[str, str, str]


class Steps:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._seen: dict[Use, set[tuple[str, str]]] = defaultdict(set)
        everywhere: dict[tuple[str, ...], set[tuple[str, str]]] = defaultdict(set)
        self._one_way: set[Use] = set()
        for sentence in sentences:
            moves = [*self._moves(sentence)]
            self._one_way.update(_use(sentence, *move) for move in moves)
            for at, old, new in (*moves, *self._changes(sentence)):
                self._seen[_use(sentence, at, old, new)].add((old.key, new.key))
                everywhere[old.field, new.field].add((old.key, new.key))
        for use, steps in self._seen.items():
            back = {(new, old) for old, new in steps}
            self._one_way.update([use] * bool(back & everywhere[use[1:]] and not back & steps))

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, old, new in [*self._moves(sentence), *self._changes(sentence)] if self._one_way else ():
            if (use := _use(sentence, at, old, new)) in self._one_way:
                ways = tuple(
                    (OneOf(old.field, (a,)), OneOf(new.field, (b,))) for a, b in sorted(self._seen[use])
                )
                sentence = tightened(sentence, at, [Either(ways)] if ways[1:] else ways[0])
        return sentence

    def _changes(self, sentence: Sentence) -> Iterator[tuple[int, Fact, Fact]]:
        """Each telling word that leads up to an earlier value in words, or needs it to have changed."""
        grammar, template = self._grammar, sentence.template
        facts = [fact for fact in sentence.example.facts if not fact.entities and fact.key[:1].isalpha()]
        for old in (fact for fact in facts if is_earlier(fact.field, grammar.earlier)):
            for new in (fact for fact in facts if fact.field != old.field):
                pair = {old.field, new.field}
                places = {
                    claim.start
                    for claim in template.claims
                    for test in claim.conditions
                    if isinstance(test, Compare) and test.sign == "!=" and {*test.fields} == pair
                }
                if {*pieces(new.field)} < {*pieces(old.field)} and old.key != new.key:
                    for before, at in pairwise((-1, *(at for at, _ in template.slots()))):
                        leads = template.terms[at] == f"{{{old.field}}}"
                        places.update(range(before + 1, at) if leads else ())
                yield from ((at, old, new) for at in sorted(places) if self._tells(template.terms[at], old))

    def _tells(self, term: str, old: Fact) -> bool:
        grammar = self._grammar
        label = names_field(term, old.field) or term in grammar.earlier
        return term.isalpha() and not (label or grammar.is_neutral(term))

    def _moves(self, sentence: Sentence) -> Iterator[tuple[int, Fact, Fact]]:
        """Its telling verb, where it has an earlier value and a present one, both in ordinary words."""
        grammar, terms, verb = self._grammar, sentence.template.terms, main_verb(sentence)
        if verb is None or (sentence.syntax or ())[verb].lemma in grammar.neutral:
            return
        slots = (at for at, slot in sentence.template.slots() if not (slot.derive or slot.entities))
        for first, second in pairwise(at for at in slots if at and sentence.written(at, at + 1).islower()):
            facts = {terms[at - 1]: sentence.example.facts[sentence.fills[at][0]] for at in (first, second)}
            old = next((fact for link, fact in facts.items() if link in grammar.level_since), None)
            new = next((fact for link, fact in facts.items() if link in grammar.arriving), None)
            if old and new and old.key[0].isalpha() and is_earlier(old.field, grammar.earlier):
                yield verb, old, new


def _use(sentence: Sentence, at: int, old: Fact, new: Fact) -> Use:
    return sentence.template.terms[at], old.field, new.field
