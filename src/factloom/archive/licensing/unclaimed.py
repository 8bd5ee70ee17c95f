"""Words that tell of a field, in a place where no condition was found for them.

"Meals provided" is the very name of `meals_provided`, though counts did not tie it to the yes. "Unrated"
needs an empty `rating` beside one field, and means no less beside another.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from factloom.archive.attribution import content_words
from factloom.core.conditions import Has, OneOf
from factloom.core.values import YES
from factloom.languages import Grammar
from factloom.languages.stems import fold, pieces
from factloom.proof.claims.readings import tightened
from factloom.proof.sentences import Sentence
from factloom.proof.values.matches import is_flag

# So many uses show that a word which denies needs a field to be empty.
_ENOUGH = 3


class Unclaimed:
    def __init__(self, sentences: Sequence[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        found = Counter(one for sentence in sentences for one in self._absences(sentence))
        self._needs: dict[str, set[Has]] = defaultdict(set)
        for (word, test), count in found.items():
            self._needs[word].update([test] * (count >= _ENOUGH))
        for sentence in sentences if found else ():
            for word in self._needs.keys() & sentence.template.terms:
                self._needs[word] = {test for test in self._needs[word] if test.holds(sentence.example.facts)}

    def narrowed(self, sentence: Sentence) -> Sentence:
        for at, word in enumerate(sentence.template.terms):
            if tests := self._needs.get(word):
                sentence = tightened(sentence, at, sorted(tests, key=str))
        for at, test in list(_names_of_a_yes(sentence)):
            sentence = tightened(sentence, at, [test])
        return sentence

    def _absences(self, sentence: Sentence) -> Iterator[tuple[str, Has]]:
        for claim in sentence.template.claims:
            for test in (test for test in claim.conditions if isinstance(test, Has) and not test.present):
                words = content_words(sentence, self._grammar)
                own = (word for at, word in words if claim.start == at == claim.end - 1)
                yield from (
                    (word, test) for word in own if word.startswith(tuple(self._grammar.denying_prefixes))
                )


def _names_of_a_yes(sentence: Sentence) -> Iterator[tuple[int, OneOf]]:
    """The last word of each name that has several, all of them side by side."""
    terms = sentence.template.terms
    for fact in sentence.example.facts:
        if fact.value == YES and is_flag(fact) and not fact.entities and (name := pieces(fact.field))[1:]:
            for end in range(len(name), len(terms) + 1):
                if all(fold(a) == fold(b) for a, b in zip(terms[end - len(name) : end], name, strict=True)):
                    yield end - 1, OneOf(fact.field, (YES,))
