"""The consensus of the archive's instances: how likely a text is to have each common run of terms.

A run is counted against the texts that could have had it, which are those whose rows have the
fields that it nearly always comes with.
"""

from collections import Counter, defaultdict

from factloom.methods.auto.consensus import runs
from factloom.proof.sentences import Sentence

_MOST_RUNS = 8000
_MOST_TEXTS = 12_000
_UNLIKELY = 0.02


def find_consensus(documents: list[list[Sentence]]) -> dict[str, float]:
    documents = [d for d in documents[:: 1 + len(documents) // _MOST_TEXTS] if d]
    found = [set(runs([term for s in document for term in s.template.terms])) for document in documents]
    counts = Counter(run for own in found for run in own)
    common = sorted((run for run, count in counts.items() if count > 2), key=lambda run: (-counts[run], run))
    texts: dict[str, list[int]] = {run: [] for run in common[: 4 * _MOST_RUNS]}
    rows: dict[str, int] = defaultdict(int)
    fields = [frozenset(fact.field for fact in document[0].example.facts) for document in documents]
    for n, own in enumerate(found):
        for run in own & texts.keys():
            texts[run].append(n)
        for field in fields[n]:
            rows[field] |= 1 << n
    chances: dict[str, float] = {}
    for run, numbers in texts.items():
        sample = numbers[:: 1 + len(numbers) // 40]
        able = (1 << len(documents)) - 1
        for field, count in Counter(field for n in sample for field in fields[n]).items():
            if count >= 0.9 * len(sample):
                able &= rows[field]
        chance = min(1.0, (len(numbers) - 1) / (able.bit_count() + 3))
        if chance >= _UNLIKELY and len(chances) < _MOST_RUNS:
            chances[run] = round(chance, 3)
    return chances
