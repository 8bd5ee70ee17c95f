"""What was understood of a correction, in words that an editor can check."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from itertools import groupby

from msgspec import Struct

from factloom.core.conditions import Among, Call, Compare, Condition, Constant, Either, Feature, OneOf, Term
from factloom.model.records import Field
from factloom.writing.corrections.doubting import DoubtedWords
from factloom.writing.corrections.lessons import Lesson, Taught
from factloom.writing.corrections.traits import OPERATOR_FOR

_TURNED = str.maketrans("<>", "><")
_FORMS = {"one": "singular", "other": "plural"}
# A field that the archive never has this low is in no danger of being zero or one.
_PLAINLY_MANY = 10
_SIGNS = {"<": "below", ">": "above", "=": "equal to", "<=": "at most", ">=": "at least", "!=": "other than"}


class ReadWords(Struct, frozen=True, omit_defaults=True):
    """Words of the text, which may give the value of a `field`."""

    text: str
    field: str = ""


class SentenceRead(Struct, frozen=True):
    """It serves other rows `only_where` all of these hold; or none, if there is an `obstacle`."""

    stretches: list[ReadWords]
    only_where: list[str]
    obstacle: str


class Understanding(Struct, frozen=True):
    """How a corrected text was read. Of the fields that are `not_said`, like rows lose those `left_out`."""

    sentences: list[SentenceRead]
    doubts: list[DoubtedWords]
    not_said: list[str]
    left_out: list[str]

    def __str__(self) -> str:
        lines = []
        for one in self.sentences:
            lines.append("".join(f"[{s.text}: {s.field}]" if s.field else s.text for s in one.stretches))
            notes = [one.obstacle] if one.obstacle else [f"only where {test}" for test in one.only_where]
            lines += (f"    {note}" for note in notes)
        lines += (f'"{doubt.words}": {doubt.reason}' for doubt in self.doubts)
        return "\n".join([*lines, *(f"{field} is left out of like rows" for field in self.left_out)])


def understanding_of(lesson: Lesson, fields: Mapping[str, Field]) -> Understanding:
    return Understanding(
        [_read(one, fields) for one in lesson.sentences],
        list(dict.fromkeys(doubt for one in lesson.sentences for doubt in one.doubts)),
        list(lesson.untold),
        lesson.telling.left_out,
    )


def _read(one: Taught, fields: Mapping[str, Field]) -> SentenceRead:
    tests = (_in_words(test) for test in _simplest(one.needs) if not _goes_without_saying(test, fields))
    obstacle = "used for this row alone" if one.doubts else ""
    if not one.is_usable:
        obstacle = (
            "not used: it tells of the items of a list" if one.itemised else "not used: it seems untrue"
        )
    return SentenceRead(list(_stretches(one)), list(dict.fromkeys(filter(None, tests))), obstacle)


def _stretches(one: Taught) -> Iterator[ReadWords]:
    sentence = one.sentence
    given = {at: piece.says for at, piece in enumerate(one.pieces)}
    given |= {at: " and ".join((slot.field, *slot.others)) for at, slot in sentence.template.slots()}
    for field, run in groupby(given, given.get):
        places = list(run)
        start, end = places[0], places[-1] + 1
        if start and not sentence.template.tokens[start].glued:
            yield ReadWords(" ")
        yield ReadWords(sentence.written(start, end), field or "")


def _simplest(needs: Sequence[Condition]) -> Iterator[Condition]:
    """All that is asked of two things as one comparison, and without "or the row lacks it"."""
    outcomes: dict[tuple[Feature, Feature], set[str]] = {}
    for test in (need.options[0][0] if isinstance(need, Either) else need for need in needs):
        if not isinstance(test, Compare):
            yield test
            continue
        own = next(own for own, sign in OPERATOR_FOR.items() if sign == test.sign)
        if (test.right, test.left) in outcomes:
            outcomes[test.right, test.left] &= set(own.translate(_TURNED))
        else:
            outcomes.setdefault((test.left, test.right), set(own)).intersection_update(own)
    yield from (Compare(a, OPERATOR_FOR["".join(sorted(own))], b) for (a, b), own in outcomes.items() if own)


def _goes_without_saying(test: Condition, fields: Mapping[str, Field]) -> bool:
    """Nobody needs telling that a price is above zero."""
    field = fields.get(test.fields[0])
    many = bool(field and field.span and Decimal(field.span[0]) > _PLAINLY_MANY)
    if isinstance(test, Among):
        return len(test.values) > 1 or (many and test.values != ("one",))
    return isinstance(test, Compare) and (test.sign, test.right) == (">", Constant(Decimal(0))) and many


def _in_words(test: Condition) -> str:
    match test:
        case Compare(left, sign, right):
            return f"{_named(left)} is {_SIGNS[sign]} {_named(right)}"
        case OneOf(field, values):
            return f"{field} is " + " or ".join(f"“{value}”" for value in values)
        case Among(Call("plural", (number, _)), values):
            return f"{_named(number)} takes the {_FORMS.get(values[0], 'same plural')}"
    return str(test)


def _named(feature: Feature) -> str:
    match feature:
        case Term(field):
            return field
        case Call("abs" | "count" | "round" as name, (inner, *_)):
            lead = {"abs": "the size of", "count": "the number of", "round": "the rounded figure for"}[name]
            return f"{lead} {_named(inner)}"
    return str(feature)
