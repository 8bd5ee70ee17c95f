"""Settle the formats of each field's numbers and dates by its majority.

One mention fits many formats: 71 could be rounded or not, and 12 May padded or not. A field gets the
fewest formats that print its mentions as they were written, and one writer's slip gets none.
"""

from collections import Counter
from collections.abc import Sequence

from factloom.core.facts import Link
from factloom.proof.sentences import Example
from factloom.proof.values.formats import Purpose, format_source, prints, purpose
from factloom.proof.values.lists import Chosen
from factloom.proof.values.matches import Match, spread
from factloom.spelling.speller import Speller

_MENTIONS, _POOL = 300, 40
# A second format for the same purpose must be needed this often.
_LEAST, _LEAST_SHARE = 3, 0.2
# Among triples, a value is printed as it stands unless texts seldom have it so.
_EXACT_SHARE = 0.3


def learn_formats(chosen: Sequence[Chosen], speller: Speller) -> dict[str, tuple[str, ...]]:
    groups: dict[tuple[str, Purpose], list[tuple[Example, Match]]] = {}
    for example, matches in chosen:
        for match in matches:
            if match.specs:
                key = format_source(example, match), purpose(match.specs[0])
                groups.setdefault(key, []).append((example, match))
    formats: dict[str, tuple[str, ...]] = {}
    for (source, _), mentions in groups.items():
        formats[source] = (*formats.get(source, ()), *_cover(spread(mentions, _MENTIONS), speller))
    return formats


def _cover(mentions: Sequence[tuple[Example, Match]], speller: Speller) -> list[str]:
    offered = Counter(spec for _, match in mentions for spec in match.specs)
    places = {spec: n for _, match in reversed(mentions) for n, spec in enumerate(match.specs)}
    pool = sorted(
        (spec for spec, _ in offered.most_common(_POOL)), key=lambda spec: (bool(spec), places[spec])
    )
    printed = {
        spec: {n for n, mention in enumerate(mentions) if prints(spec, *mention, speller)} for spec in pool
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
