"""What a metric is, and the words and n-grams that it counts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

Counts = NDArray[np.float64]
References = Sequence[Sequence[str]]
Gram = tuple[str, ...]

_TOKEN = re.compile(r"\d+(?:[.,:]\d+)+|\w+(?:-\w+)*|(?<=\w)'\w+|\S")
_SPOKEN_MARKS = frozenset("%&#@")


class Metric(Protocol):
    name: str
    signature: str

    def count(self, texts: Sequence[str]) -> Counts:
        """One line of counts for each text."""

    def score(self, total: Counts) -> float:
        """The score of one line of counts, or of a sum of lines."""


def bare_words(text: str) -> list[str]:
    """Lower-case words without punctuation, close to the tokens of the MS COCO caption tools."""
    tokens = _TOKEN.findall(unicodedata.normalize("NFC", text).lower().replace("’", "'"))
    return [
        token
        for token in tokens
        if len(token) > 1 or token in _SPOKEN_MARKS or unicodedata.category(token)[0] not in "PC"
    ]


def ngrams(words: Sequence[str], length: int) -> Counter[Gram]:
    return Counter(zip(*(words[start:] for start in range(length)), strict=False))


def to_average(scores: Sequence[float]) -> Counts:
    """The counts of a metric that is a mean over rows: each row's score, and a one."""
    return np.column_stack([scores, np.ones(len(scores))])
