"""What a phrase may do, given the text so far: say no fact twice, refer only to what is known, keep order."""

import math
from collections import defaultdict

from msgspec import Struct

from factloom.core.facts import NAME, Link
from factloom.generation.auto.book import Book, Entry
from factloom.generation.auto.fitting import Fit, Fitter
from factloom.generation.auto.frontier import Frontier
from factloom.generation.plans import Brief
from factloom.model.phrases import CONJUNCT, NOUN, stem

_WORD_TWICE = -2.0
_NAME_TWICE = -1.5
_OUT_OF_ORDER = -2.0
_STRANGER = -2.0
_ORDER = 0.5
_STRANDED = -20.0


class Draft(Struct, gc=False):
    """A text so far. `fit` is its last phrase, and `comma` tells that one goes before that.

    Of the text: the facts `said`, the things `named`, the content `words`, the pronoun in use, the
    field last shown and the `step` of a series reached. Of the unfinished sentence: what it `shows`,
    how many facts are `new` in it, what it `need`s, its subject's class and thing, the entity last
    mentioned, the list `item` that it is telling, the hosts that have had a phrase `hung` on them
    with that phrase's first word (no "chairman of A of B"), and its frontier.
    `last_subject` and `last_item` are what the sentence before was about.
    """

    score: float = 0.0
    back: "Draft | None" = None
    fit: Fit | None = None
    comma: bool = False
    said: int = 0
    named: int = 0
    words: int = 0
    pronoun: str = ""
    field: str = ""
    step: int = 0
    added: bool = False
    sentences: int = 0
    last_subject: int = 0
    last_item: str = ""
    shows: tuple[int, ...] = ()
    new: int = 0
    need: str = ""
    kind: str = ""
    subject: int = 0
    previous: str = ""
    item: str = ""
    hung: tuple[tuple[str, str], ...] = ()
    frontier: Frontier = ()


def _abuts(draft: Draft, entry: Entry) -> bool:
    """Two values with nothing between them would read as one."""
    if entry.abuts is None or draft.need or draft.field in entry.abuts:
        return False
    return draft.fit is not None and draft.fit.entry.record.text.endswith("}")


class Discourse:
    def __init__(self, book: Book, brief: Brief, fitter: Fitter) -> None:
        self._habits, self._facts, self._things = book.habits, brief.facts, fitter.things
        facts = brief.facts
        topic = book.parts.profile.topic
        self.wanted = sum(
            1 << n for n in brief.wanted if facts[n].field != NAME and book.sayable(facts[n].field)
        )
        self.again = sum(1 << n for n, fact in enumerate(facts) if fact.field in book.habits.again)
        self._topics = sum(1 << n for n in brief.wanted if facts[n].field == topic != NAME)
        self._items: dict[str, int] = defaultdict(int)
        self._lists: dict[str, int] = defaultdict(int)
        for n, fact in enumerate(facts):
            if fact.link in (Link.ITEM, Link.SERIES):
                self._items[fact.entities[-1]] |= 1 << n
                self._lists[fact.entities[-1].rpartition("[")[0]] |= 1 << n
        self._repetitive = bool(self._items)
        self._partners = [
            [m for m, other in enumerate(facts) if m != n and other.shares_entity(fact)]
            if fact.link is Link.INDEX
            else []
            for n, fact in enumerate(facts)
        ]
        self._indexed = any(self._partners)
        self._company = [
            [mask for group in book.habits.company.get(fact.field, ()) if (mask := self._mask(group))]
            for fact in facts
        ]
        triples = [(n, fact) for n, fact in enumerate(facts) if fact.link is Link.TRIPLE]
        people = {fact.entities[0] for _, fact in triples if fact.field in book.habits.personal}
        self._people = sum({self._things[n] for n, fact in triples if fact.entities[-1] in people})
        self._objects = sum({self._things[n] for n, fact in triples if fact.field != NAME})
        self._triples = bool(triples)
        self.gains = [self._gain(book, brief, n) for n in range(len(facts))]
        self._precedence = [self._later_than(n) for n in range(len(facts))]

    def _mask(self, fields: tuple[str, ...]) -> int:
        return self.wanted & sum(1 << n for n, fact in enumerate(self._facts) if fact.field in fields)

    def _gain(self, book: Book, brief: Brief, n: int) -> float:
        """A fact earns back what naming its field costs, less the odds against it if it is context."""
        gain = book.surprise(self._facts[n].field)
        field = book.parts.fields.get(self._facts[n].field)
        if n in brief.wanted or field is None:
            return gain
        return min(gain, 3.0) + min(math.log((field.said + 1) / (field.rows - field.said + 1)), -1.0)

    def _later_than(self, n: int) -> list[tuple[int, float]]:
        """The facts that the archive would say first, each with the cost of not doing so."""
        before, fact, found = self._habits.before, self._facts[n], []
        for m, other in enumerate(self._facts):
            if not self.wanted >> m & 1 or m == n:
                continue
            if other.field == fact.field:
                if m < n and fact.link is not Link.TRIPLE and (other.entities == fact.entities):
                    found.append((1 << m, _OUT_OF_ORDER))
            elif fact.link not in (Link.ITEM, Link.SERIES) or other.link is not Link.SERIES:
                ahead = before.get(fact.field, {}).get(other.field, 0)
                behind = before.get(other.field, {}).get(fact.field, 0)
                if behind > ahead:
                    found.append((1 << m, (_ORDER if ahead else 1.0) * math.log((ahead + 2) / (behind + 2))))
        return found

    def judge(self, draft: Draft, fit: Fit, host: str) -> float | None:
        """What this phrase adds to the score at this point, or None if it cannot stand here."""
        entry = fit.entry
        score = fit.score
        if twice := fit.says & draft.said:
            if any(twice >> n & 1 for n in draft.shows):
                return None
            score += 2 * _NAME_TWICE * bool(twice & self._topics)
            if twice & ~self.again:
                # A subject alone may come back: "the pub".
                if twice != fit.says or not fit.subject or entry.shape.verb or len(fit.shows) > 1:
                    return None
                score += math.log((entry.record.again + 0.2) / (entry.record.count + 1))
        if fit.recalled & ~draft.named:
            return None
        if fit.pronoun:
            known = fit.pronoun in (draft.last_subject, draft.subject)
            if not known or fit.pronoun & self._people or draft.pronoun not in ("", entry.pronoun):
                return None
        elif fit.subject and self._triples:
            score += self._turn(draft, fit)
        if self._triples and any(fit.named & self._things[n] for n in draft.shows):
            score += _NAME_TWICE
        if _abuts(draft, entry) or (host, entry.lead) in draft.hung:
            return None
        if entry.owns and not self._triples and not (draft.said | fit.says) & self._topics:
            score += _STRANGER
        if entry.adds:
            same = draft.last_subject == (fit.subject or draft.subject)
            if draft.added or not (draft.new or (draft.sentences and same)):
                return None
        if entry.words & draft.words and not self._repetitive:
            score += _WORD_TWICE
        if fit.fresh:
            order = self._take_up(draft, fit, host)
            if order is None:
                return None
            score += order
        if self._indexed and not (self._keeps_ties(draft.shows, fit.shows) and self._suits(draft, fit, host)):
            return None
        unsaid = ~(draft.said | fit.says)
        for n in fit.shows:
            if (fit.says & ~draft.said) >> n & 1:
                score += self.gains[n]
                for bit, cost in self._precedence[n]:
                    if unsaid & bit:
                        score += cost
        return score

    def may_end(self, said: int, shows: tuple[int, ...], first: bool) -> bool:
        if first and self._habits.opens_with_topic and self._topics and not said & self._topics:
            return False
        shown = sum({1 << n for n in shows})
        if any(
            not group & shown
            for n in shows
            if self._facts[n].link is not Link.ITEM
            for group in self._company[n]
        ):
            return False
        return not self._indexed or all(
            not self._partners[n] or any(m in shows for m in self._partners[n]) for n in shows
        )

    def stranded(self, item: str, said: int) -> float:
        """The cost of leaving an item now: it is told in one go, so the rest of it will be lost."""
        return _STRANDED * (self._items[item] & self.wanted & ~said).bit_count() if item else 0.0

    def _turn(self, draft: Draft, fit: Fit) -> float:
        """A text starts from the root of its triples, and turns only to things that it has named."""
        if fit.subject == draft.last_subject:
            return 0.0 if fit.subject & fit.recalled else _NAME_TWICE
        if draft.sentences:
            return 0.0 if fit.named & draft.named else _STRANGER
        return _STRANGER if fit.subject & self._objects and not fit.says else 0.0

    def _take_up(self, draft: Draft, fit: Fit, host: str) -> float | None:
        """An item is told in one go, and a series forwards, with no step skipped."""
        score, step = 0.0, draft.step
        for entity in fit.fresh:
            if entity.startswith(Link.SERIES.value):
                number = int(entity[1:])
                skipped = any(self._items.get(f"#{n}", 0) & self.wanted for n in range(step + 1, number))
                if number < step or skipped or (number == step and draft.shows):
                    return None
                step = number
            elif entity in self._items:
                if self._items[entity] & draft.said or not self._may_share(draft, entity, host):
                    return None
                score += self.stranded(draft.item, draft.said | fit.says)
                name, _, place = entity[:-1].rpartition("[")
                earlier = self._items.get(f"{name}[{int(place) - 1}]", 0) & self.wanted
                score += 2 * _OUT_OF_ORDER * bool(earlier and not earlier & (draft.said | fit.says))
                left = draft.last_item.rpartition("[")[0]
                if left and left != name and self._lists[left] & self.wanted & ~draft.said:
                    score += _OUT_OF_ORDER
        return score

    def _may_share(self, draft: Draft, item: str, host: str) -> bool:
        """Whether a further item may join the sentence: a reader lends each what only the other has."""
        if not draft.item:
            return True
        if not host.startswith(CONJUNCT) or self._facts[draft.shows[0]].link is Link.ITEM:
            return False
        own, other = ({fact.field for fact in self._facts if e in fact.entities} for e in (item, draft.item))
        return own == other

    def _suits(self, draft: Draft, fit: Fit, host: str) -> bool:
        """A value with indices hangs only on its own partner, and is listed only with its like."""
        field = host.partition(NOUN)[2].partition(" under ")[0]
        last = next((n for n in reversed(draft.shows) if self._facts[n].field == field), None)
        if last is None or not fit.shows or not (self._partners[last] and self._partners[fit.shows[0]]):
            return True
        if host.startswith(CONJUNCT):
            return stem(field) == stem(self._facts[fit.shows[0]].field)
        return last in self._partners[fit.shows[0]]

    def _keeps_ties(self, before: tuple[int, ...], shows: tuple[int, ...]) -> bool:
        """A reader ties a value to the last mention of its partner's field, unless that has its own."""
        facts = self._facts
        for n in shows:
            for field in {facts[m].field for m in self._partners[n]}:
                last = next((m for m in reversed(before) if facts[m].field == field), None)
                if last is None or last in self._partners[n]:
                    continue
                has_own = any(facts[m].field == facts[n].field for m in self._partners[last] if m in before)
                waits = any(facts[m].field == field and m not in before for m in self._partners[n])
                if not (has_own and waits) or facts[before[-1]].field == facts[n].field:
                    return False
            before = (*before, n)
        return True
