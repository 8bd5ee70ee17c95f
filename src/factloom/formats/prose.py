"""Descriptions saved as HTML, as plain text. A blank line stands between paragraphs."""

import re
from collections.abc import Iterator
from html import unescape

_BLOCKS = (
    "article|blockquote|body|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|header|hr|html|li|ol|p|pre|"
    "section|table|tbody|thead|tr|ul"
)
_INLINE = "a|b|br|em|font|i|img|link|meta|small|span|strong|sub|sup|td|th|u"
_UNSEEN = "head|iframe|noscript|script|style|svg|template"
# Known tags only, so that "<AXP>" and "x < y" stay text.
_TAG = re.compile(rf"<(?:/?(?:{_BLOCKS}|{_INLINE}|{_UNSEEN})(?:\s*/?>|\s+[\w-]+\s*=)|!--)", re.IGNORECASE)
# No match looks past the next "<", so a cell of unclosed tags takes linear time; `html.parser` does not.
_MARKUP = re.compile(
    r"""<!--.*?(?:-->|\Z)|<[!?][^<>]*>|<(/?)([a-z][\w:-]*+)(?:(?:[^<>"']|"[^<"]*"|'[^<']*')*+|[^<>]*+)>""",
    re.IGNORECASE | re.DOTALL,
)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]{2,10}\d{0,2});")
_SPACE = re.compile(r"\s+")


def plain_text(text: str) -> str:
    if not _TAG.search(text):
        return _unescaped(text)
    # Shop editors keep typed blank lines as paragraph breaks, with tags for emphasis only.
    html = text if re.search(r"<(?:p|div|br|li)\b", text, re.I) else re.sub(r"\n\s*\n", "<p>", text)
    lines = (" ".join(line.split()) for line in "".join(_pieces(html)).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _pieces(html: str) -> Iterator[str]:
    at, hidden_by = 0, ""
    for found in _MARKUP.finditer(html):
        closes, tag = found[1], (found[2] or "").lower()
        if not hidden_by:
            yield _SPACE.sub(" ", _unescaped(html[at : found.start()]))
            yield "\n" if tag == "br" else _gap(tag)
            if not closes and _among(_UNSEEN, tag) and not found[0].endswith("/>"):
                hidden_by = tag
        elif closes and tag == hidden_by:
            hidden_by = ""
        at = found.end()
    if not hidden_by:
        yield _SPACE.sub(" ", _unescaped(html[at:]))


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text)


def _gap(tag: str) -> str:
    return "\n\n" if _among(_BLOCKS, tag) else " " if tag in ("td", "th") else ""


def _among(tags: str, tag: str) -> bool:
    return re.fullmatch(tags, tag) is not None
