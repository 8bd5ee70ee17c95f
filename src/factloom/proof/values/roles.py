"""Give each mention of a triple's entity its role: the object of one triple, or just the entity's name.

A triple takes one mention of its object: the one nearest its subject and after the words that announce
its relation. Every other mention of a subject is its name.
"""

import re
from bisect import bisect_right
from collections.abc import Iterator, Mapping, Sequence

from factloom.core.facts import NAME, Link
from factloom.languages import Language
from factloom.proof.values.finder import Found
from factloom.proof.values.matches import Kind, Match, longest_first

_WORD = re.compile(r"[^\W\d_]+")
_NAME_PART = re.compile(r"[A-Z]?[a-z]+")
_BEFORE, _AFTER = 5, 3
_STEM = 5


def assign_roles(found: Found, cues: Mapping[str, Sequence[str]], language: Language) -> list[Match]:
    text, facts = found.example.text, found.example.facts
    groups = longest_first(match for match in found.matches if not match.weak or match.kind is Kind.FIGURE)
    starts = [start for start, _ in language.sentences(text, [(g[0].start, g[0].end) for g in groups])]
    sentence = [bisect_right(starts, group[0].start) - 1 for group in groups]
    values = [{facts[match.fills[0]].value for match in group} for group in groups]
    ranked = []
    for n, group in enumerate(groups):
        named = any(match.reading.field == NAME for match in group)
        lead = _WORD.findall(text[starts[sentence[n]] : group[0].start].lower())
        opens = language.grammar.articles.issuperset(lead)
        nearby = set(nearby_stems(text, groups, n, language))
        for match in group:
            fact = facts[match.fills[0]]
            if (
                fact.link is not Link.TRIPLE
                or fact.field == NAME
                or match.kind is Kind.SHORT
                or match.reading.others
            ):
                continue
            subject = [m for m, held in enumerate(values) if fact.entities[0][1:] in held and m != n]
            beside = [m for m in subject if sentence[m] == sentence[n]]
            announced = len(nearby.intersection((*cues.get(fact.field, ()), *_name_stems(fact.field))))
            # An entity that opens a sentence without its subject is there as a subject itself.
            if (named and opens and not beside) or (match.weak and not announced):
                continue
            referred = not language.grammar.pronouns.isdisjoint(lead)
            score = 3 * bool(beside) + 2 * (referred and not beside) + 1.5 * min(announced, 2)
            score += (n - 1 in beside) - (named and opens) - 2 * match.weak
            ranked.append((-score, n, match.fills, match))
    chosen: dict[int, Match] = {}
    said = set()
    for _, n, fills, match in sorted(ranked, key=lambda entry: entry[:3]):
        if n not in chosen and fills not in said:
            chosen[n] = match
            said.add(fills)
    for n, group in enumerate(groups):
        spare = [match for match in group if not match.weak or match.reading.others]
        if n not in chosen and spare:
            chosen[n] = min(spare, key=lambda match: match.reading.field != NAME)
    return [chosen[n] for n in sorted(chosen)]


def nearby_stems(text: str, groups: Sequence[Sequence[Match]], n: int, language: Language) -> Iterator[str]:
    """The stems of the content words between a mention and its neighbours, within its clause."""
    own = groups[n][0]
    before = text[groups[n - 1][0].end if n else 0 : own.start].rpartition(". ")[2]
    after = re.split("[.,;]", text[own.end : groups[n + 1][0].start if n + 1 < len(groups) else None])[0]
    words = _WORD.findall(before.lower())[-_BEFORE:]
    following = _WORD.findall(after.lower())[:_AFTER]
    if language.grammar.conjunctions.isdisjoint(following[:1]):
        words += following
    return iter(dict.fromkeys(word[:_STEM] for word in words if word not in language.grammar.small_words))


def _name_stems(relation: str) -> Iterator[str]:
    return (part.lower()[:_STEM] for part in _NAME_PART.findall(relation))
