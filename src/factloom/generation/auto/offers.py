"""The likeliest phrases that can join a draft and are true of the row."""

import math
from operator import itemgetter
from typing import NamedTuple

from factloom.generation.auto.book import STOP, Book, Entry
from factloom.generation.auto.discourse import Draft
from factloom.generation.auto.fitting import Fit, Fitter
from factloom.generation.auto.frontier import Place
from factloom.model.phrases import CONJUNCT, LATER, Weights

_SCANNED = 24
# For each nearer word that a reader might take a phrase to hang on.
_SKIP = -0.3


class Offer(NamedTuple):
    """`score` is a log probability. `hope` adds all that the row and the text so far can add to it."""

    hope: float
    score: float
    fit: Fit
    place: Place


class Offers:
    def __init__(
        self, book: Book, weights: Weights, fitter: Fitter, gains: list[float], choices: int
    ) -> None:
        self._book, self._weights, self._fitter = book, weights, fitter
        self._gains, self._choices = gains, choices
        self._shortlists: dict[tuple[str, str, str, str], list[tuple[Entry, list[Fit], float]]] = {}
        self._made: dict[tuple[object, ...], dict[str, list[Offer]]] = {}

    def made(self, draft: Draft) -> dict[str, list[Offer]]:
        """The offers by field, as far as they are worked out, for all drafts that end as this one does."""
        key = (_before(draft), draft.field, draft.kind, draft.frontier, draft.subject, draft.previous)
        return self._made.setdefault(key, {})

    def of(self, draft: Draft, field: str) -> list[Offer]:
        """Best first."""
        book, before = self._book, _before(draft)
        context = f"{draft.field}|{draft.need}|{draft.kind}"
        by_phrase, by_field, by_joint = book.weights(before, context)
        subject = self._fitter.entity_of.get(draft.subject, "")
        ranked: dict[Entry, tuple[float, float, list[Fit], Place]] = {}
        for name, place in book.joints(draft.frontier, draft.kind).get(field, ()):
            share = by_joint / book.open_counts[name]
            far = 0.0 if place.host.startswith(CONJUNCT) else _SKIP * place.skips
            for entry, fits, own in self._shortlist(name, field, subject, draft.previous):
                if entry not in ranked and not (place.skips and entry.shape.adjacent):
                    record = entry.record
                    chance = share * record.joins[name] + by_phrase * record.after.get(before, 0)
                    score = math.log(chance + by_field * record.follows.get(context, 0)) + own + far
                    ranked[entry] = (score + fits[0].score, score, fits, place)
        best = sorted(ranked.values(), key=itemgetter(0), reverse=True)
        if (edits := book.parts.edits) and before and draft.fit:
            best = [b for b in best if not edits.keeps_apart(draft.fit.entry.terms, b[2][0].entry.terms)]
        # Phrases that leave the sentence whole must not be crowded out by those that do not.
        chosen = best[: self._choices] + [b for b in best[self._choices :] if b[2][0].entry.is_plain][:2]
        offers = [
            Offer(score + fit.score + sum(self._gains[n] for n in fit.shows), score, fit, place)
            for _, score, fits, place in chosen
            for fit in fits
        ]
        return sorted(offers, key=itemgetter(0), reverse=True)

    def _shortlist(
        self, name: str, field: str, subject: str, previous: str
    ) -> list[tuple[Entry, list[Fit], float]]:
        key = (name, field, subject, previous)
        if (found := self._shortlists.get(key)) is None:
            found, weights = [], self._weights
            for entry in self._book.phrases(name, field):
                if fits := self._fitter.fits(entry, subject, previous):
                    own = weights.words * entry.size + weights.sentences * entry.shape.end + entry.trust
                    found.append((entry, fits, own))
                    if len(found) == _SCANNED + self._choices:
                        break
            self._shortlists[key] = found = found[:1] if field == STOP else found
        return found


def _before(draft: Draft) -> str:
    return draft.fit.entry.line if draft.fit and draft.need != LATER else ""
