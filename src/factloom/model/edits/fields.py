"""The editor's formats and wordings of fields, laid over templates."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.core.conditions import NoneOf
from factloom.core.notation import parse_template
from factloom.core.templates import Claim, Slot, Template, Token
from factloom.model.edits.records import FieldEdit
from factloom.model.records import Field
from factloom.spelling.formats import Format, join_steps, parse_format

# Steps on which the words around a slot rely, as in "a loss of 5" or "5 per cent".
_RELIED_ON = ("sign", "percent", "times", "ordinal", "plural", "article", "declined", "vowel")


def has_slot(field: Field) -> bool:
    """Whether any learned wording prints the field's value."""
    return any(not slot.derive for text in field.slots for _, slot in parse_template(text).slots())


class FieldStyle:
    def __init__(self, edits: Sequence[FieldEdit], fields: Sequence[Field]) -> None:
        self._formats = {edit.name: edit.format for edit in edits if edit.format is not None}
        # Other ways to say a value give way to the editor's, provided that a slot can print that.
        printed = {field.name for field in fields if has_slot(field)}
        worded = (edit for edit in edits if edit.wording and edit.name in printed)
        self._unless = {edit.name: NoneOf(edit.name, tuple(edit.wording)) for edit in worded}
        self.conditions = tuple(self._unless.values())
        self.slots = tuple(Slot(field, format=spec) for field, spec in self._formats.items())

    def imposed(self, template: Template) -> Template:
        """A learned template as the editor wants its fields."""
        if not (self._formats or self._unless):
            return template
        return Template(tuple(map(self._token, template.tokens)), tuple(map(self._claim, template.claims)))

    def filled_in(self, template: Template) -> Template:
        """One of the editor's own, where a format in a slot outranks the field's."""
        tokens = (t if isinstance(t, Slot) and t.format else self._token(t) for t in template.tokens)
        return Template(tuple(tokens), template.claims)

    def _token(self, token: Token) -> Token:
        if not isinstance(token, Slot) or token.derive or token.field not in self._formats:
            return token
        spec = self._formats[token.field]
        old, new = parse_format(token.format), parse_format(spec)
        kept = (step.strip() for step in token.format.split(";") if _stays(parse_format(step), old, new))
        return replace(token, format=join_steps(spec, *kept))

    def _claim(self, claim: Claim) -> Claim:
        unless = self._unless.get(claim.field)
        if not (claim.says and unless) or unless in claim.conditions:
            return claim
        return replace(claim, conditions=(*claim.conditions, unless))


def _stays(step: Format, old: Format, new: Format) -> bool:
    loses_its_mark = step.percent and _has_suffix(old) and not _has_suffix(new)
    if loses_its_mark or (step.numeric and new.date):
        return False
    return any(getattr(step, name) and not getattr(new, name) for name in _RELIED_ON)


def _has_suffix(form: Format) -> bool:
    return bool(form.pattern and form.pattern.suffix)
