"""Rare fields that may use the rules of a common one, as LEAVES_FUTURE may those of LEAVES_PAST.

In the paper's scheme a tag's last part only narrows its form (section 3.1). That cannot be assumed
of any field, so more is asked: the two never share a row, no wording depends on either, and both
hold verbs, which say their own meaning, or both hold names that serve as subjects.
"""

import re
from collections import Counter
from collections.abc import Iterable

from factloom.languages import Grammar
from factloom.methods.chart.induction.thresholds import TIMES_AS_COMMON
from factloom.methods.chart.records import StandIn
from factloom.proof.sentences import Sentence

_STEM = re.compile(r"(.+)[_. ][^_. ]+")


def learn_stand_ins(sentences: Iterable[Sentence], grammar: Grammar) -> list[StandIn]:
    uses: Counter[str] = Counter()
    verbs: Counter[str] = Counter()
    subjects: set[str] = set()
    claimed: set[str] = set()
    rows: set[frozenset[str]] = set()
    for sentence in sentences:
        rows.add(frozenset(fact.field for fact in sentence.example.facts))
        for claim in sentence.template.claims:
            claimed.update([claim.field], *(condition.fields for condition in claim.conditions))
        for at, slot in sentence.template.slots():
            if sentence.syntax and not slot.derive:
                node = sentence.syntax[at]
                uses[slot.field] += 1
                verbs[slot.field] += node.kind in ("VERB", "AUX")
                if node.kind == "PROPN" and node.role in grammar.subject_roles:
                    subjects.add(slot.field)

    families: dict[tuple[str, bool], list[str]] = {}
    for field, count in uses.most_common():
        stem, verbal = _STEM.fullmatch(field), 2 * verbs[field] >= count
        if stem and field not in claimed and (verbal or field in subjects):
            families.setdefault((stem[1], verbal), []).append(field)
    return [
        StandIn(field, host)
        for host, *others in families.values()
        for field in others
        if uses[host] >= TIMES_AS_COMMON * uses[field] and not any({field, host} <= row for row in rows)
    ]
