"""Learn which field, if any, decides the gendered words. A name never does."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from factloom.archive.conditions.evidence import evidence, leak
from factloom.archive.conditions.judge import CERTAIN
from factloom.archive.conditions.survey import Column
from factloom.core.conditions import OneOf
from factloom.core.facts import Link
from factloom.languages import Grammar
from factloom.model.lexicon import Wording
from factloom.proof.sentences import Document

_MOST_VALUES = 12


def learn_gender(
    documents: Sequence[Document], columns: Mapping[str, Column], grammar: Grammar
) -> list[Wording]:
    fields = [field for field, column in columns.items() if _could_decide(column, grammar)]
    counts: dict[str, defaultdict[str, Counter[str]]] = {field: defaultdict(Counter) for field in fields}
    for document in documents if fields else ():
        words = {word for sentence in document for word in sentence.template.terms} & grammar.gendered
        for fact in document[0].example.facts if words else ():
            for word in words if fact.field in counts else ():
                counts[fact.field][word][fact.key] += 1
    rivals = [_decided_by(columns[field], counts[field], grammar) for field in fields]
    found, wordings = max(rivals, key=lambda rival: rival[0], default=(0.0, []))
    return wordings if found >= CERTAIN else []


def _could_decide(column: Column, grammar: Grammar) -> bool:
    plain = column.closed and not column.listed and column.link is Link.NONE
    return (
        plain
        and len(column.values) <= _MOST_VALUES
        and (column.spelled < 0.5 or bool(_titles(column, grammar)))
    )


def _titles(column: Column, grammar: Grammar) -> set[str]:
    return {key for key in column.values if key.rstrip(".") in grammar.gendered}


def _decided_by(
    column: Column, counts: Mapping[str, Counter[str]], grammar: Grammar
) -> tuple[float, list[Wording]]:
    sizes = column.values
    keys: dict[str, set[str]] = {}
    strength: dict[str, float] = {}
    for word, own in sorted(counts.items()):
        standard = max(count / (sizes[key] + 3) for key, count in own.items())
        chosen = {key for key, count in own.items() if count >= 2 and count / sizes[key] >= 0.25 * standard}
        table = (
            sum(own[key] for key in chosen),
            own.total(),
            sum(sizes[key] for key in chosen),
            sizes.total(),
        )
        if table[0] >= 0.9 * table[1] and leak(*table) <= 0.1:
            keys[word], strength[word] = chosen, float(evidence(*table)) - 0.7 * len(sizes)
    # A value that goes with "he" and with "she" decides neither; nor does "Dr." among "Mr." and "Ms.".
    shared = {key for a in keys.values() for b in keys.values() if a - b and b - a for key in a & b}
    deciding = (_titles(column, grammar) or set(sizes)) - shared
    wordings = [
        Wording(
            word, "when", counts[word].total(), column.field, str(OneOf(column.field, tuple(sorted(values))))
        )
        for word, chosen in keys.items()
        if (values := chosen & deciding)
    ]
    return sum(sorted(strength.values())[-2:]), wordings
