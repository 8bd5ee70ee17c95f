"""Writes a row with lists of records passage by passage, each with a shape and a search of its own."""

from collections import defaultdict, deque
from collections.abc import Container, Mapping, Sequence
from functools import cached_property
from itertools import islice

from msgspec.structs import replace

from factloom.core.conditions import Indexed
from factloom.core.facts import Fact, Facts
from factloom.core.results import Options, Result, refusal
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.planning.mentions import is_subject
from factloom.planning.plans import Plan
from factloom.surface.layout import Page, Printed
from factloom.surface.scripts import Surface
from factloom.writing.choosing import Chooser, left_out
from factloom.writing.drafts import Choice, Draft
from factloom.writing.intake import Shaped
from factloom.writing.passages import Outliner, Passage
from factloom.writing.searching import Searcher
from factloom.writing.shapes import Shapes

# Other wording is taken for the sake of a change only if it is at most e⁴ times less likely.
_WORTH_A_CHANGE = 4.0


class Documents:
    def __init__(
        self, parts: Parts, shapes: Shapes, chooser: Chooser, searcher: Searcher, surface: Surface, page: Page
    ) -> None:
        self._parts, self._shapes, self._chooser, self._searcher = parts, shapes, chooser, searcher
        self._surface, self._page = surface, page

    def write(
        self, facts: Facts, row_id: str, options: Options, turn: int = 0, dropped: Container[str] = ()
    ) -> Result:
        """The text in its wording of this `turn`, less the facts at the paths `dropped`."""
        row = Indexed.of(facts)
        roles = self._chooser.roles(row)
        kept: list[Say] = ["never" if f.path in dropped else role for f, role in zip(row, roles, strict=True)]
        drafts, explain = list(self._drafts(row, kept, options, turn)), options.explain
        namesakes = _namesakes(row, self._parts.profile.cast.naming)
        printed = [one for draft, part in drafts for one in self._printed(draft, part, namesakes, explain)]
        said = {part.places[n] for draft, part in drafts for n in draft.plan.said}
        unsaid, context = left_out(row, {n for n, role in enumerate(roles) if role == "required"}, said)
        if not printed:
            return refusal(row_id, self._chooser.why_not(facts), unsaid, context)
        text, spans = self._page.set(printed)
        result = Result(row_id, text, "partial" if unsaid else "complete", unsaid, context, None)
        return (
            replace(result, spans=spans, notes=dict(drafts[0][0].plan.notes) or None) if explain else result
        )

    def plan(self, facts: Facts, options: Options) -> Plan:
        row = Indexed.of(facts)
        drafts = self._drafts(row, self._chooser.roles(row), options)
        return Plan(tuple(one.among(part.places) for draft, part in drafts for one in draft.plan.sentences))

    def _printed(self, draft: Draft, passage: Passage, namesakes: Facts, explain: bool) -> list[Printed]:
        facts = (*passage.facts, *namesakes) if namesakes else passage.facts
        first, *rest = draft.sentences(self._surface, facts, explain)
        return [first if passage.paragraph is None else replace(first, opens=passage.paragraph), *rest]

    def _drafts(
        self, row: Indexed, roles: Sequence[Say], options: Options, turn: int = 0
    ) -> list[tuple[Draft, Passage]]:
        waiting = deque(() if self._chooser.objection(row) else self._outliner.passages(row, roles))
        around, done = self._shapes.of_row(row), list[tuple[Draft, Passage]]()
        # When each opening word was last used.
        used: dict[str, int] = {}

        def drafted(part: Passage) -> Draft | None:
            setting = part.roles, part.hoped, part.opens, part.closes, part.goes_on, part.stale, part.follows
            shaped = Shaped(part.facts, (self._shapes.of(part.facts), around, setting), passage=part)
            choice, drawn = self._searcher.drawn(shaped, options.seed)
            first = choice.drafts.index(drawn) if drawn and options.variety else 0
            return drawn and _freshest(choice, part.facts, first + turn, used)

        while waiting:
            part = waiting.popleft()
            part = replace(part, goes_on=True) if done and self._goes_on(*done[-1], part) else part
            draft = drafted(part)
            if draft and (word := _openings(draft)[0]) in used:
                other = drafted(replace(part, stale=word))
                fresher = other and used.get(_openings(other)[0], -1) < used[word]
                draft = other if other and fresher and draft.plan.said <= other.plan.said else draft
            if part.instead and not (draft and part.hoped <= draft.plan.said):
                waiting.extendleft(reversed(part.instead))
            elif draft:
                used |= dict.fromkeys(_openings(draft), len(done))
                done.append((draft, part))
        return done

    def _goes_on(self, draft: Draft, before: Passage, passage: Passage) -> bool:
        """Whether the passage follows a sentence about the topic, in the same paragraph."""
        last, topic = draft.plan.sentences[-1], self._parts.profile.topic
        apart = self._parts.layout.has_paragraphs if passage.paragraph is None else passage.paragraph
        subjects = (fact for fact in before.facts if fact.field == topic and not fact.entities)
        return not (apart or last.block) and any(is_subject(fact, last, before.facts) for fact in subjects)

    @cached_property
    def _outliner(self) -> Outliner:
        return Outliner(self._parts)


def _namesakes(row: Facts, naming: Container[str]) -> Facts:
    """Two names for each last word that several share. Beside them, no passage can shorten one to it."""
    names: dict[str, dict[str, None]] = defaultdict(dict)
    for fact in (fact for fact in row if fact.field in naming):
        names[fact.key.rpartition(" ")[2]][fact.value] = None
    return tuple(Fact("", "", name) for own in names.values() if len(own) > 1 for name in islice(own, 2))


def _freshest(choice: Choice, facts: Facts, first: int, used: Mapping[str, int]) -> Draft:
    """Of the likely drafts, the one whose opening has rested longest; among those, the next from `first`."""
    first %= len(choice.drafts)
    drafts = choice.drafts[first:] + choice.drafts[:first]
    own = next(choice.sound(drafts, facts))
    likely = (draft for draft in drafts if draft.plan.score > own.plan.score - _WORTH_A_CHANGE)
    return next(
        choice.sound(
            sorted(likely, key=lambda draft: max(used.get(word, -1) for word in _openings(draft))), facts
        )
    )


def _openings(draft: Draft) -> list[str]:
    """The first word of each sentence that is no slot."""
    return [next(filter(str.isalpha, sentence.template.terms), "") for sentence in draft.plan.sentences]
