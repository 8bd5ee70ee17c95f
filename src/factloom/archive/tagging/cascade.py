"""Find a text's values with a cascade of rules (the tagging step of Kondadadi et al. 2013, section 3.1).

The rules run in order, each until it finds nothing new. What one has tagged, the next sees as a single
symbol, which it may use as context, tag anew, or take into a longer value. A tag that the domain does not
list, and that no field takes, is scaffolding, and is dropped at the end.
"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from factloom.archive.tagging.domain import Domain, Lookup
from factloom.archive.tagging.masking import Labelled, Masked
from factloom.archive.tagging.patterns import TagPattern

if TYPE_CHECKING:
    from spacy.tokens import Doc

# A rule that passes a tag along a list needs one round for each item.
_ROUNDS = 25


def find_values(text: str, domain: Domain, parsed: "Doc | None") -> list[Labelled]:
    masked = Masked(text, domain.masks)
    for rule in domain.rules:
        if isinstance(rule, TagPattern):
            for _ in range(_ROUNDS):
                if not masked.cover(list(_matched(rule, masked))):
                    break
        else:
            offered = _repeated(rule, text, masked) if rule.repeats else _parsed(rule, parsed)
            masked.cover([new for new in offered if not any(map(new.overlaps, masked.found))])
    return [found for found in masked.found if found.label in domain.tags or found.label in domain.taken]


def _matched(pattern: TagPattern, masked: Masked) -> Iterator[Labelled]:
    for match in pattern.matches(masked.seen):
        for label in pattern.labels:
            for span in match.spans(label):
                yield Labelled(*masked.place(*span), label)


def _repeated(rule: Lookup, text: str, masked: Masked) -> Iterator[Labelled]:
    """Each value again, or its last word alone."""
    values = dict.fromkeys(
        text[found.start : found.end] for found in masked.found if found.label == rule.repeats
    )
    for value in values:
        last = value.split()[-1]
        forms = "|".join(map(re.escape, (value, last, last.capitalize())))
        for match in re.finditer(rf"(?<![\w-])(?:{forms})(?![\w-])", text):
            yield Labelled(*match.span(), rule.tag)


def _parsed(rule: Lookup, parsed: "Doc | None") -> Iterator[Labelled]:
    if parsed is None:
        return
    if rule.entity:
        spans = [entity for entity in parsed.ents if entity.label_ == rule.entity]
    else:
        from spacy.matcher import Matcher

        matcher = Matcher(parsed.vocab)
        matcher.add(rule.tag, [list(rule.tokens)], greedy="LONGEST")
        spans = [parsed[start:end] for _, start, end in matcher(parsed)]
    for span in spans:
        start = span.end_char - len(span.text.lstrip())
        yield Labelled(start, start + len(span.text.strip()), rule.tag)
