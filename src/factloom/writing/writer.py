"""From a row to its text: take it in → search → draw a plan → read it back → print → shorten.

The search is made once for each shape of row, and a plan is read back when it is first drawn. So most rows
are only taken in, drawn for and printed.
"""

from collections.abc import Container, Hashable, Sequence
from copy import copy
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from factloom.core.conditions import Indexed
from factloom.core.errors import InputError
from factloom.core.facts import Data, Facts, facts_of
from factloom.core.results import Options, Result, refusal
from factloom.core.rows import Row
from factloom.model.parts import Parts
from factloom.planning.plans import Brief, Plan
from factloom.surface.layout import Page
from factloom.surface.scripts import Surface
from factloom.writing.choosing import Chooser
from factloom.writing.documents import Documents
from factloom.writing.intake import Intake, Shaped
from factloom.writing.length import Length
from factloom.writing.own_wording import with_claims_read
from factloom.writing.planners import check_options
from factloom.writing.searching import Searcher

if TYPE_CHECKING:
    from factloom.writing.shelf import Shelf


class Writer:
    """Writes with one model and one set of options. Threads may share it.

    One that `shelves` its plans keeps them on disk, and starts from those that earlier ones kept.
    """

    def __init__(self, parts: Parts, options: Options, shelves: bool = False) -> None:
        check_options(options)
        self.shelves, self._shelf = shelves, _shelf_for(parts, options) if shelves else None
        parts = with_claims_read(parts)
        self.parts, self.options = parts, options
        self._intake = Intake(parts)
        self._chooser = chooser = Chooser(parts, self._intake.shapes)
        self._searcher = searcher = Searcher(parts, options, chooser, self._shelf)
        self._surface, self._page = Surface(parts), Page(parts.layout, options.layout)
        self._documents = Documents(parts, self._intake.shapes, chooser, searcher, self._surface, self._page)
        self._length = Length(parts, self._page, options) if options.max_words or options.max_chars else None
        self.taught = searcher.taught

    def varied(self, seed: int, explain: bool) -> "Writer":
        """A writer that shares this one's searches, on which neither option bears."""
        other = copy(self)
        other.options = replace(self.options, seed=seed, explain=explain)
        return other

    def write(self, data: Data, row_id: str = "1") -> Result:
        return self._written(self._taken_in(data), data, row_id)

    def write_all(self, rows: Sequence[Row]) -> list[Result]:
        """Step by step, not row by row: a processor runs short loops much faster than one long one."""
        taken = [self._taken_in(row.data) for row in rows]
        results = [self._written(one, row.data, row.id) for one, row in zip(taken, rows, strict=True)]
        if self._shelf:
            self._shelf.save()
        return results

    def alternatives(self, data: Data, count: int, row_id: str = "1") -> list[Result]:
        """The best distinct texts, best first; or the one refusal."""
        if count < 1:
            raise InputError(f"cannot give {count} texts", "count", "Ask for 1 or more.")
        first = self.write(data, row_id)
        if first.text is None or self._length:
            return [first]
        row = self._intake.read(data)
        if row.shape is None:
            others = (self._document(row, row_id, turn) for turn in range(2 * count))
            return list({result.text: result for result in others}.values())[:count]
        choice = self._searcher.afresh(row, count + count // 2)
        results: dict[str | None, Result] = {}
        for draft in choice.sound(choice.drafts, row.facts):
            result = draft.printed(self._page, self._surface, row.facts, row_id, self.options.explain)
            results.setdefault(result.text, self._intake.accounted(result, row, choice.gave_up))
        return list(results.values())[:count] or [first]

    def plan(self, data: Data) -> Plan | None:
        """The plan behind the text that `write` gives."""
        if isinstance(row := self._taken_in(data), InputError):
            return None
        if row.shape is None:
            return self._documents.plan(row.facts, self.options)
        _, draft = self._searcher.drawn(row, self.options.seed)
        return draft.plan if draft else None

    def facts(self, data: Data) -> Facts:
        return facts_of(data, self.parts.profile.schema)

    def shaped(self, data: Data) -> tuple[Facts, Hashable]:
        """The facts that a plan is made from, and their shape."""
        row = self._intake.read(data)
        return row.facts, row.shape

    def brief(self, facts: Facts) -> Brief:
        return self._chooser.brief(facts)

    def _taken_in(self, data: Data) -> Shaped | InputError:
        try:
            return self._intake.read(data)
        except InputError as error:
            return error.with_traceback(None)

    def _written(self, row: Shaped | InputError, data: Data, row_id: str) -> Result:
        if isinstance(row, InputError):
            return refusal(row_id, str(row))
        try:
            result = self._document(row, row_id) if row.shape is None else self._in_one_plan(row, row_id)
            if self._length and self._length.excess(result.text) and (plan := self.plan(data)):
                rewrite = partial(self.varied(self.options.seed, explain=True)._document, row, row_id)
                return self._length.shortened(result, plan, self.brief(Indexed.of(row.facts)), rewrite)
        except InputError as error:
            return refusal(row_id, str(error))
        return result

    def _in_one_plan(self, row: Shaped, row_id: str) -> Result:
        choice, draft = self._searcher.drawn(row, self.options.seed)
        if draft:
            result = draft.printed(self._page, self._surface, row.facts, row_id, self.options.explain)
        else:
            reason = choice.objection(row.facts) or self._chooser.why_not(row.facts)
            result = refusal(row_id, reason, *choice.left_out)
        if row.unused or row.screened or choice.gave_up:
            return self._intake.accounted(result, row, choice.gave_up)
        return result

    def _document(self, row: Shaped, row_id: str, turn: int = 0, dropped: Container[str] = ()) -> Result:
        return self._intake.accounted(
            self._documents.write(row.facts, row_id, self.options, turn, dropped), row
        )


def _shelf_for(parts: Parts, options: Options) -> "Shelf | None":
    from factloom.writing.shelf import Shelf, shelf_folder

    searching = options.method, options.variety, options.coverage_weight
    return Shelf(folder, parts.store, searching) if (folder := shelf_folder()) else None
