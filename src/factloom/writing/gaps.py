"""What a model cannot say of some rows, and the few rows whose texts would mend the most.

Every row is written, and each fact left unsaid is put down to a gap. A text for a row shows the model
all the gaps of that row, so choosing rows is a set cover, which is solved greedily.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

from factloom.core.conditions import OneOf
from factloom.core.facts import NAME, Data, Fact, Facts
from factloom.core.progress import Progress, silent
from factloom.core.results import Result
from factloom.core.rows import Row
from factloom.formats.records import BrokenRow
from factloom.writing.screening import Screen
from factloom.writing.writer import Writer

Cause = Literal["new-field", "no-wording", "new-value", "combination", "missing"]

EXPLANATIONS: Mapping[Cause, str] = {
    "new-field": "the archive has no such field",
    "no-wording": "the archive has the field, but no usable wording for it",
    "new-value": "no wording or format suits the value",
    "combination": "it can be said, but not among these other facts",
    "missing": "the row lacks it, and no text can begin without it",
}

_EXAMPLES, _VALUES_OF_A_FIELD, _SUGGESTIONS = 3, 20, 10
_REPORT_EVERY = 32
_ITEM = re.compile(r"\[\d+\]|\+i\d+")

# A field, the value at fault if it is one value, and the cause.
_Key = tuple[str, str | None, Cause]


class Gap(Struct, frozen=True):
    """`rows` counts the rows that it keeps from being complete, and `examples` has the ids of a few."""

    field: str
    value: str | None
    cause: Cause
    explanation: str
    rows: int
    examples: tuple[str, ...]


class Suggestion(Struct, frozen=True):
    """A row to write a text for. `gaps` are places in `Gaps.gaps`: those that no earlier row shows.

    `mends` counts the further rows, itself included, that then have no gap left.
    """

    id: str
    data: Data
    gaps: tuple[int, ...]
    mends: int


class Gaps(Struct, frozen=True):
    """`unusable` counts those of the refused rows that are broken or empty, which no text would mend.

    `context` counts the rows that leave out each context field: no gap, unless it failed to align.
    """

    rows: int
    complete: int
    partial: int
    refused: int
    unusable: int
    share_complete: float
    gaps: tuple[Gap, ...]
    write_next: tuple[Suggestion, ...]
    context: dict[str, int]


def find_gaps(writer: Writer, rows: Iterable[Row | BrokenRow], progress: Progress = silent) -> Gaps:
    """Rows stream: only one is kept for each distinct set of gaps."""
    diagnosis = _Diagnosis(writer)
    statuses: Counter[str] = Counter()
    context: Counter[str] = Counter()
    kinds: Counter[tuple[_Key, ...]] = Counter()
    first: dict[tuple[_Key, ...], Row] = {}
    counts: Counter[_Key] = Counter()
    examples: dict[_Key, list[str]] = {}
    for done, row in enumerate(rows):
        if not done % _REPORT_EVERY:
            progress("Trying the rows", done, 0)
        if isinstance(row, BrokenRow):
            statuses["refused"] += 1
            continue
        result = writer.write(row.data, row.id)
        statuses[result.status] += 1
        context.update({_ITEM.sub("", path) for path in result.context})
        if keys := diagnosis.of(row, result):
            kinds[keys] += 1
            first.setdefault(keys, row)
            counts.update(keys)
            for key in keys:
                if counts[key] <= _EXAMPLES:
                    examples.setdefault(key, []).append(row.id)
    places = {key: n for n, (key, _) in enumerate(counts.most_common())}
    total, complete = statuses.total(), statuses["complete"]
    return Gaps(
        total,
        complete,
        statuses["partial"],
        statuses["refused"],
        unusable=total - complete - kinds.total(),
        share_complete=complete / total if total else 0.0,
        gaps=tuple(Gap(*key, EXPLANATIONS[key[2]], counts[key], tuple(examples[key])) for key in places),
        write_next=_cover(kinds, first, places),
        context=dict(sorted(context.items())),
    )


def _cover(
    kinds: Counter[tuple[_Key, ...]], first: Mapping[tuple[_Key, ...], Row], places: Mapping[_Key, int]
) -> tuple[Suggestion, ...]:
    left = {kind: list(kind) for kind in kinds}
    chosen: list[Suggestion] = []
    while left and len(chosen) < _SUGGESTIONS:
        # A row is worth 1, shared among the gaps that it still has.
        worth: dict[_Key, float] = {}
        for kind, keys in left.items():
            for key in keys:
                worth[key] = worth.get(key, 0.0) + kinds[kind] / len(keys)
        best = max(left, key=lambda kind: sum(worth[key] for key in left[kind]))
        shown = left[best]
        after = {kind: [key for key in keys if key not in shown] for kind, keys in left.items()}
        mends = sum(kinds[kind] for kind, keys in after.items() if not keys)
        gaps = tuple(sorted(places[key] for key in shown))
        chosen.append(Suggestion(first[best].id, first[best].data, gaps, mends))
        left = {kind: keys for kind, keys in after.items() if keys}
    return tuple(chosen)


class _Diagnosis:
    def __init__(self, writer: Writer) -> None:
        self.writer, self.parts = writer, writer.parts
        self.screen = Screen(self.parts)
        self.added = {field for template in self.parts.edits.templates for field in template.says}
        self.values: dict[str, dict[str, str]] = {}

    def of(self, row: Row, result: Result) -> tuple[_Key, ...]:
        if result.status == "complete" or not (result.unsaid or result.context):
            return ()
        facts, paths = self.writer.facts(row.data), set(result.unsaid or result.context)
        unsaid = [n for n, fact in enumerate(facts) if fact.path in paths and fact.field != NAME]
        keys = list(dict.fromkeys(self._key(facts, n) for n in unsaid))
        if result.status == "refused":
            # Where nothing was said, most facts are not at fault.
            topic = self.parts.profile.topic
            causes = [key for key in keys if key[2] != "combination"]
            if self._lacks_topic(row, facts):
                causes.append((topic, None, "missing"))
            keys = causes or [key for key in keys if key[0] != topic] or keys
        return tuple(keys)

    def _lacks_topic(self, row: Row, facts: Facts) -> bool:
        """Whether a refused row would get a text if only it had the field that the texts are about."""
        topic = self.parts.profile.topic
        if topic in ("", NAME) or any(fact.field == topic for fact in facts):
            return False
        return self.writer.write({**row.data, topic: topic}).text is not None

    def _key(self, facts: Facts, n: int) -> _Key:
        fact = facts[n]
        field = self.parts.fields.get(fact.field)
        if field and self.screen.screened((fact,)).rejected:
            return fact.field, self._listed(fact), "new-value"
        if fact.field not in self.added and not (field and field.sayable):
            return fact.field, None, "no-wording" if field else "new-field"
        if self._has_wording(facts, n):
            return fact.field, None, "combination"
        return fact.field, self._listed(fact), "new-value"

    def _has_wording(self, facts: Facts, n: int) -> bool:
        """Whether any slot prints this value, or any wording is made for it."""
        fact, edits = facts[n], self.parts.edits
        field = self.parts.fields.get(fact.field)
        slots = [slot for slot in edits.slots if slot.field == fact.field]
        conditions = [condition for condition in edits.conditions if fact.field in condition.fields]
        if field:
            slots += field.parsed_slots()
            conditions += field.parsed_conditions()
        printed = (self.parts.speller.spell(slot, facts, (n,)) for slot in slots if not slot.derive)
        choices = (c for c in conditions if isinstance(c, OneOf) and c.field == fact.field)
        return any(printed) or any(choice.holds(facts, fact) for choice in choices)

    def _listed(self, fact: Fact) -> str | None:
        """The value as first seen; None once a field has too many to list."""
        seen = self.values.setdefault(fact.field, {})
        if len(seen) < _VALUES_OF_A_FIELD:
            seen.setdefault(fact.key, fact.value)
        return seen.get(fact.key)
