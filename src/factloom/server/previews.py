"""What an edit would do, found before it is saved by writing some rows with it and without."""

import time
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import product

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.errors import InputError
from factloom.core.facts import Facts, facts_of
from factloom.core.results import Options, Result
from factloom.core.rows import Row
from factloom.model.edits.lines import Problem
from factloom.model.kept_rows import kept_rows
from factloom.model.stale_edits import idle, overreaching
from factloom.server.views import TemplatePiece, pieces_of
from factloom.server.workspace import Snapshot
from factloom.writing.corrections.understanding import Understanding, understanding_of
from factloom.writing.own_wording import unsettled

# The editor is waiting, so no further row is begun after this many seconds.
_PATIENCE = 1.5
# Alternatives need a search of their own for every row.
_ROWS_FOR_ALTERNATIVES = 10
_ROWS_COMPARED = 1000
_SAMPLES, _ALTERNATIVES = 3, 8


class BeforeAndAfter(Struct, frozen=True):
    before: Result
    after: Result


class RowsTried(Struct, frozen=True):
    """Of the rows `tried`, those `changed`: in their text or, if `alternatives`, only in those.

    `own` tells that they are the editor's rows in hand, of which there was no time for the `untried`.
    """

    tried: int = 0
    changed: int = 0
    samples: tuple[BeforeAndAfter, ...] = ()
    own: bool = False
    alternatives: bool = False
    untried: int = 0


class Preview(Struct, frozen=True):
    """`understood` has each new sentence of the editor's with the claims that were read in it."""

    trial: RowsTried
    understood: list[list[TemplatePiece]] = []
    cautions: list[str] = []
    correction: Understanding | None = None


class EditEffect:
    """A model before and after an edit. `rows` are those that the editor has in hand."""

    def __init__(self, old: Snapshot, new: Snapshot, rows: Sequence[Row], options: Options) -> None:
        self._old, self._new, self._rows, self._options = old, new, rows, options
        fields = {fact.field for row in rows for fact in _facts(row)}
        self._unsafe = _added([*_unsafe(old)], [*_unsafe(new)])
        self._idle = _added(idle(old.edits, old.parts, fields), idle(new.edits, new.parts, fields))

    def refuse_if_wrong(self) -> None:
        """Raises if the edit could print what is false, has a slip, or matches nothing."""
        for problem in self._unsafe + self._idle:
            if problem in self._unsafe or problem.is_near_miss or not self.trial.changed:
                raise InputError(problem.cause, fix=problem.fix)

    def preview(self) -> Preview:
        known = set(self._old.edits.fresh)
        sentences = (own for own in self._new.edits.fresh if own not in known)
        cautions = [f"{p.cause[0].upper()}{p.cause[1:]}. {p.fix}" for p in self._unsafe + self._idle]
        pieces = [pieces_of(own, self._new.parts) for own in sentences]
        taught = self._new.writer(self._options).taught if self._corrected else None
        read = understanding_of(taught.lessons[0], self._new.parts.fields) if taught else None
        return Preview(self.trial, pieces, cautions, read)

    @cached_property
    def _corrected(self) -> list[Facts]:
        """The row of the correction that this edit adds, if it adds one."""
        old = [replace(one, line=0) for one in self._old.file.corrections]
        added = (one for one in self._new.file.corrections[-1:] if replace(one, line=0) not in old)
        return [facts_of(one.row) for one in added]

    def _likest_first(self, rows: list[Row]) -> list[Row]:
        """There is time to write only some rows. Those that share the rare traits come first."""
        if not self._corrected or not (taught := self._new.writer(self._options).taught):
            return rows
        facts, likeness = [_facts(row) for row in rows[:_ROWS_COMPARED]], [0.0] * len(rows)
        for need in dict.fromkeys(need for one in taught.lessons[0].sentences for need in one.needs):
            for n in (sharing := [n for n, own in enumerate(facts) if need.holds(own)]):
                likeness[n] += 1 / len(sharing)
        return [rows[n] for n in sorted(range(len(rows)), key=lambda n: -likeness[n])]

    @cached_property
    def trial(self) -> RowsTried:
        """The first in which anything changes: the rows in hand, the archive's, or their alternatives."""
        others = [row for row in self._rows if _facts(row) not in self._corrected]
        sets = ((True, self._likest_first(others)), (False, kept_rows(self._old.parts.store)))
        unchanged = 0
        for alternatives, (own, rows) in product((False,) if self._corrected else (False, True), sets):
            pairs = list(_tried(self._old, self._new, rows, self._options, alternatives))
            if changed := [pair for pair in pairs if pair]:
                samples, untried = tuple(changed[:_SAMPLES]), len(rows) - len(pairs)
                return RowsTried(len(pairs), len(changed), samples, own, alternatives, untried * own)
            unchanged += 0 if alternatives else len(pairs)
        return RowsTried(unchanged)


def _tried(
    old: Snapshot, new: Snapshot, rows: Sequence[Row], options: Options, alternatives: bool
) -> Iterator[BeforeAndAfter | None]:
    writers = old.writer(options), new.writer(options)
    deadline = 0.0
    for row in rows[:_ROWS_FOR_ALTERNATIVES] if alternatives else rows:
        before, after = (
            writer.alternatives(row.data, _ALTERNATIVES, row.id)
            if alternatives
            else [writer.write(row.data, row.id)]
            for writer in writers
        )
        lost, gained = _only_in(before, after), _only_in(after, before)
        yield BeforeAndAfter((lost or before)[0], (gained or after)[0]) if lost or gained else None
        # The first row also loads the model, which tells nothing of how long the others will take.
        deadline = deadline or time.monotonic() + _PATIENCE
        if time.monotonic() > deadline:
            return


def _only_in(results: list[Result], others: list[Result]) -> list[Result]:
    seen = {(other.text, other.status) for other in others}
    return [result for result in results if (result.text, result.status) not in seen]


def _facts(row: Row) -> Facts:
    try:
        return facts_of(row.data)
    except InputError:
        return ()


def _unsafe(snapshot: Snapshot) -> Iterator[Problem]:
    yield from overreaching(snapshot.edits, snapshot.parts)
    yield from unsettled(snapshot.parts, snapshot.edits)


def _added(before: list[Problem], after: list[Problem]) -> list[Problem]:
    known = {problem.cause for problem in before}
    return [problem for problem in after if problem.cause not in known]
