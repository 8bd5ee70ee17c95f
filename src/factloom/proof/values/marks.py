"""The matches of a row that came as markup, which says where its values are."""

from collections.abc import Iterator, Sequence

from factloom.core.rows import Mark
from factloom.core.templates import SHORT_NAME
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Kind, Match, occurrences
from factloom.spelling.tables import NumberReading


def marked(example: Example, marks: Sequence[Mark]) -> Iterator[Match]:
    """A mark on only a part of a value that an earlier mark has given is its short name."""
    paths = {fact.path: n for n, fact in enumerate(example.facts)}
    named = set()
    at = 0
    for mark in sorted(marks, key=lambda mark: (mark.start, -mark.end)):
        text = example.text[mark.start : mark.end]
        start, end = mark.end - len(text.lstrip()), mark.start + len(text.rstrip())
        n = paths.get(mark.path)
        if n is None or not at <= start < end:
            continue
        fact, written = example.facts[n], text.strip().casefold()
        if n in named and written != fact.key and any(occurrences(written, fact.key)):
            yield Match(start, end, (n,), NumberReading(fact.field, derive=SHORT_NAME), Kind.SHORT)
        else:
            yield Match(
                start, end, (n,), NumberReading(fact.field), Kind.EXACT if written == fact.key else Kind.LOOSE
            )
        named.add(n)
        at = end
