"""A word with no licence may still be all that tells what a figure is.

"Statewide, the rate was {state_rate}%" is false without its first word, and "{n} jobless residents" without
its second. What was not understood cannot be known to be idle. So a figure may lose a word only if the rest
has its field's whole name, or all the words with which other sentences give that field. And it may lose none
at all where the rest is how another figure is given: "has now raised {total}", beside "has raised {sum}".
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from factloom.archive.attribution import content_words
from factloom.languages import Grammar
from factloom.languages.stems import akin, pieces
from factloom.proof.claims.anchors import Anchor, anchors_of, nearness
from factloom.proof.sentences import Sentence

# One sentence may be a slip.
_ENOUGH = 2


class Meanings:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._idle = grammar.opinions | grammar.hedges | grammar.contrasts | grammar.additions | grammar.idle
        self._idle |= grammar.great | grammar.slight
        distinct: dict[tuple[str, ...], list[Sentence]] = defaultdict(list)
        for sentence in sentences:
            distinct[sentence.template.terms].append(sentence)
        self._uses = Counter(term for terms, own in distinct.items() for term in terms * len(own))
        counts: Counter[tuple[str, frozenset[str]]] = Counter()
        self._led: dict[str, Counter[str]] = defaultdict(Counter)
        for first, *others in distinct.values():
            for anchor in (anchor for anchor in anchors_of(first) if anchor.figure and anchor.start):
                self._led[first.template.terms[anchor.start - 1]][anchor.field] += 1 + len(others)
            for field, words in self._figures(first):
                counts[field, frozenset(words.values())] += 1 + len(others)
        self._ways: dict[str, list[frozenset[str]]] = defaultdict(list)
        for field, way in (key for key, count in counts.most_common() if count >= _ENOUGH):
            # A symbol does not tell what was measured: "{ascent} m".
            self._ways[field] += [way] * (not way or any(word[2:] for word in way))

    def are_kept(self, sentence: Sentence, cut: range) -> bool:
        """Whether each figure that would lose a word is still known for what it is."""
        left = {term for n, term in enumerate(sentence.template.terms) if n not in cut and term[0] != "{"}
        for field, words in self._figures(sentence, cut) if not sentence.is_vouched else ():
            known = _is_named(field, left) or any(way <= left for way in self._ways[field])
            if any(n in cut for n in words) and not known:
                return False
        return True

    def are_confused(self, sentence: Sentence, cut: range) -> bool:
        """Whether a figure would be left with one verb, which more often leads to another field."""
        terms, parse = sentence.template.terms, sentence.syntax or ()
        for field, words in self._figures(sentence, cut) if parse and not sentence.is_vouched else ():
            left = [n for n in words if n not in cut]
            if left and parse[verb := left[-1]].kind == "VERB":
                led, named = self._led[terms[verb]], any(akin(terms[n], field) for n in left[:-1])
                touched = any(parse[n].head == verb for n in cut) and not (
                    named or _is_named(field, [terms[verb]])
                )
                if touched and 0 < led[field] < max(led.values()):
                    return True
        return False

    def _figures(self, sentence: Sentence, cut: range = range(0)) -> Iterator[tuple[str, dict[int, str]]]:
        """The field of each figure outside a cut, and the words that are nearer to it than to any other."""
        anchors = anchors_of(sentence)
        needy = [n for n, one in enumerate(anchors) if _needs_words(sentence, one) and one.start not in cut]
        own: list[dict[int, str]] = [{} for _ in anchors]
        for n, word in content_words(sentence, self._grammar) if needy else ():
            weights = nearness(sentence, anchors, n, self._grammar.conjunctions)
            # A name that no other text has is a fact of its own.
            if word not in self._idle and (
                self._uses[word] >= _ENOUGH or not sentence.written(n, n + 1).istitle()
            ):
                own[weights.index(max(weights))][n] = word
        return ((anchors[n].field, own[n]) for n in needy)


def _is_named(field: str, words: Collection[str]) -> bool:
    name = [part for part in pieces(field.rpartition(".")[2]) if part[2:]]
    return bool(name) and all(any(akin(word, part) for word in words) for part in name)


def _needs_words(sentence: Sentence, value: Anchor) -> bool:
    """A name is like a figure where only the words after it tell its part: ", with {scorer} replying"."""
    parse, at = sentence.syntax or (), value.start
    return value.figure or (
        at > 1 and bool(parse) and sentence.template.terms[at - 2] == "," and parse[at - 1].kind == "ADP"
    )
