"""Find where each text writes the values of its row."""

import re
from collections.abc import Sequence

from factloom.core.facts import NAME
from factloom.core.progress import Progress, silent
from factloom.core.templates import Slot
from factloom.core.values import NO, YES
from factloom.languages import Language
from factloom.learning.alignment.assembly import Mention, assemble
from factloom.learning.sentences import Example, Sentence
from factloom.model.parts import Parts
from factloom.model.store import Store


def learn_alignment(
    examples: Sequence[Example], language: Language, store: Store, progress: Progress = silent
) -> list[list[Sentence]]:
    return [assemble(example, _mentions(example), language, False) for example in examples]


class Aligner:
    def __init__(self, parts: Parts) -> None:
        self.language = parts.language

    def align(self, example: Example) -> list[Sentence]:
        return assemble(example, _mentions(example), self.language, False)


def _mentions(example: Example) -> list[Mention]:
    facts, text = example.facts, example.text.lower()
    found = []
    if example.row.marks is not None:
        paths = {fact.path: n for n, fact in enumerate(facts)}
        found = [(m.start, m.end, paths[m.path]) for m in example.row.marks if m.path in paths]
    else:
        for n, fact in enumerate(facts):
            key = fact.value.lower()
            at = -1 if key in (YES, NO) else text.find(key)
            while at >= 0:
                end = at + len(key)
                if not re.match(r"\w", text[at - 1 : at]) and not re.match(r"\w", text[end : end + 1]):
                    found.append((at, end, n))
                at = text.find(key, end)
    kept: list[Mention] = []
    for start, end, n in sorted(found, key=lambda f: (f[0] - f[1], facts[f[2]].field == NAME)):
        if all(end <= m.start or m.end <= start for m in kept):
            kept.append(Mention(start, end, Slot(facts[n].field, facts[n].entities), (n,)))
    return sorted(kept, key=lambda m: m.start)
