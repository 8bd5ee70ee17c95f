"""Words that make one expression with another, and so share its licence.

"Opened" joins a player to a minute, and the archive never has it without "the scoring". The two are then
weighed as one word would be. An adjective can be left out of any sentence, so it takes far more to bind one.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain

from factloom.archive.licensing.joining import counted_subjects
from factloom.languages import Grammar
from factloom.proof.sentences import Sentence

# How often two words must stand together, and in what share of the licensed one's uses.
_BOUND, _BOUND_SHARE = 3, 0.75
_FIXED, _FIXED_SHARE = 8, 0.95
_DESCRIBING = ("ADJ", "ADV")
_IDIOM = ("VERB", "ADP", "NOUN")


class Expressions:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        # How many sentences have a word, or two that are linked: with each field, and in all ("").
        self._counts: dict[str, Counter[object]] = defaultdict(Counter)
        for sentence, times in _distinct(sentences):
            terms = sentence.template.terms
            found: dict[object, int] = dict.fromkeys(
                (*terms, *((terms[n], terms[m]) for n, m in self._links(sentence))), times
            )
            for field in {"", *sentence.template.says}:
                self._counts[field].update(found)

    def completing(self, sentence: Sentence, joining: set[int]) -> set[int]:
        """The words that those on the way from subject to value hardly stand without."""
        return {m for n, m in self._links(sentence) if n in joining and self._binds(sentence, n, m)}

    def _binds(self, sentence: Sentence, n: int, m: int) -> bool:
        parse, terms = sentence.syntax or (), sentence.template.terms
        pair = terms[n], terms[m]
        if self._counts[""][pair] < _BOUND:
            return False
        if parse[n].kind == "ADP" and parse[m].head == n:
            return False  # "With" vouches for no header, though the archive may have no other use for it.
        if parse[m].kind not in _DESCRIBING or terms[m] in self._grammar.loaded:
            # What is said of those counted tells what the count is of: "{n} fans saw the game". That the
            # archive has the verb in other senses too is then no matter.
            among = (
                self._counts[field] for field in chain([""], counted_subjects(sentence, n, self._grammar))
            )
            return any(counts[pair] >= max(_BOUND, _BOUND_SHARE * counts[terms[n]]) for counts in among)
        # "The municipal council"; and "the jobless rate", though another sentence has "the national rate".
        subject = parse[n].role in self._grammar.subject_roles and abs(n - m) == 1
        own = (self._counts[field] for field in sentence.template.says)
        return subject and any(counts[pair] >= max(_FIXED, _FIXED_SHARE * counts[terms[n]]) for counts in own)

    def _links(self, sentence: Sentence) -> Iterator[tuple[int, int]]:
        """Each two of the writer's own words of which one hangs on the other, both ways round."""
        apart = self._grammar.conjunct_roles | self._grammar.apposition_roles
        parse = sentence.syntax or ()
        for n, node in enumerate(parse):
            own = not (sentence.fills[n] or sentence.fills[node.head])
            if own and n != node.head and node.role not in apart and node.kind != "PUNCT":
                yield from ((n, node.head), (node.head, n))
                # "Sitzen auf dem Trockenen"
                verb = parse[node.head].head
                kinds = parse[verb].kind, parse[node.head].kind, node.kind
                if kinds == _IDIOM and not sentence.fills[verb]:
                    yield verb, n


def _distinct(sentences: Iterable[Sentence]) -> Iterator[tuple[Sentence, int]]:
    """Sentences of the same terms have the same parse."""
    parsed = [sentence for sentence in sentences if sentence.syntax]
    counts = Counter(sentence.template.terms for sentence in parsed)
    return ((sentence, counts[terms]) for terms, sentence in {s.template.terms: s for s in parsed}.items())
