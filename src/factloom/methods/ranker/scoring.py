"""The ranker's opinion of a whole text, however that text was made.

Only the most frequent templates and sequences are read. A sentence that is not among them is scored
as one never seen, in the unit nearest to it by its fields.
"""

from collections.abc import Sequence

from factloom.core.facts import NAME
from factloom.core.templates import Template
from factloom.methods.ranker.features import UNSEEN, SoFar, Weighted
from factloom.methods.ranker.records import RankedTemplate
from factloom.methods.ranker.statistics import Statistics, terms_of
from factloom.model.parts import Parts

_LINES = 600
_KEPT = 20_000


class DocumentScorer:
    def __init__(self, parts: Parts) -> None:
        self.statistics = Statistics(parts.store, _LINES)
        self.weighted = Weighted(self.statistics)
        self._numbers = {entry.terms: n for n, entry in reversed(list(enumerate(self.statistics.entries)))}
        self._said_again = {parts.profile.topic, *self.statistics.ranking.reused}
        self._sentences: dict[tuple[Template, int], tuple[int, RankedTemplate, float]] = {}

    def score(self, templates: Sequence[Template]) -> float:
        """The sum, over its sentences, of how far each scores above the archive's own at its position."""
        par, weighted = self.statistics.ranking.par, self.weighted
        if not par:
            return 0.0
        sentences = [self._sentence(template, position) for position, template in enumerate(templates)]
        news = self._news([entry for _, entry, _ in sentences])
        left = whole = sum(news)
        so_far, total = SoFar(), 0.0
        for (number, entry, score), new in zip(sentences, news, strict=True):
            total += (
                score + weighted.of_unit(entry.unit, so_far) - par[self.statistics.place(so_far.position)]
            )
            if number != UNSEEN:
                total += weighted.of_sequence(number, so_far)
            so_far, left = so_far.then(number, entry), left - new
            total += weighted.per_unused * left / (whole or 1)
            total += weighted.per_word * so_far.words + weighted.per_fact * so_far.facts
        return total

    def _news(self, entries: Sequence[RankedTemplate]) -> list[int]:
        """How many facts each sentence is the first to say."""
        mentioned, news = {NAME}, []
        for entry in entries:
            news.append(len([field for field in entry.says if field not in mentioned]))
            mentioned |= self._said_again.intersection(entry.says)
        return news

    def _sentence(self, template: Template, position: int) -> tuple[int, RankedTemplate, float]:
        found = self._sentences.get((template, position))
        if found is None:
            if len(self._sentences) >= _KEPT:
                self._sentences.clear()
            known, terms = self.statistics, terms_of(template)
            number = self._numbers.get(terms, UNSEEN)
            entry = known.entry_for(template, terms) if number == UNSEEN else known.entries[number]
            found = number, entry, self.weighted.of_template(number, entry, position)
            self._sentences[template, position] = found
        return found
