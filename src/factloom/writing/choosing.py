"""Chooses what to say of a row: the brief that every method is given."""

from collections.abc import Container
from functools import cache, partial

from factloom.core.facts import NAME, Facts
from factloom.core.templates import Slot
from factloom.model.edits.records import Say
from factloom.model.parts import Parts
from factloom.planning.plans import Brief
from factloom.planning.roles import is_told, role_of
from factloom.writing.passages import Passage
from factloom.writing.shapes import Shapes


class Chooser:
    def __init__(self, parts: Parts, shapes: Shapes) -> None:
        self._parts, self._shapes = parts, shapes

    def roles(self, facts: Facts) -> list[Say]:
        """The rule for a list is tested once for each item."""
        told: dict[tuple[str, ...], bool] = {}
        for fact in facts:
            if fact.entities not in told:
                told[fact.entities] = is_told(fact, facts, self._parts)
        return [role_of(fact, facts, self._parts) if told[fact.entities] else "never" for fact in facts]

    def brief(self, facts: Facts, passage: Passage | None = None) -> Brief:
        roles = passage.roles if passage else self.roles(facts)
        return Brief(
            facts,
            wanted=frozenset(n for n, role in enumerate(roles) if role == "required"),
            optional=frozenset(n for n, role in enumerate(roles) if role == "optional"),
            known=tuple(map(self._shapes.known, facts)),
            spells=cache(partial(self._spells, facts)),
            opens=not passage or passage.opens,
            closes=not passage or passage.closes,
            goes_on=bool(passage and passage.goes_on),
            stale=passage.stale if passage else "",
            follows=bool(passage and passage.follows),
        )

    def _spells(self, facts: Facts, slot: Slot, fills: tuple[int, ...]) -> bool:
        speller = self._parts.speller
        return not speller.can_fail(slot) or speller.spell(slot, facts, fills) is not None

    def objection(self, facts: Facts) -> str | None:
        """Why no text should be tried for this row, if there is a reason."""
        if not facts:
            return "the row has no values"
        profile = self._parts.profile
        if profile.plain and self._lacks_subject(facts, share=1.0):
            return f"the row has no '{profile.topic}', which every text of the archive is about"
        return None

    def why_not(self, facts: Facts) -> str:
        """Why a row got no plan."""
        fields = {fact.field for fact in facts} - {NAME}
        if fields and not fields & self._parts.fields.keys():
            return f"the archive has none of this row's fields ({', '.join(sorted(fields)[:5])})"
        if facts and self._lacks_subject(facts, share=0.9):
            topic = self._parts.profile.topic
            return f"the row has no '{topic}', and the archive has no true way to begin without it"
        return (
            self.objection(facts) or "the archive has no wording that is true of this row's fields and values"
        )

    def _lacks_subject(self, facts: Facts, share: float) -> bool:
        """Whether the row lacks the subject that this share of the archive's rows have."""
        profile = self._parts.profile
        if profile.topic in ("", NAME) or any(fact.field == profile.topic for fact in facts):
            return False
        return self._parts.fields[profile.topic].rows >= share * profile.texts


def left_out(
    facts: Facts, wanted: Container[int], said: Container[int]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The paths of the facts not said: those that were wanted, and those that are context."""
    left = [(n, fact.path) for n, fact in enumerate(facts) if n not in said and fact.field != NAME]
    unsaid = tuple(path for n, path in left if n in wanted)
    return unsaid, tuple(path for n, path in left if n not in wanted)
