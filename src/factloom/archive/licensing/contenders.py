"""Wording that holds two figures against each other may rely on the rest being out of the running.

"Labour leads by {gap}" is learned from Labour's share and the Conservatives'. If a third party's share was
always below both, nothing shows that the word needs that, and yet it does. Figures contend if the archive
lists three or more in one sentence with the same unit, and none is an earlier figure for another.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from factloom.core.conditions import Compare, Term
from factloom.core.templates import Slot
from factloom.core.values import as_number
from factloom.languages import Grammar
from factloom.languages.stems import is_earlier
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.spelling.formats import format_of


class Contenders:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._fields = sorted({group for sentence in sentences for group in self._listed(sentence)})
        self._broken = {
            (word, test)
            for sentence in sentences
            for _, word, test in self._tests(sentence)
            if not test.holds(sentence.example.facts)
        }

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, word, test in list(self._tests(sentence)):
            if (word, test) not in self._broken:
                sentence = tightened(sentence, at, [test])
        return sentence

    def _listed(self, sentence: Sentence) -> Iterator[tuple[str, ...]]:
        by_unit: dict[str, set[str]] = defaultdict(set)
        for at, slot in sentence.template.slots():
            number = as_number(sentence.example.facts[sentence.fills[at][0]].value)
            own = not (slot.derive or slot.entities or is_earlier(slot.field, self._grammar.earlier))
            if own and number is not None and (unit := self._unit(sentence, at, slot)):
                by_unit[unit].add(slot.field)
        return (tuple(sorted(fields)) for fields in by_unit.values() if len(fields) > 2)

    def _unit(self, sentence: Sentence, at: int, slot: Slot) -> str:
        pattern, after = format_of(slot).pattern, "".join(sentence.template.terms[at + 1 : at + 2])
        counts = after == "%" or (after.isalpha() and after not in self._grammar.small_words)
        return (pattern.prefix + pattern.suffix if pattern else "") or after * counts

    def _tests(self, sentence: Sentence) -> Iterator[tuple[int, str, Compare]]:
        """Of each word that orders two contenders without giving both: any other is below the two."""
        given = {slot.field for _, slot in sentence.template.slots() if not slot.derive}
        for claim in sentence.template.claims if self._fields else ():
            orders = (c for c in claim.conditions if isinstance(c, Compare) and c.sign in ("<", ">"))
            for pair in (c.fields for c in orders if len(c.fields) == 2 and not given.issuperset(c.fields)):
                groups = (group for group in self._fields if {*pair} < {*group})
                for other in sorted({field for group in groups for field in group} - {*pair}):
                    tests = (Compare(Term(other), "<", Term(field)) for field in pair)
                    yield from ((claim.start, sentence.template.terms[claim.start], test) for test in tests)
