"""The words that an archive uses, and those that stand around the slots of each field."""

import math
from collections import Counter, defaultdict

from factloom.core.notation import parse_template
from factloom.core.templates import Template, Word
from factloom.model.parts import Parts

# Both files start with their most used sentences, and the rest add little.
_SENTENCES = 1500
_OFFSETS = (-2, -1, 1)
_SLOT, _EDGE = "{}", ""

Surroundings = tuple[str, ...]


def surroundings(template: Template, start: int, end: int) -> Surroundings:
    """Two terms before tokens `start` to `end`, and one after."""
    tokens = template.tokens
    places = (start + offset if offset < 0 else end + offset - 1 for offset in _OFFSETS)
    near = (tokens[at] if 0 <= at < len(tokens) else Word(_EDGE) for at in places)
    return tuple(token.text.lower() if isinstance(token, Word) else _SLOT for token in near)


class Usage:
    """`words` are those of vetted sentences and of the editor's, in lower case."""

    def __init__(self, parts: Parts) -> None:
        kept = [(parse_template(record.text), record.count) for record in parts.bank[:_SENTENCES]]
        held = [(parse_template(record.text), record.count) for record in parts.held[:_SENTENCES]]
        written = [*(template for template, _ in kept), *parts.edits.templates]
        self.words = frozenset(term for template in written for term in template.terms)
        self._enough = max(5, 0.05 * parts.profile.texts)
        self._slots: Counter[str] = Counter()
        self._beside: defaultdict[tuple[int, str], Counter[str]] = defaultdict(Counter)
        self._figures: Counter[tuple[str, ...]] = Counter()
        for template, count in kept + held:
            for at, token in enumerate(template.tokens):
                if isinstance(token, Word):
                    if token.text[0].isdigit():
                        self._figures[*surroundings(template, at, at + 1)[:2], token.text] += count
                elif not token.derive:
                    self._slots[token.field] += count
                    for place in enumerate(surroundings(template, at, at + 1)):
                        self._beside[place][token.field] += count

    def is_fixed(self, figure: str, around: Surroundings) -> bool:
        """Whether the archive always has this figure after these words, as in "out of 5"."""
        return self._figures[*around[:2], figure] >= self._enough

    def fit(self, field: str, around: Surroundings) -> float:
        """The log probability of these surroundings for a slot of the field."""
        return sum(math.log(self._rate(field, place) + 0.01) for place in enumerate(around))

    def is_place_of(self, field: str, around: Surroundings) -> bool:
        """Whether two of the three terms are usual around the field, one of them a word next to it."""
        usual = [self._rate(field, place) >= 0.1 for place in enumerate(around)]
        return sum(usual) >= 2 and any(usual[n] and around[n] != _SLOT for n in (1, 2))

    def _rate(self, field: str, place: tuple[int, str]) -> float:
        return self._beside[place][field] / (self._slots[field] or 1) if place in self._beside else 0.0
