"""One row's text as it grows: what may come next, and when to stop (Kondadadi et al., section 3.5).

After each sentence its facts are removed from the data, but for those of the fields that the archive
reuses. The text goes on to the archive's least number of sentences, and then until the data is used
up or it has the archive's greatest number.
"""

from collections import Counter
from collections.abc import Callable, Iterator

import numpy as np
from msgspec import Struct

from factloom.core.bound import Bound
from factloom.core.facts import NAME
from factloom.methods.ranker.bank import RankedBank
from factloom.methods.ranker.features import SoFar
from factloom.methods.ranker.filtering import Floats, Ints, fields_of
from factloom.planning.binding import bindings
from factloom.planning.plans import Brief

# Scores the templates with these numbers, given the share of the data that each would leave unused.
Scoring = Callable[[Ints, SoFar, Floats], Floats]


class GrowingText(Struct, frozen=True):
    sentences: tuple[Bound, ...] = ()
    numbers: tuple[int, ...] = ()
    said: frozenset[int] = frozenset()
    so_far: SoFar = SoFar()


class NextSentence(Struct, frozen=True):
    """A draft one sentence longer. A `fallback` above 0 counts the ways in which it is second best."""

    draft: GrowingText
    score: float
    fallback: int


class Drafting:
    def __init__(self, bank: RankedBank, brief: Brief, scoring: Scoring) -> None:
        self.bank, self.brief, self.scoring = bank, brief, scoring
        self.ranking = bank.statistics.ranking
        names = {n for n, fact in enumerate(brief.facts) if fact.field == NAME}
        self.wanted, self.sayable = brief.wanted - names, brief.wanted | brief.optional | names
        self.candidates = bank.filter.candidates(brief.facts, self.sayable)
        self.misfits = self._misfits()

    def choices(self, draft: GrowingText) -> Iterator[NextSentence]:
        """The true next sentences, best first; none if the text is finished."""
        facts, candidates, position = self.brief.facts, self.candidates, draft.so_far.position
        left = self.wanted - draft.said
        short = position < self.ranking.least_sentences
        if position >= self.ranking.most_sentences or not (left or short):
            return
        again = self._again(draft)
        uses = candidates.uses(fields_of(facts, left))
        allowed = candidates.within(fields_of(facts, self.sayable - draft.said), again)
        places = np.flatnonzero(allowed if short else allowed & (uses > 0))
        numbers, uses = candidates.numbers[places], uses[places]
        scores = self.scoring(numbers, draft.so_far, (len(left) - uses) / (len(self.wanted) or 1))
        fallbacks = self.misfits[places] + (uses == 0) * (len(candidates.fields) + 1) * bool(left)
        if position == 0:
            fallbacks += ~self.bank.opens[numbers]
        for at in np.lexsort((-scores, fallbacks)):
            if longer := self._with(draft, int(numbers[at]), again, left if uses[at] else None):
                yield NextSentence(longer, float(scores[at]), int(fallbacks[at]))

    def _with(
        self, draft: GrowingText, number: int, again: set[str], left: frozenset[int] | None
    ) -> GrowingText | None:
        """With this template next, saying something of what is `left`; None if it cannot."""
        bank = self.bank
        if not (draft.sentences or bank.opens[number] or bank.stands_alone(number)):
            return None
        template = bank.template(number)
        if template is None:
            return None
        self.brief.budget.spend(len(self.brief.facts) + len(draft.said))
        for sentence in bindings(template, self.brief, draft.sentences, bank.sources(number), again):
            said = sentence.said
            if said & left if left else self._pads(draft, number, said):
                so_far = draft.so_far.then(number, bank.entries[number])
                longer = GrowingText(
                    (*draft.sentences, sentence), (*draft.numbers, number), draft.said | said, so_far
                )
                # A bare name can head a text, but is no text by itself.
                if bank.is_heading(number) and (draft.sentences or not next(self.choices(longer), None)):
                    return None
                return longer
        return None

    def _pads(self, draft: GrowingText, number: int, said: frozenset[int]) -> bool:
        """A text that is too short takes optional facts, or a standing remark of a unit that it lacks."""
        if said - draft.said:
            return True
        units = self.bank.units
        return bool(draft.sentences) and all(units[number] != units[other] for other in draft.numbers)

    def _again(self, draft: GrowingText) -> set[str]:
        mentions = Counter(field for sentence in draft.sentences for field in sentence.template.says)
        reused = (field for field, most in self.ranking.reused.items() if mentions[field] < most)
        return {self.bank.parts.profile.topic, *reused}

    def _misfits(self) -> Ints:
        """For each candidate, the closed fields whose value another candidate would hold better."""
        candidates, brief = self.candidates, self.brief
        total = np.zeros(len(candidates.numbers), np.intp)
        for field, says in zip(candidates.fields, candidates.says, strict=True):
            keys = [key for fact, key in zip(brief.facts, brief.known, strict=True) if fact.field == field]
            misfits = self.bank.misfits(field, filter(None, keys))[candidates.numbers]
            if any(keys) and says[~misfits].any():
                total += misfits
        return total
