"""A text in HTML, in Markdown or as it was typed, brought to one plain form that keeps its structure.

# A heading, of any level

A paragraph. A blank line stands between blocks, and a line end inside one is kept.

- A bullet, on a line of its own.
- The next.
"""

import re
import warnings
from collections.abc import Iterator
from functools import cache
from html import unescape
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from markdown_it import MarkdownIt

HEADING, BULLET = "# ", "- "

_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6"}
_BLOCKS = {
    *_HEADINGS,
    *("article", "blockquote", "body", "center", "dd", "div", "dl", "dt", "figcaption", "figure", "footer"),
    *("header", "hr", "html", "li", "ol", "p", "pre", "section", "table", "tbody", "thead", "tr", "ul"),
}
_CELLS = {"td", "th"}
_INLINE = {
    "a",
    "b",
    "br",
    "em",
    "font",
    "i",
    "img",
    "link",
    "meta",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
}
_UNSEEN = {"head", "iframe", "noscript", "script", "style", "svg", "template"}
# Known tags only, so that "<AXP>" and "x < y" stay text.
_KNOWN = "|".join(sorted(_BLOCKS | _CELLS | _INLINE | _UNSEEN))
_TAG = re.compile(rf"<(?:/?(?:{_KNOWN})(?:\s*/?>|\s+[\w-]+\s*=)|!--)", re.IGNORECASE)
_LAYOUT_TAG = re.compile(r"<(?:p|div|br|li)\b", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]{2,10}\d{0,2});")
# Emphasis, code, a link, a quotation or a rule. Without one, a star or a bracket is the writer's own.
_MARKDOWN = re.compile(
    r"(?<![\w*])(\*\*?|__?|`)\w[^*_`\n]*\1(?![\w*])|\]\([^\s()]+[\s)]|^> |^[-=*_]{3,}\s*$", re.MULTILINE
)
_DOTS = "•◦▪‣●■"
_MARKER = re.compile(rf"(#{{1,6}})\s+|[-*+·]\s+|[{_DOTS}]\s*|(\d{{1,3}})[.)]\s+")
_NEXT_DOT = re.compile(rf"(?<=[\s.])[{_DOTS}]\s")
_STRUCTURE = re.compile(rf"[\n\r<&*_`\]]|^(?:[-+·#>{_DOTS}])")
_LONGEST_HEADLINE = 100
_SPACE = re.compile(r"\s+")


def plain_text(text: str) -> str:
    if not _STRUCTURE.search(text):
        return text
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    tagged = _TAG.search(text) is not None
    if tagged and _LAYOUT_TAG.search(text):
        text = _text_of(text)
    elif tagged or _MARKDOWN.search(text):
        # Shop editors keep typed line ends, with tags for emphasis only: just what Markdown allows.
        text = _text_of(_markdown(tagged).render(text))
    else:
        text = _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    return "\n\n".join(_with_bare_headline(list(_blocks(text.split("\n")))))


def with_headline(headline: str, text: str) -> str:
    """Both are in the plain form. A text that already opens with its headline does not get it twice."""
    line = " ".join(headline.removeprefix(HEADING).split())
    first, _, rest = text.partition("\n")
    body = rest.lstrip() if first.removeprefix(HEADING) == line else text
    return f"{HEADING}{line}\n\n{body}".rstrip()


@cache
def _markdown(html: bool) -> "MarkdownIt":
    from markdown_it import MarkdownIt

    # Lists are left as lines for `_blocks`, since Markdown would make one of "1. FC Köln won".
    return MarkdownIt("commonmark", {"breaks": True, "html": html}).disable(["list", "code"])


def _text_of(html: str) -> str:
    from bs4 import BeautifulSoup
    from bs4.element import NavigableString, Tag

    with warnings.catch_warnings(action="ignore"):
        waiting: list[tuple[object, bool]] = [(BeautifulSoup(html, "lxml"), False)]
    pieces = []
    # With a stack of our own, since unclosed tags nest deeper than Python recurses.
    while waiting:
        node, one_line = waiting.pop()
        if type(node) is str:
            pieces.append(node)
        elif type(node) is NavigableString:
            pieces.append(_SPACE.sub(" ", node))
        elif isinstance(node, Tag) and node.name not in _UNSEEN:
            before, after = _around(node.name, one_line)
            pieces.append(before)
            one_line = node.name not in ("ul", "ol") and (one_line or node.name in {"li", *_HEADINGS})
            waiting += [(after, one_line), *((child, one_line) for child in reversed(node.contents))]
    return "\n".join(" ".join(line.split()) for line in "".join(pieces).split("\n"))


def _around(tag: str, one_line: bool) -> tuple[str, str]:
    """What stands for an element's start and end. Inside a bullet or a heading, no line ends."""
    if tag == "li" or (tag in _HEADINGS and not one_line):
        return "\n\n" + (BULLET if tag == "li" else HEADING), "\n\n"
    if tag == "br":
        return " " if one_line else "\n", ""
    gap = " " if tag in _CELLS else "" if tag not in _BLOCKS else " " if one_line else "\n\n"
    return gap, gap


def _with_bare_headline(blocks: list[str]) -> list[str]:
    """Plain text has no mark for a headline. It is a short first line with no stop, above whole sentences."""
    first, *rest = blocks or [""]
    unstopped = first[:1].isalnum() and first.rstrip("%€)'’\"” ")[-1].isalnum()
    bare = unstopped and "\n" not in first and len(first) <= _LONGEST_HEADLINE
    prose = rest and not rest[0].startswith((HEADING, BULLET)) and rest[0][-1] in ".!?"
    return [HEADING + first, *rest] if bare and prose and ". " not in first else blocks


def _blocks(lines: list[str]) -> Iterator[str]:
    block: list[str] = []
    kind, parted = "", False
    for marker, line in _marked(lines):
        if not line:
            parted = True
        elif block and not marker and not parted and kind == BULLET and not line[0].isupper():
            block[-1] += f" {line.strip()}"
        else:
            if block and (marker != kind or marker == HEADING or (parted and not marker)):
                yield "\n".join(block)
                block = []
            block.append(marker + line.strip())
            kind, parted = marker, False
    if block:
        yield "\n".join(block)


def _marked(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Each line's marker, and the rest of it. A number is a marker only in a list that counts from one."""
    found = [_MARKER.match(line.strip() + " ") for line in lines]
    numbers = [int(marker[2]) for marker in found if marker and marker[2]]
    counted = numbers[:2] in ([1, 2], [1, 1])
    for line, marker in zip(lines, found, strict=True):
        if not marker or (marker[2] and not counted):
            yield "", line.rstrip()
            continue
        rest = line.strip()[marker.end() :]
        if marker[1]:
            yield HEADING, rest.removesuffix(f" {marker[1]}")
        else:
            # A dot may have been typed inside an <li>, or between items on one line.
            items = _NEXT_DOT.split(rest.lstrip(_DOTS)) if marker[0][0] in _DOTS else [rest.lstrip(_DOTS)]
            yield from ((BULLET, item) for item in items)
