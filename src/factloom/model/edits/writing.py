"""Changes to `edits.toml` that leave the editor's own comments and layout as they are.

Every change is a three-way merge: what differs between the version that someone started from and
the version that they want is made in the file as it is now. So two editors' changes both stay.
"""

import re
import tomllib
from collections.abc import Sequence
from typing import Any

import tomlkit
from msgspec import Struct
from tomlkit.items import AoT, InlineTable

from factloom.core.errors import FactloomError, InputError

HEADING = "# The editor's corrections. Relearning keeps them.\n"

Table = dict[str, Any]
Keys = tuple[str, ...]

_HEADED_LISTS = (("conditions",), ("units",), ("corrections",))
_UNHEADED_FIELDS = re.compile(r"^\s*fields\s*[.=]", re.MULTILINE)
_BEFORE_HEADING = re.compile(r"(?:\n{3,}|(?<=[\]\"'}])\n)(?=\[)")
_COMMENT = re.compile(r"^[ \t]*#[^\r\n]*", re.MULTILINE)


class Conflict(FactloomError):
    """Something that cannot be done, because of what someone else has done meanwhile."""


class Add(Struct, frozen=True, tag="add", tag_field="do", forbid_unknown_fields=True):
    """Appends to the list that the keys `at` lead to."""

    at: Keys
    entry: str | dict[str, Any]


class Remove(Struct, frozen=True, tag="remove", tag_field="do", forbid_unknown_fields=True):
    at: Keys
    index: int


class Put(Struct, frozen=True, tag="put", tag_field="do", forbid_unknown_fields=True):
    """With no value, the key goes."""

    at: Keys
    value: str | bool | dict[str, str] | None = None


Change = Add | Remove | Put


def changed(text: str, changes: Sequence[Change]) -> str:
    """A sound `edits.toml` with these changes. The result is still to be checked by `parse_edits`."""
    wanted = _plain(text)
    for change in changes:
        try:
            _make(change, wanted)
        except (LookupError, AttributeError, TypeError, ValueError):
            place = ".".join(change.at)
            raise InputError(f"'{place}' has no such entry", fix="Load the page again.") from None
    return _rewritten(text, _plain(text), _pruned(wanted))


def merged(base: str, text: str, other: str) -> str:
    """`text`, with all that `other` changed. Both were made from `base`."""
    if base in (text, other):
        return other if text == base else text
    written = _rewritten(text, _plain(base), _plain(other))
    comments = [line for line in _COMMENT.findall(other) if line not in base and line not in written]
    return "\n".join([written.rstrip("\n"), *comments, ""]) if comments else written


def _make(change: Change, table: Table) -> None:
    *tables, key = change.at
    for name in tables:
        table = table.setdefault(name, {})
    match change:
        case Add(_, entry):
            entries = table.setdefault(key, [])
            # Edits to units apply in order, so a repeat of one may mean something.
            if key == "units" or not (entry in entries or {"text": entry} in entries):
                entries.append(entry)
        case Remove(_, index):
            del table[key][index]
        case Put(_, value):
            table[key] = value


def _plain(text: str) -> Table:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        raise Conflict("edits.toml has a fault", fix="Mend that first, on the page Edits.") from None


def _pruned(table: Table) -> Table:
    inner = {key: _pruned(value) if isinstance(value, dict) else value for key, value in table.items()}
    return {key: value for key, value in inner.items() if value not in (None, {})}


def _rewritten(text: str, base: Table, wanted: Table) -> str:
    document: Any = tomlkit.parse(text if text.strip() else HEADING)
    _update(document, base, wanted, (), headed=not _UNHEADED_FIELDS.search(text))
    written, meant = tomlkit.dumps(document), _pruned(document.unwrap())
    if meant == _pruned(_plain(text)):
        return text
    for candidate in (_BEFORE_HEADING.sub("\n\n", written), written):
        if _means(candidate, meant):
            return candidate
    fix = "Make the change in the text of the file."
    raise InputError("edits.toml is laid out in a way that this change would upset", fix=fix)


def _means(text: str, intended: Table) -> bool:
    try:
        return _pruned(tomllib.loads(text)) == intended
    except tomllib.TOMLDecodeError:
        return False


def _update(table: Any, base: Table, wanted: Table, at: Keys, headed: bool) -> None:
    for key in {**base, **wanted}:
        old, new, here = base.get(key), wanted.get(key), (*at, key)
        kind = type(old if new is None else new)
        if old == new or (new is None and key not in table):
            continue
        if kind in (dict, list) and key not in table:
            table[key] = _container(kind, here, headed and not isinstance(table, InlineTable))
        if kind is dict:
            _update(table[key], old or {}, new or {}, here, headed)
        elif kind is list:
            _update_list(table[key], old or [], new or [])
        elif table.get(key) not in (old, new):
            now = repr(str(table[key])) if key in table else "nothing"
            fix = "Nothing was saved. To overrule that, start again from the newer version."
            raise Conflict(f"someone else has meanwhile set {'.'.join(here)} to {now}", fix=fix)
        elif new is not None:
            table[key] = _item(new)
        if (kind in (dict, list) and not table[key]) or (kind not in (dict, list) and new is None):
            del table[key]


def _update_list(entries: Any, base: list[Any], wanted: list[Any]) -> None:
    for entry in base:
        present = entries.unwrap()
        if present.count(entry) > wanted.count(entry):
            del entries[len(present) - 1 - present[::-1].index(entry)]
    for entry in wanted:
        if wanted.count(entry) <= max(base.count(entry), entries.unwrap().count(entry)):
            continue
        if isinstance(entries, AoT):
            table = tomlkit.table()
            for key, value in ({"text": entry} if isinstance(entry, str) else entry).items():
                table[key] = _item(value).multiline(True) if isinstance(value, list) else _item(value)
            entries.append(table)
        else:
            entries.append(_item(entry))


def _container(kind: type, at: Keys, headed: bool) -> object:
    if kind is list:
        return tomlkit.aot() if at in _HEADED_LISTS else tomlkit.array().multiline(len(at) == 1)
    if len(at) == 1 or (len(at) == 2 and headed):
        return tomlkit.table(is_super_table=at == ("fields",))
    return tomlkit.inline_table()


def _item(value: object) -> Any:
    if isinstance(value, dict):
        table = tomlkit.inline_table()
        table.update({key: _item(inner) for key, inner in value.items()})
        return table
    if isinstance(value, list):
        array = tomlkit.array()
        array.extend(map(_item, value))
        return array
    if isinstance(value, str):
        if "\n" in value and value.replace("\n", "").isprintable():
            return tomlkit.string(value, multiline=True)
        # In single quotes where that saves escapes, as it does in most conditions.
        literal = ('"' in value or "\\" in value) and "'" not in value and value.isprintable()
        return tomlkit.string(value, literal=literal)
    return value
