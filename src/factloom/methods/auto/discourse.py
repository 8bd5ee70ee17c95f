"""What a phrase may do, given the text so far: say no fact twice, refer only to what is known, keep order."""

import math
from functools import cache

from factloom.core.facts import NAME, Link, list_of
from factloom.core.values import as_number
from factloom.methods.auto.book import Book
from factloom.methods.auto.draft import PartialDraft
from factloom.methods.auto.entry import Entry
from factloom.methods.auto.fitting import Fit, Fitter
from factloom.methods.auto.frontier import needing
from factloom.methods.auto.links import Items, Partners
from factloom.methods.auto.records import CLAUSE, CONJUNCT, LATER, NOUN
from factloom.model.lexicon import is_licensed
from factloom.planning.mentions import the_figure
from factloom.planning.plans import Brief

_WORD_TWICE = -2.0
_NAME_TWICE = -1.5
_OUT_OF_ORDER = -2.0
_STRANGER = -2.0
_ORDER = 0.5
_AGAINST_THE_EDITOR = -20.0


class Discourse:
    def __init__(self, book: Book, brief: Brief, fitter: Fitter) -> None:
        self._habits, self._facts, self._things = book.habits, brief.facts, fitter.things
        facts, topic, self._stale = brief.facts, book.parts.profile.topic, brief.stale
        self.wanted = sum(
            1 << n for n in brief.wanted if facts[n].field != NAME and book.sayable(facts[n].field)
        )
        self.again = sum(1 << n for n, fact in enumerate(facts) if fact.field in book.habits.again)
        opening = book.joints(needing(LATER), "").keys() - book.parts.profile.cast.naming
        self.items, self._partners = Items(facts, self.wanted, opening), Partners(facts)
        self._topics = sum(1 << n for n in brief.wanted if facts[n].field == topic != NAME)
        # What the name has given away is worth no sentence of its own: "The Gully Tent is a tent."
        rules = (getattr(book.parts.fields.get(fact.field), "tell", "") for fact in facts)
        self._idle = sum(1 << n for n, rule in enumerate(rules) if rule.startswith("within(")) & ~self.wanted
        # A fact need not wait for a partner that no phrase suits.
        self._fits = cache(lambda field: bool(fitter.first(1, book.saying[field], "", "")))
        self._company = [self._groups(n) for n in range(len(facts))]
        triples = [(n, fact) for n, fact in enumerate(facts) if fact.link is Link.TRIPLE]
        people = {fact.entities[0] for _, fact in triples if fact.field in book.habits.personal}
        self._people = sum({self._things[n] for n, fact in triples if fact.entities[-1] in people})
        self._objects = sum({self._things[n] for n, fact in triples if fact.field != NAME})
        self._pinned = {field: n for n, field in enumerate(book.parts.edits.file.order)}
        self._leaning, self._owed = bool(book.parts.profile.leans), brief.wanted
        grammar = book.parts.language.grammar
        self._arriving, self._levels = grammar.arriving, grammar.levels
        self._with = grammar.accompanying if is_licensed(book.parts.store) else frozenset()
        self._follows, self._directions = brief.follows, grammar.rises | grammar.falls
        self._triples, self._cast = bool(triples), book.parts.profile.cast
        self.gains = [self._gain(book, brief, n) for n in range(len(facts))]
        self._precedence = [self._later_than(n) for n in range(len(facts))]
        self._strangers = [self._never_with(fact.field) for fact in facts]
        self._related = sum(1 << n for n, fact in enumerate(facts) if fact.field in book.habits.together)
        self._too_early, self._antecedents = cache(self._order_cost), book.parts.profile.antecedents

    def _groups(self, n: int) -> list[int]:
        """The sets of facts of which a sentence with this fact must show one each."""
        facts = self._facts
        groups = () if facts[n].link is Link.ITEM else self._habits.company.get(facts[n].field, ())
        masks = (
            sum(
                1 << m
                for m, fact in enumerate(facts)
                if fact.field in group and (fact.entities or self._fits(fact.field))
            )
            for group in groups
        )
        return [mask & self.wanted for mask in masks if mask & self.wanted]

    def release(self, unsaid: int) -> bool:
        """Lets facts go without partners that are `unsaid` too. Tells whether any was waiting for one."""
        before = self._company
        self._company = [[group for group in groups if group & ~unsaid] for groups in before]
        return any(unsaid >> n & 1 and own != before[n] for n, own in enumerate(self._company))

    def _never_with(self, field: str) -> int:
        together = self._habits.together
        apart = together.keys() - together.get(field, together)
        return sum(1 << n for n, fact in enumerate(self._facts) if fact.field in apart)

    def _is_a_stranger(self, draft: PartialDraft, fit: Fit, host: str) -> bool:
        """Unless "and" parts them, each fact bears on the next: "On {submitted}, {objections} objected"."""
        entry, own = fit.entry, draft.clause & self._related
        if draft.field not in self._habits.together and not own:
            return False
        # What leads into a sentence bears on its verb, and what follows an aside seems to be part of it.
        led = draft.need == CLAUSE and (entry.shape.verb or entry.names_another)
        past = host.startswith(NOUN) and not entry.has_comma and draft.fit and draft.fit.entry.shape.aside
        if (led or past or entry.measures_the_last) and entry.after and draft.field not in entry.after:
            return True
        if entry.equals and any(self._facts[n].field in entry.equals for n in draft.shows):
            return True  # "Labour held it for Labour"
        if draft.equals and not draft.equals.isdisjoint(entry.fields):
            return True
        # What hangs on a noun bears on that alone.
        return not host.startswith(NOUN) and any(self._strangers[n] & own for n in fit.shows)

    def _has_its_context(self, draft: PartialDraft, entry: Entry) -> bool:
        opening = draft.fit.entry if draft.fit and draft.shows and not draft.new else None
        if opening and opening.leans_on and opening.line not in entry.record.after:
            return False  # "There, {name}" goes on only as it has.
        if not entry.leans_on:
            return True
        shown = {self._facts[n].field for n in draft.shows if not self._topics >> n & 1}
        shown = shown or {self._facts[n].field for n in draft.shown_before()}
        if not shown and draft.sentences:
            # Another passage has gone before, with the facts that this one need not give.
            shown = {fact.field for n, fact in enumerate(self._facts) if n not in self._owed}
        return any(map(shown.issuperset, entry.leans_on))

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
            own, others = (self._pinned.get(one.field, len(self._pinned)) for one in (fact, other))
            if own != others and not (self._topics >> n & 1 or self._topics >> m & 1):
                found += [(1 << m, _AGAINST_THE_EDITOR)] * (others < own)
            elif other.field == fact.field:
                if m < n and fact.link is not Link.TRIPLE and (other.entities == fact.entities):
                    found.append((1 << m, _OUT_OF_ORDER))
            elif fact.entities != other.entities and list_of(fact.field) == list_of(other.field) != "":
                continue  # The fields of a list take their turns within each item.
            elif fact.link not in (Link.ITEM, Link.SERIES) or other.link is not Link.SERIES:
                ahead = before.get(fact.field, {}).get(other.field, 0)
                behind = before.get(other.field, {}).get(fact.field, 0)
                if behind > ahead:
                    found.append((1 << m, (_ORDER if ahead else 1.0) * math.log((ahead + 2) / (behind + 2))))
        return found

    def judge(self, draft: PartialDraft, fit: Fit, host: str) -> float | None:
        """What this phrase adds to the score at this point, or None if it cannot stand here."""
        entry = fit.entry
        if _abuts(draft, entry) or (host, entry.lead) in draft.hung:
            return None
        if entry.lead in self._arriving and draft.fit and not self._levels.isdisjoint(draft.fit.entry.terms):
            return None  # "unchanged to {price}"
        if entry.is_a_bare_change and draft.shows and self._follows_another_figure(draft, entry):
            return None
        if self._related and not host.startswith(CONJUNCT) and self._is_a_stranger(draft, fit, host):
            return None
        if self._leaning and not self._has_its_context(draft, entry):
            return None
        if self._partners.any and not self._partners.allow(draft, fit, host):
            return None
        again = self._repeating(draft, fit) if fit.says & draft.said else 0.0
        taken = self.items.take_up(draft, fit, host) if fit.fresh else 0.0
        if again is None or taken is None or (referring := self._referring(draft, fit)) is None:
            return None
        score = fit.score + again + taken + referring
        if entry.words & draft.words and not self.items.any:
            score += _WORD_TWICE
        if entry.joins and draft.fit and _has_closed_a_list(draft.fit, entry):
            score += 2 * _WORD_TWICE
        if entry.lead in self._with and draft.hung and draft.hung[-1][1] == entry.lead:
            score += _WORD_TWICE  # "a laptop with a screen with a processor"
        if self._stale and entry.template and self._stale in entry.template.terms:
            score += 2 * _WORD_TWICE
        unsaid, new = ~(draft.said | fit.says), fit.says & ~draft.said
        for n in fit.shows:
            if new >> n & 1:
                score += self.gains[n] + self._too_early(n, unsaid)
        return score

    def _follows_another_figure(self, draft: PartialDraft, entry: Entry) -> bool:
        """In "{total}, of whom {young} are young, up {change}%", the change is read as the last figure's."""
        last = self._facts[draft.shows[-1]]
        return not last.entities and as_number(last.value) is not None and last.field not in entry.after

    def lateness(self, n: int) -> float:
        """How much the archive would say before this fact."""
        return -self._too_early(n, self.wanted)

    def disorder(self, last: PartialDraft) -> float:
        """What a text has paid for saying facts before their turn."""
        cost, draft = 0.0, last
        while draft.back and draft.fit:
            new = (n for n in draft.fit.shows if not draft.back.said >> n & 1)
            cost -= sum(self._too_early(n, self.wanted & ~draft.said) for n in new)
            draft = draft.back
        return cost

    def _order_cost(self, n: int, unsaid: int) -> float:
        return sum([cost for bit, cost in self._precedence[n] if unsaid & bit])

    def may_end(self, draft: PartialDraft, said: int, shows: tuple[int, ...]) -> bool:
        if not draft.sentences and self._habits.opens_with_topic and self._topics and not said & self._topics:
            return False
        facts, before = self._facts, draft.shown_before() if self._cast.owners else ()
        if any(self._cast.orphans((facts[n] for n in shows), (facts[n] for n in before))):
            return False
        shown = sum({1 << n for n in shows})
        if shown & self._idle and not shown & ~(self._idle | self._topics):
            return False
        accompanied = all(group & shown for n in shows for group in self._company[n])
        return accompanied and (not self._partners.any or self._partners.are_met(shows))

    def _repeating(self, draft: PartialDraft, fit: Fit) -> float | None:
        twice, record = fit.says & draft.said, fit.entry.record
        if any(twice >> n & 1 for n in draft.shows):
            return None
        score = 2 * _NAME_TWICE * bool(twice & self._topics)
        if not twice & ~self.again:
            return score
        # A subject alone may come back: "the pub".
        if twice != fit.says or not fit.subject or record.shape.verb or len(fit.shows) > 1:
            return None
        return score + math.log((record.again + 0.2) / (record.count + 1))

    def _referring(self, draft: PartialDraft, fit: Fit) -> float | None:
        entry, score = fit.entry, 0.0
        if fit.recalled & ~draft.named:
            return None
        if entry.points:
            if (
                draft.shows
                or the_figure(self._facts[n] for n in draft.shown_before()) is not self._facts[fit.shows[0]]
            ):
                return None
        elif fit.pronoun:
            known = fit.pronoun in (draft.last_subject, draft.subject)
            if not known or fit.pronoun & self._people or draft.pronoun not in ("", entry.pronoun):
                return None
        elif entry.is_loose and draft.field not in (self._antecedents if entry.is_foreign else entry.after):
            return None
        if entry.adds:
            same = draft.last_subject == (fit.subject or draft.subject)
            stated = draft.new and any(self._facts[n].field not in self._cast.naming for n in draft.shows)
            stated = stated and not draft.need  # A subject alone states nothing.
            # "You also ordered" needs no more than an earlier item of the list. "Also fell" needs a fall.
            listed = bool(fit.fresh) and self.items.any and bool(draft.last_item or self._follows)
            stated = stated or (listed and self._directions.isdisjoint(entry.terms))
            if draft.added or not (stated or (draft.said and draft.sentences and same)):
                return None
        if self._triples:
            score += self._turn(draft, fit) if fit.subject and not fit.pronoun else 0.0
            score += _NAME_TWICE * any(fit.named & self._things[n] for n in draft.shows)
        elif entry.owns and not (draft.said | fit.says) & self._topics:
            score += _STRANGER
        return score

    def _turn(self, draft: PartialDraft, fit: Fit) -> float:
        """A text starts from the root of its triples, and turns only to things that it has named."""
        if fit.subject == draft.last_subject:
            return 0.0 if fit.subject & fit.recalled else _NAME_TWICE
        if draft.sentences:
            return 0.0 if fit.named & draft.named else _STRANGER
        return _STRANGER if fit.subject & self._objects and not fit.says else 0.0


def _has_closed_a_list(last: Fit, entry: Entry) -> bool:
    """Whether one more "and" would make a chain of them: "a deck and a patio and a garage"."""
    return bool(last.fills[-1:] and last.fills[-1][1:]) or last.entry.joins


def _abuts(draft: PartialDraft, entry: Entry) -> bool:
    """Two values with nothing between them would read as one."""
    last = draft.fit.entry if draft.fit else None
    if last and entry.has_comma and last.shape.verb and last.shape.need and last.terms[-1].isalpha():
        return last.line not in entry.record.after  # Nor does a comma part a verb from its object.
    if entry.is_bare and draft.fit and not draft.need:
        return draft.fit.entry.line not in entry.record.after  # As in "Ada polled 900 and Bo 700".
    if entry.abuts is None or draft.fit is None:
        return False
    if entry.wordless:
        return not (entry.shape.list or draft.field in entry.abuts)
    if not draft.fit.entry.record.text.endswith("}"):
        return False
    return draft.field == entry.record.fields[0] or not (draft.need or draft.field in entry.abuts)
