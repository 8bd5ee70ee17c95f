"""Pick the format of a figure or a date among those that its field has."""

from collections.abc import Mapping, Sequence
from functools import lru_cache

from factloom.core.facts import Link
from factloom.core.templates import Slot
from factloom.proof.sentences import Example
from factloom.proof.values.matches import Kind, Match, opens_sentence
from factloom.spelling.formats import DATE_SYMBOL, parse_format
from factloom.spelling.speller import Speller
from factloom.spelling.tables import ENTITIES

Purpose = tuple[object, ...]


@lru_cache(maxsize=4096)
def purpose(spec: str) -> Purpose:
    """What a format tells the reader. Formats of one purpose can stand in for each other."""
    form = parse_format(spec)
    parts = frozenset(found[0][0].lower() for found in DATE_SYMBOL.finditer(form.date)) - {"'", "[", "a"}
    if parts >= {"y", "m", "d"} or "h" in parts:
        parts = frozenset("h") & parts
    currency = form.pattern.prefix if form.pattern else ""
    return currency, form.sign, form.percent, form.times, form.ordinal, form.count, parts


def format_for(example: Example, match: Match, formats: Mapping[str, Sequence[str]], speller: Speller) -> str:
    wanted = purpose(match.specs[0])
    known = [spec for spec in formats.get(format_source(example, match), ()) if purpose(spec) == wanted]
    if len(known) == 1:
        return known[0]
    specs = known or match.specs
    return next((spec for spec in specs if prints(spec, example, match, speller)), specs[0])


def format_source(example: Example, match: Match) -> str:
    """The dates of triples share their formats, or one text would mix several."""
    shared = match.kind is Kind.DATE and example.facts[match.fills[0]].link is Link.TRIPLE
    return ENTITIES if shared else match.reading.source


def prints(spec: str, example: Example, match: Match, speller: Speller) -> bool:
    written = example.text[match.start : match.end]
    slot = Slot(match.reading.field, format=spec, derive=match.reading.derive)
    text = speller.spell(slot, example.facts, match.fills)
    if text and text != written and opens_sentence(example.text, match.start):
        text = text[0].upper() + text[1:]
    return text is not None and text.split() == written.split()
