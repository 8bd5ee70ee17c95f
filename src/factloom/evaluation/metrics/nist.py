"""NIST (Doddington 2002), as the mteval script defines it.

A matched n-gram earns its information, log2(count(w1…wn-1) / count(w1…wn)) over all references, so
rare wording counts for more. Each length's information is divided by the texts' n-grams of that
length; the five are added, and cut by a penalty that is a half at two thirds of the references' length.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a

from factloom.evaluation.metrics.base import Counts, Gram, References, ngrams

_ORDER = 5
_BETA = math.log(0.5) / math.log(2 / 3) ** 2


class Nist:
    name = "nist"
    signature = f"case:lc|tok:13a|order:{_ORDER}"

    def __init__(self, references: References) -> None:
        self._tokenise = Tokenizer13a()  # type: ignore[no-untyped-call]
        self._references = [[self._words(text) for text in texts] for texts in references]
        self._seen: Counter[Gram] = Counter()
        for texts in self._references:
            for words in texts:
                self._seen[()] += len(words)
                for length in range(1, _ORDER + 1):
                    self._seen.update(ngrams(words, length))

    def count(self, texts: Sequence[str]) -> Counts:
        """For each length the information matched, then for each the n-grams, then the references' length."""
        lines = np.zeros((len(texts), 2 * _ORDER + 1))
        for line, text, references in zip(lines, texts, self._references, strict=True):
            words = self._words(text)
            for n in range(_ORDER):
                own = ngrams(words, n + 1)
                allowed: Counter[Gram] = Counter()
                for reference in references:
                    allowed |= ngrams(reference, n + 1)
                line[n] = sum(times * self._information(gram) for gram, times in (own & allowed).items())
                line[_ORDER + n] = own.total()
            line[-1] = sum(map(len, references)) / len(references)
        return lines

    def score(self, total: Counts) -> float:
        information, grams, expected = total[:_ORDER], total[_ORDER:-1], total[-1]
        if not grams[0] or not expected:
            return 0.0
        penalty = math.exp(_BETA * math.log(min(grams[0] / expected, 1)) ** 2)
        return penalty * float((information / np.maximum(grams, 1)).sum())

    def _words(self, text: str) -> list[str]:
        return str(self._tokenise(text.lower())).split()

    def _information(self, gram: Gram) -> float:
        return math.log2(self._seen[gram[:-1]] / self._seen[gram])
