"""Which words name a fact. In "the capital of X is Y", "capital" names Y though it stands by X.

A word names a field if it seldom occurs without it. Where several of a sentence's fields qualify,
the Dice coefficient of word and field decides; those close to the best all count.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.learning.sentences import Sentence
from factloom.learning.trees import Input

_SELDOM_WITHOUT = 0.8
_CLOSE = 0.5


class Signals:
    def __init__(self, templates: Iterable[Template], grammar: Grammar) -> None:
        self.function_words = grammar.function_words
        self.words: Counter[str] = Counter()
        self.fields: Counter[str] = Counter()
        self.together: Counter[tuple[str, str]] = Counter()
        for template in templates:
            words, fields = {word for _, word in self._content(template)}, set(template.says)
            self.words.update(words)
            self.fields.update(fields)
            self.together.update([(word, field) for word in words for field in fields])

    def naming(self, sentence: Sentence, inputs: Sequence[Input]) -> list[tuple[int, list[Input]]]:
        """Each word that names a fact, with the inputs that it may name, the likeliest first."""
        fields = [sentence.example.facts[one.fact].field for one in inputs]
        found = []
        for at, word in self._content(sentence.template):
            count = self.words[word]
            shared = [self.together[word, field] for field in fields]
            dice = [both / (count + self.fields[field]) for both, field in zip(shared, fields, strict=True)]
            ranked = sorted(range(len(inputs)), key=lambda n: (-dice[n], abs(inputs[n].start - at)))
            if ranked and shared[ranked[0]] >= _SELDOM_WITHOUT * count:
                found.append((at, [inputs[n] for n in ranked if dice[n] >= _CLOSE * dice[ranked[0]]]))
        return found

    def _content(self, template: Template) -> list[tuple[int, str]]:
        said = {at for claim in template.claims if claim.says for at in range(claim.start, claim.end)}
        return [
            (at, word)
            for at, token in enumerate(template.tokens)
            if isinstance(token, Word)
            and at not in said
            and (word := token.text.lower()).isalpha()
            and word not in self.function_words
        ]
