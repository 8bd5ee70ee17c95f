"""Changes to `edits.toml` that leave the editor's own comments and layout as they are."""

import re
import tomllib
from typing import Any, Literal

import tomlkit
from msgspec import Struct, to_builtins
from tomlkit.items import AoT, Array, InlineTable

from factloom.core.errors import InputError
from factloom.model.edits.records import Say

Section = Literal["ban", "ban_templates", "templates", "approve", "conditions", "units"]

HEADING = "# The editor's corrections. Relearning keeps them.\n"

_UNHEADED_FIELDS = re.compile(r"^\s*fields\s*[.=]", re.MULTILINE)
_BEFORE_HEADING = re.compile(r"(?:\n{3,}|(?<=[\]\"'}])\n)(?=\[)")


class Add(Struct, frozen=True, tag="add", tag_field="do", forbid_unknown_fields=True):
    to: Section
    entry: str | dict[str, str | list[str]]


class Remove(Struct, frozen=True, tag="remove", tag_field="do", forbid_unknown_fields=True):
    section: Section
    index: int


class SetField(
    Struct, frozen=True, tag="field", tag_field="do", omit_defaults=True, forbid_unknown_fields=True
):
    """All that is set for one field. With nothing set, the field's entry goes."""

    name: str
    format: str | None = None
    say: Say | None = None
    wording: dict[str, str] = {}


class OnlyApproved(Struct, frozen=True, tag="only_approved", tag_field="do", forbid_unknown_fields=True):
    on: bool


Change = Add | Remove | SetField | OnlyApproved


def changed(text: str, change: Change) -> str:
    """A sound `edits.toml` with one change made. The result is still to be checked by `parse_edits`."""
    document: Any = tomlkit.parse(text if text.strip() else HEADING)
    match change:
        case Add():
            _add(document, change)
        case Remove(section, index):
            if not 0 <= index < len(document.get(section, ())):
                raise InputError(f"'{section}' has no entry {index}", fix="Load the page again.")
            del document[section][index]
        case SetField():
            _set_field(document, change, inline=bool(_UNHEADED_FIELDS.search(text)))
        case OnlyApproved(on):
            document["only_approved"] = on
    written = tomlkit.dumps(document)
    for candidate in (_BEFORE_HEADING.sub("\n\n", written), written):
        if _means(candidate, document.unwrap()):
            return candidate
    fix = "Make the change in the text of the file."
    raise InputError("edits.toml is laid out in a way that this change would upset", fix=fix)


def _means(text: str, intended: object) -> bool:
    try:
        return bool(tomllib.loads(text) == intended)
    except tomllib.TOMLDecodeError:
        return False


def _add(document: Any, change: Add) -> None:
    if change.to not in document:
        headed = change.to in ("conditions", "units")
        document[change.to] = tomlkit.aot() if headed else tomlkit.array().multiline(True)
    entries, entry = document[change.to], change.entry
    table_form = {"text": entry} if isinstance(entry, str) else entry
    # Edits to units apply in order, so a repeat of one may mean something.
    if change.to != "units" and any(given in (entry, table_form) for given in entries.unwrap()):
        return
    if isinstance(entries, AoT):
        table = tomlkit.table()
        for key, value in table_form.items():
            table[key] = _string(value) if isinstance(value, str) else _list(value).multiline(True)
        entries.append(table)
    elif isinstance(entry, str):
        entries.append(_string(entry))
    else:
        entries.append(_inline(entry))


def _set_field(document: Any, change: SetField, inline: bool) -> None:
    wanted = {key: value for key, value in to_builtins(change).items() if key not in ("do", "name")}
    if not wanted:
        document.get("fields", {}).pop(change.name, None)
        return
    if "fields" not in document:
        document["fields"] = tomlkit.table(is_super_table=True)
    if change.name not in document["fields"]:
        document["fields"][change.name] = tomlkit.inline_table() if inline else tomlkit.table()
    entry = document["fields"][change.name]
    for key, value in wanted.items():
        if entry.get(key) != value:
            entry[key] = _string(value) if isinstance(value, str) else _inline(value)
    for key in [key for key in entry if key not in wanted]:
        del entry[key]


def _inline(entry: dict[str, str | list[str]]) -> InlineTable:
    table = tomlkit.inline_table()
    table.update({key: _string(v) if isinstance(v, str) else _list(v) for key, v in entry.items()})
    return table


def _list(texts: list[str]) -> Array:
    array = tomlkit.array()
    array.extend(map(_string, texts))
    return array


def _string(text: str) -> object:
    """In single quotes where that saves escapes, as it does in most conditions."""
    literal = ('"' in text or "\\" in text) and "'" not in text and text.isprintable()
    return tomlkit.string(text, literal=literal)
