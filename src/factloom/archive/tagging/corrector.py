"""Learn from marked texts where the rules go wrong, with a conditional random field (CRFsuite).

Each token is outside a value, begins one, or continues one. What the rules say of a token is one of its
features, and the strongest. So a few dozen examples go to mending the rules, not to learning
them again.
"""

import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

import pycrfsuite
from msgspec import Struct

from factloom.archive.tagging.masking import Labelled

# The size of the rules' feature, where all others are 1: the larger, the cheaper it is to trust them.
# Above 3, a domain with weak rules learns less from its examples.
_TRUST = 2.0
# Little smoothing, since a few dozen texts show most of their wordings only once.
_TRAINING = {"c2": 0.03, "max_iterations": 40}
# Enough letters for a suffix such as "ing", and enough digits to tell a year from a longer number.
_ENDING, _DIGITS = 3, 5
_TOKEN = re.compile(r"\w+|\S")
_OUTSIDE, _BEGINS, _CONTINUES = "O", "B", "I"

Span = tuple[int, int]


class Guess(Struct, frozen=True):
    """A text, with the values that the rules found and the entities that the parser found.

    `aside` are values that only the record wants: examples do not mark them.
    """

    text: str
    values: Sequence[Labelled]
    aside: Sequence[Labelled]
    entities: Sequence[Labelled]


class Corrector:
    def __init__(self, guesses: Sequence[Guess], marked: Sequence[Sequence[Labelled]]) -> None:
        trainer = pycrfsuite.Trainer(params=_TRAINING, verbose=False)
        self._taught: set[str] = set()
        for guess, values in zip(guesses, marked, strict=True):
            if tokens := _tokens(guess.text):
                trainer.append(list(_features(guess, tokens)), _states(values, tokens))
                self._taught.update(one.label for one in (*values, *guess.values))
        self._tagger = pycrfsuite.Tagger()
        if self._taught:
            with TemporaryDirectory() as folder:
                trainer.train(str(path := Path(folder, "model")))
                # CRFsuite reads these bytes in place, so they must live as long as it does.
                self._model = path.read_bytes()
            self._tagger.open_inmemory(self._model)

    def values(self, guess: Guess) -> list[Labelled]:
        """The rules keep the last word on a tag that no example bears on."""
        tokens = _tokens(guess.text) if self._taught else []
        states = self._tagger.tag(list(_features(guess, tokens))) if tokens else []
        found: list[Labelled] = []
        for (start, end), state, before in zip(tokens, states, [_OUTSIDE, *states], strict=False):
            if state != _OUTSIDE:
                continues = state == _CONTINUES + before[1:]
                found.append(Labelled(found.pop().start if continues else start, end, state[1:]))
        kept = [one for one in guess.values if one.label not in self._taught]
        return sorted([*kept, *(one for one in found if not any(map(one.overlaps, kept)))])


def _features(guess: Guess, tokens: Sequence[Span]) -> Iterator[dict[str, float]]:
    edge = ["", ""]
    written = [guess.text[start:end] for start, end in tokens]
    words = edge + [word.casefold() for word in written] + edge
    shapes = edge + [_shape(word) for word in written] + edge
    rules = edge + _states(guess.values, tokens) + edge
    lead = ""
    for n, entity in enumerate(_states(guess.entities, tokens), len(edge)):
        word, shape, rule = words[n], shapes[n], rules[n]
        names = (
            f"word {word}",
            f"ending {word[-_ENDING:]}",
            f"shape {shape} {rule}",
            f"entity {entity} {rule}",
            f"word and rules {word} {rule}",
            f"lead {lead} {rule}",
            f"before {words[n - 1]} {shape}",
            f"two before {words[n - 2]} {words[n - 1]}",
            f"after {words[n + 1]} {shape}",
            f"two after {words[n + 1]} {words[n + 2]}",
            f"pair {words[n - 1]} {word}",
            f"shapes {shapes[n - 1]} {shape} {shapes[n + 1]}",
            f"neighbours {rules[n - 1]} {rule} {rules[n + 1]}",
        )
        yield dict.fromkeys(names, 1.0) | {f"rules {rule}": _TRUST}
        if rule == _OUTSIDE and shape == "x":
            lead = word


def _tokens(text: str) -> list[Span]:
    return [token.span() for token in _TOKEN.finditer(text)]


def _shape(word: str) -> str:
    kinds = "".join("X" if c.isupper() else "9" if c.isdigit() else "x" if c.isalpha() else c for c in word)
    return kinds[:_DIGITS] if word.isdigit() else re.sub(r"(.)\1+", r"\1", kinds)


def _states(values: Sequence[Labelled], tokens: Sequence[Span]) -> list[str]:
    states, n, last = [], 0, -1
    for start, end in tokens:
        while n < len(values) and values[n].end <= start:
            n += 1
        inside = n if n < len(values) and values[n].start < end else -1
        states.append(
            _OUTSIDE if inside < 0 else (_CONTINUES if inside == last else _BEGINS) + values[n].label
        )
        last = inside
    return states
