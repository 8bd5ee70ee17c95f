"""The last step: printed sentences become one text, as plain text, Markdown or HTML."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from html import escape
from itertools import accumulate

from msgspec import Struct
from msgspec.structs import replace

from factloom.core.bound import LineKind
from factloom.core.results import Markup, Span
from factloom.model.layout import Layout

_PAIRS_REMEMBERED = 4096
_LINE_ENDS = str.maketrans("\n\r", "  ")
_TAG = re.compile(r"<[^>]*>")


class Printed(Struct, frozen=True, gc=False):
    """A sentence or a line, with spans counted from its own start, and the fields that it says."""

    text: str
    spans: tuple[Span, ...]
    fields: tuple[str, ...]
    block: LineKind = ""
    opens: bool | None = None


class _Syntax(Struct, frozen=True):
    """What stands round each kind of block, round a list and between blocks; and what must be escaped.

    Of each match of `special`, the last character is `escaped`.
    """

    around: dict[LineKind, tuple[str, str]]
    around_list: tuple[str, str] = ("", "")
    gap: str = "\n\n"
    special: re.Pattern[str] | None = None
    escaped: Callable[[str], str] = str


_SYNTAX: dict[Markup, _Syntax] = {
    "text": _Syntax({"": ("", ""), "headline": ("", ""), "heading": ("", ""), "bullet": ("- ", "")}),
    "markdown": _Syntax(
        {"": ("", ""), "headline": ("# ", ""), "heading": ("## ", ""), "bullet": ("- ", "")},
        # Marks that count anywhere, an entity, and those that count at either end of a line.
        special=re.compile(r"[\\`*_\[\]<~|]|&(?=#?\w+;)|^[#>+=-]|#$|^\d+[.)](?= |$)"),
        escaped="\\{}".format,
    ),
    "html": _Syntax(
        {
            "": ("<p>", "</p>"),
            "headline": ("<h1>", "</h1>"),
            "heading": ("<h2>", "</h2>"),
            "bullet": ("<li>", "</li>"),
        },
        around_list=("<ul>\n", "\n</ul>"),
        gap="\n",
        special=re.compile(r'[&<>"]'),
        escaped=escape,
    ),
}


class Page:
    """Threads may share it."""

    def __init__(self, layout: Layout, markup: Markup) -> None:
        self._markup, self._syntax = markup, _SYNTAX[markup]
        self._parts = lru_cache(_PAIRS_REMEMBERED)(layout.parts)

    def leaves_as_it_is(self, sentences: Sequence[Printed]) -> bool:
        """Whether these make one paragraph with no markup, whatever their words."""
        plain = self._markup == "text" and not any(sentence.block for sentence in sentences)
        return plain and len(list(self._blocks(sentences))) < 2

    def set(self, sentences: Sequence[Printed]) -> tuple[str, tuple[Span, ...]]:
        syntax, text = self._syntax, ""
        spans: list[Span] = []
        listing = False
        for block in self._blocks(sentences):
            kind = block[0].block
            if listing and kind == "bullet":
                text += "\n"
            else:
                text += syntax.around_list[1] * listing + syntax.gap * bool(text)
                listing = kind == "bullet"
                text += syntax.around_list[0] * listing
            words, own = self._escaped(*_joined(block), kind)
            text += syntax.around[kind][0]
            spans += _shifted(own, len(text))
            text += words + syntax.around[kind][1]
        return text + syntax.around_list[1] * listing, tuple(spans)

    def words_in(self, text: str) -> int:
        """Markup and marks that stand alone are no words."""
        words = (_TAG.sub(" ", text).replace("&amp;", "&") if self._markup == "html" else text).split()
        return sum(any(map(str.isalnum, word)) for word in words)

    def _blocks(self, sentences: Sequence[Printed]) -> Iterator[list[Printed]]:
        block: list[Printed] = []
        said: tuple[str, ...] = ()
        heading = ""
        for sentence in sentences:
            if sentence.block == "heading":
                # Each item of a list brings its heading, and the first is enough.
                if sentence.text == heading:
                    continue
                heading = sentence.text
            opens = self._parts(said, sentence.fields) if sentence.opens is None else sentence.opens
            # Only a greeting ends with a comma, and it stands by itself.
            if block and (sentence.block or block[0].block or opens or block[-1].text.endswith(",")):
                yield block
                block = []
            block.append(sentence)
            said = sentence.fields or said
        if block:
            yield block

    def _escaped(self, text: str, spans: list[Span], kind: LineKind) -> tuple[str, list[Span]]:
        special, escaped = self._syntax.special, self._syntax.escaped
        if kind or special:
            # A line end in a value would end its block.
            text = text.translate(_LINE_ENDS)
        if not special or not (found := list(special.finditer(text))):
            return text, spans
        places = [one.end() - 1 for one in found]
        grown = [0, *accumulate(len(escaped(one[0][-1])) - 1 for one in found)]

        def moved(at: int) -> int:
            return at + grown[bisect_left(places, at)]

        spans = [replace(span, start=moved(span.start), end=moved(span.end)) for span in spans]
        return special.sub(lambda one: one[0][:-1] + escaped(one[0][-1]), text), spans


def _joined(block: Sequence[Printed]) -> tuple[str, list[Span]]:
    spans: list[Span] = []
    at = 0
    for sentence in block:
        spans += _shifted(sentence.spans, at)
        at += len(sentence.text) + 1
    return " ".join([sentence.text for sentence in block]), spans


def _shifted(spans: Sequence[Span], by: int) -> list[Span]:
    return [replace(span, start=span.start + by, end=span.end + by) for span in spans]
