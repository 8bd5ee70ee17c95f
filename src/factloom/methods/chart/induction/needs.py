"""Words that point at other facts: "its" at something said before, "both posts" at a field said twice.

A rule with such a word is true only in a sentence that has those facts. Which they are is unknown,
so all candidates are needed, until further uses of the word or the rule show that fewer will do.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from factloom.core.templates import Word
from factloom.languages import Grammar
from factloom.methods.chart.trees.brackets import Input
from factloom.proof.sentences import Sentence


class Needs:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self.possessives = grammar.possessives
        self.several: dict[str, set[str]] = {}
        for sentence in sentences:
            for _, word in _inflected(sentence):
                if self.several.get(word, True):
                    counts = Counter(sentence.example.facts[n].field for n in sentence.said)
                    repeated = {field for field, count in counts.items() if count > 1}
                    self.several[word] = self.several.get(word, repeated) & repeated

    def of(self, sentence: Sentence, inputs: Sequence[Input]) -> dict[int, tuple[str, ...]]:
        """The fields that each such word needs, by its place. A field that must be several is there twice."""
        found = {at: 2 * tuple(sorted(self.several[word])) for at, word in _inflected(sentence)}
        for at, token in enumerate(sentence.template.tokens):
            if isinstance(token, Word) and token.text.lower() in self.possessives:
                before = [sentence.example.facts[one.fact].field for one in inputs if one.start < at]
                found[at] = tuple(dict.fromkeys(before))
        return found


def _inflected(sentence: Sentence) -> Iterator[tuple[int, str]]:
    for at, (token, node) in enumerate(zip(sentence.template.tokens, sentence.syntax or (), strict=False)):
        if isinstance(token, Word) and node.kind == "NOUN" and node.lemma != token.text.lower():
            yield at, token.text.lower()
