"""The patterns of a domain file: regular expressions with three additions.

    {month}          a word list or a named part
    <DATE>           something already labelled; also <DATE|AGE> and <POST_*>
    (DATE:…)         label what this group matches

A line break and the indent after it are dropped, so that a long pattern can be laid out.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from fnmatch import fnmatchcase
from itertools import groupby
from os.path import commonprefix

import regex

from factloom.archive.tagging.masking import straightened
from factloom.core.errors import InputError, did_you_mean

_SECONDS_TO_MATCH = 10
_LONGEST = 1_000_000

_BREAK = regex.compile(r"\n[ \t]*")
_PART = regex.compile(r"\\[pPN]\{[^}]*\}(*SKIP)(*FAIL)|\\.(*SKIP)(*FAIL)|\{([^\W\d]\w*)\}")
_LABELLED = regex.compile(r"(?:\\.|\(\?P?<)(*SKIP)(*FAIL)|<([\w*|]+)>")
_GROUP = regex.compile(r"\\.(*SKIP)(*FAIL)|\(([^\W\d]\w*):")

Match = regex.Match[str]


class TagPattern:
    """With `once`, each label is given at most once in a match, however its group repeats."""

    def __init__(self, source: str, masks: Mapping[str, str], place: str, *, once: bool = False) -> None:
        self.labels = labels_in(source)
        self._place = place
        source = _LABELLED.sub(lambda found: _any_of(found[1], masks), source)
        source = _GROUP.sub(
            r"(?P<\1>(?(\1)(?!))" if once else r"(?P<\1>", _enclosed(source) if once else source
        )
        try:
            self._compiled = regex.compile(source)
        except (regex.error, RecursionError, OverflowError) as error:
            cause = f"this is not a regular expression: {getattr(error, 'msg', error)}"
            raise InputError(
                cause, fix="To match a bracket or a full stop, put a backslash before it."
            ) from None

    def matches(self, seen: str, start: int = 0, *, overlapped: bool = False) -> Iterator[Match]:
        try:
            yield from self._compiled.finditer(seen, start, overlapped=overlapped, timeout=_SECONDS_TO_MATCH)
        except TimeoutError:
            cause = f"the pattern took more than {_SECONDS_TO_MATCH} seconds on one text"
            raise InputError(cause, self._place, "Look for a repeat inside a repeat, as in (a+)+.") from None


def labels_in(source: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(_GROUP.findall(source)))


def word_list(listed: str) -> str:
    """Whole words, the longest first. One in lower case matches in any case; any other, as it is written."""
    entries = sorted(
        {" ".join(entry.split()) for entry in regex.split(r"[,\n]", straightened(listed))} - {""}
    )
    exact = _tree([entry for entry in entries if not entry.islower()])
    loose = _tree([entry for entry in entries if entry.islower()])
    return rf"(?<!\w)(?:{exact}|(?i:{loose}))(?!\w)"


def expand(source: str, parts: Mapping[str, str], within: tuple[str, ...] = ()) -> str:
    """The pattern with its parts written out."""

    def part(found: Match) -> str:
        name = found[1]
        if name not in parts:
            raise InputError(f"{{{name}}} is neither a word list nor a part", fix=suggest(name, parts))
        if name in within:
            raise InputError(f"the part {{{name}}} contains itself", fix="Use + or * to repeat.")
        return f"(?:{expand(parts[name], parts, (*within, name))})"

    expanded = _PART.sub(part, _BREAK.sub("", straightened(source)))
    if len(expanded) > _LONGEST:
        raise InputError(f"with its parts written out, the pattern has over {_LONGEST:,} characters")
    return expanded


def suggest(name: str, known: Collection[str]) -> str:
    if not known:
        return "Define it first."
    return did_you_mean(name, known) or f"There are: {', '.join(sorted(known))}."


def _tree(entries: Sequence[str]) -> str:
    """Sorted entries as one pattern that tries each shared beginning once."""
    if len(entries) < 2:
        return regex.escape(entries[0], literal_spaces=True) if entries else "(?!)"
    branches = []
    for _, alike in groupby(filter(None, entries), key=lambda entry: entry[0]):
        shared = commonprefix(group := list(alike))  # noqa: RUF071 (words, not paths)
        branches.append(_tree([shared]) + _tree([entry[len(shared) :] for entry in group]))
    return f"(?:{'|'.join(branches)})" + "?" * (entries[0] == "")


def _any_of(names: str, masks: Mapping[str, str]) -> str:
    chosen = []
    for name in names.split("|"):
        matching = [mask for label, mask in masks.items() if fnmatchcase(label, name)]
        if not matching:
            raise InputError(f"nothing is ever labelled <{name}>", fix=suggest(name, masks))
        chosen += matching
    return f"[{''.join(chosen)}]"


def _enclosed(source: str) -> str:
    """With each labelled group's body in a group of its own, so that a guard covers all its alternatives."""
    pieces: list[str] = []
    closers: list[str] = []
    for found in regex.finditer(r"\\.|\[(?:\\.|[^\\\]])*\]|(\([^\W\d]\w*:)|.", source, regex.DOTALL):
        piece = found[0]
        if piece.startswith("("):
            closers.append("))" if found[1] else ")")
            piece += "(?:" if found[1] else ""
        elif piece == ")" and closers:
            piece = closers.pop()
        pieces.append(piece)
    return "".join(pieces)
