"""A word keeps its meaning, whichever value it happens to stand beside.

"Equalised" is mostly seen before a minute, and is proven there to need a level score. In "equalised for
{team}" it is too rare to prove anything, but it is the same word. So where a word has no proven condition of
its own, it takes those that it has elsewhere, if its row meets them.
"""

from collections import defaultdict
from collections.abc import Iterator

from factloom.archive.attribution import content_words
from factloom.core.conditions import Condition, parse_conditions
from factloom.core.facts import Link, list_of
from factloom.core.sides import Sides
from factloom.languages import Grammar
from factloom.model.lexicon import Licence
from factloom.proof.claims.anchors import anchors_of
from factloom.proof.claims.licence_reader import LicenceReader
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence


class Senses:
    def __init__(self, reader: LicenceReader, sides: Sides, grammar: Grammar) -> None:
        self._reader, self._sides, self._grammar = reader, sides, grammar
        self._proven: dict[str, list[Licence]] = defaultdict(list)
        for licence in reader.licences:
            if licence.proven and licence.own and licence.when:
                self._proven[licence.word].append(licence)

    def narrowed(self, sentence: Sentence) -> Sentence:
        words = [(n, word) for n, word in content_words(sentence, self._grammar) if word in self._proven]
        settled = {found.at for found in self._reader.find(sentence) if found.licence.proven} if words else ()
        for at, word in words:
            for conditions, about in [] if at in settled else list(self._met(sentence, at, word)):
                sentence = tightened(sentence, at, conditions, about)
        return sentence

    def _met(self, sentence: Sentence, at: int, word: str) -> Iterator[tuple[tuple[Condition, ...], int]]:
        """The conditions of each sense that is true of the nearest item of its list."""
        facts, turned = sentence.example.facts, self._sides.leads_with_second(sentence.template)
        anchors = sorted(anchors_of(sentence), key=lambda anchor: abs(anchor.start - at))
        items = [a.fact for a in anchors if a.fact >= 0 and facts[a.fact].link is Link.ITEM]
        for licence in self._proven[word]:
            field = self._sides.twin(licence.field) if turned else licence.field
            about = next((n for n in items if list_of(facts[n].field) == list_of(field)), -1)
            conditions = tuple(
                self._sides.condition(c) if turned else c for c in parse_conditions(licence.when)
            )
            if about >= 0 and all(condition.holds(facts, facts[about]) for condition in conditions):
                yield conditions, about
