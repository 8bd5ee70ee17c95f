"""Learn the archive's style where a word touches a value and the language leaves a choice."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise

from factloom.core.values import as_number
from factloom.languages import Language
from factloom.proof.sentences import Example
from factloom.proof.values.lists import Chosen
from factloom.proof.values.matches import Kind, Match
from factloom.spelling.dates import is_month
from factloom.spelling.speller import group_of
from factloom.spelling.tables import Touch

_POSSESSIVE = re.compile(r"['’](s\b| (?=\w))")
_WORD_BEFORE, _WORD_AFTER = re.compile(r"(\w+) $"), re.compile(r" (\w+)")
_KEEPS_S, _FUSES, _ZERO_FIGURE, _MONTH_FIGURE = "keeps s", "fuses", "zero figure", "month figure"


def learn_touches(chosen: Sequence[Chosen], language: Language) -> dict[str, Touch]:
    """For each field that shows a choice, and under "" for the whole archive."""
    votes: Counter[tuple[str, str, bool]] = Counter()
    counters: dict[str, set[str]] = {}
    for example, matches in chosen:
        for match in matches:
            for choice, made in _choices(example, match, language):
                votes.update((field, choice, made) for field in ("", group_of(example.facts[match.fills[0]])))
        for count, noun in pairwise(matches):
            plural = noun.kind is Kind.PLURAL or language.counts(example.facts[noun.fills[0]].value)
            if plural and (count.kind, count.end + 1) == (Kind.FIGURE, noun.start):
                counters.setdefault(noun.reading.field, set()).add(count.reading.field)

    def usual(field: str, choice: str) -> bool | None:
        yes, no = votes[field, choice, True], votes[field, choice, False]
        return yes > no if yes or no else None

    touches = {
        field: Touch(usual(field, _KEEPS_S), usual(field, _FUSES), tuple(sorted(counters.get(field, ()))))
        for field in {field for field, _, _ in votes} | counters.keys()
    }
    curly = sum(example.text.count("’") - example.text.count("'") for example, _ in chosen) > 0
    touches[""] = Touch(
        usual("", _KEEPS_S),
        curly=curly,
        zero_in_words=bool(language.contact.zero) and not usual("", _ZERO_FIGURE),
        months_in_words=not usual("", _MONTH_FIGURE),
    )
    return {field: touch for field, touch in touches.items() if touch != Touch()}


def _choices(example: Example, match: Match, language: Language) -> Iterator[tuple[str, bool]]:
    text, value, contact = example.text, example.facts[match.fills[0]].value, language.contact
    written = text[match.start : match.end]
    if contact.possessive and written.endswith("s") and (mark := _POSSESSIVE.match(text, match.end)):
        yield _KEEPS_S, mark[1] == "s"
    if contact.fused and (before := _WORD_BEFORE.search(text, max(0, match.start - 20), match.start)):
        if match.kind is Kind.INFLECTED and contact.parts(before[1].lower()):
            yield _FUSES, True
        elif f"{before[1]} {written.partition(' ')[0]}".lower() in contact.fused:
            yield _FUSES, False
    if match.kind is Kind.FIGURE and as_number(value) == 0:
        after = _WORD_AFTER.match(text, match.end)
        if after and language.counts(after[1]):
            yield _ZERO_FIGURE, written.lower() != contact.zero
    if is_month(value):
        yield _MONTH_FIGURE, written == value
