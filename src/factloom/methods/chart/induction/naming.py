"""Which words name a fact. In "the capital of X is Y", "capital" names Y though it stands by X.

A word names a field if it seldom occurs without it. Where several of a sentence's fields qualify,
the Dice coefficient of word and field decides, with a bias to the next input; those close to the
best all count. A field that is nearly always named ("former chairman") may never go unnamed.
"""

from collections import Counter
from collections.abc import Iterable, Sequence

from factloom.core.templates import Template, Word
from factloom.languages import Grammar
from factloom.methods.chart.induction.thresholds import (
    NAMING_SHARE,
    NEVER_BARE_SHARE,
    NEXT_VALUE_BIAS,
    RIVAL_SHARE,
)
from factloom.methods.chart.trees.brackets import Input
from factloom.proof.sentences import Sentence

Naming = list[tuple[int, list[Input]]]


class NamingWords:
    def __init__(self, templates: Iterable[Template], grammar: Grammar) -> None:
        self.function_words = grammar.function_words
        self.words: Counter[str] = Counter()
        self.fields: Counter[str] = Counter()
        self.together: Counter[tuple[str, str]] = Counter()
        leading: Counter[tuple[str, str]] = Counter()
        for template in templates:
            content, fields = dict(self._content(template)), set(template.says)
            words = set(content.values())
            self.words.update(words)
            self.fields.update(fields)
            self.together.update([(word, field) for word in words for field in fields])
            leading.update({(content[at - 1], s.field) for at, s in template.slots() if at - 1 in content})
        named: Counter[str] = Counter()
        for (word, field), count in leading.items():
            named[field] += count * (count >= NAMING_SHARE * self.words[word])
        self.never_bare = {
            field for field, count in named.items() if count >= NEVER_BARE_SHARE * self.fields[field]
        }

    def naming(self, sentence: Sentence, inputs: Sequence[Input]) -> Naming:
        """Each word that names a fact, with the inputs that it may name, the likeliest first."""
        fields = [sentence.example.facts[one.fact].field for one in inputs]
        found = []
        for at, word in self._content(sentence.template):
            count = self.words[word]
            shared = [self.together[word, field] for field in fields]
            if max(shared, default=0) < NAMING_SHARE * count:
                continue
            dice = [
                both / (count + self.fields[field]) * (NEXT_VALUE_BIAS if one.start == at + 1 else 1)
                for both, field, one in zip(shared, fields, inputs, strict=True)
            ]
            ranked = sorted(range(len(inputs)), key=lambda n: (-dice[n], abs(inputs[n].start - at)))
            if shared[ranked[0]] >= NAMING_SHARE * count:
                found.append((at, [inputs[n] for n in ranked if dice[n] >= RIVAL_SHARE * dice[ranked[0]]]))
        return found

    def _content(self, template: Template) -> list[tuple[int, str]]:
        return [
            (at, word)
            for at, token in enumerate(template.tokens)
            if isinstance(token, Word)
            and at not in template.stated
            and (word := token.text.lower()).isalpha()
            and word not in self.function_words
        ]
