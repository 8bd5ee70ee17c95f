"""The likeliest phrases that can join a draft and are true of the row."""

import math
from functools import cache
from hashlib import blake2b
from operator import attrgetter, itemgetter

from msgspec import Struct

from factloom.methods.auto.book import Book
from factloom.methods.auto.draft import PartialDraft
from factloom.methods.auto.entry import Entry
from factloom.methods.auto.fitting import Fit, Fitter
from factloom.methods.auto.frontier import Place
from factloom.methods.auto.records import LATER, Weights

_EULER = 0.577


class Offer(Struct, frozen=True, gc=False):
    """`score` is a log probability. `hope` adds all that the row and the text so far can add to it."""

    hope: float
    score: float
    fit: Fit
    place: Place


class Taste(dict[Entry, float]):
    """What each phrase adds to a score wherever it stands.

    For variety it includes a whim: Gumbel noise, which makes the best text a sample from the likely
    ones. It depends on the `salt` and the phrase alone.
    """

    def __init__(self, weights: Weights, whim: float = 0.0, salt: str = "") -> None:
        self._weights, self._whim = weights, whim
        self._salted = blake2b(f"{salt}|".encode(errors="replace"), digest_size=2)

    def __missing__(self, entry: Entry) -> float:
        score = entry.trust + self._weights.words * entry.size + self._weights.sentences * entry.shape.end
        if self._whim and entry.fields:
            hashed = self._salted.copy()
            hashed.update(entry.line.encode())
            drawn = hashed.digest()
            # Less its mean, so that it does not favour texts of many phrases.
            score -= self._whim * (math.log(-math.log((int.from_bytes(drawn) + 0.5) / 2**16)) + _EULER)
        self[entry] = score
        return score


class Offers:
    def __init__(self, book: Book, taste: Taste, fitter: Fitter, gains: list[float], choices: int) -> None:
        self._book, self._taste, self._fitter = book, taste, fitter
        self._choices, self._edited = choices, bool(book.parts.edits)
        self._listed = 2 * choices - 2
        self._gain = cache(lambda shows: sum([gains[n] for n in shows]))
        self._shortlists: dict[tuple[str, str, str, str], list[list[Fit]]] = {}
        self._made: dict[tuple[object, ...], dict[str, list[Offer]]] = {}

    def made(self, draft: PartialDraft) -> dict[str, list[Offer]]:
        """The offers by field, as far as they are worked out, for all drafts that end as this one does."""
        subject = self._fitter.entity_of.get(draft.subject, "")
        key = (_before(draft), draft.field, draft.kind, draft.frontier, subject, draft.previous)
        return self._made.setdefault(key, {})

    def of(self, draft: PartialDraft, field: str) -> list[Offer]:
        """Best first."""
        book, before, taste = self._book, _before(draft), self._taste
        chances = book.chances(before, draft.field, draft.need, draft.kind, draft.frontier, field)
        subject = self._fitter.entity_of.get(draft.subject, "")
        ranked: dict[Entry, tuple[float, float, list[Fit], Place]] = {}
        for label, entries in chances.lists:
            key = label, field, subject, draft.previous
            if (listed := self._shortlists.get(key)) is None:
                listed = self._fitter.shortlist(self._listed, key[:2], entries, subject, draft.previous)
                self._shortlists[key] = listed
            for fits in listed:
                entry = fits[0].entry
                if entry not in ranked and (found := chances[entry]):
                    score = found[0] + taste[entry]
                    ranked[entry] = (score + fits[0].score, score, fits, found[1])
        best = sorted(ranked.values(), key=itemgetter(0), reverse=True)
        if self._edited and before and draft.fit:
            edits = book.parts.edits
            best = [b for b in best if not edits.keeps_apart(draft.fit.entry.terms, b[2][0].entry.terms)]
        # Phrases that leave the sentence whole must not be crowded out by those that do not.
        chosen = best[: self._choices] + [b for b in best[self._choices :] if b[2][0].entry.is_plain][:2]
        offers = [
            Offer(score + fit.score + self._gain(fit.shows), score, fit, place)
            for _, score, fits, place in chosen
            for fit in fits
        ]
        return sorted(offers, key=attrgetter("hope"), reverse=True)


def _before(draft: PartialDraft) -> str:
    return draft.fit.entry.line if draft.fit and draft.need != LATER else ""
