"""A row as the writer takes it in, and the account of the values that never reach a plan."""

from collections.abc import Hashable

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.facts import Data, Facts, Link, facts_of
from factloom.core.results import Result
from factloom.model.parts import Parts
from factloom.planning.roles import role_of
from factloom.writing.glance import Glance
from factloom.writing.passages import Passage
from factloom.writing.screening import Screen, Screened
from factloom.writing.shapes import Shapes
from factloom.writing.unused import set_apart, unused_columns

_GAVE_UP = "the search ran out of steps before it found the archive's wording for so many values"


class Shaped(Struct, gc=False):
    """The facts of a row, or of one `passage` of it, and their shape. A row of several passages has none.

    `unused` are the paths of the columns that no wording uses, and `screened` is what screening found.
    """

    facts: Facts
    shape: Hashable
    unused: tuple[str, ...] = ()
    screened: Screened | None = None
    passage: Passage | None = None


class Intake:
    def __init__(self, parts: Parts) -> None:
        self._parts, self._unused, self._screen = parts, unused_columns(parts), Screen(parts)
        self.shapes = Shapes(parts)
        self._glance = Glance(parts.profile.schema, self._screen, self.shapes)

    def read(self, data: Data) -> Shaped:
        used, unused = set_apart(data, self._unused) if self._unused else (data, ())
        if glance := self._glance.at(used):
            return Shaped(glance[0], glance[1], unused)
        screened = self._screen.screened(facts_of(used, self._parts.profile.schema))
        facts, remarkable = screened.facts, screened if screened.rejected or screened.warnings else None
        listed = self._parts.outline.places and any(fact.link is Link.ITEM for fact in facts)
        return Shaped(facts, None if listed else self.shapes.of(facts), unused, remarkable)

    def accounted(self, result: Result, row: Shaped, gave_up: bool = False) -> Result:
        """With the values that never reached a plan, and with what an editor should know of the row."""
        if not (row.screened or gave_up):
            return replace(result, context=tuple(sorted(result.context + row.unused)))
        screened = row.screened or Screened(row.facts)
        unsaid, context, reasons = [*result.unsaid], [*result.context, *row.unused], []
        for fact, reason in zip(screened.rejected, screened.reasons, strict=True):
            wanted = role_of(fact, row.facts, self._parts) == "required"
            (unsaid if wanted else context).append(fact.path)
            reasons += [reason] * wanted
        warnings = screened.warnings
        if result.text is None:
            reasons.append(_GAVE_UP if gave_up else result.reason or "")
        elif gave_up:
            warnings += (_GAVE_UP,)
        return replace(
            result,
            status="partial" if unsaid and result.text else result.status,
            unsaid=tuple(unsaid),
            context=tuple(sorted(context)),
            reason="; ".join(reasons) or None,
            warnings=warnings,
        )
