"""Finds the edits that match nothing in a model. They stay in force: the wording may come back."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from typing import TYPE_CHECKING

from factloom.core.errors import ModelError
from factloom.model.edits.fields import has_slot
from factloom.model.edits.in_force import Edits
from factloom.model.edits.lines import Problem
from factloom.model.edits.records import Phrases, Quoted, keys_like, places_of

if TYPE_CHECKING:
    from factloom.model.parts import Parts


def stale_edits(edits: Edits, parts: "Parts") -> list[str]:
    """The edits that match nothing in this model, each with its line."""
    return [str(report) for report in _reports(edits, parts)] if edits else []


def _reports(edits: Edits, parts: "Parts") -> list[ModelError]:
    found = [*_fields(edits, parts), *_unused(edits), *_wording(edits, parts)]
    found.sort(key=lambda problem: problem.line)
    return [ModelError(p.cause, f"{edits.place}, line {p.line}", p.fix) for p in found]


def _wording(edits: Edits, parts: "Parts") -> Iterator[Problem]:
    file = edits.file
    phrases = [*file.ban, *(guard.wording for guard in file.conditions if not guard.whole)]
    sentences = [*file.ban_templates, *file.approve, *(g.wording for g in file.conditions if g.whole)]
    sentences += [added.replaces for added in file.templates if added.replaces]
    sentences += [member for unit in file.units for member in unit.members]
    own = {added.sentence.key: added.sentence.text for added in file.templates}
    texts = [*own.values(), *(banked.text for banked in parts.bank), *(held.text for held in parts.held)]

    for quoted in phrases:
        finder = Phrases([quoted.key])
        if not any(any(finder.find(key)) for _, key in keys_like(quoted.key, texts)):
            cause = f"no template has the phrase {quoted.text!r}"
            yield Problem(quoted.line, cause, "Check its spelling. It stays in force.")
    for quoted in sentences:
        if quoted.text not in texts and not places_of(quoted.key, texts):
            fix = _nearest(quoted.text, texts) or _holding(quoted, texts)
            fix = fix or "Take it out if the wording is gone for good."
            yield Problem(quoted.line, f"the model has no template {quoted.text!r}", fix)


def _nearest(text: str, texts: Sequence[str]) -> str:
    from rapidfuzz import fuzz, process

    found = process.extractOne(text, texts, scorer=fuzz.ratio, score_cutoff=80)
    return f"Did you mean {found[0]!r}?" if found else ""


def _holding(phrase: Quoted, texts: Sequence[str]) -> str:
    finder = Phrases([phrase.key])
    found = next((n for n, key in keys_like(phrase.key, texts) if any(finder.find(key))), None)
    return "" if found is None else f"Give a whole sentence, such as {texts[found]!r}."


def _unused(edits: Edits) -> Iterator[Problem]:
    for quoted in (*(added.sentence for added in edits.file.templates), *edits.file.approve):
        if edits.bans(quoted.template):
            yield Problem(
                quoted.line, f"{quoted.text!r} is banned by another edit", "Take one of the two out."
            )


def _fields(edits: Edits, parts: "Parts") -> Iterator[Problem]:
    file, known = edits.file, list(parts.fields)
    brought = {field for added in file.templates for field in added.sentence.template.says}
    printed = {name for name, field in parts.fields.items() if has_slot(field)}
    printed |= {slot.field for template in edits.templates for _, slot in template.slots()}
    for edit in file.fields:
        if edit.name not in parts.fields and edit.name not in brought:
            fix = _similar(edit.name, known) or "It applies to any row that has the field."
            yield Problem(edit.line, f"the archive has no field '{edit.name}'", fix)
        elif edit.name not in printed and (edit.wording or edit.format):
            cause = f"no template prints '{edit.name}', so its format or wording is not used"
            yield Problem(edit.line, cause, f"Add a template that has {{{edit.name}}}.")
    # A template or a condition may bring in a new field, so only a near miss is worth a word.
    named = [(added.sentence.line, added.sentence.template.says, added.when) for added in file.templates]
    named += [(guard.wording.line, (), guard.when) for guard in file.conditions]
    for line, said, when in named:
        for field in dict.fromkeys((*said, *(field for condition in when for field in condition.fields))):
            if field not in parts.fields and (fix := _similar(field, known)):
                yield Problem(line, f"the archive has no field '{field}'", fix)


def _similar(field: str, known: Sequence[str]) -> str:
    folded = {name.casefold(): name for name in known}
    close = get_close_matches(field.casefold(), folded, n=1, cutoff=0.75)
    return f"Did you mean '{folded[close[0]]}'?" if close else ""
