"""Descriptions saved as HTML, as plain text. A blank line stands between paragraphs."""

import re
from html import unescape
from html.parser import HTMLParser

_BLOCKS = (
    "article|blockquote|body|center|dd|div|dl|dt|figcaption|figure|footer|h[1-6]|header|hr|html|li|ol|p|pre|"
    "section|table|tbody|thead|tr|ul"
)
_INLINE = "a|b|br|em|font|i|img|link|meta|small|span|strong|sub|sup|td|th|u"
_UNSEEN = "head|iframe|noscript|script|style|svg|template"
# Known tags only, so that "<AXP>" and "x < y" stay text.
_TAG = re.compile(rf"<(?:/?(?:{_BLOCKS}|{_INLINE}|{_UNSEEN})(?:\s*/?>|\s+[\w-]+\s*=)|!--)", re.IGNORECASE)
_ENTITY = re.compile(r"&(?:#\d{1,7}|#x[\da-fA-F]{1,6}|[a-zA-Z]{2,10}\d{0,2});")
_SPACE = re.compile(r"\s+")


def plain_text(text: str) -> str:
    if not _TAG.search(text):
        return _ENTITY.sub(lambda entity: unescape(entity[0]), text)
    parser = _Paragraphs()
    # Shop editors keep typed blank lines as paragraph breaks, with tags for emphasis only.
    parser.feed(text if re.search(r"<(?:p|div|br|li)\b", text, re.I) else re.sub(r"\n\s*\n", "<p>", text))
    parser.close()
    lines = (" ".join(line.split()) for line in "".join(parser.pieces).split("\n"))
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


class _Paragraphs(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.pieces: list[str] = []
        self._hidden = 0

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._hidden += _among(_UNSEEN, tag)
        self.pieces.append("\n" if tag == "br" else _gap(tag))

    def handle_endtag(self, tag: str) -> None:
        self._hidden = max(0, self._hidden - _among(_UNSEEN, tag))
        self.pieces.append(_gap(tag))

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self.pieces.append(_SPACE.sub(" ", data))

    def parse_marked_section(self, i: int, report: int = 1) -> int:
        """Pass over `<![if …]>`, which word processors leave behind and the base class may raise on."""
        return self.parse_bogus_comment(i)


def _gap(tag: str) -> str:
    return "\n\n" if _among(_BLOCKS, tag) else " " if tag in ("td", "th") else ""


def _among(tags: str, tag: str) -> bool:
    return re.fullmatch(tags, tag) is not None
