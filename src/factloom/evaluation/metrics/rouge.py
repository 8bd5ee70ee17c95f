"""ROUGE-L (Lin 2004), as the MS COCO caption tools define it.

Precision and recall are the longest common subsequence over the text's length and the reference's.
Each takes its best over the references, and their F-measure is averaged over rows.
"""

from collections.abc import Sequence

from rapidfuzz.distance import LCSseq

from factloom.evaluation.metrics.base import Counts, References, bare_words, to_average

_BETA = 1.2


class RougeL:
    name = "rouge_l"
    signature = f"case:lc|tok:bare|beta:{_BETA}"

    def __init__(self, references: References) -> None:
        self._references = [[bare_words(text) for text in texts] for texts in references]

    def count(self, texts: Sequence[str]) -> Counts:
        rows = zip(texts, self._references, strict=True)
        return to_average([_f_measure(bare_words(text), references) for text, references in rows])

    def score(self, total: Counts) -> float:
        return float(100 * total[0] / total[1])


def _f_measure(words: list[str], references: list[list[str]]) -> float:
    common = [LCSseq.similarity(words, reference) for reference in references]
    if not any(common):
        return 0.0
    precision = max(common) / len(words)
    recall = max(n / len(reference) for n, reference in zip(common, references, strict=True) if n)
    return (1 + _BETA**2) * precision * recall / (recall + _BETA**2 * precision)
