"""The figures, names, opinions and gendered words of a sentence that nothing in its row accounts for."""

from collections.abc import Collection, Iterator
from itertools import groupby
from typing import NamedTuple

from factloom.core.templates import TOKEN, Word
from factloom.languages import Grammar
from factloom.proof.check.usage import Usage, surroundings
from factloom.proof.claims.readings import GENDERED, NAMED, NUMBER, OPINION
from factloom.proof.sentences import Sentence


class Stray(NamedTuple):
    """Tokens `start` to `end`. One that is not `certain` counts only in the place of a missing value."""

    start: int
    end: int
    reason: str
    certain: bool


class StrayFinder:
    def __init__(self, usage: Usage, grammar: Grammar) -> None:
        self._usage, self._grammar = usage, grammar

    def find(self, sentence: Sentence, read: Collection[int]) -> Iterator[Stray]:
        """The tokens in `read` are accounted for."""
        facts = sentence.example.facts
        own = {word for fact in facts for word in TOKEN.findall(f"{fact.key} {fact.field.lower()}")}
        reasons = [
            "" if at in read or not isinstance(token, Word) else self._reason(sentence, at, token, read, own)
            for at, token in enumerate(sentence.template.tokens)
        ]
        for reason, group in groupby(range(len(reasons)), reasons.__getitem__):
            places = list(group)
            if reason:
                # A capital proves nothing at the start of a sentence, or where every noun has one.
                doubtful = reason == NAMED and (places == [0] or self._grammar.capitalises_nouns)
                spelled = reason == NUMBER and sentence.written(places[0], places[-1] + 1).isalpha()
                yield Stray(places[0], places[-1] + 1, reason, not doubtful and not spelled)

    def _reason(self, sentence: Sentence, at: int, token: Word, read: Collection[int], own: set[str]) -> str:
        grammar, word = self._grammar, token.text.lower()
        if word in own:
            return ""
        if word[0].isdigit():
            return "" if self._usage.is_fixed(word, surroundings(sentence.template, at, at + 1)) else NUMBER
        if word in grammar.gendered and not grammar.is_impersonal(sentence.template.terms, at):
            # Where every noun has a gender, so has the pronoun of a thing.
            return "" if grammar.capitalises_nouns else GENDERED
        if word in self._usage.words or word in grammar.function_words:
            return ""
        if word in grammar.opinions:
            # "Very cheap" and "a great rating" only colour a claim that has been held against the row.
            qualifies = at + 1 in read or any(sentence.fills[at + 1 : at + 2])
            return "" if qualifies else OPINION
        if word in grammar.number_words:
            return NUMBER
        return NAMED if token.text[0].isupper() and len(word) > 1 else ""
