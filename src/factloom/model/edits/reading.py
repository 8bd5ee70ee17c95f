"""Reads `edits.toml`. A faulty entry does not stop the reading, so that all are reported at once."""

from collections.abc import Sequence
from typing import Literal, get_args

from factloom.core import limits
from factloom.core.conditions import Condition, OneOf, parse_conditions, parse_feature
from factloom.core.errors import ModelError, NotationError
from factloom.core.notation import parse_template
from factloom.core.templates import PRONOUN, SHORT_NAME, Slot, Template
from factloom.model.edits.checking import TomlChecker, choose
from factloom.model.edits.lines import Address, Problem
from factloom.model.edits.records import (
    Added,
    Correction,
    EditsFile,
    FieldEdit,
    Guard,
    ListEdit,
    Quoted,
    Say,
    UnitEdit,
)
from factloom.spelling.formats import parse_format
from factloom.spelling.numbers import ARITHMETIC

_DERIVED = (*ARITHMETIC, PRONOUN, SHORT_NAME)
_ACTIONS: tuple[Literal["merge", "split", "member"], ...] = ("merge", "split", "member")


class EditsError(ModelError):
    """Every fault of one `edits.toml`."""

    def __init__(self, problems: Sequence[Problem], place: str) -> None:
        reports = [ModelError(p.cause, f"{place}, line {p.line}", p.fix) for p in problems]
        if len(reports) == 1:
            super().__init__(reports[0].cause, reports[0].place, reports[0].fix)
        else:
            listed = "".join(f"\n  {ModelError(p.cause, f'line {p.line}', p.fix)}" for p in problems)
            super().__init__(f"{len(problems)} edits are faulty:{listed}", place)
        self.args = (problems, place)
        self.problems = problems


def parse_edits(content: bytes, place: str) -> EditsFile:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise EditsError([Problem(line, "this is not UTF-8", "Save the file as UTF-8.")], place) from None
    reader = _Reader(text)
    edits = reader.read()
    if reader.problems:
        raise EditsError(sorted(reader.problems, key=lambda problem: problem.line), place)
    return edits


class _Reader(TomlChecker):
    def read(self) -> EditsFile:
        top = self.table(self.document, (), EditsFile.__struct_fields__)
        fields = self.table(top.get("fields", {}), ("fields",))
        return EditsFile(
            ban=self.each(self.quote, top, ("ban",)),
            ban_templates=self.each(self.quote, top, ("ban_templates",)),
            templates=self.each(self.added, top, ("templates",)),
            approve=self.each(self.quote, top, ("approve",)),
            always=self.each(self.quote, top, ("always",)),
            only_approved=self.switch(top, "only_approved") is True,
            lists=tuple(self.records(*item) for item in self.table(top.get("lists", {}), ("lists",)).items()),
            order=self.each(self.text, top, ("order",)),
            plain=self.switch(top, "plain"),
            conditions=self.each(self.guard, top, ("conditions",)),
            fields=tuple(self.field(name, entry) for name, entry in fields.items()),
            units=self.each(self.unit, top, ("units",)),
            corrections=self.each(self.correction, top, ("corrections",)),
        )

    def correction(self, entry: object, at: Address) -> Correction | None:
        table = self.table(entry, at, ("text", "row", "leaves_out", "vouched"))
        if not (isinstance(entry, dict) and all(self.one_of(table, at, [key]) for key in ("text", "row"))):
            return None
        row, text = self.table(table["row"], (*at, "row")), self.text(table["text"], (*at, "text"))
        if text and len(text) > limits.TEXT_LENGTH:
            self.fault((*at, "text"), f"this has over {limits.TEXT_LENGTH:,} characters", "Shorten it.")
        elif text and not any(map(str.isalnum, text)):
            self.fault((*at, "text"), "this has no words", "Fill it in, or take it out.")
        leaves_out, vouched = (self.each(self.text, table, (*at, key)) for key in ("leaves_out", "vouched"))
        return Correction(row, text, leaves_out, vouched, self.line(at)) if text else None

    def plain(self, value: object, at: Address) -> bool | str | None:
        if isinstance(value, bool | None):
            return value
        text = self.text(value, at)
        if text and (text.count("{}"), text.count("{"), text.count("}")) != (1, 1, 1):
            self.fault(
                at, "this needs one {} for the value, and no other brace", 'Write it as "is sold in {}".'
            )
        return text or None

    def added(self, entry: object, at: Address) -> Added | None:
        if not isinstance(entry, dict):
            sentence = self.quote(entry, at)
            return Added(sentence) if sentence else None
        entry = self.table(entry, at, ("text", "when", "replaces", "says"))
        when = self.when(entry, at)
        replaces = self.quote(entry["replaces"], (*at, "replaces")) if "replaces" in entry else None
        says = self.optional(entry, at, "says")
        if says and not any(says in condition.fields for condition in when):
            fix = f"Add when = '{OneOf(says, ('…',))}'."
            self.fault((*at, "says"), f"this does not tell which value of '{says}' it says", fix)
        if not self.one_of(entry, at, ("text",)):
            return None
        sentence = self.quote(entry["text"], (*at, "text"))
        return Added(sentence, when, replaces, says) if sentence else None

    def guard(self, entry: object, at: Address) -> Guard | None:
        table = self.table(entry, at, ("phrase", "template", "when", "field"))
        if not isinstance(entry, dict):
            return None
        when = self.when(table, at) if self.one_of(table, at, ("when",)) else ()
        kind = self.one_of(table, at, ("phrase", "template"))
        wording = self.quote(table[kind], (*at, kind)) if kind else None
        return (
            Guard(wording, when, kind == "template", self.optional(table, at, "field")) if wording else None
        )

    def field(self, name: str, entry: object) -> FieldEdit:
        at = ("fields", name)
        table = self.table(entry, at, ("format", "say", "wording", "optional", "plain", "when"))
        spec = self.text(table["format"], (*at, "format"), empty=True) if "format" in table else None
        if spec:
            self.format(spec, (*at, "format"))
        say: Say | None = next((role for role in get_args(Say) if role == table.get("say")), None)
        if "say" in table and not say:
            self.fault((*at, "say"), f"{table['say']!r} is not a choice", choose(table["say"], get_args(Say)))
        wording = {
            value.strip().casefold(): self.text(words, (*at, "wording", value)) or ""
            for value, words in self.table(table.get("wording", {}), (*at, "wording")).items()
        }
        values = tuple(map(str.casefold, self.each(self.text, table, (*at, "optional"))))
        plain = self.plain(table.get("plain"), (*at, "plain"))
        when = self.when(table, at)
        return FieldEdit(name, self.line(at), spec, say, wording, values, plain, when)

    def records(self, name: str, entry: object) -> ListEdit:
        at = ("lists", name)
        table = self.table(entry, at, ("when", "order"))
        when = self.when(table, at)
        order = self.optional(table, at, "order") or ""
        try:
            return ListEdit(name, self.line(at), when, order and str(parse_feature(order)))
        except NotationError as error:
            self.fault((*at, "order"), f"{error.cause}, at {error.place} of the order", error.fix)
            return ListEdit(name, self.line(at))

    def unit(self, entry: object, at: Address) -> UnitEdit | None:
        table = self.table(entry, at, ("name", *_ACTIONS))
        if not isinstance(entry, dict):
            return None
        name = self.optional(table, at, "name")
        given = self.one_of(table, at, _ACTIONS)
        action = next((action for action in _ACTIONS if action == given), None)
        if action is None:
            return None
        if action == "member":
            self.one_of(table, at, ("name",))
            members = tuple(filter(None, [self.quote(table[action], (*at, action))]))
        else:
            members, listed = self.each(self.quote, table, (*at, action)), table[action]
            if action == "merge" and isinstance(listed, list) and len(listed) < 2:
                self.fault((*at, action), "a merge needs two units", "List one template from each.")
        return UnitEdit(action, members, name)

    def when(self, table: dict[str, object], at: Address) -> tuple[Condition, ...]:
        try:
            return parse_conditions(text) if (text := self.optional(table, at, "when")) else ()
        except NotationError as error:
            self.fault((*at, "when"), f"{error.cause}, at {error.place} of the condition", error.fix)
            return ()

    def quote(self, value: object, at: Address) -> Quoted | None:
        if not (text := self.text(value, at)):
            return None
        try:
            template: Template = parse_template(text)
        except NotationError as error:
            self.fault(at, f"{error.cause}, at {error.place} of {text!r}", error.fix)
            return None
        if not template.tokens:
            self.fault(at, "this has no words", "Fill it in, or take it out.")
            return None
        for _, slot in template.slots():
            self.slot(slot, at)
        return Quoted(text, template, self.line(at))

    def slot(self, slot: Slot, at: Address) -> None:
        if slot.derive and not slot.feature and slot.derive not in _DERIVED:
            self.fault(at, f"'{slot.derive}' is not a function", choose(slot.derive, _DERIVED))
        elif slot.derive == PRONOUN and not slot.format:
            self.fault(at, "this pronoun has no word", f"Write it as {{=pronoun:{slot.field}|it}}.")
        elif slot.derive != PRONOUN:
            self.format(slot.format, at)

    def format(self, spec: str, at: Address) -> None:
        try:
            parse_format(spec)
        except NotationError as error:
            self.fault(at, error.cause, error.fix)
