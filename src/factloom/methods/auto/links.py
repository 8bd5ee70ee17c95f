"""Keep linked facts together: an item of a list in one go, a series in order, a value beside its partner."""

from collections import defaultdict
from collections.abc import Container
from itertools import pairwise

from factloom.core.conditions import OneOf
from factloom.core.facts import Facts, Link
from factloom.methods.auto.draft import PartialDraft
from factloom.methods.auto.fitting import Fit
from factloom.methods.auto.records import CONJUNCT, NOUN, stem

_OUT_OF_ORDER, _LIST_LEFT, _STRANDED = -4.0, -2.0, -20.0


class Items:
    """The items of a row's lists and the steps of its series, as sets of facts.

    A later sentence can open with any of the `opening` fields, and so go on with an item.
    """

    def __init__(self, facts: Facts, wanted: int, opening: Container[str]) -> None:
        self._facts, self._wanted = facts, wanted
        self._opening = sum(1 << n for n, fact in enumerate(facts) if fact.field in opening)
        self._items: dict[str, int] = defaultdict(int)
        self._lists: dict[str, int] = defaultdict(int)
        for n, fact in enumerate(facts):
            if fact.link in (Link.ITEM, Link.SERIES):
                self._items[fact.entities[-1]] |= 1 << n
                self._lists[_list_of(fact.entities[-1])] |= 1 << n
        self.any = bool(self._items)
        # The brief has the items in the order that they are to be told in.
        told = (item for item, own in self._items.items() if own & wanted)
        self._before = {b: a for a, b in pairwise(told) if _list_of(a) == _list_of(b)}

    def take_up(self, draft: PartialDraft, fit: Fit, host: str) -> float | None:
        """The cost of turning to the phrase's fresh items and steps now, or None if it may not."""
        score, step = 0.0, draft.step
        for entity in fit.fresh:
            if entity.startswith(Link.SERIES.value):
                number = int(entity[1:])
                skipped = any(self._items.get(f"#{n}", 0) & self._wanted for n in range(step + 1, number))
                # With no word between them, a reader takes the next step's figure for the rest of this one.
                merges = draft.shows and self._items.get(f"#{step}", 0) & self._wanted & ~draft.said
                if merges and fit.entry.record.text.startswith("{"):
                    return None
                if number < step or skipped or (number == step and draft.shows):
                    return None
                step = number
            elif entity == draft.last_item and not draft.shows and entity in self._items:
                # The next sentence goes on with the item, so nothing of it was lost after all.
                score += _LIST_LEFT - self.ended(entity, draft.said)
            elif entity in self._items:
                if self._items[entity] & draft.said or not (
                    fit.entry.on_previous or self._may_share(draft, entity, host)
                ):
                    return None
                if not (fit.entry.shape.verb or self._suits_the_verb(draft, entity)):
                    return None
                last, said = draft.item or draft.last_item, draft.said | fit.says
                paid = 0.0 if draft.item else self.ended(last, said)
                score += self._stranded(last, said) - paid + self._order(draft, fit, entity)
        return score

    def ended(self, item: str, said: int) -> float:
        """The cost of ending an item's sentence now. It waits, if the next may go on with the item."""
        goes_on = item and self._items[item] & self._wanted & self._opening & ~said
        return 0.0 if goes_on else self._stranded(item, said)

    def _stranded(self, item: str, said: int) -> float:
        """The cost of leaving an item now: it is told in one run, so the rest of it will be lost."""
        return _STRANDED * (self._items[item] & self._wanted & ~said).bit_count() if item else 0.0

    def _order(self, draft: PartialDraft, fit: Fit, item: str) -> float:
        name = _list_of(item)
        earlier = self._items[self._before[item]] & self._wanted if item in self._before else 0
        left = _list_of(draft.last_item)
        unfinished = left not in ("", name) and self._lists[left] & self._wanted & ~draft.said
        early = earlier and not earlier & (draft.said | fit.says)
        return _OUT_OF_ORDER * bool(early) + _LIST_LEFT * bool(unfinished)

    def _suits_the_verb(self, draft: PartialDraft, item: str) -> bool:
        """ "We have sent" asks of each item that follows what it asked of the first."""
        while draft.item and draft.back and draft.fit and not draft.fit.entry.shape.verb:
            draft = draft.back
        template = draft.fit.entry.template if draft.item and draft.fit else None
        claims = (claim for claim in (template.claims if template else ()) if claim.entities)
        own = {fact.field: fact for fact in self._facts if item in fact.entities}
        tests = (t for claim in claims for t in claim.conditions if isinstance(t, OneOf) and t.field in own)
        return all(test.holds(self._facts, own[test.field]) for test in tests)

    def _may_share(self, draft: PartialDraft, item: str, host: str) -> bool:
        """Whether a further item may join the sentence: a reader lends each what only the other has."""
        if not draft.item:
            return True
        leads = self._facts[draft.shows[0]].link is Link.ITEM and not draft.kind.isalpha()
        if not host.startswith(CONJUNCT) or leads:
            return False
        own, other = ({fact.field for fact in self._facts if e in fact.entities} for e in (item, draft.item))
        return own == other


class Partners:
    """The facts that share a tag index."""

    def __init__(self, facts: Facts) -> None:
        self._facts = facts
        self._of = [
            [m for m, other in enumerate(facts) if m != n and other.shares_entity(fact)]
            if fact.link is Link.INDEX
            else []
            for n, fact in enumerate(facts)
        ]
        self.any = any(self._of)

    def allow(self, draft: PartialDraft, fit: Fit, host: str) -> bool:
        return self._keeps_partners(draft.shows, fit.shows) and self._suits(draft, fit, host)

    def are_met(self, shows: tuple[int, ...]) -> bool:
        """Whether each value of a sentence has its partner there, in every field that it might go with."""
        fields = {self._facts[n].field for n in shows}
        for n in shows:
            met = {self._facts[m].field for m in self._of[n] if m in shows}
            if self._of[n] and (not met or fields & {self._facts[m].field for m in self._of[n]} - met):
                return False
        return True

    def _suits(self, draft: PartialDraft, fit: Fit, host: str) -> bool:
        """A value hangs only on its own partner, and is listed only with its like."""
        field = host.partition(NOUN)[2].partition(" under ")[0].removeprefix("subject ")
        last = next((n for n in reversed(draft.shows) if self._facts[n].field == field), None)
        if last is None or not fit.shows or not (self._of[last] and self._of[fit.shows[0]]):
            return True
        if host.startswith(CONJUNCT):
            return stem(field) == stem(self._facts[fit.shows[0]].field)
        return last in self._of[fit.shows[0]]

    def _keeps_partners(self, before: tuple[int, ...], shows: tuple[int, ...]) -> bool:
        """A reader ties a value to the last mention of its partner's field, unless that has its own."""
        facts = self._facts
        for n in shows:
            for field in {facts[m].field for m in self._of[n]}:
                last = next((m for m in reversed(before) if facts[m].field == field), None)
                if last is None or last in self._of[n]:
                    continue
                has_own = any(facts[m].field == facts[n].field for m in self._of[last] if m in before)
                waits = any(facts[m].field == field and m not in before for m in self._of[n])
                if not (has_own and waits) or facts[before[-1]].field == facts[n].field:
                    return False
            before = (*before, n)
        return True


def _list_of(item: str) -> str:
    return item.rpartition("[")[0]
