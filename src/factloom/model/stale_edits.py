"""Finds the edits that match nothing in a model. They stay in force: the wording may come back."""

from collections.abc import Collection, Iterator, Sequence

from factloom.core.conditions import NoneOf, OneOf, parse_feature
from factloom.core.errors import did_you_mean
from factloom.core.facts import list_of
from factloom.core.notation import parse_template
from factloom.core.values import as_number
from factloom.model.edits.fields import has_slot
from factloom.model.edits.in_force import Edits
from factloom.model.edits.lines import Problem
from factloom.model.edits.records import Key, PhraseFinder, Quoted, bare, key_of, keys_like, places_of
from factloom.model.parts import Parts

# The nearest phrase is sought in this many of the most used templates: parsing all would take seconds.
_COMMONEST = 500
# In percent: a sentence with one word of five changed.
_NEARLY_THE_SENTENCE = 80


def idle(edits: Edits, parts: Parts, new_fields: Collection[str] = ()) -> list[Problem]:
    """`new_fields` are known to be in rows that are yet to be written, so none of them is a slip."""
    if not edits:
        return []
    return [
        *_fields(edits, parts, new_fields),
        *_lists(edits, [*parts.fields, *new_fields]),
        *_values(edits, parts),
        *_unused(edits),
        *_wording(edits, parts),
    ]


def overreaching(edits: Edits, parts: Parts) -> Iterator[Problem]:
    """A comparison is about its own fields, so it must not govern a phrase where that speaks of others."""
    for guard in edits.file.conditions:
        compared = [field for test in guard.when if len(test.fields) > 1 for field in test.fields]
        if guard.whole or guard.field or not compared:
            continue
        for text in _having(guard.wording.key, [banked.text for banked in parts.bank]):
            if not set(compared) & set(parse_template(text).says):
                cause = f"{guard.wording.text!r} is also said of other fields, as in {text!r}"
                yield Problem(guard.wording.line, cause, f"Name its field: '{compared[0]}'.")
                break


def _having(phrase: Key, texts: Sequence[str]) -> Iterator[str]:
    finder = PhraseFinder([phrase])
    return (texts[n] for n, key in keys_like(phrase, texts) if any(finder.find(key)))


def _wording(edits: Edits, parts: Parts) -> Iterator[Problem]:
    file = edits.file
    sentences = [*file.ban_templates, *file.approve, *(g.wording for g in file.conditions if g.whole)]
    sentences += [added.replaces for added in file.templates if added.replaces]
    sentences += [member for unit in file.units for member in unit.members]
    own = {added.sentence.key: added.sentence.text for added in file.templates}
    texts = [*own.values(), *(banked.text for banked in parts.bank), *(held.text for held in parts.held)]
    texts += (line.text for line in parts.lines)

    for quoted in file.ban:
        forms = [guard.wording.key for guard in edits.value_bans if guard.wording.text == quoted.text]
        if not any(any(_having(key, texts)) for key in (quoted.key, *forms)):
            yield _no_phrase(quoted, texts, parts)
    for guard in (guard for guard in file.conditions if not guard.whole):
        found = list(_having(guard.wording.key, texts))
        if not found:
            yield _no_phrase(guard.wording, texts, parts)
        elif guard.field and not any(guard.field in parse_template(text).says for text in found):
            cause = f"no template says {guard.wording.text!r} of '{guard.field}'"
            yield Problem(guard.wording.line, cause, did_you_mean(guard.field, parts.fields))
    for quoted in file.always:
        held = _having(bare(quoted.key), [held.text for held in parts.held])
        if not any(map(edits.own.is_declared, held)) and not any(_having(quoted.key, [*own.values()])):
            cause = f"no sentence was set aside for {quoted.text!r} alone"
            fix = did_you_mean(quoted.text, [held.phrase for held in parts.held])
            yield Problem(quoted.line, cause, fix or "To add a sentence to every text, make it a template.")
    for quoted in sentences:
        if quoted.text not in texts and not places_of(quoted.key, texts):
            fix = _nearest(quoted.text, texts) or _holding(quoted, texts)
            fix = fix or "Take it out if the wording is gone for good."
            yield Problem(quoted.line, f"the model has no template {quoted.text!r}", fix)


def _no_phrase(quoted: Quoted, texts: Sequence[str], parts: Parts) -> Problem:
    cause = f"no template has the phrase {quoted.text!r}"
    if holder := next((f.name for f in parts.fields.values() if quoted.text.casefold() in f.values), None):
        return Problem(
            quoted.line, cause, f"It is a value of '{holder}': give that field other words for it."
        )
    size, keys = len(quoted.key), (key_of(parse_template(text)) for text in texts[:_COMMONEST])
    phrases = {" ".join(key[at : at + size]): None for key in keys for at in range(len(key) - size + 1)}
    return Problem(quoted.line, cause, did_you_mean(quoted.text, phrases) or "Check its spelling.")


def _nearest(text: str, texts: Sequence[str]) -> str:
    from rapidfuzz import fuzz, process

    found = process.extractOne(text, texts, scorer=fuzz.ratio, score_cutoff=_NEARLY_THE_SENTENCE)
    return f"Did you mean {found[0]!r}?" if found else ""


def _holding(phrase: Quoted, texts: Sequence[str]) -> str:
    found = next(_having(phrase.key, texts), None)
    return "" if found is None else f"Give a whole sentence, such as {found!r}."


def _unused(edits: Edits) -> Iterator[Problem]:
    own = [(added.sentence, template) for added, template in edits.written.items()]
    for quoted, template in (*own, *((quoted, quoted.template) for quoted in edits.file.approve)):
        if edits.bans(template):
            cause = f"{quoted.text!r} is banned by another edit"
            yield Problem(quoted.line, cause, "Take one of the two out.")


def _values(edits: Edits, parts: Parts) -> Iterator[Problem]:
    """A row may bring a value that the archive never had, so only a near miss is worth a word."""
    file = edits.file
    named = [(edit.line, edit.name, (*edit.wording, *edit.optional)) for edit in file.fields]
    tests = [(added.sentence.line, test) for added in file.templates for test in added.when]
    tests += [(guard.wording.line, test) for guard in file.conditions for test in guard.when]
    named += [(line, test.field, test.values) for line, test in tests if isinstance(test, OneOf | NoneOf)]
    for line, name, keys in named:
        known = field.values if (field := parts.fields.get(name)) and field.closed else ()
        for key in keys:
            if key not in known and as_number(key) is None and (fix := did_you_mean(key, known)):
                yield Problem(line, f"the archive has no value '{key}' of '{name}'", fix)


def _fields(edits: Edits, parts: Parts, new_fields: Collection[str]) -> Iterator[Problem]:
    file, known = edits.file, [*parts.fields, *new_fields]
    brought = {field for template in edits.written.values() for field in template.says}
    # A field with no wording of its own is printed by plain wording.
    plain = parts.profile.plain if file.plain is None else file.plain
    printed = {name for name, f in parts.fields.items() if has_slot(f) or (plain and not f.sayable)}
    printed |= {slot.field for template in edits.templates for _, slot in template.slots()}
    for edit in file.fields:
        if edit.name not in known and edit.name not in brought:
            fix = did_you_mean(edit.name, known) or "It applies to any row that has the field."
            yield Problem(edit.line, f"the archive has no field '{edit.name}'", fix)
        elif edit.name not in printed and (edit.wording or edit.format):
            cause = f"no template prints '{edit.name}', so its format or wording is not used"
            yield Problem(edit.line, cause, f"Reword its sentences, or add one that has {{{edit.name}}}.")
    # A template or a condition may bring in a new field, so only a near miss is worth a word.
    named = [(added.sentence.line, added.sentence.template.says, added.when) for added in file.templates]
    named += [(guard.wording.line, (), guard.when) for guard in file.conditions]
    for line, said, when in named:
        for field in dict.fromkeys((*said, *(field for condition in when for field in condition.fields))):
            if field not in known and (fix := did_you_mean(field, known)):
                yield Problem(line, f"the archive has no field '{field}'", fix)


def _lists(edits: Edits, known: Sequence[str]) -> Iterator[Problem]:
    """A rule that names no field holds for no item, and would leave them all out."""
    file, lists = edits.file, sorted({list_of(field) for field in known} - {""})
    for edit in file.lists:
        if edit.name not in lists:
            yield Problem(edit.line, f"the archive has no list '{edit.name}'", did_you_mean(edit.name, lists))
    rules = [(edit.line, edit.when) for edit in file.lists] + [(edit.line, edit.when) for edit in file.fields]
    named = [(line, field) for line, when in rules for test in when for field in test.fields]
    named += [(edit.line, f) for edit in file.lists if edit.order for f in parse_feature(edit.order).fields]
    for line, field in dict.fromkeys((*named, *((0, field) for field in file.order))):
        if field not in known:
            whole = next((name for name in known if name.endswith(f".{field}")), field)
            yield Problem(line, f"the archive has no field '{field}'", did_you_mean(whole, known))
