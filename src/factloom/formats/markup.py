r"""Text with its facts marked in place, after Varges and Mellish (2010), section 3.

    [NAME Ida Voss] was named [POST chairman] and [POST president].    a repeated tag is a list
    [POST+i1 chairman] of [FIRM+i1 Acme]                               indices tie facts together

A backslash escapes the next character. Errors carry an offset into the markup.
"""

import re
from collections import Counter
from collections.abc import Iterable

from factloom.core.errors import NotationError
from factloom.core.rows import Mark
from factloom.formats.markup_paths import has_paths, read_paths

_PLAIN = re.compile(r"(?:\\.|[^\\\[\]])*", re.DOTALL)
_TAG = re.compile(r"(?:\\.|[^\\\[\]\s+])*", re.DOTALL)
_INDICES = re.compile(r"(?:\+i[0-9]+)*")
_ESCAPED = re.compile(r"\\(.)", re.DOTALL)
_PATH = re.compile(r"(.+?)((?:\+i[0-9]+)*)(?:\[[0-9]+\])?", re.DOTALL)

_FORM = "Write it as [TAG value]."
_ESCAPE = "To print a bracket, put a backslash before it."


def read_markup(markup: str) -> tuple[str, dict[str, object], tuple[Mark, ...]]:
    """The plain text, its data, and where in the text each value stands."""
    pieces: list[str] = []
    found: list[tuple[str, int, str]] = []
    offsets: list[int] = []
    at = length = 0
    while True:
        plain, at = _plain(markup, at)
        pieces.append(plain)
        length += len(plain)
        if at == len(markup):
            break
        if markup[at] == "]":
            raise NotationError("this ']' closes no tag", at, _ESCAPE)
        offsets.append(at)
        key, value, at = _tagged(markup, at)
        found.append((key, length + len(value) - len(value.lstrip()), value.strip()))
        pieces.append(value)
        length += len(value)
    if has_paths([key for key, _, _ in found]):
        return "".join(pieces), *read_paths(found, offsets)

    repeats = Counter(key for key, _, _ in found)
    values: dict[str, list[str]] = {}
    marks = []
    for key, start, value in found:
        earlier = values.setdefault(key, [])
        marks.append(Mark(start, start + len(value), f"{key}[{len(earlier)}]" if repeats[key] > 1 else key))
        earlier.append(value)
    data: dict[str, object] = {key: items if len(items) > 1 else items[0] for key, items in values.items()}
    return "".join(pieces), data, tuple(marks)


def write_markup(text: str, marks: Iterable[Mark]) -> str:
    """The inverse of `read_markup`. Marks must not overlap."""
    pieces, at = [], 0
    for mark in sorted(marks, key=lambda mark: mark.start):
        path = _PATH.fullmatch(mark.path)
        if path is None or not at <= mark.start < mark.end <= len(text):
            raise ValueError(f"{mark} is empty, overlaps another mark or lies outside the text")
        tag = re.sub(r"[\\\[\]\s+]", r"\\\g<0>", path[1]) + path[2]
        pieces += [_escape(text[at : mark.start]), f"[{tag} {_escape(text[mark.start : mark.end])}]"]
        at = mark.end
    return "".join([*pieces, _escape(text[at:])])


def _tagged(markup: str, opened: int) -> tuple[str, str, int]:
    """The key and value of the tag that opens here, and the offset after it."""
    tag = _take(_TAG, markup, opened + 1)
    if not _ESCAPED.sub(r"\1", tag).strip():
        raise NotationError("this '[' has no tag after it", opened, f"{_FORM} {_ESCAPE}")
    indices = _take(_INDICES, markup, opened + 1 + len(tag))
    at = opened + 1 + len(tag) + len(indices)
    following = markup[at : at + 1]
    if following == "+" or (indices and following.strip() and following not in "[]"):
        raise NotationError(f"the tag {tag} has a malformed index", at, f"Write it as [{tag}+i1+i2 value].")
    value, at = _plain(markup, at + following.isspace())
    if at == len(markup):
        raise NotationError(f"the tag {tag} is never closed", opened, f"End it with ']'. {_ESCAPE}")
    if markup[at] == "[":
        fix = f"Tags do not nest: close {tag} with ']' first. {_ESCAPE}"
        raise NotationError(f"a '[' stands inside the tag {tag}", at, fix)
    if not value.strip():
        raise NotationError(f"the tag {tag} has no value", opened, f"{_FORM} {_ESCAPE}")
    return _ESCAPED.sub(r"\1", tag) + indices, value, at + 1


def _plain(markup: str, at: int) -> tuple[str, int]:
    """The text up to the next bracket, and that bracket's offset."""
    raw = _take(_PLAIN, markup, at)
    at += len(raw)
    if markup[at : at + 1] == "\\":
        raise NotationError("the markup ends in a backslash", at, "To print a backslash, double it.")
    return _ESCAPED.sub(r"\1", raw), at


def _take(pattern: re.Pattern[str], markup: str, at: int) -> str:
    found = pattern.match(markup, at)
    return found[0] if found else ""


def _escape(text: str) -> str:
    return re.sub(r"[\\\[\]]", r"\\\g<0>", text)
