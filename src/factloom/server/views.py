"""Templates and edits in the form that the workbench's pages show them."""

from collections.abc import Iterator
from typing import Generic, TypeVar

from msgspec import Struct

from factloom.core.conditions import write_conditions
from factloom.core.templates import PRONOUN, Claim, Slot, Template, Token
from factloom.model.edits.in_force import Edits
from factloom.model.edits.records import FieldEdit, Key, Quoted, bare
from factloom.model.parts import Parts

T = TypeVar("T")

_UNIT_LABELS = {"merge": "Units merged", "split": "Split off", "member": "Unit"}


class PageOfItems(Struct, Generic[T], frozen=True):
    items: list[T]
    total: int


class TemplatePiece(Struct, omit_defaults=True):
    """A slot or a run of words, and what it claims."""

    text: str
    slot: bool = False
    claim: str = ""


class EditView(Struct, frozen=True):
    """One entry of `edits.toml`: item `index` of the list that the keys `at` lead to, or else their value.

    `sentence` is what the editor wrote, as it was understood.
    """

    at: tuple[str, ...]
    index: int | None
    label: str
    texts: tuple[str, ...] = ()
    bans: bool = False
    sentence: list[TemplatePiece] = []


class Bearing(Struct, frozen=True):
    """An edit, and the learned wording that it bears on: a `whole` sentence, or a phrase."""

    view: EditView
    key: Key = ()
    whole: bool = True


def pieces_of(template: Template, parts: Parts) -> list[TemplatePiece]:
    claimed = {n: _claim(claim) for claim in template.claims for n in range(claim.start, claim.end)}
    shown = [_shown(token, n) for n, token in enumerate(template.tokens)]
    pieces = [TemplatePiece("")]
    for n, (text, slot) in enumerate(shown):
        if not slot and n + 1 < len(shown) and not shown[n + 1][1]:
            text = parts.language.article(text, shown[n + 1][0])
        claim, space = claimed.get(n, ""), " " * (n > 0 and not template.tokens[n].glued)
        gap = TemplatePiece(space, False, claim if claimed.get(n - 1) == claim else "")
        for part in (gap, TemplatePiece(text, slot, claim)):
            if not part.slot and not pieces[-1].slot and part.claim == pieces[-1].claim:
                pieces[-1].text += part.text
            elif part.text:
                pieces.append(part)
    return [piece for piece in pieces if piece.text]


def on_screen(pieces: list[TemplatePiece]) -> str:
    """What a search is held against."""
    return "".join(piece.text for piece in pieces).casefold()


def _plainly(quoted: Quoted, parts: Parts) -> str:
    """Without formats and claims, which play no part in naming a template."""
    return "".join(f"{{{p.text}}}" if p.slot else p.text for p in pieces_of(quoted.template, parts))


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


def bearings(edits: Edits, parts: Parts) -> Iterator[Bearing]:
    file = edits.file
    for n, phrase in enumerate(file.ban):
        yield Bearing(EditView(("ban",), n, f"Banned phrase: {phrase.text}", bans=True), phrase.key, False)
    for n, quoted in enumerate(file.ban_templates):
        yield Bearing(EditView(("ban_templates",), n, "Banned", (_plainly(quoted, parts),), True), quoted.key)
    for n, added in enumerate(file.templates):
        old, sentence = added.replaces, pieces_of(edits.written[added], parts)
        label = "Added" if not old else "Added with changes" if edits.own.held(old) else "Reworded"
        texts = (f"in place of “{_plainly(old, parts)}”",) if old else ()
        view = EditView(("templates",), n, label, texts, bool(old), sentence)
        yield Bearing(view, (old or added.sentence).key)
    for n, quoted in enumerate(file.approve):
        yield Bearing(EditView(("approve",), n, "Approved", (_plainly(quoted, parts),)), quoted.key)
    for n, phrase in enumerate(file.always):
        yield Bearing(EditView(("always",), n, f"Always true: {phrase.text}"), bare(phrase.key), False)
    for n, guard in enumerate(file.conditions):
        label = (
            f"Of {guard.field}, only" if guard.field else "Only"
        ) + f" when {write_conditions(guard.when)}"
        yield Bearing(
            EditView(("conditions",), n, label, (_plainly(guard.wording, parts),)),
            guard.wording.key,
            guard.whole,
        )
    for n, correction in enumerate(file.corrections):
        yield Bearing(EditView(("corrections",), n, "Corrected text", (correction.text,)))
    if file.plain is not None:
        yield Bearing(EditView(("plain",), None, _plain_setting(file.plain).capitalize()))
    for edit in file.fields:
        yield Bearing(EditView(("fields", edit.name), None, f"Field {edit.name}", settings_of(edit)))
    for n, unit in enumerate(file.units):
        label = _UNIT_LABELS[unit.action] + (f", named {unit.name}" if unit.name else "")
        yield Bearing(
            EditView(("units",), n, label, tuple(_plainly(member, parts) for member in unit.members))
        )


def settings_of(edit: FieldEdit) -> tuple[str, ...]:
    return (
        *([edit.say] if edit.say else []),
        *([] if edit.format is None else [f"format {edit.format or 'none'}"]),
        *(f"{key} → {words}" for key, words in edit.wording.items()),
        *(f"{key} need not be said" for key in edit.optional),
        *([] if edit.plain is None else [_plain_setting(edit.plain)]),
    )


def _plain_setting(plain: bool | str) -> str:
    return f"plain wording: {plain if isinstance(plain, str) else 'on' if plain else 'off'}"
