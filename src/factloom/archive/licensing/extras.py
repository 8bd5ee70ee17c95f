"""Words that the archive shows it can do without, and that must therefore add something."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from factloom.core.templates import Claim
from factloom.core.values import NO, YES
from factloom.languages import Grammar
from factloom.proof.claims.stems import names_field
from factloom.proof.sentences import Sentence

# The share of a field's mentions that must have a word for the field to be known by it.
_KNOWN_BY = 0.75


class Extras:
    def __init__(self, sentences: Iterable[Sentence], grammar: Grammar) -> None:
        self._grammar = grammar
        self._mentions: Counter[str] = Counter()
        self._named: Counter[str] = Counter()
        self._words: Counter[tuple[str, str]] = Counter()
        self._pairs: Counter[tuple[str, str]] = Counter()
        self._links: dict[str, Counter[str]] = defaultdict(Counter)
        for sentence in sentences:
            for field, link in _links(sentence):
                self._links[field][sentence.template.terms[link] if link >= 0 else ""] += 1
            self._pairs.update(pairwise(("", *sentence.template.terms)) if sentence.syntax is None else ())
            for field in {claim.field for claim in _flags(sentence)}:
                self._mentions[field] += 1
                self._named[field] += any(
                    self._is_name(sentence, n, field) for n in range(len(sentence.spans))
                )
                self._words.update((field, term) for term in {*sentence.template.terms})

    def is_optional(self, sentence: Sentence, n: int) -> bool:
        """With no parse: whether the value or claim that a word leads up to more often stands alone."""
        before, word, after = ("", *sentence.template.terms, "")[n : n + 3]
        if any(claim.start == n + 1 for claim in _flags(sentence)) and before in self._grammar.articles:
            return self._pairs[before, after] > 0
        # The field's name leads up to it too: the "garden" of "large garden of {garden_area}".
        following = next((slot.field for at, slot in sentence.template.slots() if at > n), "")
        if not before and after.isalpha() and names_field(after, following):
            return self._pairs[before, after] > 0 and word not in self._grammar.small_words
        tested = any(claim.start == n + 1 and not claim.says for claim in sentence.template.claims)
        return (after[:1] == "{" or tested) and self._pairs[before, after] > self._pairs[word, after]

    def is_particular(self, sentence: Sentence, n: int) -> bool:
        """Whether a preposition is an uncommon way to its field: "off {region}", for the usual "in"."""
        uses = (self._links[field] for field, link in _links(sentence) if link == n)
        return any(2 * own[sentence.template.terms[n]] < max(own.values()) for own in uses)

    def find(self, sentence: Sentence) -> Iterator[int]:
        """Where texts nearly always call a yes/no field by its name, the "heated" of "heated pool"."""
        terms, parse, grammar = sentence.template.terms, sentence.syntax, self._grammar
        for claim in _flags(sentence):
            if any(self._is_name(sentence, n, claim.field) for n in range(claim.start)):
                continue  # After the name, the words give the value: "breakfast at a charge".
            least = _KNOWN_BY * self._mentions[claim.field]
            for n in range(claim.start, claim.end) if self._named[claim.field] >= least else ():
                adds = n + 1 < len(terms) and self._is_name(sentence, n + 1, claim.field)
                if parse:
                    adds = parse[n].kind in ("NOUN", "NUM") or (
                        adds and not parse[n].finite and parse[n].kind != "ADP"
                    )
                small = terms[n] in grammar.function_words | grammar.negations or not terms[n].isalpha()
                usual = names_field(terms[n], claim.field) or self._words[claim.field, terms[n]] >= least
                if adds and not (small or usual):
                    yield n

    def _is_name(self, sentence: Sentence, n: int, field: str) -> bool:
        noun = sentence.syntax is None or sentence.syntax[n].kind in ("NOUN", "PROPN")
        return noun and names_field(sentence.template.terms[n], field)


def _links(sentence: Sentence) -> Iterator[tuple[str, int]]:
    """The field of each slot, and the place of the preposition that governs it, or -1."""
    parse = sentence.syntax or ()
    for at, slot in sentence.template.slots() if parse else ():
        case = next((n for n, node in enumerate(parse) if node.head == at and node.role == "case"), -1)
        yield slot.field, parse[at].head if parse[parse[at].head].kind == "ADP" else case


def _flags(sentence: Sentence) -> Iterator[Claim]:
    claims = zip(sentence.template.claims, sentence.about, strict=True)
    return (claim for claim, n in claims if claim.says and sentence.example.facts[n].value in (YES, NO))
