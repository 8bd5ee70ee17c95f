"""Plans a text along the lines of a corrected one, with a method's wording for whatever that leaves.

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
from factloom.core.facts import NAME
from factloom.core.templates import Claim, Slot, Template, Word
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.model.store import EDITS
from factloom.planning.binding import bindings
from factloom.planning.plans import Brief, Plan, Planner
from factloom.writing.corrections.lessons import Lesson, Taught, TaughtToken, in_force, leaning_words
from factloom.writing.corrections.thresholds import ALIKE, MIXED, TRIED

Pieces = tuple[TaughtToken, ...]
Outline = list[Bound | frozenset[str]]


class TaughtPlanner:
    def __init__(self, parts: Parts) -> None:
        self.lessons, self._edits, self._topic = in_force(parts).all, parts.edits, parts.profile.topic
        self._leaning = leaning_words(parts.language.grammar)
        self._peers: dict[frozenset[str], list[Taught]] = defaultdict(list)
        for one in (one for lesson in self.lessons for one in lesson.sentences):
            if one.fields and one.is_usable and not one.doubts:
                self._peers[one.fields].append(one)

    def plans(self, brief: Brief, count: int, method: Planner) -> list[Plan]:
        """There are none if no correction bears on the row."""
        if not _said(outline := self.outline(brief)):
            return []
        if not isinstance(outline[0], Bound) and brief.opens:
            outline = self._opened_by(method.plans(brief, 1), outline, brief)
        names = {n for n, fact in enumerate(brief.facts) if fact.field in (self._topic, NAME)}
        left = set(brief.wanted - _said(outline) - names)
        outline = [*outline, frozenset(brief.facts[n].field for n in left)]
        stretches: list[list[tuple[Bound, ...]]] = []
        for written, run in groupby(outline, lambda one: isinstance(one, Bound)):
            items = list(run)
            fields = {field for one in items if not isinstance(one, Bound) for field in one}
            if written:
                stretches.append([tuple(one for one in items if isinstance(one, Bound))])
            elif facts := frozenset(n for n in left if brief.facts[n].field in fields):
                opens, named = brief.opens and not stretches, frozenset(names & brief.wanted)
                wanted, optional = (facts | named, frozenset[int]()) if opens else (facts, named)
                gap = replace(brief, wanted=wanted, optional=optional, opens=opens, closes=False)
                found = method.plans(gap, count)
                stretches.append([plan.sentences for plan in found if plan.said == found[0].said] or [()])
                left -= found[0].said if found else set()
        if not any(one.is_corrected for own in stretches for one in own[0]):
            return []
        turns = range(min(count, max(map(len, stretches))))
        return [Plan(tuple(s for own in stretches for s in own[n % len(own)]), -n) for n in turns]

    def _opened_by(self, plans: Sequence[Plan], outline: Outline, brief: Brief) -> Outline:
        """A method can seldom open with any facts that are left. So it opens as it would have anyway."""
        if not (plans and plans[0].sentences):
            return outline
        opened: Outline = [first := plans[0].sentences[0]]
        taken = {n for n in first.said if brief.facts[n].field != self._topic}
        for one in outline:
            if isinstance(one, Bound) and (one.said & taken or (self._leans(one) and not _said(opened[-1:]))):
                one = frozenset(one.template.says)
            opened.append(one)
        return opened

    def completed(self, plan: Plan, brief: Brief, plain: PlainWording) -> Plan:
        """With what is still missing said plainly, where a corrected sentence would have said it."""
        missing, text = plan.missing(brief), Plan((), plan.score)
        outline = iter(self.outline(brief) if missing else [])
        for sentence in plan.sentences:
            gaps = takewhile(lambda one: not isinstance(one, Bound), outline) if sentence.is_corrected else ()
            fields = {field for gap in gaps if not isinstance(gap, Bound) for field in gap}
            if due := frozenset(n for n in missing - text.said if brief.facts[n].field in fields):
                text = plain.completed(text, brief, due)
            text = replace(text, sentences=(*text.sentences, sentence))
        text = plain.completed(text, brief, rest) if (rest := text.missing(brief)) else text
        return replace(text, sentences=tuple(replace(one, opens=bool(one.opens)) for one in text.sentences))

    def outline(self, brief: Brief) -> Outline:
        """Corrected sentences for the row, and in the place of each that does not suit it, its fields."""
        row = _Fitting(brief, self._peers)

        def merit(lesson: Lesson) -> tuple[bool, int, int]:
            own = [one for one in lesson.sentences if one.fields]
            said = {field for one in own if row.wordings(one.fields) for field in one.fields}
            return lesson.own_row.holds(brief.facts), len(said), -sum(not row.fits(one.needs) for one in own)

        for lesson in sorted(self.lessons, key=merit, reverse=True)[:TRIED]:
            if _said(outline := self._along(lesson, brief, row)):
                return self._with_an_opening(self._with_others(outline, brief, row), brief)
        return []

    def _along(self, lesson: Lesson, brief: Brief, row: "_Fitting") -> Outline:
        outline: Outline = []
        own_row, breaks = lesson.own_row.holds(brief.facts), False
        for one in lesson.sentences:
            breaks = breaks or bool(one.sentence.block and one.sentence.position)
            itself = one.is_usable and (own_row or not one.doubts) and row.fits(one.needs)
            offers = [*(() if own_row else row.wordings(one.fields)), *[(one, one.pieces)] * itself]
            alike = (offer for offer in offers if _place(offer[0]) == _place(one))
            found = next((b for peer, own in alike for b in self._bound(peer, own, brief, outline)), None)
            outline.append(replace(found, block=one.block, opens=breaks) if found else one.fields)
            breaks = breaks and not found
        return outline

    def _with_others(self, outline: Outline, brief: Brief, row: "_Fitting") -> Outline:
        """Other corrections may have sentences for what this one lacks."""
        for fields in sorted(self._peers, key=len, reverse=True):
            if fields.isdisjoint(brief.facts[n].field for n in _said(outline)):
                offers = (offer for offer in row.wordings(fields) if not _place(offer[0]))
                gaps = (
                    n for n, one in enumerate(outline) if n and not isinstance(one, Bound) and one & fields
                )
                at = next(gaps, len(outline))
                found = (b for one, own in offers for b in self._bound(one, own, brief, outline[:at]))
                outline[at:at] = islice(found, 1)
        return outline

    def _with_an_opening(self, outline: Outline, brief: Brief) -> Outline:
        """Where the editor's opening does not suit the row, other wording needs a fact to open with."""
        first, topic = outline[0], self._topic
        if isinstance(first, Bound) or not topic:
            return outline
        left = {brief.facts[n].field for n in brief.wanted - _said(outline)} - {topic}
        if left:
            return [frozenset(left & first or left), *outline[1:]]
        at, given = next((n, one) for n, one in enumerate(outline) if isinstance(one, Bound) and one.said)
        rest = outline[at + 1 :]
        leaning = [frozenset(s.template.says) for s in rest[:1] if isinstance(s, Bound) and self._leans(s)]
        opening = frozenset(given.template.says).union(*leaning)
        return outline[at:] if topic in opening else [opening, *rest[len(leaning) :]]

    def _leans(self, sentence: Bound) -> bool:
        return sentence.template.terms[0] in self._leaning

    def _bound(self, one: Taught, pieces: Pieces, brief: Brief, outline: Outline) -> Iterator[Bound]:
        template, before = (
            self._edits.revise(_template(pieces, one.block)),
            [s for s in outline if isinstance(s, Bound)],
        )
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


def _said(outline: Outline) -> frozenset[int]:
    return Plan(tuple(one for one in outline if isinstance(one, Bound))).said


def _place(one: Taught) -> str:
    """Only a sentence that opened a text can open one, and it can do nothing else. So too with a line."""
    return one.block or ("" if one.sentence.position else "opening")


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
