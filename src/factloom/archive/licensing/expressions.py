"""Words that make one expression with another, and so share its licence.

"Opened" joins a player to a minute, and the archive never has it without "the scoring". The two are then
weighed as one word would be. An adjective can be left out of any sentence, so it takes far more to bind one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

# How often two words must stand together, and in what share of the licensed one's uses.
_BOUND, _BOUND_SHARE = 3, 0.75
_FIXED, _FIXED_SHARE = 8, 0.95
_DESCRIBING = ("ADJ", "ADV")


class Expressions:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._uses: Counter[str] = Counter()
        self._together: Counter[tuple[str, str]] = Counter()
        # The words and pairs of words in the sentences that have each slot.
        self._with: dict[str, Counter[object]] = defaultdict(Counter)
        for sentence, times in _distinct(sentences):
            terms = sentence.template.terms
            self._uses.update(dict.fromkeys(terms, times))
            self._together.update({(terms[n], terms[m]): times for n, m in self._links(sentence)})
            for slot in {term for term in terms if term[0] == "{"}:
                self._with[slot].update(dict.fromkeys((*terms, *pairwise(terms)), times))

    def completing(self, sentence: Sentence, joining: set[int]) -> set[int]:
        """The words that those on the way from subject to value hardly stand without."""
        return {m for n, m in self._links(sentence) if n in joining and self._binds(sentence, n, m)}

    def _binds(self, sentence: Sentence, n: int, m: int) -> bool:
        parse, terms = sentence.syntax or (), sentence.template.terms
        together, uses = self._together[terms[n], terms[m]], self._uses[terms[n]]
        if parse[n].kind == "ADP" and parse[m].head == n:
            return False  # "With" vouches for no header, though the archive may have no other use for it.
        if parse[m].kind not in _DESCRIBING or terms[m] in self._grammar.loaded:
            return together >= max(_BOUND, _BOUND_SHARE * uses)
        # "The municipal council"; and "the jobless rate", though another sentence has "the national rate".
        subject = parse[n].role in self._grammar.subject_roles and abs(n - m) == 1
        pair = terms[min(n, m) : max(n, m) + 1]
        beside = (self._with[term] for term in terms if subject and term in self._with)
        return any(own[pair] >= max(_FIXED, _FIXED_SHARE * own[terms[n]]) for own in beside)

    def _links(self, sentence: Sentence) -> Iterator[tuple[int, int]]:
        """Each two of the writer's own words of which one hangs on the other, both ways round."""
        apart = self._grammar.conjunct_roles | self._grammar.apposition_roles
        for n, node in enumerate(sentence.syntax or ()):
            own = not (sentence.fills[n] or sentence.fills[node.head])
            if own and n != node.head and node.role not in apart and node.kind != "PUNCT":
                yield from ((n, node.head), (node.head, n))


def _distinct(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, int]]:
    """Sentences of the same terms have the same parse."""
    parsed = [sentence for sentence in sentences if sentence.syntax]
    counts = Counter(sentence.template.terms for sentence in parsed)
    return ((sentence, counts[terms]) for terms, sentence in {s.template.terms: s for s in parsed}.items())
