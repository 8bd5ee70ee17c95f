"""Beam search over whole texts, one phrase at a time.

Drafts that have said the same number of facts compete. Each may end its sentence or go on, so the
search decides together which facts share a sentence, in what order, and in which words. Drafts
that can end have places of their own in the beam, so that no choice strands the text.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from operator import attrgetter, itemgetter

from factloom.core.facts import NAME
from factloom.generation.auto.book import STOP, Book, Entry
from factloom.generation.auto.discourse import Discourse, Draft
from factloom.generation.auto.fitting import Fit, Fitter
from factloom.generation.auto.frontier import NO_HOST, advance, may_end, open_hosts
from factloom.generation.plans import Brief
from factloom.model.phrases import FIRST, LATER, PREVIOUS, Weights, joint

# A phrase that fits: its log probability, and the label and depth of its host.
Offer = tuple[float, Fit, str, int]
Move = tuple[float, Draft, Offer]

_LOST = -1000.0
_LONG_SENTENCE = -3.0
_SCANNED = 60


class Search:
    def __init__(self, book: Book, weights: Weights, brief: Brief) -> None:
        self._book, self._weights, self._facts = book, weights, brief.facts
        self._fitter = Fitter(book, brief)
        self._discourse = Discourse(book, brief, self._fitter)
        self.wanted = self._discourse.wanted
        self._masks = {field: sum(1 << n for n in own) for field, own in self._fitter.by_field.items()}
        self._topic = sum(self._masks.get(field, 0) for field in {book.parts.profile.topic, NAME})
        stops = book.habits.stops
        self._stops = [stop / (1 - stop) * (1 - stops[0]) / stops[0] for stop in stops]
        self._shortlists: dict[tuple[str, str, str, str], list[tuple[Entry, list[Fit]]]] = {}
        self._offers: dict[tuple[object, ...], list[Offer]] = {}
        self._choices = 0

    def run(self, width: int) -> list[Draft]:
        """Finished texts, best first. One that leaves out a wanted fact comes after all that do not."""
        self._choices = 3 + width // 4
        self._shortlists.clear()
        self._offers.clear()
        pools: dict[int, list[Move]] = defaultdict(list)
        finished: list[Draft] = []
        for level in range(len(self._facts) + 1):
            drafts = self._best(pools.pop(level, []), width) if level else [Draft(need=FIRST)]
            ended = [draft for draft in drafts if draft.need == LATER]
            drafts = [draft for draft in drafts if draft.need != LATER]
            ended += self._best([m for d in drafts for m in self._endings(d)], width)
            finished += ended
            ended = sorted(ended, key=attrgetter("score"), reverse=True)[: 1 + width // 2]
            subjects: list[Move] = []
            for draft in drafts + ended:
                self._expand(draft, level, pools, subjects)
            for draft in self._best(subjects, width):
                self._expand(draft, level, pools, [])
        for draft in finished:
            draft.score += _LOST * (self.wanted & ~draft.said).bit_count()
        return sorted(finished, key=attrgetter("score"), reverse=True)

    def _expand(self, draft: Draft, level: int, pools: dict[int, list[Move]], subjects: list[Move]) -> None:
        judge, said = self._discourse.judge, draft.said
        base = draft.score + self._going_on(draft)
        waiting = draft.need in (FIRST, LATER) or draft.need.startswith("verb")
        for field, mask in self._masks.items():
            if mask & ~said or waiting or mask & self._discourse.again:
                for offer in self._offered(draft, field):
                    gain = judge(draft, offer[1])
                    if gain is not None:
                        new = (offer[1].says & ~said).bit_count()
                        (pools[level + new] if new else subjects).append(
                            (base + offer[0] + gain, draft, offer)
                        )

    def _going_on(self, draft: Draft) -> float:
        """The longer a sentence is, the likelier the archive is to stop it, whatever its last phrase."""
        if draft.new > len(self._stops):
            return _LONG_SENTENCE
        return -math.log((1 + self._stops[draft.new - 1] / 2) / 1.5) if draft.new and not draft.need else 0.0

    def _endings(self, draft: Draft) -> Iterator[Move]:
        if draft.new and may_end(draft.frontier):
            odds = self._stops[min(draft.new, len(self._stops)) - 1]
            if self._discourse.may_end(draft.said, draft.shows, not draft.sentences):
                for offer in self._offered(draft, STOP)[:1]:
                    yield draft.score + offer[0] + math.log(1.5 * odds / (1 + odds / 2)), draft, offer

    def _offered(self, draft: Draft, field: str) -> list[Offer]:
        """The likeliest phrases for a field that can join this draft and are true of the row."""
        before = draft.fit.entry.line if draft.fit and draft.need != LATER else ""
        subject = self._fitter.entity_of.get(draft.subject, "")
        key = (field, before, draft.field, draft.need, draft.kind, draft.frontier, subject, draft.previous)
        if (offers := self._offers.get(key)) is not None:
            return offers
        book, context = self._book, f"{draft.field}|{draft.need}|{draft.kind}"
        by_phrase, by_field, by_joint = book.weights(before, context)
        joints = [(joint(draft.need, draft.kind, ""), "", NO_HOST)]
        if field == STOP:
            joints.append((joint(draft.need, "", ""), "", NO_HOST))
        else:
            joints += [
                (joint(draft.need, draft.kind, h), h, depth) for h, depth in open_hosts(draft.frontier)
            ]
        ranked: dict[str, tuple[float, float, list[Fit], str, int]] = {}
        for name, label, depth in joints:
            if field not in book.at.get(name, ()):
                continue
            share = by_joint / book.open_counts[name]
            for entry, fits in self._shortlist(name, field, subject, draft.previous):
                if entry.line not in ranked:
                    record = entry.record
                    chance = by_phrase * record.after.get(before, 0) + by_field * record.follows.get(
                        context, 0
                    )
                    score = math.log(chance + share * entry.joins[name]) + self._weights.words * entry.size
                    score += self._weights.sentences * entry.shape.end
                    ranked[entry.line] = (score + fits[0].score, score, fits, label, depth)
        best = sorted(ranked.values(), key=itemgetter(0), reverse=True)
        # Phrases that leave the sentence whole must not be crowded out by those that do not.
        chosen = best[: self._choices]
        chosen += [b for b in best[self._choices :] if _is_plain(b[2][0].entry)][:2]
        offers = [(score, fit, label, depth) for _, score, fits, label, depth in chosen for fit in fits]
        self._offers[key] = offers
        return offers

    def _shortlist(self, name: str, field: str, subject: str, previous: str) -> list[tuple[Entry, list[Fit]]]:
        key = (name, field, subject, previous)
        if key not in self._shortlists:
            found = []
            for entry in self._book.at[name][field]:
                if fits := self._fitter.fits(entry, subject, previous):
                    found.append((entry, fits))
                    if len(found) == _SCANNED:
                        break
            found.sort(key=lambda item: -math.log(item[0].joins[name]) - item[1][0].score)
            self._shortlists[key] = found[: 3 * self._choices]
        return self._shortlists[key]

    def _best(self, moves: list[Move], width: int) -> list[Draft]:
        """The best drafts, with room kept for those that can end and for different sets of facts."""
        moves.sort(key=itemgetter(0), reverse=True)
        drafts: list[Draft] = []
        alike: Counter[tuple[int, str]] = Counter()
        whole = 0
        for score, draft, offer in moves:
            fit = offer[1]
            shape = fit.entry.shape
            can_end = not shape.list and (not shape.need or shape.need.startswith("after"))
            if len(drafts) >= width and not can_end:
                continue
            said = draft.said | fit.says
            kind = (said, shape.need)
            if alike[kind] >= (width if not self.wanted & ~said else 1 + width // 3):
                continue
            if (extended := self._extended(score, draft, offer)) is None:
                continue
            alike[kind] += 1
            whole += can_end
            drafts.append(extended)
            if len(drafts) >= width and 2 * whole >= width:
                break
        return drafts

    def _extended(self, score: float, draft: Draft, offer: Offer) -> Draft | None:
        _, fit, label, depth = offer
        entry, shape = fit.entry, fit.entry.shape
        said, shows = draft.said | fit.says, draft.shows + fit.shows
        if (
            shape.need.startswith("{")
            and not self._masks.get(shape.need[1 : shape.need.index("}")], 0) & ~said
        ):
            return None
        steps = [int(entity[1:]) for entity in fit.fresh if entity[0] == "#"]
        after = Draft(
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
        )
        subject = fit.subject if shape.subject else draft.subject
        if shape.end:
            if fit.shows and not (
                fit.says & ~draft.said and self._discourse.may_end(said, shows, not draft.sentences)
            ):
                return None
            # A text about one thing stays about it, even through a sentence on its prices.
            topic = self._topic & said if not self._fitter.entity_of else 0
            lone = (
                topic
                and not topic & (topic - 1)
                and not any(self._topic >> n & 1 == 0 and self._fitter.things[n] == subject for n in shows)
            )
            after.need = LATER
            after.last_subject = self._fitter.things[topic.bit_length() - 1] if lone else subject
            return after
        frontier = draft.frontier
        after.frontier, after.comma = advance(
            frontier, label, depth, shape, entry.record.hosts, entry.has_comma
        )
        if label == "@" and f"+{PREVIOUS}" in entry.record.text and not shape.need:
            # After a clause on another thing, a further predicate would seem to be about that thing.
            after.frontier = after.frontier[depth + 1 :]
        after.shows, after.new = shows, draft.new + (fit.says & ~draft.said & ~self._topic).bit_count()
        after.need, after.kind, after.subject = shape.need, shape.subject or draft.kind, subject
        after.previous = fit.previous or draft.previous
        return after


def _is_plain(entry: Entry) -> bool:
    return not entry.shape.need and len(entry.record.fields) == 1
