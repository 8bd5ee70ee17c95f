"""The editor's formats and wordings of fields, laid over templates."""

from collections.abc import Sequence

from msgspec.structs import replace

from factloom.core.conditions import NoneOf
from factloom.core.templates import Claim, Slot, Template, Token, Word
from factloom.model.edits.records import FieldEdit
from factloom.model.records import Field
from factloom.spelling.formats import Format, join_steps, parse_format

# Steps on which the words around a slot rely, as in "a loss of 5" or "5 per cent".
_RELIED_ON = ("sign", "percent", "times", "ordinal", "plural", "article", "declined", "vowel")
_MARKS = frozenset('.,;:!?()“”"')


def has_slot(field: Field) -> bool:
    """Whether any learned wording prints the field's value."""
    return any(not slot.derive for slot in field.parsed_slots())


class FieldStyle:
    def __init__(self, edits: Sequence[FieldEdit], fields: Sequence[Field]) -> None:
        self._formats = {edit.name: edit.format for edit in edits if edit.format is not None}
        self._usual = {field.name: field.format for field in fields}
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

    def filled_in(self, template: Template, twin: Template | None = None) -> Template:
        """One of the editor's own sentences. `twin` is the archive's sentence with the same words.

        A format typed in a slot stands. Next comes the editor's for the field, the twin's, and the usual one.
        """
        tokens = list(template.tokens)
        for at, slot in template.slots():
            learned = twin.tokens[at] if twin else None
            if slot.format:
                continue
            if isinstance(learned, Slot) and learned.derive == slot.derive:
                slot = replace(slot, format=learned.format)
            elif not slot.derive and slot.field not in self._formats:
                usual = self._usual.get(slot.field, "")
                slot = slot if _has_own_unit(template, at, usual) else replace(slot, format=usual)
            tokens[at] = self._token(slot)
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


def _has_own_unit(template: Template, at: int, spec: str) -> bool:
    """Whether the words at a slot do a format's work already, as in "${price}" or "{sales} million"."""
    before, after = template.tokens[at - 1 : at], template.tokens[at + 1 : at + 2]
    touching = [*(before if template.tokens[at].glued else ()), *(token for token in after if token.glued)]
    if any(isinstance(token, Word) and token.text not in _MARKS for token in touching):
        return True
    pattern = parse_format(spec).pattern
    affixes = f"{pattern.prefix} {pattern.suffix}".split() if pattern else []
    return any(isinstance(token, Word) and token.text in affixes for token in (*before, *after))


def _has_suffix(form: Format) -> bool:
    return bool(form.pattern and form.pattern.suffix)
