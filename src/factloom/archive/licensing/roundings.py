"""A hedge that has no licence can go, if the figure that it hedges is then given in full.

"Nearly 1.2 million" was true of its row, but writers round each figure in their own way, and no one format
may cover them. "Up to 12 hours", where the row has just 12, hedges no rounding and must stay.
"""

from msgspec.structs import replace

from factloom.archive.syntax.parses import without
from factloom.core.templates import Slot, Template
from factloom.core.values import as_number
from factloom.languages import Language
from factloom.proof.sentences import Sentence
from factloom.proof.values.figures import FigureReader
from factloom.spelling.formats import format_of


class Roundings:
    def __init__(self, language: Language) -> None:
        self._figures, self._grammar = FigureReader(language), language.grammar

    def unhedged(self, sentence: Sentence) -> Sentence | None:
        """None if it has no such hedge."""
        faulty, terms = {fault.start for fault in sentence.faults}, sentence.template.terms
        tokens, gone = list(sentence.template.tokens), set[int]()
        for at, slot in sentence.template.slots():
            hedge = self._hedge(sentence, at)
            if faulty.isdisjoint(hedge):
                continue
            if self._is_rounded(sentence, at, slot):
                pattern = format_of(slot).pattern
                tokens[at] = replace(slot, format=f"{pattern.prefix if pattern else ''}#,##0.*")
                gone.update(hedge)
            elif self._is_exact(sentence, at, slot) and {*terms[hedge.start : at]} <= self._grammar.roughly:
                gone.update(hedge)
        if not gone:
            return None
        return without(replace(sentence, template=Template(tuple(tokens), sentence.template.claims)), gone)

    def _hedge(self, sentence: Sentence, at: int) -> range:
        start = at
        while start and sentence.template.terms[start - 1] in self._grammar.hedges:
            start -= 1
        return range(start, at)

    def _is_exact(self, sentence: Sentence, at: int, slot: Slot) -> bool:
        return (
            not slot.derive
            and sentence.example.facts[sentence.fills[at][0]].value
            in sentence.written(at, at + 1).replace(",", "").split()
        )

    def _is_rounded(self, sentence: Sentence, at: int, slot: Slot) -> bool:
        form, value = (
            format_of(slot),
            as_number(sentence.example.facts[sentence.fills[at][0]].value),
        )
        if slot.derive or value is None or form.times or form.percent or form.sign:
            return False
        figure = next(self._figures.in_figures(sentence.written(at, at + 1)), None)
        return figure is not None and figure.value != float(value)
