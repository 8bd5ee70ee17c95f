"""Turns corrected texts into edits, and tells which rows are most worth correcting next."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Sequence
from contextlib import suppress
from functools import cache, partial
from itertools import combinations

from msgspec import Struct, to_builtins

from factloom.core.bound import Bound
from factloom.core.errors import InputError
from factloom.core.facts import Data, Facts
from factloom.core.values import as_number, text_of
from factloom.model.edits.records import Correction
from factloom.model.edits.writing import Add, Change, Remove
from factloom.model.parts import Parts
from factloom.planning.plans import Plan
from factloom.writing.corrections.lessons import Lessons
from factloom.writing.corrections.reading import CONTRARY
from factloom.writing.corrections.traits import Trait, are_comparable
from factloom.writing.writer import Writer

_AT = ("corrections",)
# Enough to tell the common kinds of row from the rare, while an editor waits.
_ROWS_WEIGHED = 300


class CorrectedText(Struct, frozen=True):
    """`keep` names fields that the text lacks, but that other texts should still say; None keeps them all."""

    data: Data
    text: str
    vouched: tuple[str, ...] = ()
    keep: tuple[str, ...] | None = ()


def changes_for(texts: Sequence[CorrectedText], writer: Writer) -> list[Change]:
    """A row has one correction, so a new one displaces the old."""
    asked = {repr(sorted(_stored(one.data).items())): one for one in texts}.values()
    new = [Correction(_stored(one.data), _checked(one), (), one.vouched) for one in asked]
    old = writer.parts.edits.file.corrections
    rows = [one.row for one in new]
    changes: list[Change] = [Remove(_AT, n) for n in reversed(range(len(old))) if old[n].row in rows]
    for one, lesson in zip(asked, Lessons(writer.parts, [*old, *new]).all[len(new) - 1 :: -1], strict=True):
        doubts = [doubt for sentence in lesson.sentences for doubt in sentence.doubts]
        # A mistyped value is not a deleted one.
        slipped = any(doubt.reason == CONTRARY or any(map(str.isdigit, doubt.words)) for doubt in doubts)
        deleted = [] if slipped or one.keep is None else _deleted(lesson.untold, one, writer)
        entry = {"text": lesson.correction.text, "row": lesson.correction.row}
        lists = {"leaves_out": deleted, "vouched": list(one.vouched)}
        changes.append(Add(_AT, entry | {key: names for key, names in lists.items() if names}))
    return changes


def _checked(one: CorrectedText) -> str:
    if not isinstance(one.text, str) or not any(map(str.isalnum, one.text)):
        raise InputError("the corrected text has no words", fix="Give the text as it should be published.")
    if not _stored(one.data):
        raise InputError("the row has no values", fix="Give the row that the text was written for.")
    return one.text.replace("\r\n", "\n").strip()


def _deleted(untold: Sequence[str], one: CorrectedText, writer: Writer) -> list[str]:
    plan = writer.plan(one.data)
    said = {field for sentence in plan.sentences for field in sentence.template.says} if plan else set()
    said.update(field for field in untold if field in writer.parts.edits.taught_roles)
    kept = {writer.parts.profile.topic, *(one.keep or ())}
    return [field for field in untold if field in said - kept]


def _stored(data: Data) -> dict[str, object]:
    """As TOML can hold it: every value as the text that a fact would have."""

    def plain(value: object) -> object:
        if isinstance(value, dict):
            return {str(key): one for key, inner in value.items() if (one := plain(inner))}
        return list(filter(None, map(plain, value))) if isinstance(value, list | tuple) else text_of(value)

    return dict(to_builtins(plain(dict(data))))


def most_instructive(rows: Sequence[Data], writer: Writer, count: int) -> list[tuple[int, int]]:
    """The places of rows that corrections do not yet cover, each with how many rows lack something it has."""
    wants: dict[int, set[Hashable]] = {}
    untaught: dict[Hashable, set[str]] = {}
    comparable = cache(partial(are_comparable, parts=writer.parts))
    for place, data in enumerate(rows[:_ROWS_WEIGHED]):
        with suppress(InputError):
            facts, shape = writer.shaped(data)
            if shape not in untaught:
                untaught[shape] = _untaught(facts, writer)
            wants[place] = set(_kinds(facts, untaught[shape], writer.parts, comparable))
    demand = Counter(want for own in wants.values() for want in own)
    chosen: list[tuple[int, int]] = []
    while wants and len(chosen) < count:
        best = max(wants, key=lambda place: sum(demand[want] for want in wants[place]))
        if not (met := {want for want in wants[best] if demand.pop(want, 0)}):
            break
        chosen.append((best, sum(not met.isdisjoint(own) for own in wants.values())))
    return chosen


def _untaught(facts: Facts, writer: Writer) -> set[str]:
    """The fields that no corrected sentence says of the row."""
    brief = writer.brief(facts)
    outline = writer.taught.outline(brief) if writer.taught else []
    missing = Plan(tuple(one for one in outline if isinstance(one, Bound))).missing(brief)
    return {facts[n].field for n in missing if not facts[n].entities}


def _kinds(
    facts: Facts, fields: set[str], parts: Parts, comparable: Callable[[str, str], bool]
) -> Iterator[Hashable]:
    """Those fields, and what kind of row this is in each."""
    numbers = sorted({fact.field for fact in facts if as_number(fact.value) is not None}) if fields else []
    traits = [Trait("sign", field) for field in numbers]
    traits += [Trait("plural", field, parts.profile.language) for field in numbers]
    traits += [Trait("order", *pair) for pair in combinations(numbers, 2) if comparable(*pair)]
    traits += [Trait("value", f.name) for f in parts.fields.values() if f.closed and f.kind != "number"]
    yield from fields
    yield from ((trait, trait.answer(facts)) for trait in traits if fields & {trait.field, trait.other})
