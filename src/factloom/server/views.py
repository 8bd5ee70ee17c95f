"""Templates and edits in the form that the workbench's pages show them."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from factloom.core.conditions import write_conditions
from factloom.core.notation import parse_template
from factloom.core.templates import PRONOUN, Claim, Slot, Token
from factloom.model.edits.records import EditsFile, Quoted
from factloom.model.edits.writing import Section

T = TypeVar("T")

_UNIT_LABELS = {"merge": "Units merged", "split": "Split off", "member": "Unit"}


class Page(Struct, Generic[T], frozen=True):
    items: list[T]
    total: int


class Piece(Struct, omit_defaults=True):
    """A slot or a run of words, and what it claims."""

    text: str
    slot: bool = False
    claim: str = ""


class EditView(Struct, frozen=True):
    """One entry of `edits.toml`. `section` and `index` are what it takes to remove it."""

    section: Section
    index: int
    label: str
    texts: tuple[str, ...]
    bans: bool = False


def pieces_of(text: str) -> list[Piece]:
    template = parse_template(text)
    claimed = {n: _claim(claim) for claim in template.claims for n in range(claim.start, claim.end)}
    pieces = [Piece("")]
    for n, token in enumerate(template.tokens):
        piece, space = Piece(*_shown(token, n), claimed.get(n, "")), " " * (n > 0 and not token.glued)
        for part in (Piece(space, False, piece.claim if claimed.get(n - 1) == piece.claim else ""), piece):
            if not part.slot and not pieces[-1].slot and part.claim == pieces[-1].claim:
                pieces[-1].text += part.text
            elif part.text:
                pieces.append(part)
    return [piece for piece in pieces if piece.text]


def _shown(token: Token, at: int) -> tuple[str, bool]:
    if not isinstance(token, Slot):
        return token.text, False
    if token.derive == PRONOUN:
        return token.format if at else token.format.capitalize(), False
    return f"{token.derive} of " * bool(token.derive) + token.field + "…" * token.many, True


def _claim(claim: Claim) -> str:
    says = [f"says {claim.field}"] if claim.says else []
    when = [f"when {write_conditions(claim.conditions)}"] if claim.conditions else []
    return ", ".join(says + when)


def edit_views(file: EditsFile) -> Iterator[tuple[EditView, Quoted | None, bool]]:
    """Each edit to wording or units, the learned wording that it bears on, and whether that is a phrase."""
    for n, phrase in enumerate(file.ban):
        yield EditView("ban", n, f"Banned phrase: {phrase.text}", (), True), phrase, True
    for n, quoted in enumerate(file.ban_templates):
        yield EditView("ban_templates", n, "Banned", (quoted.text,), True), quoted, False
    for n, added in enumerate(file.templates):
        texts = (added.sentence.text, *([f"when {write_conditions(added.when)}"] if added.when else []))
        if added.replaces:
            texts += (f"in place of {added.replaces.text}",)
        label = "Reworded" if added.replaces else "Added"
        view = EditView("templates", n, label, texts, bool(added.replaces))
        yield view, added.replaces or added.sentence, False
    for n, quoted in enumerate(file.approve):
        yield EditView("approve", n, "Approved", (quoted.text,)), quoted, False
    for n, guard in enumerate(file.conditions):
        label = f"Only when {write_conditions(guard.when)}"
        yield EditView("conditions", n, label, (guard.wording.text,)), guard.wording, not guard.whole
    for n, unit in enumerate(file.units):
        label = _UNIT_LABELS[unit.action] + (f", named {unit.name}" if unit.name else "")
        yield EditView("units", n, label, tuple(member.text for member in unit.members)), None, False
