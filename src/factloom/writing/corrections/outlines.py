"""Chooses the corrected sentences for a row, along the lines of one corrected text.

Each of its sentences gives way to the latest corrected sentence on the same fields that is true of the row.
Where none is, two lend each other their parts: "rose … and are up" and
"fell … and are down" make "rose … and are down".
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from difflib import SequenceMatcher
from functools import cache, lru_cache
from itertools import groupby, islice, takewhile

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.conditions import Condition
from factloom.core.templates import Claim, Slot, Template, Word
from factloom.model.parts import Parts
from factloom.model.store import EDITS
from factloom.planning.binding import bindings
from factloom.planning.plans import Brief, Plan
from factloom.writing.corrections.lessons import HEADS, Lesson, Taught, TaughtToken
from factloom.writing.corrections.thresholds import ALIKE, MIXED, TRIED

Pieces = tuple[TaughtToken, ...]
# Corrected sentences for a row, and in the place of each that does not suit it, its fields.
Outline = list[Bound | frozenset[str]]


class TaughtOutliner:
    def __init__(self, lessons: Sequence[Lesson], parts: Parts) -> None:
        self._lessons, self._edits, self._topic = lessons, parts.edits, parts.profile.topic
        self._has_paragraphs = parts.layout.has_paragraphs
        self._peers: dict[frozenset[str], list[Taught]] = defaultdict(list)
        for one in (one for lesson in lessons for one in lesson.sentences):
            if one.fields and one.is_usable and not one.doubts:
                self._peers[one.fields].append(one)

    def outline(self, brief: Brief) -> Outline:
        row = _Fitting(brief, self._peers)

        def merit(lesson: Lesson) -> tuple[bool, int, int]:
            own = [one for one in lesson.sentences if one.fields]
            said = {field for one in own if row.wordings(one.fields) for field in one.fields}
            return lesson.own_row.holds(brief.facts), len(said), -sum(not row.fits(one.needs) for one in own)

        for lesson in sorted(self._lessons, key=merit, reverse=True)[:TRIED]:
            if said_in(outline := self._along(lesson, brief, row)):
                return self._with_others(outline, brief, row)
        return []

    def _along(self, lesson: Lesson, brief: Brief, row: "_Fitting") -> Outline:
        outline: Outline = []
        own_row, breaks = lesson.own_row.holds(brief.facts), False
        for one in _in_place(lesson.sentences, brief):
            breaks = breaks or one.breaks
            itself = one.is_usable and (own_row or not one.doubts) and row.fits(one.needs)
            offers = [*(() if own_row else row.wordings(one.fields)), *[(one, one.pieces)] * itself]
            alike = (offer for offer in offers if _place(offer[0]) == _place(one))
            found = next((b for peer, own in alike for b in self._bound(peer, own, brief, outline)), None)
            if found:
                outline.append(replace(found, block=one.block, opens=breaks))
            elif one.block not in HEADS:
                outline.append(one.fields)
            # Other wording breaks where the archive would. If that never does, the break waits.
            breaks = breaks and not (found or self._has_paragraphs)
        return outline

    def _with_others(self, outline: Outline, brief: Brief, row: "_Fitting") -> Outline:
        """Other corrections may have sentences for what this one lacks."""
        for fields in sorted(self._peers, key=len, reverse=True):
            if fields.isdisjoint(brief.facts[n].field for n in said_in(outline)):
                offers = (offer for offer in row.wordings(fields) if not _place(offer[0]))
                gaps = (
                    n for n, one in enumerate(outline) if n and not isinstance(one, Bound) and one & fields
                )
                at = next(gaps, len(outline))
                found = (b for one, own in offers for b in self._bound(one, own, brief, outline[:at]))
                outline[at:at] = islice(found, 1)
        return outline

    def _bound(self, one: Taught, pieces: Pieces, brief: Brief, outline: Outline) -> Iterator[Bound]:
        template = self._edits.revise(_template(pieces, one.block))
        before = [s for s in outline if isinstance(s, Bound)]
        last = outline[-1].template.says if outline and isinstance(outline[-1], Bound) else ()
        if template is None or not one.before <= set(last) or not one.fields <= set(template.says):
            return
        # If the opening is not the editor's, it may not name the subject before an "it" needs it.
        named = any(self._topic in s.template.says for s in before)
        if self._topic in template.says and before and not named and not isinstance(outline[0], Bound):
            return
        again = {self._topic, *one.repeats, *(f for f in template.says if template.says.count(f) > 1)}
        for bound in islice(bindings(template, brief, before, (EDITS,), again), 1):
            yield replace(bound, is_corrected=True)


class _Fitting:
    """The corrected sentences that are true of one row, whole or mixed."""

    def __init__(self, brief: Brief, peers: dict[frozenset[str], list[Taught]]) -> None:
        self._peers, self._free = peers, {brief.facts[n].field for n in brief.wanted | brief.optional}
        self._holds: Callable[..., bool] = cache(lambda condition: condition.holds(brief.facts))
        self.wordings = cache(lambda fields: list(self._wordings(fields)))

    def fits(self, needs: Iterable[Condition]) -> bool:
        return all(map(self._holds, needs))

    def _wordings(self, fields: frozenset[str]) -> Iterator[tuple[Taught, Pieces]]:
        peers = self._peers.get(fields, []) if fields <= self._free else []
        yield from ((one, one.pieces) for one in peers if self.fits(one.needs))
        for one in (one for one in peers[:MIXED] if one.parts[1:] and not self.fits(one.needs)):
            lenders = [one, *(other for other in peers[:MIXED] if _are_alike(one, other))]
            places = zip(*(lender.parts for lender in lenders), strict=True)
            chosen = [next((p for p in own if all(self.fits(x.needs) for x in p)), ()) for own in places]
            if all(chosen):
                yield one, sum(chosen, ())


def said_in(outline: Outline) -> frozenset[int]:
    return Plan(tuple(one for one in outline if isinstance(one, Bound))).said


def _in_place(sentences: Sequence[Taught], brief: Brief) -> Iterator[Taught]:
    """A heading goes with what stands under it. A remark goes in the passage of what it follows."""
    wanted, follows = {brief.facts[n].field for n in brief.wanted}, frozenset[str]()
    for at, one in enumerate(sentences, 1):
        if one.block == "heading":
            under = [other.fields for other in takewhile(lambda s: s.block != "heading", sentences[at:])]
            is_here = any(wanted & fields for fields in under) if any(under) else brief.closes
        elif one.block == "headline":
            is_here = brief.opens
        elif one.fields:
            is_here, follows = True, follows if one.itemised else one.fields
        else:
            is_here = (brief.opens and (brief.closes or not follows)) or bool(wanted & follows)
        if is_here:
            yield one


def _place(one: Taught) -> str:
    """Only a sentence that opened a text can open one, and it can do nothing else. So too with a line."""
    return one.block or ("opening" if one.is_first else "")


@lru_cache(maxsize=4096)
def _are_alike(one: Taught, other: Taught) -> bool:
    def says(part: Pieces) -> set[str]:
        return {p.token.field if isinstance(p.token, Slot) else p.says for p in part} - {""}

    words = SequenceMatcher(None, one.sentence.template.terms, other.sentence.template.terms, False)
    return list(map(says, one.parts)) == list(map(says, other.parts)) and words.ratio() >= ALIKE


def _template(pieces: Pieces, block: str) -> Template:
    claims, at = [], 0
    for (needs, says), run in groupby(pieces, lambda piece: (piece.needs, piece.says)):
        start, at = at, at + len(list(run))
        claims += [Claim(start, at, needs, says, (), bool(says))] * bool(needs)
    template = Template(tuple(piece.token for piece in pieces), tuple(claims))
    # Another sentence may follow one that ended its own text without a stop.
    stopped = block or not (template.terms[-1][-1].isalnum() or template.terms[-1][-1] in "%}")
    return template if stopped else template + Template((Word(".", True),))
