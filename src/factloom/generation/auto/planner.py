"""`auto`: search for whole texts, then rank the best by what only a whole text shows."""

import math
from collections.abc import Iterator
from functools import cached_property

from msgspec import Struct

from factloom.core.notation import parse_template
from factloom.core.results import Options
from factloom.core.templates import Template, Word
from factloom.generation.auto.book import Book
from factloom.generation.auto.consensus import closeness
from factloom.generation.auto.discourse import Draft
from factloom.generation.auto.search import Beam, Search
from factloom.generation.binding import bindings
from factloom.generation.plans import Bound, Brief, Plan
from factloom.generation.ranker_score import DocumentScorer
from factloom.model.parts import Parts
from factloom.model.phrases import Weights

_WIDTH, _MARGIN = 6, 6.0


class Candidate(Struct, frozen=True):
    """A whole text: its search score, which counts its words and sentences, and its other features."""

    sentences: tuple[Bound, ...]
    score: float
    words: int
    consensus: float
    ranker: float


class AutoPlanner:
    def __init__(self, parts: Parts, options: Options) -> None:
        self._parts = parts
        self._book = Book(parts)
        self.weights = parts.store.read_one("weights", Weights)
        self._chances = dict(parts.store.read("consensus", tuple[str, float]))
        self._ranker = DocumentScorer(parts)

    def plans(self, brief: Brief, count: int) -> list[Plan]:
        weights = self.weights
        plans = [
            Plan(
                found.sentences,
                found.score + weights.consensus * found.consensus + weights.ranker * found.ranker,
            )
            for found in self.candidates(brief, _WIDTH + count // 2, count + _WIDTH)
        ]
        plans.sort(key=lambda plan: -plan.score)
        return [self._with_remarks(plan, brief) for plan in plans[:count]]

    def candidates(self, brief: Brief, width: int, count: int) -> list[Candidate]:
        """The best distinct texts among the most complete. The beam widens if a fact is left out."""
        search = Search(self._book, self.weights, brief)
        found: list[tuple[Draft, tuple[Bound, ...]]] = []
        for beam in (Beam(width, _MARGIN + width / 8), Beam(4 * width, math.inf)):
            found = list(self._distinct(search.run(beam), brief, search.wanted, count))
            if found and not search.wanted & ~found[0][0].said:
                break
        candidates = []
        for draft, sentences in found:
            templates = [sentence.template for sentence in sentences]
            terms = [term for template in templates for term in template.terms]
            features = len(terms), closeness(terms, self._chances), self._ranker.score(templates)
            candidates.append(Candidate(sentences, draft.score, *features))
        return candidates

    def _distinct(
        self, drafts: list[Draft], brief: Brief, wanted: int, count: int
    ) -> Iterator[tuple[Draft, tuple[Bound, ...]]]:
        seen: set[tuple[object, ...]] = set()
        fewest = None
        for draft in drafts:
            lost = (wanted & ~draft.said).bit_count()
            if len(seen) == count or (fewest is not None and lost > fewest):
                return
            sentences = tuple(self._sentences(draft))
            key = tuple((sentence.template.terms, sentence.fills) for sentence in sentences)
            if key not in seen and all(self._parts.edits.permits(s.template, brief.facts) for s in sentences):
                seen.add(key)
                fewest = lost
                yield draft, sentences

    def _sentences(self, last: Draft) -> Iterator[Bound]:
        drafts = []
        draft: Draft | None = last
        while draft:
            drafts.append(draft)
            draft = draft.back
        template = Template(())
        fills: list[tuple[int, ...]] = []
        about: list[int] = []
        sources: list[tuple[str, ...]] = []
        for draft in reversed(drafts):
            if draft.fit is None or (phrase := draft.fit.entry.template) is None:
                continue
            if draft.comma:
                phrase = self._comma + phrase
                fills.append(())
            template += phrase
            fills += draft.fit.fills
            about += draft.fit.about
            sources += [draft.fit.entry.record.sources] * len(phrase.tokens)
            if draft.fit.entry.shape.end:
                yield Bound(template, tuple(fills), tuple(about), tuple(sources))
                template, fills, about, sources = Template(()), [], [], []

    @cached_property
    def _comma(self) -> Template:
        glued = next((entry.record.glued for entry in self._book.entries if entry.has_comma), True)
        return Template((Word(",", glued),))

    def _with_remarks(self, plan: Plan, brief: Brief) -> Plan:
        sentences = plan.sentences
        for remark in self._book.habits.remarks:
            template = self._parts.edits.revise(parse_template(remark.text))
            if template and self._parts.edits.permits(template):
                for bound in bindings(template, brief, sentences, remark.sources):
                    sentences = (bound, *sentences) if remark.opens else (*sentences, bound)
                    break
        return Plan(sentences, plan.score)
