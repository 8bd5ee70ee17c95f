"""Settle the formats of each field's numbers and dates by its majority.

One mention fits many formats: 71 could be rounded or not, and 12 May padded or not. A field gets the
fewest formats that print its mentions as they were written, and one writer's slip gets none.
"""

import re
from collections import Counter
from collections.abc import Sequence

from factloom.core.facts import Link
from factloom.proof.sentences import Example
from factloom.proof.values.formats import Purpose, format_source, prints, purpose
from factloom.proof.values.lists import Chosen
from factloom.proof.values.matches import Kind, Match, spread
from factloom.spelling.formats import join_steps, parse_format
from factloom.spelling.speller import Speller

_MENTIONS, _POOL, _SETTLED = 300, 40, 8
# A second format for the same purpose must be needed this often.
_LEAST, _LEAST_SHARE = 3, 0.2
# Among triples, a value is printed as it stands unless texts seldom have it so.
_EXACT_SHARE = 0.3
_DECIMALS = re.compile(r"0(?:\.(0*)#*)?(?![0#,])")


def learn_formats(chosen: Sequence[Chosen], speller: Speller) -> dict[str, tuple[str, ...]]:
    groups: dict[tuple[str, Purpose], list[tuple[Example, Match]]] = {}
    for example, matches in chosen:
        for match in matches:
            if match.specs:
                key = format_source(example, match), purpose(match.specs[0])
                groups.setdefault(key, []).append((example, match))
    formats: dict[str, tuple[str, ...]] = {}
    covers = {key: _cover(spread(mentions, _MENTIONS), speller) for key, mentions in groups.items()}
    large = {key for key, own in groups.items() if any(_is_large(*mention) for mention in own)}
    # A field that has not yet reached a thousand will group its digits as the others do.
    grouping = any("#,##" in spec for key in large for spec in covers[key])
    # Likewise, one that has had whole numbers alone will take the language's decimal mark.
    pattern = "#,##0.*" if grouping else "0.*" if speller.language.numerals.marks.decimal != "." else ""
    for key, specs in covers.items():
        small = key not in large and groups[key][0][1].kind is Kind.FIGURE
        whole = all(example.facts[match.fills[0]].value.isdecimal() for example, match in groups[key])
        inherits = pattern and small and (grouping or whole)
        own = (_with_pattern(spec, pattern) if inherits else spec for spec in specs)
        formats[key[0]] = (*formats.get(key[0], ()), *own)
    return formats


def _is_large(example: Example, match: Match) -> bool:
    whole = example.text[match.start : match.end].rpartition(".")[0] or example.text[match.start : match.end]
    return sum(map(str.isdigit, whole)) > 3 or example.facts[match.fills[0]].link is Link.TRIPLE


def _with_pattern(spec: str, pattern: str) -> str:
    form = parse_format(spec)
    return spec if form.pattern or form.ordinal or form.count else join_steps(pattern, spec)


def _pads(spec: str) -> bool:
    form = parse_format(spec)
    return bool(form.pattern and form.pattern.least and form.pattern.most is None and not form.whole)


def _cover(mentions: Sequence[tuple[Example, Match]], speller: Speller) -> list[str]:
    offered = Counter(spec for _, match in mentions for spec in match.specs)
    places = {spec: n for _, match in reversed(mentions) for n, spec in enumerate(match.specs)}
    # Where every figure has had its decimals, a whole number gets them too: "2.0%" beside "1.4%".
    fixed = len(mentions) >= _SETTLED
    pool = sorted(
        (spec for spec, _ in offered.most_common(_POOL)),
        key=lambda spec: (
            not (fixed and _pads(spec) and offered[spec] == len(mentions)),
            bool(spec),
            places[spec],
        ),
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
        own = [mentions[n] for n in printed[best]]
        unrounded = (spec for spec in _unrounded(best) if all(prints(spec, *one, speller) for one in own))
        kept.append(next(unrounded, best) if len(own) >= _SETTLED else best)
        left -= printed[best]


def _unrounded(spec: str) -> tuple[str, ...]:
    """A scale is no leave to round. Where "£42k" has always been exact, 37,750 is not "£37.8k"."""
    form = parse_format(spec)
    if (
        not (form.pattern and form.pattern.suffix and form.pattern.most is not None)
        or form.pattern.significant
    ):
        return ()
    pattern, *steps = map(str.strip, spec.split(";"))
    pattern = _DECIMALS.sub(lambda found: f"0.{found[1] or ''}*", pattern, count=1)
    return join_steps(pattern, "fixed" * (not form.fixed), *steps), join_steps(pattern, *steps)
