"""Settle the formats of each field's numbers and dates by its majority.

One mention fits many formats: 71 could be rounded or not, and 12 May padded or not. A field gets the
fewest formats that print its mentions as they were written, and one writer's slip gets none.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

from factloom.core.facts import Link
from factloom.core.templates import Slot
from factloom.learning.alignment.lists import Chosen
from factloom.learning.alignment.matches import Kind, Match, opens_sentence, spread
from factloom.learning.sentences import Example
from factloom.model.spelling import Speller
from factloom.model.spelling_formats import DATE_SYMBOL, parse_format
from factloom.model.spelling_records import ENTITIES

_MENTIONS, _POOL = 300, 40
# A second format for the same purpose must be needed this often.
_LEAST, _LEAST_SHARE = 3, 0.2
# Among triples, a value is printed as it stands unless texts seldom have it so.
_EXACT_SHARE = 0.3

Purpose = tuple[object, ...]


@lru_cache(maxsize=4096)
def purpose(spec: str) -> Purpose:
    """What a format tells the reader. Formats of one purpose can stand in for each other."""
    form = parse_format(spec)
    parts = frozenset(found[0][0].lower() for found in DATE_SYMBOL.finditer(form.date)) - {"'", "[", "a"}
    if parts >= {"y", "m", "d"} or "h" in parts:
        parts = frozenset("h") & parts
    currency = form.pattern.prefix if form.pattern else ""
    return currency, form.sign, form.percent, form.times, form.ordinal, parts


def learn_formats(chosen: Sequence[Chosen], speller: Speller) -> dict[str, tuple[str, ...]]:
    groups: dict[tuple[str, Purpose], list[tuple[Example, Match]]] = {}
    for example, matches in chosen:
        for match in matches:
            if match.specs:
                key = _source(example, match), purpose(match.specs[0])
                groups.setdefault(key, []).append((example, match))
    formats: dict[str, tuple[str, ...]] = {}
    for (source, _), mentions in groups.items():
        formats[source] = (*formats.get(source, ()), *_cover(spread(mentions, _MENTIONS), speller))
    return formats


def format_for(example: Example, match: Match, formats: Mapping[str, Sequence[str]], speller: Speller) -> str:
    wanted = purpose(match.specs[0])
    known = [spec for spec in formats.get(_source(example, match), ()) if purpose(spec) == wanted]
    if len(known) == 1:
        return known[0]
    specs = known or match.specs
    return next((spec for spec in specs if _prints(spec, example, match, speller)), specs[0])


def _source(example: Example, match: Match) -> str:
    """The dates of triples share their formats, or one text would mix several."""
    shared = match.kind is Kind.DATE and example.facts[match.fills[0]].link is Link.TRIPLE
    return ENTITIES if shared else match.reading.source


def _cover(mentions: Sequence[tuple[Example, Match]], speller: Speller) -> list[str]:
    offered = Counter(spec for _, match in mentions for spec in match.specs)
    places = {spec: n for _, match in reversed(mentions) for n, spec in enumerate(match.specs)}
    pool = sorted(
        (spec for spec, _ in offered.most_common(_POOL)), key=lambda spec: (bool(spec), places[spec])
    )
    printed = {
        spec: {n for n, mention in enumerate(mentions) if _prints(spec, *mention, speller)} for spec in pool
    }
    example, match = mentions[0]
    if example.facts[match.fills[0]].link is Link.TRIPLE:
        exact = len(printed.get("", ())) >= _EXACT_SHARE * len(mentions)
        return ["" if exact else max(pool, key=lambda spec: len(printed[spec]))]
    left = set(range(len(mentions)))
    kept: list[str] = []
    while True:
        best = max(pool, key=lambda spec: len(printed[spec] & left))
        if kept and len(printed[best] & left) < max(_LEAST, _LEAST_SHARE * len(mentions)):
            return kept
        kept.append(best)
        left -= printed[best]


def _prints(spec: str, example: Example, match: Match, speller: Speller) -> bool:
    written = example.text[match.start : match.end]
    slot = Slot(match.reading.field, format=spec, derive=match.reading.derive)
    text = speller.spell(slot, example.facts, match.fills)
    if text and text != written and opens_sentence(example.text, match.start):
        text = text[0].upper() + text[1:]
    return text is not None and text.split() == written.split()
