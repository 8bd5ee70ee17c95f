"""A figure that never varies may stand in another's place by coincidence.

The winner's `position` is always 1, and so at times is the margin. "Won by {position} shot" would then be
true of no other row. It is known by "won by {margin} shots", which has the same words around another figure.
Nor is "the first half" a way to give a count, where the field is never an ordinal of any other value.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from factloom.core.values import as_number
from factloom.languages import Language
from factloom.languages.stems import names_field
from factloom.proof.sentences import Fault, Sentence
from factloom.spelling.formats import format_of

COINCIDES = "a figure that only happens to equal another"

Place = tuple[str, str]


class ConstantFigures:
    def __init__(self, sentences: Iterable[Sentence], language: Language) -> None:
        self._language = language
        self._printed: dict[Place, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._ranks: dict[str, set[str]] = defaultdict(set)
        for sentence in sentences:
            for at, slot in sentence.template.slots():
                if format_of(slot).ordinal:
                    self._ranks[slot.field].add(sentence.example.facts[sentence.fills[at][0]].key)
            for at, place in self._places(sentence):
                self._printed[place][sentence.template.terms[at]].add(sentence.written(at, at + 1).lower())

    def faults(self, sentence: Sentence) -> Iterator[Fault]:
        for at, place in self._places(sentence):
            figures, own = self._printed.get(place, {}), sentence.template.terms[at]
            varied = any(len(values) > 2 for values in figures.values())
            if varied and len(figures.get(own, ())) == 1 and not names_field(place[1], own):
                yield Fault(at, at + 1, COINCIDES)
        for at, slot in sentence.template.slots() if not sentence.is_vouched else ():
            first = format_of(slot).ordinal and self._ranks.get(slot.field) == {"1"} and not slot.entities
            noun = "".join(sentence.template.terms[at + 1 : at + 2])
            if (
                first
                and noun.isalpha()
                and noun not in self._language.grammar.small_words
                and not names_field(noun, slot.field)
            ):
                yield Fault(at, at + 1, COINCIDES)

    def _places(self, sentence: Sentence) -> Iterator[tuple[int, Place]]:
        """Each figure, with the word before it and the noun that it counts."""
        terms, small = ("", *sentence.template.terms, ""), self._language.grammar.small_words
        for at, _ in sentence.template.slots() if not sentence.is_vouched else ():
            before, noun = terms[at], terms[at + 2]
            is_figure = as_number(sentence.example.facts[sentence.fills[at][0]].value) is not None
            if is_figure and before.isalpha() and noun.isalpha() and noun not in small:
                yield at, (before, self._language.singular(noun) or noun)
