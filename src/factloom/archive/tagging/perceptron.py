"""Learn from marked texts where the rules go wrong: an averaged structured perceptron (Collins 2002).

Each token is outside a value, begins one, or continues one. What the rules say of a token is one of its
features, and the weights start by trusting that alone. So with no mistake to learn from, the answer is
the rules' own, and a few dozen examples go to mending the rules, not to learning them again.
"""

import random
import re
from collections.abc import Iterator, Sequence

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from factloom.archive.tagging.masking import Found

_EPOCHS = 8
# How many corrections of one feature it takes to overrule the rules.
_TRUST = 12.0
_TOKEN = re.compile(r"\w+|\S")
_OUTSIDE = 0

Weights = NDArray[np.float64]
States = NDArray[np.intp]


class Guess(Struct, frozen=True):
    """A text, with the values that the rules found and the entities that the parser found.

    `aside` are values that only the record wants: examples do not mark them.
    """

    text: str
    values: Sequence[Found]
    aside: Sequence[Found]
    entities: Sequence[Found]


class Perceptron:
    def __init__(
        self, guesses: Sequence[Guess], marked: Sequence[Sequence[Found]], tags: Sequence[str]
    ) -> None:
        self._tags = list(tags)
        size = 1 + 2 * len(tags)
        self._features = {f"rules {state}": state for state in range(size)} | {"": size}
        self._unknown = size
        lessons = []
        for guess, values in zip(guesses, marked, strict=True):
            if tokens := _tokens(guess.text):
                named = self._named(guess, tokens)
                numbers = [
                    [self._features.setdefault(name, len(self._features)) for name in row] for row in named
                ]
                lessons.append((np.array(numbers), self._states(values, tokens)))
        self._weights = np.zeros((len(self._features), size))
        self._weights[:size] = _TRUST * np.eye(size)
        # The last row leads to the first token. Only a value that has begun can continue.
        self._steps = np.zeros((size + 1, size))
        for continues in range(2, size, 2):
            self._steps[:, continues] = -1e9
            self._steps[continues - 1 : continues + 1, continues] = 0
        self._train(lessons)

    def values(self, guess: Guess) -> list[Found]:
        if not (tokens := _tokens(guess.text)):
            return []
        numbers = [
            [self._features.get(name, self._unknown) for name in row] for row in self._named(guess, tokens)
        ]
        values: list[Found] = []
        for (start, end), state in zip(tokens, self._best(np.array(numbers)).tolist(), strict=True):
            if state != _OUTSIDE:
                values.append(
                    Found(start if state % 2 else values.pop().start, end, self._tags[(state - 1) // 2])
                )
        return values

    def _train(self, lessons: list[tuple[States, States]]) -> None:
        late_weights, late_steps = np.zeros_like(self._weights), np.zeros_like(self._steps)
        order, time = random.Random(0), 0
        for _ in range(_EPOCHS):
            order.shuffle(lessons)
            for features, right in lessons:
                ours = self._best(features)
                wrong = ours != right
                for states, sign in ((right, 1), (ours, -1)) if wrong.any() else ():
                    cells = features[wrong], states[wrong, None]
                    steps = np.append(-1, states[:-1]), states
                    np.add.at(self._weights, cells, sign)
                    np.add.at(late_weights, cells, sign * time)
                    np.add.at(self._steps, steps, sign)
                    np.add.at(late_steps, steps, sign * time)
                time += 1
        # The mean of the weights over time, without having summed them at each step.
        self._weights -= late_weights / max(time, 1)
        self._steps -= late_steps / max(time, 1)

    def _best(self, features: States) -> States:
        """Viterbi's algorithm."""
        scores: Weights = self._weights[features].sum(axis=1)
        best = self._steps[-1] + scores[0]
        trail = []
        for score in scores[1:]:
            ways = best[:, None] + self._steps[:-1]
            trail.append(ways.argmax(axis=0))
            best = ways.max(axis=0) + score
        states = [int(best.argmax())]
        for back in reversed(trail):
            states.append(int(back[states[-1]]))
        return np.array(states[::-1])

    def _states(self, values: Sequence[Found], tokens: Sequence[tuple[int, int]]) -> States:
        begins = [1 + 2 * self._tags.index(value.label) for value in values]
        return np.array([begins[n] + inner if n >= 0 else _OUTSIDE for n, inner in _covering(values, tokens)])

    def _named(self, guess: Guess, tokens: Sequence[tuple[int, int]]) -> Iterator[list[str]]:
        """Each token's features, the same number for all."""
        edge = ["", ""]
        written = [guess.text[start:end] for start, end in tokens]
        words = edge + [word.casefold() for word in written] + edge
        shapes = edge + [_shape(word) for word in written] + edge
        states = self._states(guess.values, tokens).tolist()
        rules = edge + list(map(str, states)) + edge
        entities = _covering(guess.entities, tokens)
        lead = ""
        for n, (entity, inner) in enumerate(entities, len(edge)):
            word, shape, rule = words[n], shapes[n], rules[n]
            kind = f"{guess.entities[entity].label} {inner}" if entity >= 0 else ""
            yield [
                f"rules {rule}",
                f"word {word}",
                f"ending {word[-3:]}",
                f"shape {shape} {rule}",
                f"entity {kind} {rule}",
                f"word and rules {word} {rule}",
                f"lead {lead} {rule}",
                f"before {words[n - 1]} {shape}",
                f"two before {words[n - 2]} {words[n - 1]}",
                f"after {words[n + 1]} {shape}",
                f"two after {words[n + 1]} {words[n + 2]}",
                f"pair {words[n - 1]} {word}",
                f"shapes {shapes[n - 1]} {shape} {shapes[n + 1]}",
                f"neighbours {rules[n - 1]} {rule} {rules[n + 1]}",
            ]
            if states[n - len(edge)] == _OUTSIDE and shape == "x":
                lead = word


def _tokens(text: str) -> list[tuple[int, int]]:
    return [token.span() for token in _TOKEN.finditer(text)]


def _shape(word: str) -> str:
    kinds = "".join("X" if c.isupper() else "9" if c.isdigit() else "x" if c.isalpha() else c for c in word)
    return kinds[:5] if word.isdigit() else re.sub(r"(.)\1+", r"\1", kinds)


def _covering(values: Sequence[Found], tokens: Sequence[tuple[int, int]]) -> Iterator[tuple[int, bool]]:
    """For each token, the place of the value that it lies in (or -1), and whether it continues that value."""
    n, last = 0, -1
    for start, end in tokens:
        while n < len(values) and values[n].end <= start:
            n += 1
        inside = n if n < len(values) and values[n].start < end else -1
        yield inside, inside == last
        last = inside
