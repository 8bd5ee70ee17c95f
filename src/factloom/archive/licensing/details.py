"""Wording that goes with a value may say more than the value does.

"Taped seams keep the rain out" is only ever written of what is waterproof, and so is "It is waterproof". No
count can show that the first is false of some such things. But the second shows how few words the value
needs, and each word past those may be a fact of its own. So a value is said only in its plainest ways.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping

from factloom.archive.licensing.shares import ALWAYS
from factloom.archive.syntax.parses import main_verb
from factloom.core.conditions import Compare, Constant, OneOf
from factloom.core.facts import Link
from factloom.core.templates import Claim
from factloom.core.values import YES
from factloom.languages import Grammar
from factloom.languages.stems import akin
from factloom.proof.sentences import Fault, Sentence

DETAIL = "says more than its value does"
# Beside its verb, a way to say a value may have one word more than the plainest: "dogs can come too".
_SPARE = 1
# So many uses make a way the archive's own.
_ENOUGH = 3

Value = tuple[str, str]


class Details:
    """Only `sound` sentences show a way, since no other can be used. `names` knows the fields' names."""

    def __init__(
        self, sound: Iterable[Sentence], names: Callable[[str, str], bool], grammar: Grammar
    ) -> None:
        self._names, self._grammar = names, grammar
        self._idle = grammar.function_words | grammar.negations | grammar.idle | grammar.number_words
        self._idle |= grammar.measures | grammar.courtesies | grammar.gendered
        self._neutral = grammar.neutral
        ways: dict[Value, list[Mapping[str, int]]] = defaultdict(list)
        for sentence in sound:
            for value, words in self._sayings(sentence):
                ways[value].append({word: _weight(sentence, [at]) for at, word in words.items()})
            for at, slot in sentence.template.slots():
                fact = sentence.example.facts[sentence.fills[at][0]]
                ways[fact.field, fact.key] += [{}] * (fact.key[0].isalpha() and not slot.derive)
        self._usual: dict[Value, set[str]] = {}
        self._allowed: dict[Value, int] = {}
        for value, own in ((value, own) for value, own in ways.items() if len(own) >= _ENOUGH):
            counts = Counter(word for words in own for word in words)
            self._usual[value] = usual = {word for word, n in counts.items() if n >= ALWAYS * len(own)}
            weights = (sum(words[word] for word in words.keys() - usual) for words in own)
            self._allowed[value] = sorted(weights)[_ENOUGH - 1] + _SPARE

    def find(self, sentence: Sentence) -> Iterator[Fault]:
        for value, words in self._sayings(sentence):
            own = {at: word for at, word in words.items() if word not in self._usual.get(value, ())}
            qualities = sum(self._is_a_quality(sentence, at, value[0]) for at in own)
            if _weight(sentence, own) + qualities > self._allowed.get(value, math.inf):
                yield Fault(min(own), max(own) + 1, DETAIL)

    def _is_a_quality(self, sentence: Sentence, at: int, field: str) -> bool:
        """A quality of the thing itself is never spare, unless it only answers: "Seating is unreserved"."""
        terms, grammar = sentence.template.terms, self._grammar
        stated = at == 2 and terms[1] in grammar.present_copulas and self._names(terms[0], field)
        yes = any(fact.field == field and fact.value == YES for fact in sentence.example.facts)
        return stated and yes and bool(grammar.answering) and terms[at] not in grammar.answering

    def _sayings(self, sentence: Sentence) -> Iterator[tuple[Value, Mapping[int, str]]]:
        """Each value that it says in words, with those of them that name neither it nor its field."""
        terms, verb = sentence.template.terms, main_verb(sentence)
        claims = list(zip(sentence.template.claims, sentence.about, strict=True))
        for n in dict.fromkeys(n for claim, n in claims if claim.says and _picks_values(claim)):
            fact = sentence.example.facts[n]
            places = (at for claim, about in claims if about == n for at in range(claim.start, claim.end))
            own = (at for at in places if terms[at].isalpha() and at != verb and terms[at - 1] != "-")
            own = (at for at in own if not (sentence.syntax and sentence.syntax[at].lemma in self._neutral))
            words = ((at, terms[at]) for at in own if terms[at] not in self._idle)
            unnamed = {at: w for at, w in words if not (akin(w, fact.key) or self._names(w, fact.field))}
            yield (fact.field, fact.key), unnamed


def _picks_values(claim: Claim) -> bool:
    """Not a range, a place in a list or a step of a series, for which words of degree are to be expected."""
    match claim.conditions[0]:
        case OneOf() | Compare(sign="=", right=Constant()) as test:
            return test.fields == (claim.field,) and not claim.field.endswith(Link.SERIES.value)
    return False


def _weight(sentence: Sentence, places: Iterable[int]) -> int:
    """A noun that describes nothing brings in a thing of its own, and is never spare: "to the rear"."""
    parse = sentence.syntax or ()
    return sum(
        1 + _SPARE * bool(parse and parse[at].kind == "NOUN" and parse[at].head != at + 1) for at in places
    )
