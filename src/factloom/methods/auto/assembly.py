"""Put a draft's phrases together as sentences, with the commas and conjunctions that their lists need.

The archive has ", a {size} screen" in the middle of a list and "and a {size} screen" at its end, and the
search may take either anywhere. So the link is settled last: each member of a list follows a comma, but for
the last. Verbs of one subject make one list, and the things after each verb another.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache, cached_property
from typing import NamedTuple

from factloom.core.bound import Bound
from factloom.core.templates import Template, Word
from factloom.methods.auto.book import Book
from factloom.methods.auto.draft import PartialDraft
from factloom.methods.auto.entry import Entry
from factloom.methods.auto.fitting import Fit
from factloom.model.lexicon import is_licensed

# A phrase that ends a sentence in this share of its uses needs no more of a list after it.
_ENDS = 0.25

Link = tuple[str, ...]


class _Piece(NamedTuple):
    """A phrase, with its first `skipped` tokens given way to `link`."""

    fit: Fit
    link: Link = ()
    skipped: int = 0


class Assembler:
    def __init__(self, book: Book) -> None:
        self._book, self._and = book, book.parts.language.conjunction
        # A model of format 1 goes on writing the texts that it did.
        self._relinks = is_licensed(book.parts.store)
        self._is_member = cache(self._lists_on)

    def sentences(self, last: PartialDraft) -> Iterator[Bound]:
        drafts = []
        while last.back:
            drafts.append(last)
            last = last.back
        pieces: list[_Piece] = []
        for draft in reversed(drafts):
            if draft.fit and draft.fit.entry.template:
                pieces.append(_Piece(draft.fit, (",",) * draft.comma))
                if draft.fit.entry.shape.end:
                    yield self._joined(self._linked(pieces) if self._relinks else pieces)
                    pieces = []

    def _linked(self, pieces: list[_Piece]) -> list[_Piece]:
        for members in self._lists([piece.fit.entry for piece in pieces]):
            for at in members:
                fit = pieces[at].fit
                own = self._link_of(fit.entry)
                # A field's own list brings its "and": "{rooms} rooms, a gym and a bar".
                closes = at == members[-1] and not (len(fit.fills) == len(own) + 1 and fit.fills[-1][1:])
                if closes != (self._and in own):
                    serial = len(members) > 1 and self._book.habits.serial_comma
                    pieces[at] = _Piece(fit, (",",) * serial + (self._and,) if closes else (",",), len(own))
        return pieces

    def _lists(self, entries: Sequence[Entry]) -> Iterator[list[int]]:
        """The places of each list's members, all but the first. Those before the main verb may be asides."""
        verbs: list[int] = []
        things: list[int] = []
        for at in range(next((n + 1 for n, one in enumerate(entries) if one.shape.verb), 0), len(entries)):
            entry = entries[at]
            member, verb = self._is_member(entry), self._opens_with_a_verb(entry)
            if member and not verb:
                # "Scented with {top} and {base}" is a list of its own, whatever follows it.
                if things and self._is_bare_end(entries[things[-1]]) and not self._is_bare_end(entry):
                    yield things
                    things = []
                things.append(at)
                continue
            # After anything else, the list may still go on: "a gym, a bar with a view and a pool".
            if things and (member or entry.shape.end or self._closes(entries[things[-1]])):
                yield things
            things = []
            if member:
                verbs.append(at)
            elif entry.shape.verb or entry.shape.embedded or self._link_of(entry)[-1:] == (self._and,):
                verbs = []
        if verbs:
            yield verbs

    def _lists_on(self, entry: Entry) -> bool:
        """Whether the archive has it after "and", or has it after a comma only where a list goes on."""
        link, grammar = self._link_of(entry), self._book.parts.language.grammar
        claims = entry.template.claims if entry.template else ()
        if (
            not link
            or entry.shape.subject
            or entry.shape.need
            or any(one.start < len(link) for one in claims)
        ):
            return False
        if self._and in link or entry.shape.list:
            return True
        adds = entry.wordless or entry.lead in grammar.prepositions
        return (
            not adds
            and entry.terms[1:] in self._closing
            and self._endings[entry.line] < _ENDS * entry.record.count
        )

    def _closes(self, entry: Entry) -> bool:
        return self._and in self._link_of(entry)

    def _is_bare_end(self, entry: Entry) -> bool:
        """Whether it is an "and" with only a value after it."""
        return self._closes(entry) and len(entry.terms) == len(self._link_of(entry)) + 1

    def _link_of(self, entry: Entry) -> Link:
        links = ((",", self._and), (",",), (self._and,))
        return next((link for link in links if entry.terms[: len(link)] == link != entry.terms), ())

    def _opens_with_a_verb(self, entry: Entry) -> bool:
        first = entry.terms[len(self._link_of(entry)) :][:1]
        return entry.shape.verb or not self._verbs.isdisjoint(first)

    def _joined(self, pieces: Sequence[_Piece]) -> Bound:
        template = Template(())
        fills: list[tuple[int, ...]] = []
        about: list[int] = []
        sources: list[tuple[str, ...]] = []
        for fit, link, skipped in pieces:
            phrase = fit.entry.template or Template(())
            phrase = phrase.select(range(skipped, len(phrase.tokens))) if skipped else phrase
            phrase = Template(tuple(Word(one, one == "," and self._glued) for one in link)) + phrase
            template += phrase
            fills += [*((),) * len(link), *fit.fills[skipped:]]
            about += fit.about
            sources += [fit.entry.record.sources] * len(phrase.tokens)
        return Bound(template, tuple(fills), tuple(about), tuple(sources))

    @cached_property
    def _verbs(self) -> frozenset[str]:
        return frozenset(self._book.parts.profile.verbs)

    @cached_property
    def _glued(self) -> bool:
        return next((entry.record.glued for entry in self._book.entries if entry.has_comma), True)

    @cached_property
    def _closing(self) -> set[tuple[str, ...]]:
        """The words of each phrase that closes a list, after its "and"."""
        entries = (entry for entry in self._book.entries if entry.record.text.startswith(f"{self._and} "))
        return {entry.terms[1:] for entry in entries}

    @cached_property
    def _endings(self) -> Counter[str]:
        """How often each phrase has ended a sentence."""
        stops = (entry.record.after for entry in self._book.entries if not entry.fields)
        return sum(map(Counter, stops), Counter())
