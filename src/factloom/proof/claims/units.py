"""A sentence as runs of content words, which is the form in which wording is counted and looked up.

Function words and hyphens are passed over, so "dogs are welcome" and "dogs welcome" are one phrase.
Punctuation, conjunctions and most slots end a run. A slot of a closed field stays in its run as the
words that it printed, since they show what those words mean where no slot was found for them.
"""

import math
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from factloom.core.templates import TOKEN, Slot
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

NEGATION = "¬"
# How many content words a negation can reach over: "not very suitable for dogs".
NEGATION_REACH = 3

_JOINERS = frozenset("-‐‑/'’\"“”")
_STOPS = frozenset(",.;:!?()[]—–")
_WIDEST_GAP = 3


class Unit(NamedTuple):
    """A content word, or all the words of a known value, at tokens `start` to `end`."""

    text: str
    start: int
    end: int
    slot: bool = False


Run = list[Unit]


@lru_cache(maxsize=4096)
def literal(written: str) -> str:
    """The unit of a value as it is written. Its words are joined by `_`, so that it stays one unit."""
    return "_".join(word for word in TOKEN.findall(written.lower()) if word not in _JOINERS)


class Splitter:
    def __init__(self, grammar: Grammar, closed: Collection[str], literals: Iterable[str]) -> None:
        self._grammar = grammar
        self._closed = closed
        self._stops = _STOPS | grammar.conjunctions
        self._passed = _JOINERS | grammar.function_words - grammar.gendered
        self._literals: dict[str, list[list[str]]] = {}
        for parts in sorted((text.split("_") for text in literals), key=lambda parts: (-len(parts), parts)):
            if len(parts) > 1:
                self._literals.setdefault(parts[0], []).append(parts)

    def runs(self, sentence: Sentence, taken: Collection[int] = ()) -> list[Run]:
        """The tokens that are `taken` have been read already, and end a run."""
        tokens = sentence.template.tokens
        words = ["" if isinstance(token, Slot) else token.text.lower() for token in tokens]
        runs: list[Run] = [[]]
        resume = 0
        for at, word in enumerate(words):
            if at < resume:
                continue
            token = tokens[at]
            unit = self._known_value(words, at) if word in self._literals else None
            if unit:
                resume = unit.end
            elif isinstance(token, Slot):
                if token.field in self._closed and not token.derive and len(sentence.fills[at]) == 1:
                    unit = Unit(literal(sentence.written(at, at + 1)), at, at + 1, True)
            elif at in taken:
                pass
            elif word in self._grammar.negations:
                unit = Unit(NEGATION, at, at + 1)
            elif word not in self._stops:
                if word in self._passed and not self._bounds_a_figure(words, at):
                    continue
                unit = Unit(word, at, at + 1)
            if runs[-1] and (unit is None or at - runs[-1][-1].end > _WIDEST_GAP):
                runs.append([])
            if unit:
                runs[-1].append(unit)
        return runs if runs[-1] else runs[:-1]

    def _known_value(self, words: list[str], start: int) -> Unit | None:
        rest = [(at, word) for at, word in enumerate(words[start:], start) if word not in _JOINERS]
        for parts in self._literals[words[start]]:
            if [word for _, word in rest[: len(parts)]] == parts:
                return Unit("_".join(parts), start, rest[len(parts) - 1][0] + 1)
        return None

    def _bounds_a_figure(self, words: list[str], at: int) -> bool:
        """In "under £20" the preposition is the claim."""
        following = words[at + 1][:1] if at + 1 < len(words) else ""
        is_figure = bool(following) and not following.isalpha() and following not in _JOINERS | _STOPS
        return is_figure and words[at] in self._grammar.prepositions


def worth(phrase: str, count: int) -> float:
    """Of two ways to cut a run, the one with more words in phrases wins, then the one with commoner ones."""
    return phrase.count(" ") + 1 + math.log(count + 1) / 100


def segments(words: tuple[str, ...], known: dict[str, float], longest: int) -> list[tuple[int, int]]:
    """Cut a run into the known phrases that are worth most together, and single words between them."""
    if len(words) == 1:
        return [(0, 1)]
    best = [(0.0, 0)] * (len(words) + 1)
    for end in range(1, len(words) + 1):
        best[end] = (best[end - 1][0], end - 1)
        for start in range(max(0, end - longest), end - 1):
            worth = known.get(" ".join(words[start:end]))
            if worth is not None and best[start][0] + worth > best[end][0]:
                best[end] = (best[start][0] + worth, start)
    cuts, end = [], len(words)
    while end:
        cuts.append((best[end][1], end))
        end = best[end][1]
    return cuts[::-1]
