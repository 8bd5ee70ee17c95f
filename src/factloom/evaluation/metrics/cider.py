"""CIDEr-D (Vedantam, Zitnick and Parikh 2015), which the MS COCO caption tools report as CIDEr.

A text is a tf.idf vector of n-grams for each length to four, where a document is one row's references.
Its cosine with each reference, with counts clipped and a Gaussian penalty on the difference in length,
is averaged over lengths, references and rows, and multiplied by ten.
"""

import math
from collections import Counter
from collections.abc import Sequence

from factloom.evaluation.metrics.base import Counts, Gram, References, bare_words, ngrams, to_average

_LENGTHS = (1, 2, 3, 4)
_SIGMA = 6


class Cider:
    name = "cider"
    signature = f"case:lc|tok:bare|variant:D|sigma:{_SIGMA}"

    def __init__(self, references: References) -> None:
        self._references = [[bare_words(text) for text in texts] for texts in references]
        self._rows_with: Counter[Gram] = Counter()
        for texts in self._references:
            self._rows_with.update({gram for words in texts for n in _LENGTHS for gram in ngrams(words, n)})

    def count(self, texts: Sequence[str]) -> Counts:
        rows = zip(texts, self._references, strict=True)
        return to_average([self._consensus(bare_words(text), references) for text, references in rows])

    def score(self, total: Counts) -> float:
        return float(10 * total[0] / total[1])

    def _consensus(self, words: list[str], references: list[list[str]]) -> float:
        own = [self._vector(words, length) for length in _LENGTHS]
        total = 0.0
        for reference in references:
            penalty = math.exp(-((len(words) - len(reference)) ** 2) / (2 * _SIGMA**2))
            for length, vector in zip(_LENGTHS, own, strict=True):
                total += penalty * _clipped_cosine(vector, self._vector(reference, length))
        return total / (len(references) * len(_LENGTHS))

    def _vector(self, words: list[str], length: int) -> dict[Gram, float]:
        rows = len(self._references)
        return {
            gram: times * math.log(rows / self._rows_with.get(gram, 1))
            for gram, times in ngrams(words, length).items()
        }


def _clipped_cosine(own: dict[Gram, float], other: dict[Gram, float]) -> float:
    shared = sum(min(weight, other[gram]) * other[gram] for gram, weight in own.items() if gram in other)
    return shared / (math.hypot(*own.values()) * math.hypot(*other.values())) if shared else 0.0
