"""How the archive uses each field: which facts it says again, and which values it words alike."""

import math
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations
from statistics import median_high

from factloom.core.facts import NAME
from factloom.languages import Language
from factloom.methods.ranker.tuning import ALIKE_VALUES
from factloom.proof.sentences import Document

# Values are compared in pairs, which a field with more than this is not worth.
_MOST_VALUES = 200

# The words seen just before a value, and just after it.
Setting = tuple[Counter[str], Counter[str]]


def reused_fields(documents: Sequence[Document]) -> dict[str, int]:
    """The fields that are not removed from the data once said, and how often each is said (section 3.5)."""
    mentions: dict[str, list[int]] = {}
    for document in documents:
        counts: Counter[int] = Counter()
        for sentence in document:
            template = sentence.template
            printed = [n for at, slot in template.slots() if not slot.derive for n in sentence.fills[at]]
            counts.update([*printed, *sentence.said.difference(printed)])
        for n, count in counts.items():
            mentions.setdefault(document[0].example.facts[n].field, []).append(count)
    usual = {f: median_high(counts) for f, counts in mentions.items()}
    return {field: most for field, most in usual.items() if most > 1 and field != NAME}


def alike_values(
    documents: Sequence[Document], closed: Collection[str], language: Language
) -> dict[str, dict[str, tuple[str, ...]]]:
    """The values of each closed field that can stand in one another's slots.

    A slot that has held "Greek" will do for "Thai", but one that has held "cheap" will not do for
    "over £30". The difference shows in the words on either side.
    """
    settings: dict[str, dict[str, Setting]] = {}
    for sentence in (sentence for document in documents for sentence in document):
        slots = [(at, s) for at, s in sentence.template.slots() if s.field in closed and not s.derive]
        terms = ("", *sentence.template.terms, "") if slots else ()
        for at, slot in slots:
            values = settings.setdefault(slot.field, {})
            for n in sentence.fills[at]:
                before, after = values.setdefault(sentence.example.facts[n].key, (Counter(), Counter()))
                # The surface mends "a" and "an", so here they are one word.
                before[language.article(terms[at], "b")] += 1
                after[terms[at + 2]] += 1
    return {field: _alike(values) for field, values in settings.items() if len(values) <= _MOST_VALUES}


def _alike(values: dict[str, Setting]) -> dict[str, tuple[str, ...]]:
    found: dict[str, list[str]] = {}
    for one, other in combinations(sorted(values), 2):
        if min(map(_cosine, values[one], values[other])) >= ALIKE_VALUES:
            found.setdefault(one, []).append(other)
            found.setdefault(other, []).append(one)
    return {key: tuple(others) for key, others in found.items()}


def _cosine(one: Counter[str], other: Counter[str]) -> float:
    shared = sum(count * other[word] for word, count in one.items())
    return shared / (math.hypot(*one.values()) * math.hypot(*other.values()))
