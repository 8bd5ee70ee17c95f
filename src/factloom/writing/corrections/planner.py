"""Plans a text from corrected sentences. A method's prose and the archive's lines say what they leave."""

from collections.abc import Iterable, Sequence
from itertools import groupby, takewhile

from msgspec.structs import replace

from factloom.core.bound import Bound
from factloom.core.facts import NAME
from factloom.methods.plain import PlainWording
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan, Planner
from factloom.writing.corrections.lessons import HEADS, in_force, leaning_words
from factloom.writing.corrections.outlines import Outline, TaughtOutliner, said_in
from factloom.writing.lines import Lines


class TaughtPlanner:
    def __init__(self, parts: Parts, lines: Lines) -> None:
        self.lessons, self._lines, self._topic = in_force(parts).all, lines, parts.profile.topic
        self._outliner = TaughtOutliner(self.lessons, parts)
        self._leaning = leaning_words(parts.language.grammar)
        sentences = [one for lesson in self.lessons for one in lesson.sentences]
        # The archive's headlines, headings and paragraphs stand in only where corrected texts have some.
        self._blocks = {one.block for one in sentences}
        self._breaks = any(one.breaks and not one.block for one in sentences)
        self._bulleted = {field for one in sentences if one.block == "bullet" for field in one.fields}

    def outline(self, brief: Brief) -> Outline:
        head, body = _headline_apart(self._outliner.outline(brief))
        return [*head, *self._with_an_opening(body, brief)]

    def plans(self, brief: Brief, count: int, method: Planner) -> list[Plan]:
        """There are none if no correction bears on the row."""
        if not said_in(outline := self.outline(brief)):
            return []
        (head, outline), prose = _headline_apart(outline), self._lines.prose(brief)
        if outline and not isinstance(outline[0], Bound) and brief.opens:
            outline = self._opened_by(method.plans(prose, 1), outline, brief)
        names = {n for n, fact in enumerate(brief.facts) if fact.field in (self._topic, NAME)}
        # The prose may say again what the headline says.
        once = {n for line in head for n in line.said if brief.facts[n].field not in _gaps(outline)}
        left = set(prose.wanted - said_in(outline) - names - once)
        outline = [*outline, frozenset(brief.facts[n].field for n in left)]
        stretches: list[list[tuple[Bound, ...]]] = []
        for written, run in groupby(outline, lambda one: isinstance(one, Bound)):
            items = list(run)
            if written:
                stretches.append([tuple(one for one in items if isinstance(one, Bound))])
            elif facts := frozenset(n for n in left if brief.facts[n].field in _gaps(items)):
                opens, named = brief.opens and not stretches, frozenset(names & brief.wanted)
                wanted, optional = (facts | named, frozenset[int]()) if opens else (facts, named)
                gap = replace(brief, wanted=wanted, optional=optional, opens=opens, closes=False)
                found = method.plans(gap, count)
                stretches.append([plan.sentences for plan in found if plan.said == found[0].said] or [()])
                left -= found[0].said if found else set()
        stretches.insert(0, [tuple(head)])
        if not any(one.is_corrected for own in stretches for one in own[0]):
            return []
        turns = range(min(count, max(map(len, stretches))))
        return [Plan(tuple(s for own in stretches for s in own[n % len(own)]), -n) for n in turns]

    def completed(self, plan: Plan, brief: Brief, plain: PlainWording) -> Plan:
        """With what is still missing said plainly or in bullets, where a corrected text would have it."""
        missing, text = plan.missing(brief), Plan((), plan.score)
        bullets = [one for one in self._usual(plan, brief) if one.block == "bullet" and one.said & missing]
        in_prose = missing & self._lines.prose(brief).wanted
        outline = iter(self.outline(brief) if missing else [])
        for sentence in plan.sentences:
            gaps = takewhile(lambda one: not isinstance(one, Bound), outline) if sentence.is_corrected else ()
            fields = _gaps(gaps)
            if due := frozenset(n for n in in_prose - text.said if brief.facts[n].field in fields):
                text = plain.completed(text, brief, due)
            here = [one for one in bullets if self._bulleted & fields & {*one.template.says}]
            bullets = [one for one in bullets if one not in here]
            text = replace(text, sentences=(*text.sentences, *here, sentence))
        text = plain.completed(text, brief, rest) if (rest := in_prose - text.said) else text
        sentences = self._with_heads((*text.sentences, *bullets), brief)
        if not self._breaks:
            sentences = [replace(one, opens=bool(one.opens)) for one in sentences]
        return replace(text, sentences=tuple(sentences))

    def _usual(self, plan: Plan, brief: Brief) -> tuple[Bound, ...]:
        """The plan as the archive would set it out, with its own headline and headings."""
        body = tuple(one for one in plan.sentences if one.block not in HEADS)
        return self._lines.around([Plan(body)], brief)[0].sentences

    def _with_heads(self, sentences: tuple[Bound, ...], brief: Brief) -> list[Bound]:
        """The archive's headline and headings take the place of corrected ones that do not suit the row."""
        usual = self._usual(Plan(sentences), brief)
        text = [one for one in usual[:1] if one.block == "headline" and one.block in self._blocks]
        text = [] if sentences[0].block == "headline" else text
        over = _headings_over(usual, sentences) if "heading" in self._blocks else {}
        for one in sentences:
            if one in over and not (text and text[-1].block == "heading"):
                text.append(over[one])
            text.append(one)
        return text

    def _opened_by(self, plans: Sequence[Plan], outline: Outline, brief: Brief) -> Outline:
        """A method can seldom open with any facts that are left. So it opens as it would have anyway."""
        if not (plans and plans[0].sentences):
            return outline
        opened: Outline = [first := plans[0].sentences[0]]
        taken = {n for n in first.said if brief.facts[n].field != self._topic}
        # Facts that were only moved up to open with go back to their places.
        for one in (frozenset(_gaps(outline[:1]) - _gaps(outline[1:])), *outline[1:]):
            adrift = not said_in(opened[-1:])
            if isinstance(one, Bound) and (one.said & taken or (adrift and self._leans(one))):
                one = frozenset(one.template.says)
            opened.append(one)
        return opened

    def _with_an_opening(self, outline: Outline, brief: Brief) -> Outline:
        """Where the editor's opening does not suit the row, other wording needs a fact to open with."""
        if not (self._topic and brief.opens and said_in(outline)) or isinstance(outline[0], Bound):
            return outline
        wanted = self._lines.prose(brief).wanted
        if left := {brief.facts[n].field for n in wanted - said_in(outline)} - {self._topic}:
            gaps = (left & one for one in outline if not isinstance(one, Bound))
            return [frozenset(next(filter(None, gaps), left)), *outline[1:]]
        at, given = next((n, one) for n, one in enumerate(outline) if isinstance(one, Bound) and one.said)
        rest = outline[at + 1 :]
        leaning = [frozenset(s.template.says) for s in rest[:1] if isinstance(s, Bound) and self._leans(s)]
        opening = frozenset(given.template.says).union(*leaning)
        return outline[at:] if self._topic in opening else [opening, *rest[len(leaning) :]]

    def _leans(self, sentence: Bound) -> bool:
        return sentence.template.terms[0] in self._leaning


def _headline_apart(outline: Outline) -> tuple[list[Bound], Outline]:
    head = [one for one in outline[:1] if isinstance(one, Bound) and one.block == "headline"]
    return head, outline[len(head) :]


def _gaps(outline: Iterable[Bound | frozenset[str]]) -> set[str]:
    return {field for one in outline if not isinstance(one, Bound) for field in one}


def _headings_over(usual: Sequence[Bound], text: Sequence[Bound]) -> dict[Bound, Bound]:
    """Each heading of the `usual` text, by the first sentence under it; none if the `text` mixes sections."""
    sections: dict[Bound, Bound | None] = {}
    heading = None
    for one in usual:
        heading = one if one.block == "heading" else heading
        sections[one] = heading
    body = (one for one in text if one.block not in HEADS)
    runs = [(next(run), heading) for heading, run in groupby(body, sections.get)]
    headed = [(first, heading) for first, heading in runs if heading]
    in_order = all(heading for _, heading in runs[1:]) and len({*dict(headed).values()}) == len(headed)
    return dict(headed) if in_order else {}
