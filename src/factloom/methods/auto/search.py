"""Beam search over whole texts, one phrase at a time.

Drafts that have said the same number of facts compete. Each may end its sentence or go on, so the
search decides together which facts share a sentence, in what order, and in which words. Drafts
that can end have places of their own in the beam, so that no choice strands the text.
"""

import math
from collections import Counter, defaultdict
from operator import attrgetter, itemgetter
from typing import NamedTuple

from factloom.core.facts import NAME, Link
from factloom.methods.auto.book import Book
from factloom.methods.auto.discourse import Discourse
from factloom.methods.auto.draft import PartialDraft
from factloom.methods.auto.entry import STOP
from factloom.methods.auto.fitting import Fit, Fitter
from factloom.methods.auto.frontier import advance, closes_aside, closes_list, first_need, needing
from factloom.methods.auto.offers import Offer, Offers, Taste
from factloom.methods.auto.records import CLAUSE, CONJUNCT, FIRST, LATER, NOUN
from factloom.planning.plans import Brief

Move = tuple[float, PartialDraft, Offer]

_LOST = -1000.0
_LONG_SENTENCE = -3.0
# Chances are kept to three decimals, so a very regular archive has some of 0 and of 1.
_NEVER = 0.0005


class Beam(NamedTuple):
    """How many drafts go on, how far below the best one they may be, and how many fields each tries."""

    width: int
    margin: float = math.inf
    fields: int | None = None


class Search:
    def __init__(self, book: Book, brief: Brief) -> None:
        self._book, self._facts = book, brief.facts
        self._spend = brief.budget.spend
        need = FIRST if brief.opens else LATER
        self._start = PartialDraft(need=need, frontier=needing(need), sentences=int(not brief.opens))
        self._fitter = Fitter(book, brief)
        self._discourse = Discourse(book, brief, self._fitter)
        self.wanted, self.disorder = self._discourse.wanted, self._discourse.disorder
        self.release = self._discourse.release
        in_order = sorted(
            self._fitter.by_field.items(), key=lambda item: self._discourse.lateness(item[1][0])
        )
        self._masks = {field: sum(1 << n for n in own) for field, own in in_order}
        self._topic = self._masks.get(book.parts.profile.topic, 0)
        if not brief.opens:
            # Whatever opens the text names its topic.
            self._start.named = self._spoken_of(0, self._topic)
            self._start.last_subject = self._start.named * brief.goes_on
        # The fields that may come back anywhere, and those that may as a subject.
        self._again = [field for field, mask in self._masks.items() if mask & self._discourse.again]
        self._returning = [field for field in self._masks if field in self._again or field in book.subjects]
        stops = [min(max(stop, _NEVER), 1 - _NEVER) for stop in book.habits.stops]
        self._stops = [stop / (1 - stop) * (1 - stops[0]) / stops[0] for stop in stops]

    def run(self, beam: Beam, taste: Taste) -> list[PartialDraft]:
        """Finished texts, best first. One that leaves out a wanted fact comes after all that do not."""
        width = beam.width
        offers = Offers(self._book, taste, self._fitter, self._discourse.gains, 3 + width // 6)
        pools: dict[int, list[Move]] = defaultdict(list)
        finished: list[PartialDraft] = []
        drafts = [self._start]
        for level in range(len(self._facts) + 1):
            ended = [draft for draft in drafts if draft.need == LATER]
            drafts = [draft for draft in drafts if draft.need != LATER]
            ended += self._best([m for d in drafts if (m := self._ending(d, offers))], len(drafts))
            finished += [draft for draft in ended if draft.fit]
            drafts += sorted(ended, key=attrgetter("score"), reverse=True)[: 1 + width // 2]
            # A subject says nothing new, so its drafts go on at the same level.
            for _ in range(2):
                self._expand(drafts, level, pools, offers, beam)
                drafts = self._best(pools.pop(level, []), 1 + width // 2)
            drafts = self._best(pools.pop(level + 1, []), width)
        for draft in finished:
            draft.score += _LOST * (self.wanted & ~draft.said).bit_count()
        return sorted(finished, key=attrgetter("score"), reverse=True)

    def _expand(
        self, drafts: list[PartialDraft], level: int, pools: dict[int, list[Move]], offers: Offers, beam: Beam
    ) -> None:
        judge, floor = self._discourse.judge, -math.inf
        for draft in sorted(drafts, key=attrgetter("score"), reverse=True):
            said, made = draft.said, offers.made(draft)
            base = draft.score + self._going_on(draft)
            waiting = draft.need in (FIRST, LATER, CLAUSE)
            joints = self._book.joints(draft.frontier, draft.kind)
            fields = [field for field, mask in self._masks.items() if mask & ~said and field in joints]
            shown = sum({1 << n for n in draft.shows})
            back = self._returning if waiting else self._again
            old = (f for f in back if f in joints and not self._masks[f] & ~said and self._masks[f] & ~shown)
            for field in (*fields[: beam.fields], *old):
                if field not in made:
                    made[field] = offers.of(draft, field)
                self._spend(len(made[field]) + self._masks[field].bit_count())
                for offer in made[field]:
                    if base + offer.hope < floor:
                        break
                    if (gain := judge(draft, offer.fit, offer.place.host)) is not None:
                        new, score = (offer.fit.says & ~said).bit_count(), base + offer.score + gain
                        pools[level + new].append((score, draft, offer))
                        if new == 1 and score - beam.margin > floor:
                            floor = score - beam.margin

    def _going_on(self, draft: PartialDraft) -> float:
        """The longer a sentence is, the likelier the archive is to stop it, whatever its last phrase."""
        if draft.new > len(self._stops):
            return _LONG_SENTENCE
        return -math.log((1 + self._stops[draft.new - 1] / 2) / 1.5) if draft.new and not draft.need else 0.0

    def _ending(self, draft: PartialDraft, offers: Offers) -> Move | None:
        # Only an opening may do no more than name the topic: "{name} is a cabinet."
        first = not draft.sentences
        if not (draft.new or (first and draft.said)) or not self._discourse.may_end(
            draft, draft.said, draft.shows
        ):
            return None
        odds = self._stops[min(max(draft.new, 1), len(self._stops)) - 1]
        score = draft.score + math.log(1.5 * odds / (1 + odds / 2))
        score += self._discourse.items.ended(draft.item, draft.said)
        made = offers.made(draft)
        if STOP not in made:
            made[STOP] = offers.of(draft, STOP)
        return next(((score + offer.score, draft, offer) for offer in made[STOP]), None)

    def _best(self, moves: list[Move], width: int) -> list[PartialDraft]:
        """The best drafts, with room kept for those that can end and for different sets of facts."""
        moves.sort(key=itemgetter(0), reverse=True)
        drafts: list[PartialDraft] = []
        alike: Counter[tuple[int, str]] = Counter()
        whole = 0
        for score, draft, offer in moves:
            fit = offer.fit
            shape = fit.entry.shape
            can_end = not shape.list and (not shape.need or shape.need.startswith("after"))
            can_end &= not draft.need or bool(offer.place.need)
            if len(drafts) >= width and not can_end:
                continue
            said = draft.said | fit.says
            kind = (said, shape.need)
            if alike[kind] >= (width if shape.end or not self.wanted & ~said else 1 + width // 3):
                continue
            if (extended := self._extended(score, draft, offer)) is None:
                continue
            alike[kind] += 1
            whole += can_end
            drafts.append(extended)
            if len(drafts) >= width and 2 * whole >= width:
                break
        return drafts

    def _extended(self, score: float, draft: PartialDraft, offer: Offer) -> PartialDraft | None:
        fit, place = offer.fit, offer.place
        entry, shape = fit.entry, fit.entry.shape
        said, shows = draft.said | fit.says, draft.shows + fit.shows
        if entry.awaits and not self._masks.get(entry.awaits, 0) & (~said | self._discourse.again):
            return None
        steps = [int(entity[1:]) for entity in fit.fresh if entity[0] == Link.SERIES.value]
        after = PartialDraft(
            score,
            draft,
            fit,
            said=said,
            named=draft.named | fit.named,
            words=draft.words | entry.words,
            pronoun=entry.pronoun or draft.pronoun,
            field=self._facts[fit.shows[-1]].field if fit.shows else draft.field,
            step=max(steps, default=draft.step),
            added=draft.added or entry.adds,
            sentences=draft.sentences + shape.end,
            last_subject=draft.last_subject,
            last_item=(draft.item if shape.end else "") or draft.last_item,
        )
        subject = fit.subject if shape.subject else draft.subject
        if shape.end:
            if fit.shows and not self._ends_well(draft, fit):
                return None
            after.need, after.frontier = LATER, needing(LATER)
            after.last_subject = self._spoken_of(subject, said)
            return after
        # After a clause of its own, a further phrase would seem to be part of that clause.
        seals = shape.embedded and (entry.on_previous or not shape.aside or place.host == "verb")
        after.frontier = advance(draft.frontier, place, shape, entry.record.hosts, seals)
        serial = self._book.habits.serial_comma and closes_list(draft.frontier, place)
        marked = entry.has_comma or entry.record.text.startswith((":", ";", "–", "—"))
        after.comma = not marked and (serial or closes_aside(draft.frontier, place))
        after.shows, after.new = shows, draft.new + (fit.says & ~draft.said & ~self._topic).bit_count()
        after.need, after.kind, after.subject = (
            first_need(after.frontier),
            shape.subject or draft.kind,
            subject,
        )
        if place.host and not place.host.startswith(CONJUNCT):
            after.hung = (*draft.hung, (place.host, entry.lead))
        after.clause = 0 if place.host.startswith(CONJUNCT) else draft.clause
        after.clause |= 0 if place.host.startswith(NOUN) and draft.clause else fit.says
        after.equals = draft.equals | entry.equals if entry.equals else draft.equals
        after.previous = fit.previous or draft.previous
        after.item = next((entity for entity in fit.fresh[::-1] if entity[-1] == "]"), draft.item)
        return after

    def _ends_well(self, draft: PartialDraft, fit: Fit) -> bool:
        said, shows = draft.said | fit.says, draft.shows + fit.shows
        return said != draft.said and self._discourse.may_end(draft, said, shows)

    def _spoken_of(self, subject: int, said: int) -> int:
        """A text about one thing stays about it, even through a sentence whose subject is "the price"."""
        topic = self._topic & said
        if subject or topic.bit_count() != 1 or self._book.parts.profile.topic == NAME:
            return subject
        return self._fitter.things[topic.bit_length() - 1]
